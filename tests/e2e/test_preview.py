"""`glyphkiln preview`, against a drawing made here from the same files."""

import math

import numpy as np
import pytest
from PIL import Image

from support.atlas import RGBA_INDEX, read_atlas
from support.paths import NOTO_CJK, NOTO_SANS

TEXT = "jAVa To, Wo!\nfjord (42)"
STYLE = {"fill": "#ffc040", "outline": {"width": 2, "color": "#204080c0"},
         "shadow": {"offset": [-3, 9], "blur": 3, "color": "#00000080"}}

# Two glyphs of solid colour on an 8x4 page: A is red, and B is green at half alpha.
TINY = """\
info face="Tiny" size=4 bold=0 italic=0 charset="" unicode=1 stretchH=100 smooth=1 aa=1 \
padding=0,0,0,0 spacing=1,1 outline=0
common lineHeight=5 base=4 scaleW=8 scaleH=4 pages=1 packed=0 alphaChnl=0 redChnl=0 greenChnl=0 \
blueChnl=0
page id=0 file="tiny_0.png"
chars count=2
char id=65 x=0 y=0 width=3 height=4 xoffset=-1 yoffset=-2 xadvance=4 page=0 chnl=15
char id=66 x=4 y=0 width=2 height=3 xoffset=1 yoffset=3 xadvance=2 page=0 chnl=15
kernings count=1
kerning first=65 second=66 amount=-1
"""


@pytest.fixture
def tiny(kiln):
    page = np.zeros((4, 8, 4), np.uint8)
    page[:, :3], page[:3, 4:6] = (255, 0, 0, 255), (0, 255, 0, 128)
    Image.fromarray(page).save(kiln.dir / "tiny_0.png")
    return kiln.write("tiny.fnt", TINY)


def run(kiln, descriptor, text, *flags, status=0):
    return kiln.run("preview", descriptor, "--text", text, "-o", "text.png", *flags, status=status)


def picture(kiln):
    return np.asarray(Image.open(kiln.dir / "text.png").convert("RGBA"))


def quads(atlas, text):
    """Each inked glyph with its corner, then the width of the longest line."""
    placed, widths = [], []
    for row, line in enumerate(text.split("\n")):
        pen = 0
        for previous, character in zip("\0" + line, line):
            c = atlas.char(character)
            pen += atlas.kernings.get((ord(previous), c.id), 0)
            if c.width:
                placed.append((c, pen + c.xoffset, row * atlas.common["lineHeight"] + c.yoffset))
            pen += c.xadvance
        widths.append(pen)
    return placed, max(widths)


def draw(atlas, text, background, scale=1, mode="bitmap", spread=4, premultiplied=False):
    """The RGB picture that docs/preview.md describes. Pillow does the filtering."""
    placed, width = quads(atlas, text)
    height = atlas.common["lineHeight"] * len(text.split("\n"))
    left, top = min(0, *(x for _, x, _ in placed)), min(0, *(y for _, _, y in placed))
    right = max(width, *(x + c.width for c, x, _ in placed))
    bottom = max(height, *(y + c.height for c, _, y in placed))
    size = (math.ceil((right - left) * scale), math.ceil((bottom - top) * scale))
    canvas = np.full((size[1], size[0], 3), background, float) / 255
    is_smooth = mode != "bitmap" or (scale % 1 and atlas.info["smooth"])
    across, down = np.meshgrid(*((np.arange(side) + 0.5) / scale for side in size))
    for c, x, y in placed:
        x, y = x - left, y - top
        inside = (across >= x) & (across < x + c.width) & (down >= y) & (down < y + c.height)
        page = np.pad(atlas.pixels[c.page], ((1, 1), (1, 1), (0, 0)), "edge").astype(np.float32)
        mapping = (1 / scale, 0, c.x + 1 - x, 0, 1 / scale, c.y + 1 - y)
        texels = np.stack([
            np.asarray(Image.fromarray(page[:, :, channel] / 255).transform(
                size, Image.AFFINE, mapping, Image.BILINEAR if is_smooth else Image.NEAREST))
            for channel in range(4)], axis=2)[inside]
        is_gray = atlas.images[c.page].mode == "L"
        if mode == "bitmap" and c.chnl == 15 and not is_gray:
            alpha = texels[:, 3:]
            colour = texels[:, :3] * (1 if premultiplied else alpha)
        else:
            value = texels[:, [RGBA_INDEX.get(c.chnl, 0 if is_gray else 3)]]
            if mode in ("msdf", "mtsdf"):
                value = np.median(texels[:, :3], axis=1, keepdims=True)
            if mode != "bitmap":
                value = np.clip((value - 0.5) * spread * scale + 0.5, 0, 1)
            colour = alpha = value
        canvas[inside] = colour + canvas[inside] * (1 - alpha)
    return canvas * 255


