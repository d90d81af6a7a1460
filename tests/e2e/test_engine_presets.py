"""Each preset's descriptor, refusals and workarounds, held to the tables in docs/engines.md."""

import re
import shlex
import subprocess
from collections import namedtuple

import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from support.atlas import read_atlas
from support.fontmaker import png
from support.paths import DEJAVU, NOTO_CJK_FULL, NOTO_SANS, ROOT

DOCS = (ROOT / "docs/engines.md").read_text()
Preset = namedtuple("Preset", "title page descriptor pages wide")
PRESETS = {
    name: Preset(title, page, f"font{ending}", pages, wide)
    for name, title, page, ending, pages, wide in re.findall(
        r"^\| `([\w-]+)` \| \[(.+?)]\((.+?)\) \| `NAME(.+?)` \| (\w+) \| (.+?) \|", DOCS, re.M)
}
WIDE = "\U0001d538"  # a double-struck A, which DejaVu Sans has
ENGINE_WARNINGS = ["engine-glyphs", "engine-kerning", "engine-pages"]
every_preset = pytest.mark.parametrize("engine", PRESETS)


def presets_in_row(what):
    """The presets that a row of the docs names."""
    cell = re.search(rf"^\| {re.escape(what)}.*? \| (.+?) \|", DOCS, re.M)[1]
    named = set(re.findall(r"`([\w-]+)`", cell))
    return set(PRESETS) - named if cell.startswith("all but") else named


def build(kiln, engine, status=0, **keys):
    config = kiln.config(**{"chars": ["A-Z"], "output": {"engine": engine}, **keys})
    return kiln.run("build", config, status=status).stderr


def bake(kiln, engine, **keys):
    assert "warning" not in build(kiln, engine, allow=ENGINE_WARNINGS, **keys)
    return kiln.atlas(PRESETS[engine].descriptor)


def assert_refused(kiln, engine, *words, **keys):
    said = build(kiln, engine, status=2, **keys)
    assert re.match(r"font\.yaml:\d+:\d+: error: ", said)
    assert all(word in said for word in (PRESETS[engine].title, *words)), said
    assert not list(kiln.dir.glob("out/*"))


def renamed(kiln, face):
    font = TTFont(NOTO_SANS)
    for record in font["name"].names:
        if record.nameID in (1, 4, 16):
            record.string = face
    font.save(kiln.dir / "renamed.ttf")
    return "renamed.ttf"


def written(kiln):
    return {path.name for path in (kiln.dir / "out").iterdir()}


def test_an_unknown_engine_lists_the_documented_ones(kiln):
    said = build(kiln, "unreal", status=2)
    assert len(PRESETS) == 15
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
@pytest.mark.slow
def test_only_the_engines_that_cannot_take_a_thing_refuse_it(kiln, engine, what, keys, advice):
    if engine in presets_in_row(what):
        assert_refused(kiln, engine, advice, **keys)
    else:
        assert bake(kiln, engine, **keys).char("A").width


@every_preset
@pytest.mark.slow
def test_only_the_engines_that_cannot_turn_a_frame_back_refuse_rotation(kiln, engine):
    kiln.run("pack", "-", "--png", "coin.png", stdin="8 8\n")
    keys = {"images": [{"file": "coin.png"}], "packing": {"rotate": True},
            "output": {"engine": engine, "formats": ["frames"]}}
    if engine in presets_in_row("`packing.rotate`"):
        assert PRESETS[engine].title in kiln.refuse(**keys)
    else:
        kiln.run("build", kiln.config(**keys))
        assert "font.frames.json" in written(kiln)


def test_the_two_tables_of_the_docs_agree():
    presets = PRESETS.items()
    assert presets_in_row("A second page") == {name for name, p in presets if p.pages == "one"}
    assert presets_in_row("A required char") == {name for name, p in presets if p.wide == "no"}


