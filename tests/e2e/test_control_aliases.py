"""Aliases from the ids that games use for the missing glyph, the tab and icons."""

import pytest
from PIL import Image

from support.fontmaker import png

ALIASES = {"U+0000": "V", "U+0009": " ", "U+0080": "A", "U+009F": "U+E000"}
DESCRIPTORS = ["font.fnt", "font.xml", "font.bin.fnt", "font.json"]


def config(kiln, **keys):
    kiln.write("pad.png", png(Image.new("RGBA", (9, 5), "red")))
    return kiln.config(**{
        "chars": ["A-Z"], "aliases": ALIASES, "images": [{"file": "pad.png", "char": "U+E000"}],
        "output": {"formats": ["text", "xml", "binary", "json", "frames"]}, **keys})


def test_each_id_shows_its_target_in_every_form(kiln):
    assert kiln.run("build", config(kiln, extra_chars="U+0009")).stderr == ""
    for name in DESCRIPTORS:
        atlas = kiln.atlas(name)
        for alias, target in (0, "V"), (9, " "), (0x80, "A"), (0x9F, 0xE000):
            assert atlas.char(alias)[1:] == atlas.char(target)[1:]
        assert atlas.kerning(0x80, "V") == atlas.kerning("A", "V") < 0
        assert atlas.kerning(0, "A") == 0 > atlas.kerning("V", "A")
        assert kiln.run("diff", "out/font.fnt", f"out/{name}").stdout == "no differences\n"


@pytest.mark.parametrize("flags", [[], ["--tolerance", 2], ["--coverage"]])
def test_check_and_diff_see_a_new_id_0(kiln, flags):
    kiln.run("build", config(kiln, aliases=None), "-o", "old")
    assert "U+0000" in kiln.run("check", config(kiln), "-o", "old", *flags, status=1).stderr
    kiln.run("build", "font.yaml")
    kiln.run("check", "font.yaml", *flags)
    assert "+ glyph U+0000\n" in kiln.run("diff", "old/font.fnt", "out/font.fnt", status=1).stdout


def test_id_0_keeps_its_place_and_is_never_turned(kiln):
    keys = {"aliases": {"U+0000": "?"}, "packing": {"stable": True, "rotate": True},
            "texture": {"min": 512}}
    kiln.run("build", config(kiln, **keys))
    before = kiln.atlas().char(0)
    kiln.run("build", config(kiln, extra_chars="a-z", **keys))
    assert kiln.atlas().char(0) == before and before.height > before.width > 0


def test_the_preview_draws_id_0_for_a_missing_character(kiln):
    kiln.run("build", config(kiln, kerning=False))
    result = kiln.run("preview", "out/font.fnt", "--text", "H語\t\x80", "-o", "a.png")
    assert "does not have 語 (U+8A9E), so the picture shows the glyph with id 0" in result.stderr
    kiln.run("preview", "out/font.fnt", "--text", "HV A", "-o", "b.png")
    assert (kiln.dir / "a.png").read_bytes() == (kiln.dir / "b.png").read_bytes()


def test_exclude_wins_and_ranges_bring_no_other_control_character(kiln):
    kiln.run("build", config(kiln, chars=["U+0000-U+00A0"], exclude="U+0080-U+0085"), "--strict")
    assert set(kiln.atlas().chars) - set(range(0x20, 0x7F)) == {0, 9, 0x9F, 0xA0, 0xE000}


@pytest.mark.parametrize("aliases, cause", [
    ({"U+000A": "A"}, "U+000A cannot have a glyph"),
    ({"U+007F": "A"}, "U+007F cannot have a glyph"),
    ({"A": "U+0000"}, "U+0000 cannot have a glyph of its own"),
    ({"U+0000": "語"}, "語 (U+8A9E), the target of the alias U+0000"),
])
def test_a_wrong_alias_is_refused(kiln, aliases, cause):
    assert cause in kiln.refuse(aliases=aliases)
