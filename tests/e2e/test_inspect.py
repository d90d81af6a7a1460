"""glyphkiln inspect and init."""

import json
import shutil

import pytest
import yaml
from fontTools.ttLib import TTCollection, TTFont

from support.fontmaker import make_font, save
from support.paths import (
    DEJAVU,
    DOT_GOTHIC,
    GB2312,
    INTER,
    JA8500,
    MISAKI,
    NOTO_CJK_FULL,
    NOTO_EMOJI,
    NOTO_SANS,
    TERMINUS,
)

ODD = 'A "b" & <c>=\n# d: e'


def inspect(kiln, *arguments):
    return json.loads(kiln.run("inspect", "--json", *arguments).stdout)


def test_a_variable_font_is_described_as_fonttools_reads_it(kiln):
    facts, font = inspect(kiln, INTER), TTFont(INTER)
    assert facts["axes"] == [
        {"tag": a.axisTag, "min": a.minValue, "max": a.maxValue, "default": a.defaultValue}
        for a in font["fvar"].axes
    ]
    assert facts["instances"] == [
        font["name"].getDebugName(i.subfamilyNameID) for i in font["fvar"].instances
    ]
    records = [
        record
        for table in ("GSUB", "GPOS")
        for record in font[table].table.FeatureList.FeatureRecord
    ]
    assert facts["features"] == sorted({record.FeatureTag for record in records})
    assert (facts["glyphs"], facts["units_per_em"]) == (
        font["maxp"].numGlyphs,
        font["head"].unitsPerEm,
    )
    assert facts["characters"] == len(font.getBestCmap())
    sets = {entry["name"]: entry for entry in facts["sets"]}
    assert sets["ascii"]["covered"] == 95 and sets["hangul"] == {
        "name": "hangul",
        "covered": 0,
        "size": 11172,
    }


def test_a_collection_lists_its_faces(kiln):
    families = [
        font["name"].getDebugName(1) for font in TTCollection(NOTO_CJK_FULL, lazy=True).fonts
    ]
    facts = inspect(kiln, NOTO_CJK_FULL, "--face", families[3])
    assert [face["family"] for face in facts["faces"]] == families and facts["face"] == 3


@pytest.mark.parametrize(
    "font, field, value",
    [
        (DEJAVU, "kerning", ["GPOS", "kern"]),
        (NOTO_SANS, "kerning", ["GPOS"]),
        (NOTO_SANS, "pixel_grid", 0),
        (DOT_GOTHIC, "pixel_grid", 16),
        (NOTO_EMOJI, "color", ["CBDT"]),
        (NOTO_EMOJI, "strikes", [109]),
    ],
)
def test_what_sets_a_font_apart_is_shown(kiln, font, field, value):
    assert inspect(kiln, font)[field] == value


def test_a_descriptor_is_summed_up(kiln):
    atlas = kiln.bake(texture={"max": 128})
    facts = inspect(kiln, "out/font.fnt")
    assert (facts["type"], facts["face"], facts["pages"]) == (
        "descriptor",
        "Noto Sans",
        atlas.pages,
    )
    assert (facts["characters"], facts["pairs"], facts["base"]) == (
        95,
        len(atlas.kernings),
        atlas.common["base"],
    )
    assert (
        "\ncharacters     95\nsets           ascii            100%  95 of 95\n"
        in kiln.run("inspect", "out/font.fnt").stdout
    )


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("a.ttf", NOTO_SANS.read_bytes()[:5000], "a.ttf: error: a.ttf is incomplete"),
        ("a.fnt", b"info size=9\ncommon lineHeight=x\n", "a.fnt:2:"),
    ],
    ids=["font", "descriptor"],
)
def test_a_damaged_file_gets_its_place_and_cause(kiln, name, content, cause):
    result = kiln.run("inspect", kiln.write(name, content).name, status=2)
    assert result.stderr.startswith(cause) and result.stdout == ""


@pytest.mark.parametrize(
    "arguments, suited",
    [
        ([NOTO_SANS], {"size": 32, "chars": ["ascii", "latin-1"]}),
        ([NOTO_CJK_FULL], {"language": "ja"}),
        ([NOTO_CJK_FULL, "--face", "2"], {"language": "zh-Hans", "chars": ["ascii", "gb2312"]}),
        (
            [INTER],
            {"fonts": [{"file": str(INTER), "axes": {"wght": 400, "slnt": 0}}]},
        ),
        ([MISAKI], {"size": 8, "antialias": False}),
        ([TERMINUS], {"size": 16}),
        ([NOTO_EMOJI], {"chars": ["all"]}),
    ],
    ids=["latin", "japanese", "chinese", "variable", "pixel", "bitmap", "emoji"],
)
@pytest.mark.slow
def test_the_starter_suits_the_font_and_bakes_with_no_warning(kiln, arguments, suited):
    starter = kiln.run("init", *arguments).stdout
    assert suited.items() <= yaml.safe_load(starter).items()
    kiln.run("build", "--strict", kiln.config(starter))


def test_a_font_that_covers_chinese_and_japanese_is_taken_for_chinese(kiln):
    font = save(kiln, make_font(GB2312.read_text() + JA8500.read_text(), family="Hei"))
    assert yaml.safe_load(kiln.run("init", font).stdout)["language"] == "zh-Hans"


def test_odd_names_stay_text(kiln):
    shutil.move(save(kiln, make_font(family=ODD)), kiln.dir / (ODD + ".ttf"))
    starter = kiln.run("init", ODD + ".ttf").stdout
    assert yaml.safe_load(starter)["fonts"] == [{"file": ODD + ".ttf"}]
    assert ord("A") in kiln.bake(starter).chars
    assert inspect(kiln, ODD + ".ttf")["file"] == ODD + ".ttf"
    assert "\n#" not in kiln.run("inspect", ODD + ".ttf").stdout


def test_a_starter_config_keeps_names_readable(kiln):
    save(kiln, make_font(family="源ノ角"), "é表𠮷.ttf")
    starter = kiln.run("init", "é表𠮷.ttf").stdout
    assert "é表𠮷.ttf" in starter and yaml.safe_load(starter)["fonts"] == [{"file": "é表𠮷.ttf"}]
    assert kiln.bake(starter).info["face"] == "源ノ角"
