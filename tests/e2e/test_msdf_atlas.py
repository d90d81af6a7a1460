"""The msdf-atlas format has the font's own unrounded metrics, in msdf-atlas-gen's layout."""

import json

import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from support.paths import DEJAVU

ALONE = {"formats": ["msdf-atlas"]}
FONT = TTFont(DEJAVU)
EM, GLYPH_NAMES = FONT["head"].unitsPerEm, FONT.getBestCmap()


def config(kiln, **keys):
    return kiln.config(**{"fonts": [DEJAVU], "mode": "msdf", "output": ALONE, **keys})


def bake(kiln, **keys):
    assert "warning" not in kiln.run("build", config(kiln, **keys)).stderr
    return json.loads((kiln.dir / "out/font.atlas.json").read_text())


def glyphs_of(sheet):
    return {glyph["unicode"]: glyph for glyph in sheet["glyphs"]}


def close_to(value):
    return pytest.approx(value, abs=1e-6)


def test_the_header_is_what_msdf_atlas_gen_writes_for_this_font(kiln):
    """The numbers are those of msdf-atlas-gen 1.3, in units of DejaVu Sans's em."""
    sheet = bake(kiln)
    width, height = Image.open(kiln.dir / "out/font_0.png").size
    assert sheet["atlas"] == {"type": "msdf", "distanceRange": 4, "distanceRangeMiddle": 0,
                              "size": 32, "width": width, "height": height, "yOrigin": "bottom"}
    units = {"emSize": 2048, "lineHeight": 2384, "ascender": 1901, "descender": -483,
             "underlineY": -85, "underlineThickness": 90}
    assert sheet["metrics"] == close_to({key: value / 2048 for key, value in units.items()})
    assert list(glyphs_of(sheet)[32]) == ["unicode", "advance"]
    assert list(glyphs_of(sheet)[65]) == ["unicode", "advance", "planeBounds", "atlasBounds"]


@pytest.mark.parametrize("keys", [{"size": 9}, {"size": 40, "size_mode": "cell"}], ids=str)
def test_advances_and_pairs_are_the_fonts_own_at_any_size(kiln, keys):
    sheet = bake(kiln, **keys)
    ascii = range(32, 127)
    # FreeType takes an em in 64ths of a pixel, which shows when the size is a cell's.
    exact = {"rel": 3e-4 if "size_mode" in keys else 0, "abs": 2e-6}
    assert {id: glyph["advance"] for id, glyph in glyphs_of(sheet).items()} == pytest.approx(
        {id: FONT["hmtx"][GLYPH_NAMES[id]][0] / EM for id in ascii}, **exact)
    table = FONT["kern"].kernTables[0].kernTable
    expected = {(a, b): table[GLYPH_NAMES[a], GLYPH_NAMES[b]] / EM for a in ascii for b in ascii
                if table.get((GLYPH_NAMES[a], GLYPH_NAMES[b]))}
    assert min(map(abs, expected.values())) * 9 < 0.5, "no pair is small enough to round away"
    assert {(pair["unicode1"], pair["unicode2"]): pair["advance"]
            for pair in sheet["kerning"]} == pytest.approx(expected, **exact)


def test_the_configs_own_metrics_count(kiln):
    sheet = bake(kiln, letter_spacing=4, line_height=48, base=24, kerning=False)
    assert glyphs_of(sheet)[65]["advance"] == close_to(FONT["hmtx"]["A"][0] / EM + 4 / 32)
    assert (sheet["metrics"]["lineHeight"], sheet["metrics"]["ascender"]) == (1.5, 0.75)
    assert sheet["kerning"] == []


def test_the_bounds_put_a_letters_edges_where_its_outline_has_them(kiln):
    sheet = bake(kiln, mode="sdf", size=64, padding=[1, 2, 3, 4], texture={"pixels": "gray"})
    page = Image.open(kiln.dir / "out/font_0.png")
    for character in "HLp_":
        glyph, outline = glyphs_of(sheet)[ord(character)], FONT["glyf"][GLYPH_NAMES[ord(character)]]
        plane, texels = glyph["planeBounds"], glyph["atlasBounds"]
        assert all(side % 1 == 0.5 for side in texels.values())
        box = (texels["left"], page.height - texels["top"], texels["right"],
               page.height - texels["bottom"])
        quad = page.transform((1000, 1000), Image.EXTENT, box, Image.BILINEAR)
        left, top, right, bottom = quad.point(lambda value: 255 * (value > 127)).getbbox()
        across = (plane["right"] - plane["left"]) / 1000
        down = (plane["top"] - plane["bottom"]) / 1000
        found = (plane["left"] + left * across, plane["top"] - bottom * down,
                 plane["left"] + right * across, plane["top"] - top * down)
        expected = [side / EM for side in (outline.xMin, outline.yMin, outline.xMax, outline.yMax)]
        assert found == pytest.approx(expected, abs=0.15 / 64)


