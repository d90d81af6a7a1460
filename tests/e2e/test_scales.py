"""`scales`, and an image's `height`, `{scale}` and `field`."""

import json

import numpy as np
import pytest
from PIL import Image

from support.fields import field_of, sample
from support.fontmaker import png
from support.paths import NOTO_CJK, NOTO_SANS

ICON = 0xE000


def noise(width, height):
    texels = np.random.default_rng(width).integers(0, 256, (height, width, 4), np.uint8)
    return texels | np.uint8([0, 0, 0, 255])


def disc(side):
    """White, with a soft edge and a radius of 0.4 of the side."""
    y, x = np.indices((side, side)) + 0.5 - side / 2
    alpha = (0.4 * side + 0.5 - np.hypot(x, y)).clip(0, 1)
    return np.dstack([np.full((side, side, 3), 255), alpha * 255]).astype(np.uint8)


def icon(kiln, texels, **keys):
    kiln.write("icon.png", png(texels))
    return [{"file": "icon.png", "char": "U+E000", **keys}]


def every_length(times, art):
    """A config's lengths, multiplied by hand. `art` names the pictures that suit it."""
    def offset(right, down):
        return [right * times, down * times]

    return {
        "fonts": [NOTO_SANS, {"file": NOTO_CJK, "shift_y": -2 * times}],
        "size": 21 * times, "line_height": 33 * times, "base": 25 * times,
        "letter_spacing": 3 * times, "padding": [times, 2 * times, 0, 3 * times],
        "chars": [{"text": "AVg永"}], "spacing": 2, "extrude": 1,
        "style": {
            "fill": {"image": f"tile{art}.png"},
            "bevel": {"width": 1.5 * times},
            "inner_shadow": {"offset": offset(1, 2), "blur": times},
            "outline": [{"width": 0.5 * times, "inside": True}, {"width": 2.25 * times}],
            "depth": {"offset": offset(-1, 3), "color": {"gradient": ["#f00", "#00f"], "angle": 9}},
            "shadow": [{"offset": offset(2, 1), "blur": 2 * times, "spread": times}],
        },
        "images": [
            {"file": "icon.png", "char": "a", "height": 9 * times, "offset": offset(1, -2),
             "advance": 11 * times},
            {"file": "icon.png.png", "char": "b", "height": "1.1em"},
            {"file": f"tile{art}.png", "char": "c"},
        ],
    }


def test_an_atlas_at_a_scale_matches_its_lengths_multiplied_by_hand(kiln):
    for name, side in (("icon", 40), ("icon.png", 17), ("tile1", 5), ("tile2", 10), ("tile3", 15)):
        kiln.write(f"{name}.png", png(noise(side, side + 3)))
    kiln.run("build", kiln.config(name="ui", scales=[1, 2, 3], **every_length(1, "{scale}")))
    for times, name in ((1, "ui"), (2, "ui@2x"), (3, "ui@3x")):
        scaled, by_hand = kiln.atlas(f"{name}.fnt"), kiln.bake(**every_length(times, times))
        assert (scaled.info, scaled.common) == (by_hand.info, by_hand.common)
        assert (scaled.chars, scaled.kernings) == (by_hand.chars, by_hand.kernings)
        assert np.array_equal(scaled.pixels, by_hand.pixels)


def test_a_name_gains_the_scale_after_the_locale_and_the_unscaled_size(kiln):
    config = kiln.config(name="ui", size=[9], locales=["de"], scales=[0.5, 1, 1.25])
    kiln.run("build", config)
    kiln.run("check", config)
    sizes = {path.name: kiln.atlas(path.name).info["size"] for path in kiln.dir.glob("out/*.fnt")}
    assert sizes == {"ui-de-9@0.5x.fnt": 5, "ui-de-9.fnt": 9, "ui-de-9@1.25x.fnt": 11}


@pytest.mark.parametrize("height, size", [(16, (27, 16)), ("1.5em", (80, 48)), (1, (2, 1))])
def test_an_image_is_resampled_to_its_height_as_pillow_does_it(kiln, height, size):
    texels = noise(50, 30) // 2 + np.uint8([64, 64, 64, 128])  # so that no value is clipped
    atlas = kiln.bake(images=icon(kiln, texels, height=height))
    expected = np.asarray(Image.fromarray(texels).resize(size, Image.BICUBIC), int)
    assert abs(atlas.texels(ICON) - expected).max() <= 2
    assert atlas.char(ICON)[3:8] == (*size, 0, atlas.common["base"] - size[1], size[0])


def test_a_scaled_frame_keeps_its_clear_borders_and_pixel_art_stays_sharp(kiln):
    kiln.write("a.png", png(np.pad(noise(4, 3), ((2, 1), (1, 5), (0, 0)))))
    config = kiln.config(fonts=None, size=None, images=["a.png"], scales=3, antialias=False,
                         packing={"stable": True}, output={"formats": "frames"})
    kiln.run("build", config)
    kiln.run("check", config)
    frame = json.loads((kiln.dir / "out/font@3x.frames.json").read_text())["frames"]["a.png"]
    assert frame["sourceSize"] == {"w": 30, "h": 18}
    assert frame["spriteSourceSize"] == {"x": 3, "y": 6, "w": 12, "h": 9}
    page = np.asarray(Image.open(kiln.dir / "out/font@3x_0.png"))
    assert np.array_equal(page[:9, :12], noise(4, 3).repeat(3, 0).repeat(3, 1))


