"""Distance fields, against fontTools' outlines and FreeType's rendering at 256 px."""

import string

import numpy as np
import pytest

from support.fields import draw_beside_truth, field_of, sample, stray_pixels, wrong_pixels
from support.outlines import true_depths
from support.paths import INTER, JA8500, NOTO_CJK, NOTO_SANS, TERMINUS

RGB, ALPHA = slice(0, 3), slice(3, 4)
KANJI = JA8500.read_text(encoding="utf-8")[700:8300:40]


def bake(kiln, font, text, mode, **keys):
    return kiln.bake(fonts=[font], chars=[{"text": text}], mode=mode, **keys)


@pytest.mark.parametrize("font, text, size, distance_range", [
    (NOTO_SANS, "A8g@&W,Å", 32, 4),
    (NOTO_SANS, "Rs", 11, 3),
    (NOTO_SANS, "e", 100, 16),
    (NOTO_CJK, "鬱永あ回驚", 32, 4),
    (INTER, "4tfe#$Q", 32, 4),  # its contours overlap
])
@pytest.mark.slow
def test_sdf_is_within_a_tenth_of_a_pixel_of_the_true_distance(kiln, font, text, size,
                                                               distance_range):
    atlas = bake(kiln, font, text, "sdf", size=size, distance_range=distance_range)
    for character in text:
        stored = (atlas.coverage(character) / 255 - 0.5) * distance_range
        true = true_depths(atlas, font, character).clip(-distance_range / 2, distance_range / 2)
        assert abs(stored - true).max() < 0.1, character
        assert (atlas.texels(character)[:, :, RGB] == 255).all()


def test_a_field_reaches_as_far_as_it_is_above_zero_and_no_further(kiln):
    tight = bake(kiln, NOTO_SANS, "AoW", "sdf", distance_range=6)
    padded = bake(kiln, NOTO_SANS, "AoW", "sdf", distance_range=6, padding=1)
    for character in "AoW":
        field, depths = tight.coverage(character), true_depths(padded, NOTO_SANS, character)
        assert all(side.any() for side in (field[0], field[-1], field[:, 0], field[:, -1]))
        depths[1:-1, 1:-1] = -np.inf
        assert depths.max() < -2.95


def test_msdf_has_under_half_the_wrong_pixels_of_sdf_on_latin_letters(kiln):
    def errors(mode, channels):
        atlas = bake(kiln, NOTO_SANS, string.ascii_letters, mode)
        return sum(wrong_pixels(field_of(atlas, letter, channels), NOTO_SANS, letter)
                   for letter in string.ascii_letters)

    assert 0 < errors("msdf", RGB) < errors("sdf", ALPHA) / 2


@pytest.mark.parametrize("font, text", [
    (NOTO_SANS, string.ascii_letters + string.digits + string.punctuation),
    (INTER, string.ascii_letters + string.digits + "#$&"),
    (NOTO_CJK, KANJI),
], ids=["latin", "overlapping", "kanji"])
@pytest.mark.slow
def test_msdf_draws_no_stray_specks(kiln, font, text):
    atlas = bake(kiln, font, text, "msdf")
    specked = [character for character in text if stray_pixels(
        *draw_beside_truth(field_of(atlas, character, RGB), font, character))]
    assert not specked


def test_the_count_of_stray_pixels_sees_specks_and_holes_but_not_a_shifted_edge():
    truth = np.zeros((40, 40), bool)
    truth[10:30, 10:30] = True
    drawn = np.roll(truth, 4, axis=1)
    assert stray_pixels(drawn, truth) == 0
    drawn[3, 3:5], drawn[20, 20] = True, False
    assert stray_pixels(drawn, truth) == 3


@pytest.mark.parametrize("mode, channels", [("sdf", ALPHA), ("msdf", RGB), ("mtsdf", RGB)])
def test_overlapping_contours_leave_no_seam(kiln, mode, channels):
    atlas = bake(kiln, INTER, "4t", mode, size=64)
    for character in "4t":
        field = field_of(atlas, character, channels)
        height, width, _ = field.texels.shape
        drawn = sample(field, np.arange(width) + field.left + 0.5,
                       np.arange(height) + field.top + 0.5)
        deep = true_depths(atlas, INTER, character) > 1
        assert deep.sum() > 100
        # A pixel deep is 191. By a corner msdf measures to the extended edge, which is nearer.
        assert drawn[deep].min() > (185 if mode == "sdf" else 150)


def test_msdf_is_opaque_and_mtsdf_adds_the_sdf_in_alpha(kiln):
    sdf, msdf, mtsdf = (bake(kiln, NOTO_SANS, "Ag", mode) for mode in ("sdf", "msdf", "mtsdf"))
    for character in "Ag":
        assert (msdf.texels(character)[:, :, ALPHA] == 255).all()
        assert np.array_equal(mtsdf.texels(character)[:, :, RGB], msdf.texels(character)[:, :, RGB])
        assert np.array_equal(mtsdf.coverage(character), sdf.coverage(character))


@pytest.mark.parametrize("mode", ["sdf", "msdf"])
def test_a_range_changes_no_advance_or_line_metric(kiln, mode):
    plain = bake(kiln, NOTO_SANS, "Hg", "bitmap", hinting="none")
    field = bake(kiln, NOTO_SANS, "Hg", mode, distance_range=10)
    for key in ("base", "lineHeight"):
        assert field.common[key] == plain.common[key]
    for character in "Hg":
        before, after = plain.char(character), field.char(character)
        assert after.xadvance == before.xadvance
        assert before.xoffset - after.xoffset in (4, 5)
        assert before.yoffset - after.yoffset in (4, 5)


def test_the_largest_size_and_range_are_still_true(kiln):
    atlas = bake(kiln, NOTO_SANS, ".", "mtsdf", size=1024, distance_range=255)
    c, field = atlas.char("."), atlas.coverage(".").astype(int)
    # Far from the dot, each texel outward along a row through its middle is a level lower.
    assert abs(field[c.height // 2, 100] - field[c.height // 2, 0] - 100) <= 1


def test_fields_are_the_same_whatever_each_thread_drew_before(kiln):
    config = kiln.config(fonts=[NOTO_CJK], chars=[{"text": KANJI}], mode="mtsdf")
    pages = set()
    for threads in (1, 3):
        kiln.run("build", config, "-j", threads)
        pages.add((kiln.dir / "out/font_0.png").read_bytes())
    assert len(pages) == 1


@pytest.mark.parametrize("keys, reason", [
    ({"mode": "sdf", "distance_range": -1}, "distance_range"),
    ({"mode": "sdf", "distance_range": 256}, "255"),
    ({"mode": "sdf", "style": {"outline": {"width": 1}}}, "style"),
    ({"mode": "msdf", "texture": {"pixels": "gray"}}, "every channel"),
    ({"mode": "sdf", "fonts": [TERMINUS], "size": 16}, "outlines"),
])
def test_a_field_that_cannot_work_is_refused_with_the_reason(kiln, keys, reason):
    assert reason in kiln.refuse(**keys)
