"""Page formats, blocks, mipmaps and fewer colours, against the same atlas as a plain PNG."""

import json
import re
import shutil

import numpy as np
import pytest
from PIL import Image

from support.paths import JA8500, NOTO_CJK, NOTO_EMOJI
from support.textures import decibels, levels

OUTLINED = {"style": {"outline": {"width": 2}}}
GOLD = {"style": {"fill": {"gradient": ["#ffe080", "#ff6020"]},
                  "outline": {"width": 2, "color": "#208040"},
                  "shadow": {"offset": [2, 3], "blur": 2, "color": "#000000a0"}}}
KANJI = {"fonts": [NOTO_CJK], "chars": {"text": JA8500.read_text()[2000:3100]}, "kerning": False}
BLOCKS = [("dds", "bc3"), ("dds", "bc4"), ("ktx2", "bc3"), ("ktx2", "bc4"), ("ktx2", "etc2"),
          ("ktx2", "eac")]


def alpha(image):
    """Or the gray, of an image that has no alpha."""
    return np.asarray(image if image.mode == "L" else image.convert("RGBA").getchannel("A"))


def shown(rgba):
    return rgba[:, :, :3] * (rgba[:, :, 3:] / 255)


def page_path(atlas):
    return atlas.path.parent / atlas.pages[0]


def assert_clear_and_solid_stay(exact, changed):
    assert (exact == 0).any() and (exact == 255).any()
    assert (changed[exact == 0] == 0).all() and (changed[exact == 255] == 255).all()


# ---- Files ----

@pytest.mark.parametrize("file", [{"format": "tga"}, {"format": "tga", "compression": "best"},
                                  {"format": "dds"}, {"format": "ktx2"}], ids=str)
@pytest.mark.parametrize("keys, texture", [
    ({}, {}), ({}, {"premultiply": True}), ({}, {"pixels": "gray"}), (GOLD, {}),
    ({"mode": "msdf"}, {"pixels": "rgb"}), ({}, {"channel_packing": True}),
], ids=["plain", "premultiplied", "gray", "styled", "rgb", "packed"])
def test_a_file_without_blocks_holds_the_picture_of_the_png(kiln, file, keys, texture):
    texture = {"power_of_two": False, **texture}
    png = kiln.bake(size=17, texture=texture, **keys)
    other = kiln.bake(size=17, texture={**texture, **file}, **keys)
    assert other.pages == [f"font_0.{file['format']}"] and other.chars == png.chars
    assert other.images[0].mode == png.images[0].mode
    assert (other.pixels[0] == png.pixels[0]).all()
    assert not (kiln.dir / "out/font_0.png").exists()


@pytest.mark.parametrize("format", ["dds", "ktx2"])
@pytest.mark.parametrize("keys", [{}, OUTLINED], ids=["plain", "outlined"])
def test_gray_with_alpha_holds_the_picture_of_the_png(kiln, format, keys):
    expected = kiln.bake(**keys).pixels[0]
    atlas = kiln.bake(texture={"format": format, "pixels": "gray-alpha"}, **keys)
    assert atlas.images[0].mode == "LA" and (atlas.pixels[0] == expected).all()


def test_runs_make_a_tga_smaller(kiln):
    plain = page_path(kiln.bake(texture={"format": "tga"})).stat().st_size
    assert plain == 18 + 256 * 256 * 4
    runs = kiln.bake(texture={"format": "tga", "compression": "best"})
    assert page_path(runs).stat().st_size < plain / 2


@pytest.mark.parametrize("compression", ["fast", "best"])
def test_an_rgb_png_is_the_same_field_in_a_smaller_file(kiln, compression):
    rgba = kiln.bake(mode="msdf", texture={"compression": compression})
    size = page_path(rgba).stat().st_size
    rgb = kiln.bake(mode="msdf", texture={"pixels": "rgb", "compression": compression})
    assert rgb.images[0].mode == "RGB" and (rgb.pixels[0] == rgba.pixels[0]).all()
    assert page_path(rgb).stat().st_size < size


@pytest.mark.parametrize("format", ["png", "dds"])
def test_rgb_cannot_hold_an_image_with_transparency(kiln, format):
    Image.new("RGBA", (5, 5), "#ff000080").save(kiln.dir / "a.png")
    said = kiln.refuse(mode="msdf", images=[{"file": "a.png", "char": "U+E000"}],
                       texture={"pixels": "rgb", "format": format})
    assert "rgb holds no transparency" in said