def assert_drawn(kiln, descriptor, text, *flags, **options):
    assert not run(kiln, descriptor, text, "--background", "#123", *flags).stderr
    expected = draw(read_atlas(kiln.dir / descriptor), text, (0x11, 0x22, 0x33), **options)
    drawn = picture(kiln)
    assert drawn.shape[:2] == expected.shape[:2]
    assert (drawn[:, :, 3] == 255).all()
    assert np.abs(drawn[:, :, :3] - expected).max() <= 1.5  # it rounds after each glyph


def test_glyphs_land_on_the_pixels_worked_out_by_hand(kiln, tiny):
    said = run(kiln, tiny, "AB\nB")
    assert said.stdout == "text.png: 7x13 pixels; the text measures 5x10 from (1, 2)\n"
    expected = np.zeros((13, 7, 4), np.uint8)
    expected[0:4, 0:3] = (255, 0, 0, 255)
    expected[5:8, 5:7] = expected[10:13, 2:4] = (0, 255, 0, 128)
    assert np.array_equal(picture(kiln), expected)


def test_glyphs_blend_over_a_background_that_is_half_clear(kiln, tiny):
    run(kiln, tiny, "B", "--background", "#0000ff80")
    under, over = (Image.new("RGBA", (1, 1), c) for c in [(0, 0, 255, 128), (0, 255, 0, 128)])
    assert tuple(picture(kiln)[0, 0]) == under.getpixel((0, 0))
    assert tuple(picture(kiln)[3, 1]) == Image.alpha_composite(under, over).getpixel((0, 0))


@pytest.mark.parametrize("scale", [0.5, 1, 1.75, 3])
def test_the_picture_scales_with_the_text(kiln, tiny, scale):
    assert_drawn(kiln, "tiny.fnt", "ABBA\n\nBA", "--scale", scale, scale=scale)


@pytest.mark.parametrize("keys", [
    {},
    {"style": STYLE},
    {"padding": [1, 2, 3, 4]},
    {"texture": {"max": 64}},
    {"texture": {"pixels": "indexed"}},
    {"texture": {"pixels": "gray"}},
    {"texture": {"pixels": "gray-alpha"}},
    {"texture": {"channel_packing": True, "max": 64}},
], ids=str)
def test_text_is_drawn_from_any_kind_of_page(kiln, keys):
    assert kiln.bake(**keys).kerning("A", "V") < 0
    assert_drawn(kiln, "out/font.fnt", TEXT)


def test_every_form_of_descriptor_gives_the_same_picture(kiln):
    kiln.bake(fonts=[NOTO_SANS, NOTO_CJK], chars=["ascii", "hiragana"],
              output={"formats": ["text", "xml", "binary", "json"]})
    for ending in ("fnt", "xml", "bin.fnt", "json"):
        assert_drawn(kiln, f"out/font.{ending}", "AV ようこそ")


@pytest.mark.parametrize("antialias, scale", [(True, 0.75), (True, 2), (True, 2.5), (False, 1.4)])
def test_only_smooth_fonts_at_fractional_scales_are_filtered(kiln, antialias, scale):
    kiln.bake(antialias=antialias)
    assert_drawn(kiln, "out/font.fnt", TEXT, "--scale", scale, scale=scale)


def test_premultiplied_pages_look_like_straight_ones(kiln):
    kiln.bake(style=STYLE)
    run(kiln, "out/font.fnt", TEXT, "--background", "#123")
    straight = picture(kiln).astype(int)
    kiln.bake(style=STYLE, texture={"premultiply": True})
    assert_drawn(kiln, "out/font.fnt", TEXT, "--premultiplied", premultiplied=True)
    assert np.abs(picture(kiln) - straight).max() <= 2


