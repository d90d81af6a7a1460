"""Page sizes and pixel formats, and channel packing."""

import numpy as np
import pytest

from support.paths import JA8500, LATIN, NOTO_CJK, NOTO_SANS
from support.reference import assert_drawn_by_freetype

LATIN_FILE = {"file": LATIN}


def sizes(atlas):
    return [image.size for image in atlas.images]


def test_8500_glyphs_fill_one_page_at_the_default_maximum(kiln):
    assert sizes(kiln.bake(fonts=[NOTO_CJK], chars={"file": JA8500})) == [(4096, 2048)]


def test_pages_reach_the_maximum_before_a_second_opens(kiln):
    atlas = kiln.bake(chars=LATIN_FILE, texture={"max": [128, 64]})
    assert set(sizes(atlas)) == {(128, 64)} and len(atlas.pages) > 10
    assert atlas.pages[:2] == ["font_00.png", "font_01.png"]
    assert_drawn_by_freetype(atlas, NOTO_SANS, 32)


def test_without_equal_pages_the_last_shrinks(kiln):
    *full, last = sizes(kiln.bake(size=26, texture={"max": 128, "equal_pages": False}))
    assert set(full) == {(128, 128)} and last[0] * last[1] < 128 * 128


def test_min_square_and_free_sizes_shape_the_page(kiln):
    assert sizes(kiln.bake(texture={"min": [1024, 512]})) == [(1024, 512)]
    assert sizes(kiln.bake(size=28)) == [(256, 128)]
    assert sizes(kiln.bake(size=28, texture={"square": True})) == [(256, 256)]
    ((width, height),) = sizes(kiln.bake(size=28, texture={"power_of_two": False}))
    assert width * height < 256 * 128


@pytest.mark.parametrize(
    "pixels, mode", [("rgba", "RGBA"), ("indexed", "P"), ("gray", "L"), ("gray-alpha", "LA")]
)
def test_every_pixel_format_holds_the_same_glyphs(kiln, pixels, mode):
    atlas = kiln.bake(texture={"pixels": pixels})
    assert atlas.images[0].mode == mode
    assert_drawn_by_freetype(atlas, NOTO_SANS, 32)
    if pixels != "gray":
        assert (atlas.pixels[0][:, :, :3] == 255).all(), "a dark clear texel would show as a fringe"


def test_premultiplied_white_has_four_equal_channels(kiln):
    (page,) = kiln.bake(texture={"premultiply": True}).pixels
    assert page.any() and (page == page[:, :, 3:]).all()


def test_channel_packing_puts_four_layers_on_a_page(kiln):
    ((width, height),) = sizes(kiln.bake(chars=LATIN_FILE))
    atlas = kiln.bake(chars=LATIN_FILE, texture={"channel_packing": True})
    assert atlas.common["packed"] == 1 and np.prod(sizes(atlas)) == width * height // 4
    assert {c.chnl for c in atlas.chars.values()} >= {1, 2, 4}
    assert_drawn_by_freetype(atlas, NOTO_SANS, 32)


@pytest.mark.parametrize("extrude", [0, 1])
def test_aligned_rectangles_share_no_block(kiln, extrude):
    atlas = kiln.bake(align=4, spacing=0, extrude=extrude)
    owners = {}
    for c in (c for c in atlas.chars.values() if c.width):
        assert c.x % 4 == c.y % 4 == 0
        for y in range((c.y - extrude) // 4, (c.y + c.height + extrude + 3) // 4):
            for x in range((c.x - extrude) // 4, (c.x + c.width + extrude + 3) // 4):
                assert owners.setdefault((x, y), (c.x, c.y)) == (c.x, c.y)
