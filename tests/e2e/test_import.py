"""glyphkiln import: the printed config says what the .bmfc said, and bakes."""

import shutil

import pytest
import yaml
from PIL import Image

from support.paths import NOTO_CJK, NOTO_CJK_FULL, NOTO_SANS, system_font

WHITE_TEXT = dict(fileVersion=1, fontName="Noto Sans", fontFile="", fontSize=32, outBitDepth=32,
                  alphaChnl=0, redChnl=4, greenChnl=4, blueChnl=4, textureFormat="png",
                  chars="32-126")
BLACK_OUTLINE = dict(outlineThickness=2, alphaChnl=1, redChnl=0, greenChnl=0, blueChnl=0)


def write_bmfc(kiln, *lines, encoding="utf-8", **keys):
    settings = [f"{key}={value}" for key, value in {**WHITE_TEXT, **keys}.items()]
    text = "\r\n".join(["# AngelCode Bitmap Font Generator", *settings, "", *lines, ""])
    return kiln.write("old/font.bmfc", text.encode(encoding)).relative_to(kiln.dir)


def run_import(kiln, *lines, flags=("--font", NOTO_SANS), status=0, **keys):
    return kiln.run("import", write_bmfc(kiln, *lines, **keys), *flags, status=status)


def imported(kiln, *lines, **keys):
    return yaml.safe_load(run_import(kiln, *lines, **keys).stdout)


def baked(kiln, *lines, **keys):
    return kiln.bake(run_import(kiln, *lines, **keys).stdout)


def write_icon(kiln, name, size=(10, 6)):
    path = kiln.write(name, b"")
    Image.new("RGBA", size, "red").save(path, "PNG")


def test_a_plain_configuration_imports_in_silence_and_bakes(kiln):
    result = run_import(kiln, paddingUp=1, paddingRight=2, paddingDown=3, paddingLeft=4,
                        spacingHoriz=5, spacingVert=6, outWidth=1500, outHeight=1200)
    assert result.stderr == ""
    atlas = kiln.bake(result.stdout)
    assert list(atlas.chars) == list(range(32, 127))
    assert (atlas.info["padding"], atlas.info["spacing"]) == ([1, 2, 3, 4], [5, 6])
    assert atlas.images[0].size == (1500, 1200)
    assert atlas.kerning("A", "V") < 0


def test_a_positive_size_is_the_line_and_a_negative_one_the_em(kiln):
    assert abs(baked(kiln, fontSize=40).common["lineHeight"] - 40) <= 1
    assert baked(kiln, fontSize=-40).char("M")[3:5] == \
        kiln.bake(size=40, hinting="full").char("M")[3:5]


def test_characters_add_up_and_leave_out_control_characters(kiln):
    atlas = baked(kiln, "chars=66,127-161,", "chars=", "chars=8364,55296-55300", chars="0,9-13,65")
    assert list(atlas.chars) == [32, 65, 66, 160, 161, 8364]


def test_bytes_of_a_code_page_become_unicode(kiln):
    atlas = baked(kiln, useUnicode=0, charSet=204, chars="65,168,192-193")
    assert sorted(map(chr, atlas.chars)) == sorted(" A" + bytes([168, 192, 193]).decode("cp1251"))


