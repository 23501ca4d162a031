name: Build the site
description: Builds target/web, as small as it can be made.

runs:
  using: composite
  steps:
    - shell: bash
      run: |
        rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown && rustup default 1.95
        sudo apt-get update -qq && sudo apt-get install -y -qq zopfli
    # Ubuntu's own wasm-opt is older than the features that Rust uses.
    - uses: mamba-org/setup-micromamba@v2
      with:
        environment-name: binaryen
        create-args: --channel conda-forge binaryen
    - uses: Swatinem/rust-cache@v2
      with:
        cache-directories: ~/.cache/tailchaser/tools
    - shell: bash
      run: PATH="$PATH:$MAMBA_ROOT_PREFIX/envs/binaryen/bin" web/build
