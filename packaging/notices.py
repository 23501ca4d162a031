"""Turns what cargo-about found into plain text: each licence once, under the crates and holders that use it."""

import json
import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# Objects of cargo-about's JSON.
Crate = dict[str, Any]
Licence = dict[str, Any]

INTRODUCTION = """\
Tailchaser is under the MIT or the Apache-2.0 licence, at your choice. It holds
the fonts below, Rust's standard library (under Apache-2.0), and those of the
crates below that its system needs. The crates are unchanged, and the source of
each is in Rust's package registry under that name and version."""

FONT_CRATE = "epaint_default_fonts"
# Each font's licence file, and the copyright that only the font itself states.
FONTS = {
    "emoji-icon-font": ("emoji-icon-font-mit-license.txt", ""),
    "Hack-Regular": ("Hack-Regular.txt", ""),
    "NotoEmoji-Regular": ("OFL.txt", "Copyright 2013 Google Inc. All Rights Reserved."),
    "Ubuntu-Light": ("UFL.txt", "Copyright 2011 Canonical Ltd."),
}
# Licences of code that a crate took in, which cargo-about does not report.
INNER_FILES = {
    "dpi": "LICENSE-LIBM-MIT",
    "libm": "LICENSE.txt",
    "regex-syntax": "src/unicode_tables/LICENSE-UNICODE",
    "rfd": "src/backend/xdg_desktop_portal/window_identifier/LICENSE",
    "tracing-core": "src/spin/LICENSE",
    "wayland-protocols": "protocols/COPYING",
}

COPYRIGHT = re.compile(r"^[ \t]*(Copyright (?![a-z]).*)\n", re.MULTILINE)
BLANK_FOR_A_NAME = re.compile(r"yyyy|<year>", re.IGNORECASE)
MIT_TITLE = re.compile(r"\A\s*(The )?MIT License.*\n")


def section(title: str, *paragraphs: str) -> str:
    rule = "=" * 80
    return "\n\n".join([f"{rule}\n{title}\n{rule}", *(text.strip("\n") for text in paragraphs if text)])


def folder_of(crate: Crate) -> Path:
    return Path(crate["manifest_path"]).parent


def name_of(crate: Crate) -> str:
    return f"{crate['name']} {crate['version']}"


def font_sections(crates: list[Crate]) -> Iterator[str]:
    [folder] = [folder_of(crate) / "fonts" for crate in crates if crate["name"] == FONT_CRATE]
    if {font.stem for font in folder.glob("*.ttf")} != set(FONTS):
        sys.exit(f"{FONT_CRATE} has other fonts than packaging/notices.py names.")
    for font, (file, holder) in FONTS.items():
        yield section(f"The font {font}", holder, (folder / file).read_text("utf-8"))


def holders_of(crate: Crate, licence: Licence) -> tuple[str, ...]:
    lines = [line.strip() for line in COPYRIGHT.findall(licence["text"]) if not BLANK_FOR_A_NAME.search(line)]
    authors = ", ".join(re.sub(r"\s*<.*>", "", author) for author in crate["authors"])
    return tuple(lines or [f"By {authors or 'their authors'}"])


def licence_sections(licences: list[Licence]) -> Iterator[str]:
    texts: dict[tuple[str, str], str] = {}
    users: dict[tuple[str, str], dict[tuple[str, ...], set[str]]] = defaultdict(lambda: defaultdict(set))
    # Standard texts come first, to stand for their copies.
    for licence in sorted(licences, key=lambda licence: (licence["id"], bool(licence["source_path"]))):
        if licence["id"] in ("OFL-1.1", "Ubuntu-font-1.0"):
            continue
        text = MIT_TITLE.sub("", COPYRIGHT.sub("", licence["text"].replace("\r", "")))
        # Copies of Apache's differ only in their appendix. Others may differ in their terms.
        words = "" if licence["id"] == "Apache-2.0" else " ".join(re.findall(r"\w+", text))
        key = (licence["name"], words)
        texts.setdefault(key, text.split("APPENDIX: How to apply")[0])
        for crate in (user["crate"] for user in licence["used_by"] if user["crate"]["source"]):
            users[key][holders_of(crate, licence)].add(name_of(crate))

    for key, groups in users.items():
        lines = []
        for names, holders in sorted((sorted(names), holders) for holders, names in groups.items()):
            lines += textwrap.wrap(", ".join(names), 80, break_on_hyphens=False)
            lines += [f"    {holder}" for holder in holders]
        yield section(key[0], "\n".join(lines), texts[key])


def inner_sections(crates: list[Crate]) -> Iterator[str]:
    for crate in crates:
        folder = folder_of(crate)
        inner = [folder / INNER_FILES[crate["name"]]] if crate["name"] in INNER_FILES else []
        # Apache's licence has a NOTICE file passed on.
        for file in inner + (sorted(folder.glob("NOTICE*")) if crate["source"] else []):
            yield section(f"Within {name_of(crate)}", file.read_text("utf-8"))


def wrapped(line: str) -> str:
    """Some licences have a paragraph on each line, and About does not wrap."""
    return textwrap.fill(line, 80, break_on_hyphens=False, break_long_words=False) if len(line) > 90 else line


def main(found: Path, output: Path) -> None:
    report = json.loads(found.read_text("utf-8"))
    crates = sorted((entry["package"] for entry in report["crates"]), key=name_of)
    parts = [INTRODUCTION, *font_sections(crates), *licence_sections(report["licenses"]), *inner_sections(crates)]
    lines = (line.rstrip() for line in "\n\n".join(parts).splitlines())
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(map(wrapped, lines)))
    notices = f"{text.rstrip()}\n".encode()
    # Cargo builds the program again whenever the file is touched.
    if not output.is_file() or output.read_bytes() != notices:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(notices)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