@pytest.mark.parametrize("keys, expected", [
    (dict(useHinting=0), {"hinting": "none"}),
    (dict(useSmoothing=0), {"antialias": False, "hinting": "full"}),
    (dict(useSmoothing=0, aa=2), {"antialias": None}),
    (dict(dontIncludeKerningPairs=1), {"kerning": False}),
    (dict(fontDescFormat=1), {"output": {"formats": ["xml"]}}),
    (dict(fontDescFormat=2), {"output": {"formats": ["binary"]}}),
    (dict(autoFitNumPages=2, autoFitFontSizeMin=8, autoFitFontSizeMax=40),
     {"fit": [8, 40], "size": None, "max_pages": 2}),
    (dict(autoFitNumPages=1), {"fit": [1, 1024], "max_pages": 1}),
    (dict(outBitDepth=8), {"pixels": "gray"}),
    (dict(outBitDepth=8, outlineThickness=1), {"pixels": None}),
    (dict(fourChnlPacked=1), {"channel_packing": True}),
    (dict(redChnl=0, greenChnl=0, blueChnl=0), {"premultiply": True, "style": None}),
    (dict(alphaChnl=4, redChnl=0, greenChnl=0, blueChnl=0), {"pixels": "gray"}),
    (dict(redChnl=3, greenChnl=3, blueChnl=3, invG=1), {"style": {"fill": "#00ff00"}}),
    (BLACK_OUTLINE, {"style": {"fill": "#ffffff", "outline": {"width": 2, "color": "#000000"}}}),
    ({**BLACK_OUTLINE, "redChnl": 4, "blueChnl": 3},
     {"style": {"fill": "#ffff00", "outline": {"width": 2, "color": "#ff0000"}}}),
])
def test_each_setting_finds_its_counterpart(kiln, keys, expected):
    text = run_import(kiln, **keys).stdout
    config = yaml.safe_load(text)
    assert {key: {**config, **config["texture"]}.get(key) for key in expected} == expected
    kiln.run("build", kiln.config(text), "--strict")


@pytest.mark.parametrize("key, value", [
    ("aa", 4), ("scaleH", 120), ("useClearType", 1), ("useFixedHeight", 1), ("forceZero", 1),
    ("widthPaddingFactor", "0.25"), ("textureFormat", "bmp"),
    ("invA", 1), ("alphaChnl", 3), ("useUnicode", 0), ("newKey", "x"),
])
def test_a_setting_with_no_counterpart_is_named(kiln, key, value):
    result = run_import(kiln, **{key: value})
    line = list({**WHITE_TEXT, key: value}).index(key) + 2
    assert f"old/font.bmfc:{line}:1: warning: {key}={value} cannot be converted" in result.stderr
    assert f"#   {key}={value}: " in result.stdout


@pytest.mark.parametrize("keys, flags", [
    (dict(chars="65"), ("--font", NOTO_SANS)),
    (dict(chars="65", fontSize=-20), ("--font", NOTO_SANS)),
    (dict(chars="32", fontName="Arial"), ()),
])
def test_icons_keep_bmfonts_offsets_and_advance(kiln, keys, flags):
    write_icon(kiln, "Art/Coin.png")
    write_icon(kiln, "old/ui/b.png", (4, 9))
    write_icon(kiln, "old/c.png")
    atlas = baked(kiln, r'icon="..\art\COIN.png",57344,1,7,3',
                  r'icon="C:\work\ui\b.png",66,-1,2,-1', r'icon="ui\b.png",67,-1,2,-1',
                  'icon="c.png",68', flags=flags, **keys)
    assert atlas.char(57344)[3:8] == (10, 6, 1, 7, 13)
    assert atlas.char("B")[3:8] == atlas.char("C")[3:8] == (4, 9, -1, 2, 3)
    assert atlas.char("D")[3:8] == (10, 6, 0, 0, 10)


@pytest.mark.parametrize("keys, texture, lost", [
    (dict(textureFormat="tga"), {"format": "tga"}, None),
    (dict(textureFormat="TGA", textureCompression=1, outBitDepth=8),
     {"format": "tga", "compression": "best", "pixels": "gray"}, None),
    (dict(textureFormat="dds"), {"format": "dds"}, None),
    (dict(textureFormat="dds", outBitDepth=8), {"format": "dds", "pixels": "gray"}, "outBitDepth"),
    (dict(textureFormat="dds", textureCompression=3, **BLACK_OUTLINE),
     {"format": "dds", "blocks": "bc3"}, None),
    (dict(textureFormat="dds", textureCompression=2), {"format": "dds", "blocks": "bc3"}, "DXT5"),
    (dict(textureFormat="dds", textureCompression=1, alphaChnl=4, redChnl=0, greenChnl=0,
          blueChnl=0), {"format": "dds", "blocks": "bc4", "pixels": "gray"}, "BC4"),
    (dict(textureFormat="dds", textureCompression=3, fourChnlPacked=1),
     {"format": "dds", "channel_packing": True}, "packed channels"),
    (dict(textureFormat="dds", textureCompression=3, outWidth=250),
     {"format": "dds", "power_of_two": False}, "multiples of 4"),
])
def test_the_page_format_is_carried_over(kiln, keys, texture, lost):
    result = run_import(kiln, **keys)
    assert lost in result.stderr if lost else result.stderr == ""
    written = yaml.safe_load(result.stdout)["texture"]
    assert {key: written[key] for key in written.keys() - {"min", "max"}} == texture
    assert kiln.bake(result.stdout).pages == [f"font_0.{texture['format']}"]