# ---- Blocks ----

@pytest.mark.parametrize("format, blocks", BLOCKS)
@pytest.mark.slow
def test_blocks_keep_a_full_page_of_kanji_sharp(kiln, format, blocks):
    exact = kiln.bake(**KANJI, align=4, texture={"max": 1024})
    atlas = kiln.bake(**KANJI, texture={"max": 1024, "format": format, "blocks": blocks})
    assert atlas.chars == exact.chars and len(atlas.pages) == 2
    assert_clear_and_solid_stay(alpha(exact.images[0]), alpha(atlas.images[0]))
    assert decibels(alpha(exact.images[0]), alpha(atlas.images[0])) >= 36.5
    is_gray = blocks in ("bc4", "eac")
    assert atlas.images[0].mode == ("L" if is_gray else "RGBA")
    assert atlas.common["alphaChnl"] == (4 if is_gray else 0)
    assert is_gray or (atlas.pixels[0][:, :, :3] == 255).all()


@pytest.mark.parametrize("keys, least", [(OUTLINED, 29), (GOLD, 32)], ids=["outlined", "gold"])
def test_bc3_keeps_the_colours_of_a_style(kiln, keys, least):
    (exact,) = kiln.bake(align=4, **keys).pixels
    (page,) = kiln.bake(texture={"format": "dds", "blocks": "bc3"}, **keys).pixels
    assert_clear_and_solid_stay(exact[:, :, 3], page[:, :, 3])
    assert decibels(shown(exact), shown(page)) >= least


@pytest.mark.parametrize("keys", [{}, GOLD], ids=["plain", "gold"])
def test_premultiplied_clear_texels_add_no_light_under_bc3(kiln, keys):
    (exact,) = kiln.bake(align=4, texture={"premultiply": True}, **keys).pixels
    texture = {"format": "dds", "blocks": "bc3", "premultiply": True}
    (page,) = kiln.bake(texture=texture, **keys).pixels
    assert not page[exact[:, :, 3] == 0].any()
    assert decibels(exact, page) >= 29


def test_a_page_in_blocks_is_whole_blocks(kiln):
    texture = {"format": "dds", "blocks": "bc4"}
    assert kiln.bake(size=6, chars={"text": "."}, align=1, texture=texture).images[0].size == (4, 4)
    for image in kiln.bake(texture={**texture, "power_of_two": False, "max": 100,
                                    "equal_pages": False}).images:
        assert image.width % 4 == image.height % 4 == 0


@pytest.mark.parametrize("keys, texture, key, advice", [
    ({}, {"blocks": "bc3"}, "blocks", "`format: dds`"),
    ({}, {"blocks": "bc4", "format": "tga"}, "blocks", "`format: dds`"),
    ({}, {"blocks": "eac", "format": "dds"}, "blocks", "`format: ktx2`"),
    ({}, {"format": "dds", "pixels": "indexed"}, "pixels", "`format: png`"),
    ({}, {"format": "tga", "pixels": "gray-alpha"}, "pixels", "`pixels: rgba`"),
    ({}, {"colors": 16}, "colors", "`pixels: indexed`"),
    ({}, {"pixels": "rgb"}, "pixels", "`mode: msdf`"),
    ({"mode": "mtsdf"}, {"pixels": "rgb"}, "pixels", "`pixels: rgba`"),
    ({"mode": "msdf"}, {"format": "dds", "blocks": "bc3"}, "blocks", "`mode: sdf`"),
    ({"mode": "mtsdf"}, {"format": "dds", "blocks": "bc3"}, "blocks", "`mode: sdf`"),
    (OUTLINED, {"format": "dds", "blocks": "bc4"}, "blocks", "`blocks: bc3`"),
    (OUTLINED, {"format": "ktx2", "blocks": "etc2"}, "blocks", "only white text"),
    ({}, {"format": "ktx2", "blocks": "etc2", "premultiply": True}, "premultiply", "remove"),
    ({}, {"format": "dds", "blocks": "bc3", "channel_packing": True}, "blocks", "bc4 or eac"),
    ({}, {"format": "dds", "blocks": "bc3", "pixels": "gray"}, "pixels", "bc4 or eac"),
    ({}, {"format": "dds", "blocks": "bc4", "pixels": "rgba"}, "pixels", "bc3 or etc2"),
    ({}, {"format": "dds", "blocks": "bc4", "power_of_two": False, "max": 250}, "max", "of 4"),
    ({"align": 3}, {"format": "dds", "blocks": "bc4", "power_of_two": False}, "align", "of 4"),
])
def test_what_cannot_go_together_is_refused_at_its_key(kiln, keys, texture, key, advice):
    said = kiln.refuse(texture=texture, **keys)
    line = int(re.match(r"font\.yaml:(\d+):\d+: error: ", said)[1])
    assert (kiln.dir / "font.yaml").read_text().split("\n")[line - 1].strip().startswith(key)
    assert advice in said