@every_preset
def test_a_range_above_the_basic_plane_is_dropped_with_a_warning_where_needed(kiln, engine):
    said = build(kiln, engine, fonts=[DEJAVU], chars=["A-Z", "U+1D538-U+1D539"])
    is_dropped = PRESETS[engine].wide == "no"
    assert (ord(WIDE) not in kiln.atlas(PRESETS[engine].descriptor).chars) == is_dropped
    assert (f"which {PRESETS[engine].title} cannot show" in said) == is_dropped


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


@pytest.mark.parametrize("keys", [
    {"padding": [1, 2, 3, 4]},
    {"style": {"outline": {"width": 2.5}}},
    {"padding": 1, "style": {"outline": {"width": 2}, "shadow": {"offset": [-4, 5], "blur": 2}}},
    {"style": {"shadow": {"blur": 12, "color": "#00000040"}}},
    {"mode": "msdf", "distance_range": 8},
], ids=str)
def test_libgdx_finds_the_bare_letter_when_it_subtracts_the_declared_padding(kiln, keys):
    bare = bake(kiln, "love", hinting="none").char("M")
    atlas = bake(kiln, "libgdx", hinting="none", **keys)
    assert atlas.chars == bake(kiln, "love", hinting="none", **keys).chars
    m, (up, right, down, left) = atlas.char("M"), atlas.info["padding"]
    assert (m.xoffset + left, m.yoffset + up, m.width - left - right, m.height - up - down) == (
        pytest.approx((bare.xoffset, bare.yoffset, bare.width, bare.height),
                      abs=1 if "mode" in keys else 0))


def test_libgdx_declares_no_more_padding_than_a_binary_descriptor_holds(kiln):
    build(kiln, None, chars=["A"], padding=[255, 0, 0, 0], style={"outline": {"width": 2}},
          output={"engine": "libgdx", "formats": ["binary"]})
    assert kiln.atlas("font.bin.fnt").info["padding"] == [255, 2, 2, 2]


@pytest.mark.parametrize("keys", [{}, {"mode": "sdf"}, {"texture": {"max": 32}}], ids=str)
def test_osu_gets_no_glyph_of_size_0_and_pages_named_as_it_numbers_them(kiln, keys):
    atlas = bake(kiln, "osu", **keys)
    assert atlas.path.read_bytes().startswith(b"BMF")
    assert atlas.texels(" ").shape[:2] == (1, 1) and not atlas.coverage(" ").any()
    digits = len(str(len(atlas.pages) - 1))
    assert atlas.pages == [f"font_{page:0{digits}}.png" for page in range(len(atlas.pages))]


def test_osu_gets_a_blank_glyph_past_the_edge_of_a_page_with_no_clear_texel(kiln):
    kiln.write("A.png", png(Image.new("RGBA", (8, 8), "white")))
    build(kiln, "osu", fonts=None, size=None, chars=None, images=[{"file": "{char}.png"}])
    assert read_atlas(kiln.dir / "out/font.bin").char(" ")[1:5] == (8, 0, 1, 1)


def test_unity_takes_five_pages_and_no_more(kiln):
    counts = {size: len(bake(kiln, "love", size=size, texture={"max": 64}).pages)
              for size in range(33, 45, 2)}
    five, six = (min(size for size in counts if counts[size] == pages) for pages in (5, 6))
    assert len(bake(kiln, "unity", size=five, texture={"max": 64}).pages) == 5
    assert "only 5 pages" in build(kiln, "unity", status=2, size=six, texture={"max": 64})
    said = build(kiln, "unity", status=2, size=six, texture={"max": 64, "max_pages": 2})
    assert "max_pages: 6" not in said and "texture.max:" in said


def test_cocos_creator_finds_each_line_though_the_faces_name_looks_like_one(kiln):
    """It takes the first text that starts with a line's name and a space, in any letter case."""
    font = renamed(kiln, "Common Page /> Char 2")
    text = bake(kiln, "cocos-creator", fonts=[font]).path.read_text()
    for tag in "common", "page", "char":
        assert text[re.search(f"{tag} ", text, re.I).start() - 1] == "\n"
    assert "/>" not in text


def test_cocos_creator_refuses_a_space_in_a_pages_name(kiln):
    assert_refused(kiln, "cocos-creator", "without spaces", name="my font")