@pytest.mark.parametrize("font, shows", [(NOTO_SANS, "\ufffd"), (NOTO_CJK, "□")])
def test_the_glyph_for_missing_characters_is_one_that_the_font_has(kiln, font, shows):
    result = run_import(kiln, flags=("--font", font), outputInvalidCharGlyph=1)
    assert result.stderr == ""
    glyph = kiln.bake(result.stdout).texels(0)
    expected = kiln.bake(fonts=[font], size_mode="cell", hinting="full", chars={"text": shows})
    assert (glyph == expected.texels(shows)).all()


def test_icons_keep_ids_that_only_an_alias_can_have(kiln):
    write_icon(kiln, "old/box.png", (5, 7))
    Image.new("RGBA", (9, 4), "red").save(kiln.dir / "old/pad.tga")
    atlas = baked(kiln, 'icon="box.png",-1', 'icon="pad.tga",129', 'icon="pad.tga",63743',
                  outputInvalidCharGlyph=1)
    assert atlas.char(0)[3:5] == (5, 7)
    assert atlas.char(129)[3:5] == atlas.char(63743)[3:5] == (9, 4)


def test_an_icon_that_is_not_there_is_kept_with_a_warning(kiln):
    result = run_import(kiln, r'icon="art\gone.png",57344,1,7,3')
    assert "old/art/gone.png was not found" in result.stderr
    assert yaml.safe_load(result.stdout)["images"][0]["file"] == "old/art/gone.png"


@pytest.mark.parametrize("encoding, name", [
    ("utf-8", "字体"), ("utf-16", "字体"), ("utf-8-sig", "字体"), ("gbk", "字体"), ("cp932", "表示"),
])
def test_names_are_read_in_the_encoding_that_finds_the_file(kiln, encoding, name):
    kiln.write(f"old/{name}/{name}.ttf", NOTO_SANS.read_bytes())
    config = imported(kiln, flags=(), encoding=encoding, fontName=name,
                      fontFile=f"{name}\\{name}.ttf")
    assert config["fonts"] == [{"file": f"old/{name}/{name}.ttf"}]


def test_the_font_is_found_by_name_and_style(kiln):
    (kiln.dir / "fonts/noto").mkdir(parents=True)
    for font in NOTO_SANS, system_font("NotoSans-Bold.ttf"):
        shutil.copy(font, kiln.dir / "fonts/noto")
    flags = ("--font-dir", "fonts")
    assert imported(kiln, flags=flags)["fonts"] == [{"file": "fonts/noto/NotoSans-Regular.ttf"}]
    assert imported(kiln, flags=flags, isBold=1, isItalic=1)["fonts"] == [
        {"file": "fonts/noto/NotoSans-Bold.ttf", "italic": True}]
    refusal = run_import(kiln, flags=flags, fontName="Arial", status=2)
    assert 'old/font.bmfc:3:1: error: no font under fonts is called "Arial"' in refusal.stderr


def test_only_a_face_that_is_not_bold_is_emboldened(kiln):
    for font, synthetic in (NOTO_SANS, True), (system_font("NotoSans-Bold.ttf"), None):
        config = imported(kiln, flags=("--font", font), fontName="Arial", isBold=1)
        assert config["fonts"][0].get("bold") == synthetic