def test_etc2_refuses_a_glyph_in_colour(kiln):
    said = kiln.refuse(fonts=[NOTO_EMOJI], chars={"text": "😀"},
                       texture={"format": "ktx2", "blocks": "etc2"})
    assert "in colour, which etc2 pages cannot hold" in said


# ---- Mipmaps ----

def in_fours(texels):
    """Indexed by [y, x, which of four, channel]."""
    return np.stack([texels[y::2, x::2] for y in (0, 1) for x in (0, 1)], 2).astype(float)


@pytest.mark.parametrize("format", ["dds", "ktx2"])
@pytest.mark.parametrize("keys, texture, by_alpha", [
    ({}, {}, True), (GOLD, {}, True), (GOLD, {"premultiply": True}, False),
    ({"mode": "mtsdf"}, {}, False), ({}, {"channel_packing": True}, False),
], ids=["plain", "styled", "premultiplied", "mtsdf", "packed"])
def test_each_level_is_the_mean_of_the_one_above(kiln, format, keys, texture, by_alpha):
    atlas = kiln.bake(texture={"format": format, "mipmaps": 2, "square": True, **texture}, **keys)
    chain = [np.asarray(level.image()) for level in levels(page_path(atlas))]
    assert chain[-1].shape == (1, 1, 4)
    for above, level in zip(chain, chain[1:]):
        four = in_fours(above)
        expected = four.mean(2)
        if by_alpha:
            weights = four[:, :, :, 3:] + 1e-9
            expected[:, :, :3] = (four[:, :, :, :3] * weights).sum(2) / weights.sum(2)
        assert np.abs(level - expected).max() <= 0.501


def test_the_levels_of_an_odd_page_leave_no_texel_out(kiln):
    texels = np.zeros((3, 7, 4), np.uint8)
    texels[2, 6] = 255
    Image.fromarray(texels).save(kiln.dir / "a.png")
    atlas = kiln.bake(fonts=None, size=None, align=1,
                      images=[{"file": "a.png", "char": "A", "trim": False}],
                      texture={"format": "dds", "mipmaps": 1, "power_of_two": False})
    chain = [alpha(level.image()).tolist() for level in levels(page_path(atlas))]
    assert chain[1:] == [[[0, 0, round(255 / 9)]], [[round(255 / 27)]]]