@pytest.mark.parametrize("keys, kind", [
    ({"mode": "bitmap"}, "softmask"), ({"mode": "bitmap", "antialias": False}, "hardmask"),
    ({"mode": "bitmap", "texture": {"pixels": "gray"}}, "softmask"),
    ({"mode": "sdf", "distance_range": 2.5}, "sdf"), ({"mode": "mtsdf", "padding": 2}, "mtsdf"),
], ids=str)
def test_preview_draws_it_as_it_draws_the_json_format(kiln, keys, kind):
    assert bake(kiln, **keys, output={"formats": ["json", "msdf-atlas"]})["atlas"]["type"] == kind
    for name in "font.json", "font.atlas.json":
        kiln.run("preview", f"out/{name}", "--text", "AVATAR gypsy,\nTo: 1", "-o", f"{name}.png")
    assert (kiln.dir / "font.json.png").read_bytes() == (
        kiln.dir / "font.atlas.json.png").read_bytes()


@pytest.mark.parametrize("flags", [[], ["--tolerance", 2], ["--coverage"]], ids=str)
def test_check_passes_it_and_names_a_new_character(kiln, flags):
    bake(kiln, chars=["A-Z"])
    assert not kiln.run("check", "font.yaml", *flags).stderr
    said = kiln.run("check", config(kiln, chars=["A-Z", "a"]), *flags, status=1).stderr
    assert "a (U+0061) is new" in said


def test_check_sees_a_change_of_less_than_a_pixel_but_not_of_line_endings(kiln):
    advance = glyphs_of(bake(kiln))[65]["advance"]
    path = kiln.dir / "out/font.atlas.json"
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    kiln.run("check", "font.yaml")
    path.write_text(path.read_text().replace(str(advance), str(round(advance + 0.001, 7))))
    assert "out of date" in kiln.run("check", "font.yaml", status=1).stderr


def test_alone_it_owns_its_page_and_serves_stable_packing(kiln):
    keys = {"packing": {"stable": True}, "texture": {"min": 256}, "size_mode": "cell"}
    before, after = (glyphs_of(bake(kiln, chars=[chars], **keys)) for chars in ("a-z", "A-z"))
    assert all(after[id] == glyph for id, glyph in before.items())
    assert len(list((kiln.dir / "out").iterdir())) == 2


def test_another_programs_file_is_moved_aside_and_is_not_read(kiln):
    sheet = bake(kiln)
    del sheet["meta"]
    kiln.write("out/font.atlas.json", json.dumps(sheet))
    assert "does not name its page" in kiln.run("inspect", "out/font.atlas.json", status=2).stderr
    assert "font.atlas.json.bak" in kiln.run("build", "font.yaml").stderr


@pytest.mark.parametrize("old, new, words", [
    ('"size": 32', '"size": 0', "above 0"), ('"unicode": 65', '"unicode": -1', "code point"),
    ('"unicode": 65', '"unicode": "A"', "must be a number"),
    ('"width": ', '"width": 99999', "width must be"),
    ('"height": ', '"height": 1, "was": ', "no rectangle"), ("\n  ]\n}", "", "error"),
])
def test_a_damaged_file_is_refused(kiln, old, new, words):
    bake(kiln)
    path = kiln.dir / "out/font.atlas.json"
    path.write_text(path.read_text().replace(old, new))
    assert words in kiln.run("inspect", path, status=2).stderr


def test_it_takes_one_page_and_no_channel_packing(kiln):
    said = kiln.run("build", config(kiln, texture={"max": 128}), status=2).stderr
    assert "`msdf-atlas` format has only one page" in said
    assert "texture.max:" in said and "max_pages" not in said
    packed = config(kiln, mode="sdf", texture={"channel_packing": True})
    assert "which channel" in kiln.run("build", packed, status=2).stderr