@pytest.mark.parametrize("name, flags", [
    ("Noto Sans CJK SC", ()), ("@Noto Sans CJK SC", ()), ("SimHei", ("--face", 2)),
    ("Noto Sans CJK KR", ("--face", "Noto Sans CJK SC")),
])
def test_the_name_or_the_flag_picks_the_face_of_a_collection(kiln, name, flags):
    result = run_import(kiln, flags=("--font", NOTO_CJK_FULL, *flags), fontName=name)
    assert (yaml.safe_load(result.stdout)["fonts"][0]["face"], result.stderr) == (2, "")


def test_a_face_is_never_guessed_in_silence(kiln):
    flags = ("--font", NOTO_CJK_FULL)
    warning = run_import(kiln, flags=flags, fontName="SimHei").stderr
    assert warning.startswith("old/font.bmfc:3:1: warning: none of the 10 faces")
    assert "--face" in warning
    refusal = run_import(kiln, flags=(*flags, "--face", "SimHei"), status=2)
    assert '2 "Noto Sans CJK SC Regular"' in refusal.stderr


@pytest.mark.parametrize("written, file", [
    (r"D:\work\game/art/one.png", "art/one.png"),
    (r"D:\work\game\ART\icons\one.png", "art/icons/one.png"),
    (r"art\one.png", "art/one.png"),
    (r"D:\work\game\two.png", "two.png"),
])
def test_an_icon_is_found_above_the_configurations_folder(kiln, written, file):
    write_icon(kiln, file)
    write_icon(kiln, "old/one.png")  # it matches less of the path
    assert imported(kiln, f'icon="{written}",57344,0,0,0')["images"][0]["file"] == file


def test_a_line_with_no_equals_sign_is_left_out(kiln):
    result = run_import(kiln, "scaleH100", "chars=233")
    assert result.stderr.startswith(f"old/font.bmfc:{len(WHITE_TEXT) + 3}:1: warning: ")
    assert "#   scaleH100: " in result.stdout
    assert 233 in kiln.bake(result.stdout).chars


@pytest.mark.posix("Windows does not allow the name")
def test_an_odd_file_name_stays_text(kiln):
    name = "a \"b\" & <c>=d\nsize: 1 #, {e}.ttf"
    kiln.write(name, NOTO_SANS.read_bytes())
    text = run_import(kiln, flags=("--font", name)).stdout
    assert yaml.safe_load(text)["fonts"] == [{"file": name}]
    assert kiln.bake(text).char("A").width > 0


@pytest.mark.parametrize("line, cause", [
    ("chars=90-65", "runs backward"),
    ("chars=65,x", 'not "x"'),
    ("chars=1114112", "0 to 1114111"),
    ("paddingUp=256", "0 to 255"),
    ("fontSize=33", "another value on line 5"),
    ("icon=a.png,65", '"FILE",ID'),
    ('icon="a.png",65,0,0,0,0', 'not "0,0"'),
    ("<<<<<<< HEAD", "key=value"),
])
def test_a_damaged_line_gets_its_place_and_cause(kiln, line, cause):
    result = run_import(kiln, line, status=2)
    assert result.stderr.startswith(f"old/font.bmfc:{len(WHITE_TEXT) + 3}:1: error: ")
    assert cause in result.stderr
    assert result.stdout == ""


def test_what_cannot_be_imported_is_refused(kiln):
    assert "--font" in run_import(kiln, flags=(), status=2).stderr
    assert "gone.ttf" in run_import(kiln, flags=("--font", "gone.ttf"), status=2).stderr
    assert "font.bmfc" in run_import(kiln, flags=("--font", "old/font.bmfc"), status=2).stderr
    kiln.write("a.fnt", 'info face="Arial" size=32\n')
    assert "not a BMFont configuration" in kiln.run("import", "a.fnt", status=2).stderr
    assert "NUL" in kiln.run("import", NOTO_SANS, status=2).stderr