@pytest.mark.parametrize("mode, texture", [
    ("sdf", {}), ("sdf", {"pixels": "gray"}), ("sdf", {"channel_packing": True}),
    ("msdf", {}), ("mtsdf", {}),
], ids=str)
def test_distance_fields_are_shaded_by_the_descriptor_or_by_flags(kiln, mode, texture):
    kiln.bake(mode=mode, distance_range=6, texture=texture, output={"formats": ["text", "xml"]})
    options = {"scale": 3, "mode": mode, "spread": 6}
    assert_drawn(kiln, "out/font.xml", "AV&g", "--scale", 3, **options)
    assert_drawn(kiln, "out/font.fnt", "AV&g", "--scale", 3, "--mode", mode, "--range", 6,
                 **options)
    assert_drawn(kiln, "out/font.xml", "AV&g", "--mode", "bitmap")


def test_absent_characters_get_one_warning_and_no_room(kiln, tiny):
    run(kiln, tiny, "BB")
    expected = picture(kiln)
    said = run(kiln, tiny, "走B走\tB")
    assert said.stderr.count("warning") == 1
    assert "does not have U+0009, 走 (U+8D70), so" in said.stderr
    assert np.array_equal(picture(kiln), expected)
    assert "l (U+006C) and 14 more" in run(kiln, tiny, "abcdefghijklmnopqrstuvwxyz").stderr


def test_crlf_is_one_line_break(kiln, tiny):
    assert run(kiln, tiny, "A\r\nB").stderr == ""
    assert picture(kiln).shape == (13, 5, 4)


def test_the_picture_can_be_piped(kiln, tiny):
    run(kiln, tiny, "AB")
    piped = kiln.run("preview", tiny, "--text", "AB", "-o", "/dev/stdout").stdout
    assert piped.encode(errors="surrogateescape") == (kiln.dir / "text.png").read_bytes()


@pytest.mark.parametrize("text, flags, cause", [
    ("", [], "--text"),
    pytest.param("A\udcff", [], "not UTF-8 at byte 1",
                 marks=pytest.mark.posix("arguments are UTF-16 on Windows")),
    ("A", ["--background", "navy"], "'#rrggbb'"),
    ("A", ["--scale", "0"], "above 0 and up to 64"),
    ("A", ["--scale", "65"], "above 0 and up to 64"),
    ("A", ["--mode", "mdsf"], "bitmap, sdf, msdf, mtsdf"),
    ("A", ["--range", "4"], "add --mode"),
    ("A" * 100, ["--scale", "64"], "the limit is 16384"),
], ids=lambda value: ascii(value)[:20])
def test_bad_flags_are_refused(kiln, tiny, text, flags, cause):
    assert cause in run(kiln, tiny, text, *flags, status=2).stderr
    assert not (kiln.dir / "text.png").exists()


@pytest.mark.parametrize("old, new, cause", [
    ("x=4 y=0", "x=7 y=0", "B (U+0042) lies outside tiny_0.png, which is 8x4"),
    ("x=4 y=0", "x=4 y=2", "B (U+0042) lies outside"),
    ("tiny_0.png", "gone.png", "gone.png"),
    ("tiny_0.png", "tiny.fnt", "PNG"),
    ("tiny_0.png", "../tiny_0.png", "not a file in the descriptor's folder"),
])
def test_a_descriptor_that_disagrees_with_its_page_is_refused(kiln, tiny, old, new, cause):
    kiln.write("tiny.fnt", TINY.replace(old, new))
    assert cause in run(kiln, tiny, "AB", status=2).stderr


@pytest.mark.parametrize("name", ["tiny.fnt", "./tiny_0.png"])
def test_the_atlas_is_never_replaced_by_the_picture(kiln, tiny, name):
    before = (kiln.dir / name).read_bytes()
    said = kiln.run("preview", tiny, "--text", "A", "-o", name, status=2)
    assert "part of the atlas" in said.stderr
    assert (kiln.dir / name).read_bytes() == before
