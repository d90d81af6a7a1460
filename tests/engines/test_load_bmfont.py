"""npm's load-bmfont reads all four forms of descriptor."""

import json
import subprocess
from pathlib import Path

import pytest

from cases import CASES, bake, snippet
from support.atlas import Char, read_atlas

FORMS = {"text": "ui.fnt", "xml": "ui.xml", "binary": "ui.bin.fnt", "json": "ui.json"}


def load(*paths):
    command = ["node", Path(__file__).parent / "load_bmfont.js", *paths]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def assert_holds(font, atlas):
    assert [Char(*(c[key] for key in Char._fields)) for c in font["chars"]] == [
        *atlas.chars.values()]
    assert {(k["first"], k["second"]): k["amount"] for k in font["kernings"]} == atlas.kernings
    assert font["common"] == atlas.common
    for key in ("face", "size", "smooth", "unicode", "bold", "italic", "padding", "spacing"):
        assert font["info"][key] == atlas.info[key], key


@pytest.mark.parametrize("case", ["kerning", "8,500 glyphs", "padding and extrusion"])
def test_every_form_reads_as_the_same_atlas(kiln, case):
    output = {"dir": "fonts", "formats": list(FORMS)}
    bake(kiln, snippet("love", "Text", "yaml"), {**CASES[case].keys, "output": output})
    atlas = read_atlas(kiln.dir / "fonts/ui.fnt")
    assert atlas.kernings
    for form, font in zip(FORMS, load(*(kiln.dir / "fonts" / name for name in FORMS.values()))):
        assert_holds(font, atlas)
        # Its XML reader stops at the first page of any file.
        assert font["pages"] == (atlas.pages[:1] if form == "xml" else atlas.pages)


def test_the_three_preset_loads_with_its_distance_field(kiln):
    bake(kiln, snippet("three", "three.js", "yaml"), {})
    (font,) = load(kiln.dir / "fonts/ui.json")
    assert_holds(font, read_atlas(kiln.dir / "fonts/ui.json"))
    assert font["distanceField"] == {"fieldType": "msdf", "distanceRange": 4}
