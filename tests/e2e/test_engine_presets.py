"""Each preset's descriptor, refusals and workarounds, held to the tables in docs/engines.md."""

import re
from collections import namedtuple

import pytest
from fontTools.ttLib import TTFont

from support.paths import DEJAVU, NOTO_SANS, ROOT

DOCS = (ROOT / "docs/engines.md").read_text()
Preset = namedtuple("Preset", "title page descriptor pages wide")
PRESETS = {
    name: Preset(title, page, f"font{ending}", pages, wide)
    for name, title, page, ending, pages, wide in re.findall(
        r"^\| `(\w+)` \| \[(.+?)]\((.+?)\) \| `NAME(.+?)` \| (\w+) \| (.+?) \|", DOCS, re.M)
}
WIDE = "\U0001d538"  # a double-struck A, which DejaVu Sans has
every_preset = pytest.mark.parametrize("engine", PRESETS)


def refusers(what):
    """The presets that the docs say refuse something."""
    cell = re.search(rf"^\| {re.escape(what)}.*? \| (.+?) \|", DOCS, re.M)[1]
    named = set(re.findall(r"`(\w+)`", cell))
    return set(PRESETS) - named if cell.startswith("all but") else named


def build(kiln, engine, status=0, **keys):
    config = kiln.config(**{"chars": ["A-Z"], "output": {"engine": engine}, **keys})
    return kiln.run("build", config, status=status).stderr


def bake(kiln, engine, **keys):
    assert "warning" not in build(kiln, engine, **keys)
    return kiln.atlas(PRESETS[engine].descriptor)


def assert_refused(kiln, engine, *words, **keys):
    said = build(kiln, engine, status=2, **keys)
    assert re.match(r"font\.yaml:\d+:\d+: error: ", said)
    assert all(word in said for word in (PRESETS[engine].title, *words)), said
    assert not list(kiln.dir.glob("out/*"))


def written(kiln):
    return {path.name for path in (kiln.dir / "out").iterdir()}


def test_an_unknown_engine_lists_the_documented_ones(kiln):
    said = build(kiln, "unreal", status=2)
    assert len(PRESETS) == 12
    assert ", ".join(PRESETS) in said


@every_preset
def test_a_preset_writes_its_own_descriptor_alone(kiln, engine):
    assert bake(kiln, engine).kerning("A", "V") < 0
    assert written(kiln) == {PRESETS[engine].descriptor, "font_0.png"}


@every_preset
def test_the_config_on_an_engines_page_builds_the_file_that_its_code_loads(kiln, engine):
    page = (ROOT / "docs" / PRESETS[engine].page).read_text()
    config = re.search(rf"```yaml\n([^`]*engine: {engine}}}\n)```", page)[1]
    kiln.write(NOTO_SANS.name, NOTO_SANS.read_bytes())
    assert not kiln.run("build", "-q", kiln.config(config, file="ui.yaml")).stderr
    name = PRESETS[engine].descriptor.replace("font", "ui")
    assert list(kiln.dir.rglob(f"fonts/{name}"))
    assert name in page or "fonts.ui" in page


def test_several_engines_share_the_pages_and_formats_add_to_them(kiln):
    build(kiln, None, output={"engine": ["love", "pixi", "three"], "formats": ["binary"]})
    assert written(kiln) == {"font.fnt", "font.xml", "font.json", "font.bin.fnt", "font_0.png"}


def test_several_engines_bring_every_limit(kiln):
    said = build(kiln, ["love", "phaser"], status=2, texture={"max": 64})
    assert "Phaser" in said and "LÖVE" not in said