@every_preset
@pytest.mark.parametrize("what, keys, words", [
    ("`premultiply`", {"texture": {"premultiply": True}}, "by its alpha"),
    ("`mtsdf`", {"mode": "mtsdf"}, "alpha"),
    ("`gray-alpha` pages", {"texture": {"pixels": "gray-alpha"}}, "brightens"),
    ("A `style`", {"style": {"fill": "#f00"}}, "only a page's alpha"),
    ("Kerning pairs", {"kerning": True}, "`kerning: false`"),
    ("A glyph with an advance of 0", {"chars": ["A", "U+0301"]}, "U+0301"),
    ("A glyph with an advance below 0", {"chars": ["W", "i"], "letter_spacing": -12}, "below 0"),
    ("A character above", {"fonts": [DEJAVU], "chars": [{"text": WIDE}]}, "U+1D538"),
], ids=lambda value: value if isinstance(value, str) else "")
@pytest.mark.slow
def test_only_the_engines_that_draw_a_thing_wrong_warn_of_it(kiln, engine, what, keys, words):
    keys = {"chars": ["A", "V"], "kerning": False, "output": {"engine": engine}, **keys}
    result = kiln.run("build", kiln.config(**keys), status=None)
    warnings = re.findall(r"^font.yaml:\d+:\d+: warning: (.*)", result.stderr, re.M)
    if engine in presets_in_row(what):
        assert result.returncode == 0
        assert any(PRESETS[engine].title in text and words in text for text in warnings)
    else:
        assert not warnings


def test_monogame_gets_only_a_note_about_its_pipeline(kiln):
    config = kiln.config(texture={"premultiply": True}, output={"engine": "monogame"})
    assert "PremultiplyAlpha" in kiln.run("build", "--strict", config).stderr


def test_an_engines_warning_fails_a_strict_build_unless_it_is_allowed(kiln):
    kiln.run("build", "--strict", kiln.config(output={"engine": "cocos"}), status=2)
    assert not list(kiln.dir.glob("out/*"))
    kiln.run("build", "--strict", kiln.config(output={"engine": "cocos"}, allow=["engine-kerning"]))


def test_hb_subset_takes_the_list_of_characters_as_the_docs_say(kiln):
    page = (ROOT / "docs/engines/character-lists.md").read_text()
    (kiln.dir / NOTO_CJK_FULL.name).symlink_to(NOTO_CJK_FULL)
    kiln.write("locale/ja/story.po", 'msgid "a"\nmsgstr "竜と𠮷"\n')
    kiln.write("ui.yaml", re.search(r"```yaml\n(.*?)```", page, re.S)[1])
    listing, cutting = (shlex.split(line) for line in re.findall(r"```sh\n(.*)", page))
    kiln.write(listing[-1], kiln.run(*listing[1:-2]).stdout)
    subprocess.run(cutting, cwd=kiln.dir, check=True)
    assert set(TTFont(kiln.dir / "small.otf").getBestCmap()) == {*range(32, 127), *map(ord, "竜と𠮷")}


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
    atlas = bake(kiln, engine, fonts=[renamed(kiln, "L" * 600)])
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
@pytest.mark.slow
def test_a_preset_takes_the_page_formats_that_the_docs_give_it(kiln, engine):
    table = (ROOT / "docs/textures.md").read_text().partition("## Engines")[2]
    cells = re.search(rf"^\|[^|]*`{engine}`[^|]*\|(.*)\|$", table, re.M)[1].split("|")
    for blocks in "bc3", "bc4", "etc2", "eac":
        assert_refused(kiln, engine, "`format: png`", texture={"format": "ktx2", "blocks": blocks})
    assert_refused(kiln, engine, "dds pages in gray", texture={"format": "dds", "pixels": "gray"})
    for texture, cell in zip(PAGE_KINDS, cells):
        said = build(kiln, engine, status=0 if cell.strip() else 2, texture=texture)
        assert cell.strip() or PRESETS[engine].title in said
