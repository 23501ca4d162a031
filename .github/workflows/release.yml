name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read
  pages: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # An older glibc, so that the program runs on more systems.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    env:
      FOLDER: tailchaser-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Have copied links point to the site, if it is published
        run: |
          if site=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url); then
            echo "TAILCHASER_SITE=$site" >> "$GITHUB_ENV"
          fi
        env:
          GH_TOKEN: ${{ github.token }}
      - run: cargo install --locked --path . --profile distribution --root "$FOLDER" --no-track
      - name: Play a game with the program that will ship
        run: '"$FOLDER/bin/tailchaser" run --size 10x10 --seed 1 --json | grep won'
      - name: Pack it with its manual and completions
        run: |
          mkdir "$FOLDER/completions" archives
          for shell in bash zsh fish powershell; do
            "$FOLDER/bin/tailchaser" completions "$shell" > "$FOLDER/completions/tailchaser.$shell"
          done
          cp -R README.md LICENSE-MIT LICENSE-APACHE docs examples "$FOLDER"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$FOLDER.zip" "$FOLDER"
          else
            tar -czf "archives/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: archives/*

  site:
    runs-on: ubuntu-latest
    env:
      FOLDER: tailchaser-${{ github.ref_name }}-web
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/site
      - run: mv target/web "$FOLDER" && zip -r "$FOLDER.zip" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: "*.zip"

  publish:
    needs: [build, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --generate-notes --verify-tag
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
