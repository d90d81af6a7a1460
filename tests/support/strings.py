"""Strings for the tests, and the plain BMFont rule for drawing them."""

import gettext
import json
from pathlib import Path

from support.paths import NOTO_SANS, ROOT, system_font

ARABIC = ROOT / "fonts/NotoSansArabic-Regular.ttf"
HEBREW = system_font("NotoSansHebrew-Regular.ttf")
DEVANAGARI = ROOT / "fonts/NotoSansDevanagari-Regular.ttf"
THAI = ROOT / "fonts/NotoSansThai-Regular.ttf"


def translations(language: str) -> list[str]:
    """Real strings of one line, from Debian's libgtk-3-common and iso-codes."""
    found: set[str] = set()
    for name in "gtk30", "gtk30-properties", "iso_3166-1":
        path = Path(f"/usr/share/locale/{language}/LC_MESSAGES/{name}.mo")
        if path.exists():
            with open(path, "rb") as file:
                found |= set(vars(gettext.GNUTranslations(file))["_catalog"].values())
    return sorted(text for text in found if text and min(text) >= " ")


def width_of(atlas, line):
    """The sum of the advances and the pairs, less the spaces at the end."""
    line = line.rstrip(" ")
    return (sum(atlas.char(character).xadvance for character in line)
            + sum(atlas.kerning(*pair) for pair in zip(line, line[1:])))


def places_of(atlas, line):
    """Each glyph that has ink, with its top-left corner from the start of the baseline."""
    pen, places = 0, []
    for previous, character in zip([None, *line], line):
        glyph = atlas.char(character)
        pen += atlas.kerning(previous, character) if previous else 0
        if glyph.width:
            places.append((glyph.id, pen + glyph.xoffset, glyph.yoffset - atlas.common["base"]))
        pen += glyph.xadvance
    return places


def is_private(character):
    return "\ue000" <= character <= "\uf8ff" or character >= "\U000f0000"


class Strings:
    """A config whose strings are the values of text.json."""

    def __init__(self, kiln):
        self.kiln = kiln

    def config(self, texts, rules, **keys):
        self.kiln.write("text.json", json.dumps(texts, ensure_ascii=False, indent=0))
        keys = {"fonts": [NOTO_SANS], "chars": ["ascii", {"file": "text.json"}], **keys}
        return self.kiln.config(strings=rules, **keys)

    def build(self, texts, rules, *flags, status=0, **keys):
        return self.kiln.run("build", self.config(texts, rules, **keys), *flags, status=status)

    def copy(self, texts, rules, **keys):
        """The values in the copy."""
        self.build(texts, rules, **keys)
        return json.loads((self.kiln.dir / "out/strings/text.json").read_text())

    def overflows(self, texts, rules, **keys):
        """The items of the report's `overflows`, by key."""
        self.build(texts, rules, "--report", "report.json", **keys)
        report = json.loads((self.kiln.dir / "report.json").read_text())
        return {item["key"]: item for atlas in report["atlases"] for item in atlas["overflows"]}
