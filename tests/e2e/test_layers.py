"""The layers of a style, against drawings made from a large FreeType rendering with SciPy."""

import functools
import random

import numpy as np
import pytest
from scipy import ndimage

from support.fontmaker import png
from support.paths import DOT_GOTHIC, INTER, NOTO_CJK, NOTO_EMOJI, NOTO_SANS
from support.reference import render
from support.styles import LAYERED

SIZE, ZOOM, MARGIN = 48, 12, 20
GLYPHS = pytest.mark.parametrize("font, character", [
    (NOTO_SANS, "&"), (INTER, "4"), (NOTO_CJK, "鬱"), (NOTO_CJK, "あ"),
], ids=["latin", "overlapping", "kanji", "kana"])
RED, GREEN, BLUE, ALPHA = range(4)


def bake(kiln, text, style, font=NOTO_SANS, size=SIZE, **keys):
    return kiln.bake(fonts=[font], size=size, chars=[{"text": text}], style=style,
                     **{"hinting": "none", **keys})


def on_canvas(texels, left, top, size=SIZE, zoom=1):
    """Texels whose corner is (left, top) from the pen, on a square around the em."""
    side = (size * 3 // 2 + 2 * MARGIN) * zoom
    canvas = np.zeros((side, side, *texels.shape[2:]), texels.dtype)
    x, y = MARGIN * zoom + left, (MARGIN + size) * zoom + top
    canvas[y:y + texels.shape[0], x:x + texels.shape[1]] = texels
    return canvas


def drawn(atlas, character):
    """A glyph's channels from 0 to 1, with the colors times the alpha, as [channel, y, x]."""
    c, texels = atlas.char(character), atlas.texels(character) / 255
    texels[:, :, :3] *= texels[:, :, 3:]
    canvas = on_canvas(texels, c.xoffset, c.yoffset - atlas.common["base"], atlas.info["size"])
    return np.moveaxis(canvas, 2, 0)


@functools.cache
def distances(font, character):
    """For ZOOM samples to a pixel, how many pixels each is outside the ink; negative inside."""
    large, border, far = render(font, character, SIZE * ZOOM, hinting="none"), 8 * ZOOM, 99
    ink, edt = np.pad(large.coverage >= 128, border), ndimage.distance_transform_edt
    # The transform measures to the centre of a sample, but the nearest ones stand out a little.
    near = np.where(ink, 0.25 - edt(ink), edt(~ink) - 0.25).astype(np.float32) / ZOOM
    return on_canvas(near - far, large.left - border, -large.top - border, zoom=ZOOM) + far


def shrunk(samples):
    side = len(samples) // ZOOM
    return samples.reshape(side, ZOOM, -1).mean(axis=1).reshape(side, side, ZOOM).mean(axis=2)


def moved(samples, right, down):
    return np.roll(samples, (round(down * ZOOM), round(right * ZOOM)), axis=(0, 1))


def swept(samples, right, down):
    steps = np.linspace(0, 1, max(abs(right), abs(down)) * ZOOM + 1)
    return functools.reduce(np.logical_or, (moved(samples, right * t, down * t) for t in steps))


def assert_covers(ours, samples, worst=0.2):
    """A hole, a seam or a halo is a large error in one texel, and a wrong width a mean one."""
    truth = shrunk(samples)
    edge = (truth > 0) & (truth < 1)
    assert edge.sum() > 20
    assert abs(ours - truth).max() < worst
    assert abs(ours - truth)[edge].mean() < 0.05


@GLYPHS
@pytest.mark.parametrize("widths", [(2, 3, 1.5), (0.5, 1, 6)])
def test_each_outline_has_its_own_width_and_none_leaves_a_seam(kiln, font, character, widths):
    rings = [{"width": w, "color": color} for w, color in zip(widths, ("#f00", "#0f0", "#00f"))]
    ours = drawn(bake(kiln, character, {"fill": "#000", "outline": rings}, font), character)
    away, ends = distances(font, character), np.cumsum([0, *widths])
    for channel in RED, GREEN, BLUE:
        assert_covers(ours[channel], (away > ends[channel]) & (away <= ends[channel + 1]), 0.25)
    assert_covers(ours[ALPHA], away <= ends[-1])
    assert (ours[ALPHA][shrunk(away < ends[-1] - 0.2) == 1] == 1).all()


@GLYPHS
def test_an_outline_inside_takes_its_width_from_the_fill(kiln, font, character):
    style = {"fill": "#f00", "outline": {"width": 0.8, "color": "#0f0", "inside": True}}
    ours = drawn(bake(kiln, character, style, font), character)
    assert_covers(ours[RED], distances(font, character) < -0.8)
    assert np.array_equal(ours[ALPHA], drawn(bake(kiln, character, None, font), character)[ALPHA])


@GLYPHS
@pytest.mark.parametrize("width, offset", [(0, [0, 4]), (0, [-3, -7]), (1.5, [6, 2])])
def test_a_depth_is_the_swept_shape_and_casts_the_shadow(kiln, font, character, width, offset):
    style = {"fill": "#000", "outline": {"width": width},
             "depth": {"offset": offset, "color": "#f00"}}
    body = distances(font, character) <= width
    ours, whole = drawn(bake(kiln, character, style, font), character), swept(body, *offset)
    assert_covers(ours[RED], whole & ~body, 0.25)
    assert_covers(ours[ALPHA], whole, 0.25)
    style = {"fill": "#00000000", "outline": {"width": width, "color": "#00000000"},
             "depth": {"offset": offset, "color": "#00000000"}, "shadow": {"offset": [2, 3]}}
    shadow = drawn(bake(kiln, character, style, font), character)[ALPHA]
    assert_covers(shadow, moved(whole, 2, 3), 0.25)


def test_a_depth_leaves_no_dark_rim_on_the_far_side_of_the_letter(kiln):
    atlas = bake(kiln, "O", {"depth": {"offset": [0, 6]}}, gamma=0.5)
    top = atlas.texels("O")[:2]
    assert (top[top[:, :, 3] > 0][:, :3] == 255).all()


@GLYPHS
def test_shadows_spread_and_the_first_lies_on_top(kiln, font, character):
    shadows = [{"spread": 1.5, "color": "#f00"}, {"spread": 4, "offset": [-3, 5], "color": "#0f0"}]
    style = {"fill": "#00000000", "shadow": shadows}
    ours, away = drawn(bake(kiln, character, style, font), character), distances(font, character)
    assert_covers(ours[RED], away <= 1.5)
    assert abs(ours[GREEN] - shrunk(moved(away <= 4, -3, 5)) * (1 - ours[RED])).max() < 0.2


@GLYPHS
def test_an_inner_shadow_is_what_the_moved_fill_leaves_uncovered(kiln, font, character):
    style = {"fill": "#f00", "inner_shadow": {"offset": [0, 3], "color": "#0f0"}}
    ours = drawn(bake(kiln, character, style, font), character)
    ink = distances(font, character) < 0
    truth = shrunk(ink & ~moved(ink, 0, 3))
    # Where two edges cross one texel, their coverages do not tell how they overlap.
    assert np.percentile(abs(ours[GREEN] - truth)[shrunk(ink) > 0], 90) < 0.12
    assert_covers(ours[ALPHA], ink)


def test_a_sharp_inner_shadow_leaves_a_stems_sides_clean_and_a_blurred_one_ends_at_its_reach(kiln):
    stem = bake(kiln, "I", {"inner_shadow": {}}, INTER).texels("I")
    assert (stem[3:, :, :3] == 255).all() and (stem[1, :, :3] == 127).all()
    style = {"inner_shadow": {"offset": [0, 0], "blur": 4, "color": "#000"}}
    ours = drawn(bake(kiln, "■", style, NOTO_CJK), "■")
    away = shrunk(distances(NOTO_CJK, "■"))
    assert (ours[RED][away < -4.6] == 1).all() and (ours[RED][abs(away + 1.5) < 0.6] < 0.9).all()


def lit_by_bevel(kiln, font, character, size, width, angle=315):
    """From -1 for full shade to 1 for full highlight, and where the fill is solid."""
    bevel = {"width": width, "angle": angle, "highlight": "#f00", "shade": "#00f"}
    ours = drawn(bake(kiln, character, {"fill": "#000", "bevel": bevel}, font, size), character)
    return ours[RED] - ours[BLUE], ours[ALPHA] == 1


@GLYPHS
@pytest.mark.parametrize("angle", [315, 90])
def test_a_bevel_follows_the_slope_of_the_true_distance(kiln, font, character, angle):
    light, solid = lit_by_bevel(kiln, font, character, SIZE, 2, angle)
    inward = -ndimage.gaussian_filter(distances(font, character), 2)
    down, right = np.gradient(inward, 1 / ZOOM)
    facing = down * np.cos(np.radians(angle)) - right * np.sin(np.radians(angle))
    truth = shrunk(facing * (1 - (inward.clip(0, 2) / 2)**3))
    assert abs(light - truth)[solid].mean() < 0.06
    assert (light[shrunk(inward > 2.1) == 1] == 0).all()


@pytest.mark.parametrize("size, width, error", [(24, 3, 0.15), (256, 24, 0.02)])
def test_a_bevel_on_a_disc_has_no_facets(kiln, size, width, error):
    light, solid = lit_by_bevel(kiln, NOTO_CJK, "●", size, width)
    y, x = np.indices(solid.shape) - np.reshape(ndimage.center_of_mass(solid), (2, 1, 1))
    radius = np.hypot(x, y).clip(1e-9)
    area = render(NOTO_CJK, "●", size, hinting="none").coverage.sum() / 255
    inward = (np.sqrt(area / np.pi) - radius).clip(0, width)
    truth = -(x + y) / radius / np.sqrt(2) * (1 - (inward / width)**3)
    assert abs(light - truth)[solid].max() < error


def test_a_colour_glyph_takes_every_layer_and_its_bevel_has_no_streaks(kiln):
    plain = drawn(bake(kiln, "😀", None, NOTO_EMOJI, 200), "😀")
    style = {**LAYERED, "inner_shadow": None, "bevel": {"width": 12}}
    ours = drawn(bake(kiln, "😀", style, NOTO_EMOJI, 200), "😀")
    inward = ndimage.distance_transform_edt(plain[ALPHA] > 0.5)
    assert np.array_equal(ours[:, inward > 14], plain[:, inward > 14])
    assert (ours[ALPHA][ndimage.distance_transform_edt(inward == 0) < 4.5] == 1).all()
    light = (ours - plain)[GREEN]
    assert abs(light[(inward > 3) & (inward < 8)]).max() > 0.3
    assert abs(light - ndimage.uniform_filter(light, 3))[inward > 4].max() < 0.025


def test_without_antialiasing_every_layer_is_whole_texels(kiln):
    style = {"bevel": {"width": 1, "highlight": "#ff0", "shade": "#0ff"}, "fill": "#888",
             "outline": [{"color": "#f00", "join": "square"}, {"color": "#0f0"}],
             "depth": {"offset": [2, 2], "color": "#00f"}, "shadow": {"spread": 1, "color": "#f0f"}}
    plain, ours = (drawn(bake(kiln, "鬱", each, DOT_GOTHIC, antialias=False), "鬱")
                   for each in (None, style))
    ink = plain[ALPHA] > 0
    first = ndimage.binary_dilation(ink, np.ones((3, 3)))
    second = ndimage.binary_dilation(first)
    side = second | np.roll(second, (1, 1), (0, 1)) | np.roll(second, (2, 2), (0, 1))
    lit, shaded = (ink & ~np.roll(ink, (step, step), (0, 1)) for step in (1, -1))
    expected = np.zeros((*ink.shape, 4))
    for mask, color in ((ndimage.binary_dilation(side), (1, 0, 1)), (side, (0, 0, 1)),
                        (second, (0, 1, 0)), (first, (1, 0, 0)), (ink, (0x88 / 255,) * 3),
                        (lit & ~shaded, (1, 1, 0)), (shaded & ~lit, (0, 1, 1))):
        expected[mask] = (*color, 1)
    assert np.array_equal(np.moveaxis(ours, 0, 2), expected)


@pytest.mark.parametrize("angle", [20, 90, 180, -135])
def test_a_gradient_turns_clockwise_and_reaches_the_corners_of_its_box(kiln, angle):
    atlas = bake(kiln, "M", {"fill": {"gradient": ["#f00", "#00f"], "angle": angle}})
    c, texels, height = atlas.char("M"), atlas.texels("M"), 0.714 * SIZE
    rows, columns = np.nonzero(texels[:, :, 3])
    x, y = columns + 0.5 - c.width / 2, rows + 0.5 + c.yoffset - atlas.common["base"] + height / 2
    sine, cosine = np.sin(np.radians(angle)), np.cos(np.radians(angle))
    at = 0.5 + (y * cosine - x * sine) / (abs(c.width * sine) + abs(height * cosine))
    assert abs(texels[rows, columns, BLUE] - 255 * at.clip(0, 1)).max() <= 2


@pytest.mark.parametrize("layer", ["fill", "outline", "depth"])
def test_an_image_paint_is_tiled_from_the_pen_and_the_baseline(kiln, layer):
    tile = np.random.default_rng(1).integers(1, 256, (5, 7, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    kiln.write("art/tile.png", png(tile))
    paint = {"image": "art/tile.png"}
    style = {"fill": paint} if layer == "fill" else {"fill": "#00000000", layer: {"color": paint}}
    atlas = bake(kiln, "jQ", style, {"file": NOTO_SANS, "shift_y": 3})
    for character in "jQ":
        c, texels = atlas.char(character), atlas.texels(character)
        rows, columns = np.nonzero(texels[:, :, 3])
        expected = tile[(rows + c.yoffset - atlas.common["base"]) % 5, (columns + c.xoffset) % 7]
        assert np.array_equal(texels[rows, columns, :3], expected[:, :3])


def test_a_paints_image_is_an_input(kiln):
    kiln.write("tile.png", png(np.full((2, 2, 4), 200, np.uint8)))
    config = kiln.config(style={"fill": {"image": "tile.png"}})
    kiln.run("build", config, "--depfile", "font.d")
    assert "tile.png" in (kiln.dir / "font.d").read_text().split(":", 1)[1]
    kiln.run("check", config)
    kiln.write("tile.png", png(np.full((2, 2, 4), 100, np.uint8)))
    kiln.run("check", config, status=1)
    assert "is an input" in kiln.run("build", config, "--report", "tile.png", status=2).stderr


def random_style(chance):
    """White letters, with black layers that change no texel of theirs."""
    def offset():
        return [chance.randint(-5, 5), chance.randint(-5, 5)]

    layers = {
        "outline": [{"width": chance.uniform(0.2, 2), "join": chance.choice(["round", "square"])}
                    for _ in range(chance.randint(1, 3))],
        "shadow": [{"offset": offset(), "blur": chance.uniform(0, 2), "spread": chance.random()}
                   for _ in range(chance.randint(1, 3))],
        "depth": {"offset": offset()},
        "bevel": {"highlight": "#fff", "shade": "#fff"},
        "inner_shadow": {"offset": offset(), "color": "#fff"},
    }
    return {key: layer for key, layer in layers.items() if chance.random() < 0.7}


@pytest.mark.parametrize("seed", range(12))
def test_no_style_moves_the_text(kiln, seed):
    chance = random.Random(seed)
    keys = {"font": chance.choice([NOTO_SANS, NOTO_CJK, INTER]), "size": chance.randint(9, 60),
            "antialias": seed % 4 > 0, "hinting": chance.choice(["none", "light", "full"])}
    plain, styled = (bake(kiln, "AVg.", style, **keys) for style in (None, random_style(chance)))
    assert styled.kernings == plain.kernings
    assert all(styled.common[key] == plain.common[key] for key in ("base", "lineHeight"))
    for character in "AVg.":
        assert styled.char(character).xadvance == plain.char(character).xadvance
        assert abs(drawn(styled, character)[RED] - drawn(plain, character)[RED]).max() < 1.1 / 255


@pytest.mark.parametrize("style, place, reason", [
    ("{outline: []}", "3:18", "is an empty list"),
    ("{shadow: []}", "3:17", "is an empty list"),
    ("{outline: [" + "{}, " * 9 + "]}", "3:51", "9 entries, but the limit is 8"),
    ("{shadow: [" + "{}, " * 9 + "]}", "3:50", "9 entries, but the limit is 8"),
    ("{outline: [2]}", "3:19", "takes a map"),
    ("{outline: [{widht: 2}]}", "3:20", "did you mean `width`"),
    ("{outline: [{}, {inside: true}]}", "3:32", "only the first"),
    ("{outline: [{color: {angle: 5}}]}", "3:35", "no `gradient`"),
    ("{fill: {image: a.png, gradient: ['#000', '#fff']}}", "3:16", "keep one of them"),
    ("{fill: {angle: 1, gradient: [" + "'#000', " * 257 + "]}}", "3:15", "limit of 256 stops"),
    ("{outline: [" + "{width: 250}, " * 4 + "], depth: {offset: [0, 25]}}", "3:8", "reach 1025 px"),
    ("{fill: {image: gone.png}}", "3:23", "there is no file gone.png"),
    ("{depth: {color: {image: cut.png}}}", "3:32", "cut.png: error"),
    ("{fill: {image: wide.png}}", "3:23", "limit of 4096"),
], ids=lambda value: value[:24])
def test_a_bad_style_is_refused_with_its_place(kiln, style, place, reason):
    kiln.write("cut.png", png(np.full((9, 9, 4), 200, np.uint8))[:50])
    kiln.write("wide.png", png(np.zeros((1, 4097, 4), np.uint8)))
    config = kiln.config(f"fonts: [{NOTO_SANS}]\nsize: 32\nstyle: {style}\n")
    said = kiln.run("build", config, status=2, memory_mib=150).stderr
    assert f"font.yaml:{place}: " in said and reason in said


@pytest.mark.parametrize("style", [{"shadow": {"offset": [255, 255]}},
                                   {"depth": {"offset": [-255, 255]}}])
def test_a_style_too_large_for_the_pages_is_refused_before_it_is_drawn(kiln, style):
    config = kiln.config(fonts=[NOTO_CJK], size=16, chars=["joyo"], style=style,
                         texture={"max": 1024, "max_pages": 1})
    assert "does not fit" in kiln.run("build", config, "-j2", status=2, memory_mib=150).stderr
