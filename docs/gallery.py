#!/usr/bin/env python3
"""Draws the pictures of the README and docs/styles.md from config/, into docs/gallery or FOLDER.

Usage: [GLYPHKILN=PATH] docs/gallery.py [FOLDER]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
GLYPHKILN = os.environ.get("GLYPHKILN", ROOT / "build/release/src/glyphkiln")
EXAMPLES = ("styled", "glow", "fields", "japanese")

TITLE = ("--text", " Stage 8 勝利 ")
ENLARGED = ("--text", " Ak回 ", "--scale", "5", "--background", "#1c2230")
PICTURES = {  # for each descriptor, the flags of `glyphkiln preview`
    "outlined.fnt": (*TITLE, "--background", "#7f9fbf"),
    "gold.fnt": (*TITLE, "--background", "#56708f"),
    "hollow.fnt": (*TITLE, "--background", "#56708f"),
    "glow.fnt": (*TITLE, "--background", "#10141f"),
    "sdf.json": ENLARGED,
    "msdf.json": ENLARGED,
}


def glyphkiln(*arguments: object) -> None:
    subprocess.run([GLYPHKILN, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def draw_for_readme(baked: Path, gallery: Path) -> None:
    """The corner of a page on the left, and three of the styles on the right."""
    width, height = 880, 216
    picture = Image.new("RGBA", (width, height), "#1c2230")
    picture.alpha_composite(
        Image.open(baked / "japanese_1.png").crop((0, 1640, 520, 1640 + height))
    )
    for row, descriptor in enumerate(("outlined.fnt", "gold.fnt", "glow.fnt")):
        glyphkiln("preview", baked / descriptor, *TITLE, "-o", baked / "picture.png")
        text = Image.open(baked / "picture.png").convert("RGBA")
        picture.alpha_composite(
            text, (700 - text.width // 2, max(row * 70 + 36 - text.height // 2, 0))
        )
    picture.convert("RGB").save(gallery / "readme.png", optimize=True)


def main() -> None:
    gallery = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "docs/gallery"
    gallery.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        baked = Path(scratch)
        glyphkiln("build", "-q", "-o", baked, *(ROOT / f"config/{name}.yaml" for name in EXAMPLES))
        for descriptor, flags in PICTURES.items():
            glyphkiln("preview", baked / descriptor, *flags, "-o", baked / "picture.png")
            picture = Image.open(baked / "picture.png").convert("RGB")
            picture.save(gallery / Path(descriptor).with_suffix(".png"), optimize=True)
        draw_for_readme(baked, gallery)


if __name__ == "__main__":
    main()