@every_preset
@pytest.mark.parametrize("what, keys, advice", [
    ("A second page", {"texture": {"max": 64}}, "texture.max"),
    ("`texture.pixels: gray`", {"texture": {"pixels": "gray"}}, "indexed"),
    ("`texture.pixels: gray-alpha`", {"texture": {"pixels": "gray-alpha"}}, "indexed"),
    ("`texture.channel_packing`", {"texture": {"channel_packing": True}}, "channel_packing"),
    ("`texture.premultiply`", {"texture": {"premultiply": True}}, "premultiply"),
    ("`mode: mtsdf`", {"mode": "mtsdf"}, "msdf"),
    ("A `distance_range` with", {"mode": "sdf", "distance_range": 4.5}, "whole"),
    ("`texture.equal_pages: false`", {"texture": {"equal_pages": False}}, "equal_pages"),
    ("A required character", {"fonts": [DEJAVU], "chars": [{"text": "A" + WIDE}]}, "U+1D538"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_only_the_engines_that_cannot_take_a_thing_refuse_it(kiln, engine, what, keys, advice):
    if engine in refusers(what):
        assert_refused(kiln, engine, advice, **keys)
    else:
        assert bake(kiln, engine, **keys).char("A").width


@every_preset
def test_only_the_engines_that_cannot_turn_a_frame_back_refuse_rotation(kiln, engine):
    kiln.run("pack", "-", "--png", "coin.png", stdin="8 8\n")
    keys = {"images": [{"file": "coin.png"}], "packing": {"rotate": True},
            "output": {"engine": engine, "formats": ["frames"]}}
    if engine in refusers("`packing.rotate`"):
        assert PRESETS[engine].title in kiln.refuse(**keys)
    else:
        kiln.run("build", kiln.config(**keys))
        assert "font.frames.json" in written(kiln)


def test_the_two_tables_of_the_docs_agree():
    assert refusers("A second page") == {name for name, p in PRESETS.items() if p.pages == "one"}
    assert refusers("A required char") == {name for name, p in PRESETS.items() if p.wide == "no"}


@every_preset
def test_a_range_above_the_basic_plane_is_dropped_with_a_warning_where_needed(kiln, engine):
    said = build(kiln, engine, fonts=[DEJAVU], chars=["A-Z", "U+1D538-U+1D539"])
    is_dropped = PRESETS[engine].wide == "no"
    assert (ord(WIDE) not in kiln.atlas(PRESETS[engine].descriptor).chars) == is_dropped
    assert ("warning" in said and PRESETS[engine].title in said) == is_dropped


@pytest.mark.parametrize("keys", [
    {"aliases": {"U+1D538": "A"}},
    {"images": [{"file": "out.png", "char": "U+1D538"}]},
], ids=["alias", "image"])
def test_an_alias_or_an_image_above_the_basic_plane_is_refused_too(kiln, keys):
    kiln.run("pack", "-", "--png", "out.png", stdin="8 8\n")
    assert_refused(kiln, "phaser", "U+1D538", **keys)


def test_fit_keeps_to_one_page_for_an_engine_that_takes_no_more(kiln):
    texture = {"max": 128, "max_pages": 4}
    one = bake(kiln, "raylib", fit=[8, 200], texture=texture)
    many = bake(kiln, "love", fit=[8, 200], texture=texture)
    assert (len(one.pages), len(many.pages)) == (1, 4)
    assert one.info["size"] < many.info["size"]


def test_libgdx_refuses_kerning_that_a_byte_cannot_hold(kiln):
    keys = {"fonts": [DEJAVU], "size": 1000, "chars": [{"text": "To"}]}
    assert_refused(kiln, "libgdx", "kerning", **keys)
    assert bake(kiln, "love", **keys).kerning("T", "o") < -128
    assert -128 <= bake(kiln, "libgdx", **{**keys, "size": 700}).kerning("T", "o") < -100


def test_libgdx_gets_padded_rectangles_but_no_declared_padding(kiln):
    plain, worked_around = (bake(kiln, name, padding=[1, 2, 3, 4]) for name in ("love", "libgdx"))
    assert plain.info["padding"] == [1, 2, 3, 4]
    assert worked_around.info["padding"] == [0, 0, 0, 0]
    assert worked_around.chars == plain.chars


def test_pixi_is_told_the_character_of_each_glyph_above_the_basic_plane(kiln):
    keys = {"fonts": [DEJAVU], "chars": [{"text": "A" + WIDE}]}
    assert re.findall(r' char="(.*?)"', bake(kiln, "pixi", **keys).path.read_text()) == [WIDE]
    build(kiln, None, output={"formats": ["xml"]}, **keys)
    assert " char=" not in (kiln.dir / "out/font.xml").read_text()


def test_pixi_gets_a_face_name_even_with_no_font(kiln):
    kiln.run("pack", "-", "--png", "A.png", stdin="8 8\n")
    atlas = bake(kiln, "pixi", fonts=None, size=None, chars=None, images=[{"file": "{char}.png"}])
    assert atlas.info["face"]


@pytest.mark.parametrize("keys, image_mode, holds", [
    ({}, "RGBA", [0, 4, 4, 4]),
    ({"style": {"outline": {"width": 2, "color": "#000"}}}, "RGBA", [0, 0, 0, 0]),
    ({"mode": "msdf"}, "RGBA", [0, 0, 0, 0]),
    ({"texture": {"pixels": "gray"}}, "L", [4, 0, 0, 0]),
    ({"texture": {"channel_packing": True}}, "RGBA", [0, 0, 0, 0]),
], ids=str)
def test_godot4_gets_a_layout_of_channels_that_it_knows(kiln, keys, image_mode, holds):
    """It keeps a page's colours only under 0,0,0,0 or 0,4,4,4, and both demand RGBA."""
    atlas = bake(kiln, "godot4", **keys)
    assert atlas.images[0].mode == image_mode
    declared = [atlas.common[f"{name}Chnl"] for name in ("alpha", "red", "green", "blue")]
    assert declared == holds


def test_defold_meets_no_line_that_it_does_not_know(kiln):
    lines = bake(kiln, "defold", mode="sdf").path.read_text().splitlines()
    known = {"info", "common", "page", "chars", "char", "kernings", "kerning"}
    assert {line.split()[0] for line in lines} == known


@pytest.mark.parametrize("engine, limit", [("raylib", 256), ("cocos", 512)])
def test_a_long_face_name_never_overruns_a_line_buffer(kiln, engine, limit):
    font = TTFont(NOTO_SANS)
    for record in font["name"].names:
        if record.nameID in (1, 4, 16):
            record.string = "L" * 600
    font.save(kiln.dir / "long.ttf")
    atlas = bake(kiln, engine, fonts=["long.ttf"])
    assert atlas.info["face"].startswith("LLL")
    assert max(map(len, atlas.path.read_bytes().splitlines())) < limit


def test_raylib_refuses_a_page_name_of_128_bytes(kiln):
    assert_refused(kiln, "raylib", "name", name="n" * 122)
    build(kiln, "raylib", name="n" * 121)
    assert "n" * 121 + "_0.png" in written(kiln)


PAGE_KINDS = [
    {"format": "tga"}, {"format": "tga", "compression": "best"}, {"format": "dds"},
    {"format": "dds", "blocks": "bc3"}, {"format": "ktx2"},
]


@every_preset
def test_a_preset_takes_the_page_formats_that_the_docs_give_it(kiln, engine):
    table = (ROOT / "docs/textures.md").read_text().partition("## Engines")[2]
    cells = re.search(rf"^\|[^|]*`{engine}`[^|]*\|(.*)\|$", table, re.M)[1].split("|")
    for blocks in "bc3", "bc4", "etc2", "eac":
        assert_refused(kiln, engine, "`format: png`", texture={"format": "ktx2", "blocks": blocks})
    assert_refused(kiln, engine, "dds pages in gray", texture={"format": "dds", "pixels": "gray"})
    for texture, cell in zip(PAGE_KINDS, cells):
        said = build(kiln, engine, status=0 if cell.strip() else 2, texture=texture)
        assert cell.strip() or PRESETS[engine].title in said