@pytest.mark.parametrize("mipmaps, blocks", [(1, "bc4"), (2, "none"), (3, "eac"), (4, "bc3")])
def test_glyphs_stay_apart_down_to_the_level_that_is_asked_for(kiln, mipmaps, blocks):
    atlas = kiln.bake(texture={"format": "ktx2", "mipmaps": mipmaps, "blocks": blocks})
    level, step = alpha(levels(page_path(atlas))[mipmaps].image()), 1 << mipmaps
    taken = np.zeros(level.shape, bool)
    boxes = {(c.x // step, c.y // step, -(-(c.x + c.width) // step), -(-(c.y + c.height) // step))
             for c in atlas.chars.values() if c.width}
    for left, top, right, bottom in boxes:
        assert not taken[max(top - 1, 0):bottom + 1, max(left - 1, 0):right + 1].any()
        taken[top:bottom, left:right] = True
    assert level[taken].any() and not level[~taken].any()


def test_spacing_and_align_may_replace_what_mipmaps_set(kiln):
    assert kiln.bake(texture={"mipmaps": 3}).info["spacing"] == [8, 8]
    assert kiln.bake(spacing=1, align=1, texture={"mipmaps": 3}).chars == kiln.bake().chars


# ---- Fewer colours ----

@pytest.mark.parametrize("keys, texture", [({}, {}), (OUTLINED, {}), (GOLD, {}),
                                           (GOLD, {"premultiply": True})],
                         ids=["plain", "outlined", "gold", "premultiplied"])
@pytest.mark.parametrize("colors, least", [(2, 10), (3, 14), (16, 28), (256, 40)])
def test_a_page_is_reduced_to_that_many_colours(kiln, keys, texture, colors, least):
    (exact,) = kiln.bake(texture=texture, **keys).pixels
    atlas = kiln.bake(texture={"pixels": "indexed", "colors": colors, **texture}, **keys)
    (page,) = atlas.pixels
    assert atlas.images[0].mode == "P" and len(atlas.images[0].getpalette()) <= 3 * colors
    assert_clear_and_solid_stay(exact[:, :, 3], page[:, :, 3])
    assert decibels(exact[:, :, 3], page[:, :, 3]) >= least
    assert decibels(shown(exact), shown(page)) >= least
    assert not texture or (page[:, :, :3] <= page[:, :, 3:]).all()


def test_a_page_with_few_enough_colours_keeps_them(kiln):
    keys = {"antialias": False, "style": {"fill": "#3080c0", "outline": {"width": 1}}}
    exact = kiln.bake(**keys)
    texture = {"pixels": "indexed", "colors": len(exact.images[0].getcolors())}
    assert (kiln.bake(texture=texture, **keys).pixels[0] == exact.pixels[0]).all()


def test_too_many_colours_for_a_palette_points_to_the_key(kiln):
    assert "`colors: 256`" in kiln.refuse(texture={"pixels": "indexed"}, **GOLD)


def test_8500_glyphs_in_16_colours_take_under_1_9_mb(kiln):
    kiln.run("build", kiln.config(fonts=[NOTO_CJK], chars={"file": JA8500}, kerning=False,
                                  texture={"max": 2048, "pixels": "indexed", "colors": 16}))
    assert 1e6 < sum(page.stat().st_size for page in kiln.dir.glob("out/*.png")) <= 1.9e6


# ---- Texture memory ----

@pytest.mark.parametrize("texture, expected, said", [
    ({"pixels": "indexed"}, 4 << 20, "4 MiB"),
    ({"format": "dds", "blocks": "bc3"}, 1 << 20, "1 MiB"),
    ({"format": "ktx2", "blocks": "eac"}, 1 << 19, "512 KiB"),
    ({"pixels": "gray", "mipmaps": 1}, (4**11 - 1) // 3, "1.3 MiB"),
    ({"format": "dds", "blocks": "bc4", "mipmaps": 1}, 8 * ((4**9 - 1) // 3 + 2), "682.7 KiB"),
])
def test_the_summary_and_the_report_give_texture_memory(kiln, texture, expected, said):
    result = kiln.run("build", kiln.config(texture={"min": 1024, **texture}), "--report", "r.json")
    assert f", {said} of texture memory, " in result.stdout
    assert json.loads((kiln.dir / "r.json").read_text())["atlases"][0]["texture_bytes"] == expected


def texels_and_note(kiln, **keys):
    shutil.rmtree(kiln.dir / "out", ignore_errors=True)
    said = kiln.run("build", kiln.config(**{**KANJI, **keys})).stderr
    return sum(page.size for page in kiln.atlas().pixels), said


def test_a_note_says_what_would_save_a_page_that_few_glyphs_spill_onto(kiln):
    keys = {"size": 33, "texture": {"max": 1024}}
    spilled, said = texels_and_note(kiln, **keys)
    unequal, size, smaller = map(int, re.fullmatch(
        r"font\.yaml:\d+:\d+: note: font could take less texture memory: `texture.equal_pages: "
        r"false` would save (\d+)%, and `size: (\d+)` should save (\d+)%.*\n", said).groups())
    texels, said = texels_and_note(kiln, size=33, texture={"max": 1024, "equal_pages": False})
    assert 100 * (spilled - texels) // spilled == unequal and "equal_pages" not in said
    assert texels_and_note(kiln, **{**keys, "size": size}) == (spilled // 2, "")
    assert smaller == 50 and 30 <= size < 33


def test_the_note_gives_no_advice_that_cannot_be_taken(kiln):
    said = texels_and_note(kiln, size=33, texture={"max": 1024}, output={
        "engine": "three", "formats": "text"})[1]
    assert "`size: " in said and "equal_pages" not in said
    assert texels_and_note(kiln, size=33, texture={"min": 2048})[1] == ""
    assert texels_and_note(kiln, size=42, texture={"max": 1024})[1] == ""