def test_a_scaled_tile_has_no_seam(kiln):
    tile = noise(6, 4) // 2 + np.uint8([64, 64, 64, 128])
    kiln.write("tile.png", png(tile))
    kiln.run("build", kiln.config(fonts=[NOTO_CJK], chars=[{"text": "■"}], scales=2,
                                  style={"fill": {"image": "tile.png"}}))
    atlas = kiln.atlas("font@2x.fnt")
    c, texels = atlas.char("■"), atlas.texels("■")
    nine = Image.fromarray(np.tile(tile, (3, 3, 1))).resize((36, 24), Image.BICUBIC)
    middle = np.asarray(nine, int)[8:16, 12:24]
    rows, columns = np.nonzero(texels[:, :, 3])
    expected = middle[(rows + c.yoffset - atlas.common["base"]) % 8, (columns + c.xoffset) % 12]
    assert abs(texels[rows, columns] - expected)[:, :3].max() <= 2


def test_a_height_in_ems_follows_the_size_that_fit_finds(kiln):
    atlas = kiln.bake(fit=[8, 1024], chars=[{"text": "."}], texture={"max": 128},
                      images=icon(kiln, noise(40, 10), height="1em"))
    assert (atlas.info["size"], atlas.char(ICON).width, atlas.char(ICON).height) == (32, 128, 32)


@pytest.mark.parametrize("side", [20, 64, 600])
@pytest.mark.parametrize("mode, channels", [("sdf", [slice(3, 4)]), ("msdf", [slice(0, 3)]),
                                            ("mtsdf", [slice(0, 3), slice(3, 4)])])
def test_an_images_field_holds_the_distance_to_its_edge(kiln, mode, channels, side):
    config = kiln.config(mode=mode, chars=["A"],
                         images=icon(kiln, disc(side), height=20, field=True))
    kiln.run("build", config, "--strict")
    xs = np.linspace(0.5, 19.5, 60)
    inward = 8 - np.hypot(xs - 10, xs[:, None] - 10)
    for each in channels:
        values = sample(field_of(kiln.atlas(), ICON, each), xs, xs - 20)
        assert abs((values / 255 - 0.5) * 4 - inward)[abs(inward) < 1.2].max() < 0.15


def test_a_field_of_an_image_goes_on_gray_pages_and_into_frames(kiln):
    config = kiln.config(mode="sdf", images=icon(kiln, noise(8, 8), field=True),
                         texture={"pixels": "gray"}, output={"formats": ["text", "frames"]})
    kiln.run("build", config)
    kiln.run("check", config)
    assert (kiln.atlas().coverage(ICON) > 127).sum() == 64


@pytest.mark.parametrize("keys, warns", [({}, True), ({"field": False}, False)])
def test_an_image_in_a_field_is_copied_with_a_warning_unless_that_is_meant(kiln, keys, warns):
    config = kiln.config(mode="msdf", images=icon(kiln, noise(9, 7), **keys))
    said = kiln.run("build", config).stderr
    assert ("warning: icon.png is copied as it is" in said) == warns
    assert np.array_equal(kiln.atlas().texels(ICON), noise(9, 7))


def test_an_alpha_of_noise_is_too_detailed_for_a_field(kiln):
    texels = np.random.default_rng(1).integers(0, 256, (700, 700, 4), np.uint8)
    assert "too much fine detail" in kiln.refuse(mode="sdf", images=icon(kiln, texels, field=True))


@pytest.mark.parametrize("text, place, reason", [
    ("scales: []", "3:9", "at least one"),
    ("scales: [1, 2, 3, 4, 5, 6, 7, 8, 0.5]", "3:34", "9 factors, but the limit is 8"),
    ("scales: [1, 0.2]", "3:13", "from 0.25 to 8"),
    ("scales: [2x]", "3:10", "a number"),
    ("scales: [2, 2.0]", "3:13", "listed twice"),
    ("scales: [1, 6]", "3:13", "at scale 6 `size` becomes 1200, but the limit is 1024"),
    ("scales: 3\nstyle: {shadow: {blur: 85.5}}", "3:9", "`blur` becomes 256.5"),
    ("scales: 5\nstyle: {outline: [" + "{width: 50}, " * 5 + "]}", "4:8", "1250 px"),
    ("scales: 2\natlases: [{fit: [8, 9]}]", "3:9", "`fit` chooses the size itself"),
    ("images: [{file: a.png, char: a, height: big}]", "3:41", "ems such as 1.1em"),
    ("images: [{file: a.png, char: a, height: 17em}]", "3:41", "to 16em"),
    ("images: [{file: a.png, char: a, height: 1.5}]", "3:41", "whole number"),
    ("images: [{file: a.png, char: a, height: 16000}]", "1:1", "a.png needs 16000x16000"),
    ("images: [{file: 'a{scale}.png', char: a}]\nscales: 1.5", "3:17", "no file a1.5.png"),
    ("images: [{file: a.png, height: 1em}]\natlases: [{fonts: null}]", "3:9", "in pixels"),
], ids=lambda value: value[:24])
def test_a_bad_scale_or_height_is_refused_with_its_place(kiln, text, place, reason):
    kiln.write("a.png", png(noise(4, 4)))
    config = kiln.config(f"fonts: [{NOTO_SANS}]\nsize: 200\n{text}\n")
    said = kiln.run("build", config, status=2, memory_mib=150).stderr
    assert f"font.yaml:{place}: error" in said and reason in said
