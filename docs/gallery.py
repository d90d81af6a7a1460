#!/usr/bin/env python3
"""Draws the pictures of the README and the manual from config/, into docs/gallery or FOLDER.

Usage: [GLYPHKILN=PATH] docs/gallery.py [FOLDER]
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
GLYPHKILN = os.environ.get("GLYPHKILN", ROOT / "build/release/src/glyphkiln")
EXAMPLES = ("styled", "glow", "fields", "japanese", "titles", "latin")

DARK, LIGHT = "#1c2230", "#ece6da"
TITLE = ("--text", " Stage 8 勝利 ")
ENLARGED = ("--text", " Ak回 ", "--scale", "5", "--background", DARK)
PICTURES = {  # for each descriptor, the flags of `glyphkiln preview`
    "outlined.fnt": (*TITLE, "--background", "#7f9fbf"),
    "gold.fnt": (*TITLE, "--background", "#56708f"),
    "hollow.fnt": (*TITLE, "--background", "#56708f"),
    "glow.fnt": (*TITLE, "--background", "#10141f"),
    "sdf.json": ENLARGED,
    "msdf.json": ENLARGED,
}
LOOKS = {  # for each atlas of titles.yaml, the flags of `glyphkiln preview`
    "gold": ("--text", "Victory 勝利"),
    "chrome": ("--text", "TURBO 加速"),
    "candy": ("--text", "Yum! おかし"),
    "comic": ("--text", "POW! ドカン"),
    "neon": ("--text", "Bar 夜の街"),
    "stone": ("--text", "RUINS 遺跡"),
    "damage": ("--text", "9,870 会心!"),
    "pixel": ("--text", "HERO 勇者の剣", "--scale", "2"),
}


def glyphkiln(*arguments: object) -> None:
    subprocess.run([GLYPHKILN, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def put_look(baked: Path, look: str, picture: Image.Image, x: int, y: int) -> None:
    """Draws a look's text with its middle at a place in the picture."""
    glyphkiln("preview", baked / f"title-{look}.fnt", *LOOKS[look], "-o", baked / "picture.png")
    text = Image.open(baked / "picture.png").convert("RGBA")
    text = text.crop(text.getchannel("A").getbbox())
    picture.alpha_composite(text, (x - text.width // 2, y - text.height // 2))


def draw_look(baked: Path, look: str, gallery: Path) -> None:
    """Over dark on the left, and over light on the right."""
    half, height = 520, 116
    picture = Image.new("RGBA", (2 * half, height), DARK)
    picture.paste(LIGHT, (half, 0, 2 * half, height))
    for left in (0, half):
        put_look(baked, look, picture, left + half // 2, height // 2)
    picture.convert("RGB").save(gallery / f"title-{look}.png", optimize=True)


def draw_for_readme(baked: Path, gallery: Path) -> None:
    """The corner of a page on the left, and three of the looks on the right."""
    width, height = 880, 312
    picture = Image.new("RGBA", (width, height), DARK)
    page = Image.open(baked / "japanese_1.png")
    picture.alpha_composite(page.crop((0, 1560, 350, 1560 + height)))
    for row, look in enumerate(("gold", "chrome", "candy")):
        put_look(baked, look, picture, 615, 56 + 100 * row)
    picture.convert("RGB").save(gallery / "readme.png", optimize=True)


def drawn(baked: Path, descriptor: str, text: str) -> Image.Image:
    glyphkiln("preview", baked / descriptor, "--text", text, "-o", baked / "picture.png")
    return Image.open(baked / "picture.png").convert("RGBA")


def cell(table: Path, language: str) -> str:
    with open(table, encoding="utf-8", newline="") as file:
        return next(csv.DictReader(file))[language]


def bake_shop(baked: Path, language: str, script: str, **keys: object) -> None:
    fonts = [f"{ROOT}/fonts/NotoSans{name}-Regular.ttf" for name in (script, "")]
    config = {"fonts": fonts, "size": 56, "locales": [language], "allow": "needs-shaping",
              "chars": [{"file": f"{ROOT}/config/locale/shop.csv"}], **keys}
    (baked / "shop.yaml").write_text(json.dumps(config), "utf-8")
    glyphkiln("build", "-q", "-o", baked, baked / "shop.yaml")


def draw_shaping(baked: Path, gallery: Path) -> None:
    """For each language, its original on the left and its copy on the right."""
    picture = Image.new("RGBA", (860, 400), DARK)
    for column, label in enumerate(("The original", "The copy")):
        picture.alpha_composite(drawn(baked, "latin.fnt", label), (30 + 460 * column, 10))
    for row, (language, script) in enumerate((("ar", "Arabic"), ("hi", "Devanagari"),
                                              ("th", "Thai"))):
        bake_shop(baked, language, script, atlases=[
            {"name": "plain"}, {"name": "shaped", "strings": {"shape": "needed", "markup": "<>"}}])
        tables = ROOT / "config/locale/shop.csv", baked / f"strings/{language}/shop.csv"
        for column, (name, table) in enumerate(zip(("plain", "shaped"), tables)):
            text = drawn(baked, f"{name}-{language}.fnt", cell(table, language))
            picture.alpha_composite(text, (30 + 460 * column, 120 + 110 * row - text.height // 2))
    picture.convert("RGB").save(gallery / "shaping.png", optimize=True)


def draw_joined_outline(baked: Path, gallery: Path) -> None:
    """From one atlas on the left, and from two on the right."""
    brown, gold = "#602000", "#ffd040"
    styles = {"one": (gold, brown), "back": (brown, brown), "front": (gold, "#00000000")}
    bake_shop(baked, "ar", "Arabic", strings={"shape": "needed", "markup": "<>"}, atlases=[
        {"name": name, "style": {"fill": fill, "outline": {"width": 4, "color": outline}}}
        for name, (fill, outline) in styles.items()])
    text = f" {cell(baked / 'strings/ar/shop.csv', 'ar')} "
    picture = Image.new("RGBA", (760, 130), LIGHT)
    for name, left in ("one", 30), ("back", 410), ("front", 410):
        picture.alpha_composite(drawn(baked, f"{name}-ar.fnt", text), (left, 0))
    picture.convert("RGB").save(gallery / "joined-outline.png", optimize=True)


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
        for look in LOOKS:
            draw_look(baked, look, gallery)
        draw_for_readme(baked, gallery)
        draw_shaping(baked, gallery)
        draw_joined_outline(baked, gallery)


if __name__ == "__main__":
    main()
