#!/usr/bin/env python3
"""Writes the table of HTML's named characters. Meson runs it: make_html_names.py OUTPUT.c

The names come from Python's html.entities. HTML's standard says that the list will never change.
"""

import sys
from html.entities import html5
from pathlib import Path


def main() -> None:
    names = sorted(name.removesuffix(";") for name in html5 if name.endswith(";"))
    letters = bytearray()
    rows = []
    for name in names:
        first, second, *_ = map(ord, html5[name + ";"] + "\0")
        rows.append(f"{{{first}, {second}, {len(letters)}}},")
        letters += name.encode() + b"\0"
    lines = [
        '#include "syntax/html_names.h"',
        f"const char gk_html_letters[] = {{{', '.join(map(str, letters))}}};",
        "const gk_html_name gk_html_names[] = {", *rows, "};",
        "const size_t gk_html_name_count = GK_COUNT(gk_html_names);",
    ]
    Path(sys.argv[1]).write_text("\n".join(lines) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
