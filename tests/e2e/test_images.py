"""PNG images as glyphs and as frames."""

import json
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from support.fontmaker import png
from support.paths import NOTO_SANS
from support.reference import assert_drawn_by_freetype


def noise(width, height, seed=0):
    texels = np.random.default_rng(seed).integers(1, 256, (height, width, 4), np.uint8)
    texels[:, :, 3] |= 128
    return texels


def with_border(texels):
    """Clear rows and columns: 3 above, 1 below, 2 on the left and 4 on the right."""
    return np.pad(texels, ((3, 1), (2, 4), (0, 0)))


def frames(kiln):
    """Maps each frame's name to its entry and its texels, turned upright."""
    found = {}
    for path in (kiln.dir / "out").glob("*.frames.json"):
        sheet = json.loads(path.read_text())
        page = np.asarray(Image.open(path.parent / sheet["meta"]["image"]).convert("RGBA"))
        for name, entry in sheet["frames"].items():
            x, y, w, h = (entry["frame"][key] for key in "xywh")
            texels = (
                np.rot90(page[y:y + w, x:x + h])
                if entry["rotated"]
                else page[y:y + h, x:x + w]
            )
            found[name] = entry, texels
    return found


def test_an_icon_is_trimmed_and_its_whole_box_stands_on_the_baseline(kiln):
    kiln.write("coin.png", png(with_border(noise(10, 12))))
    atlas = kiln.bake(images=[{"file": "coin.png", "char": "U+E000"}])
    coin = atlas.char(0xE000)
    assert np.array_equal(atlas.texels(0xE000), noise(10, 12))
    assert (coin.xoffset, coin.yoffset, coin.xadvance) == (2, atlas.common["base"] - 16 + 3, 16)
    assert_drawn_by_freetype(atlas, NOTO_SANS, 32, "AHg")


def test_an_icon_takes_its_own_offset_advance_and_trim(kiln):
    kiln.write("coin.png", png(with_border(noise(10, 12))))
    image = {"file": "coin.png", "char": "$", "offset": [-1, 5], "advance": 20, "trim": False}
    atlas = kiln.bake(images=[image])
    assert atlas.char("$")[3:8] == (16, 16, -1, atlas.common["base"] - 16 + 5, 20)


def test_an_icon_replaces_the_fonts_glyph_with_no_style_or_kerning(kiln):
    kiln.write("a.png", png(noise(9, 9)))
    atlas = kiln.bake(
        images=[{"file": "a.png", "char": "A"}], style={"outline": {"width": 2}}, aliases={"Ａ": "A"}
    )
    assert np.array_equal(atlas.texels("A"), noise(9, 9))
    assert atlas.char("Ａ")[1:] == atlas.char("A")[1:]
    assert not any(ord("A") in pair for pair in atlas.kernings)


def test_exclude_wins_over_an_icon(kiln):
    kiln.write("a.png", png(noise(9, 9)))
    assert ord("A") not in kiln.bake(images=[{"file": "a.png", "char": "A"}], exclude=["A"]).chars


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_every_colour_type_is_read(kiln, mode):
    image = Image.fromarray(noise(7, 5)).convert(mode)
    kiln.write("a.png", png(image))
    atlas = kiln.bake(images=[{"file": "a.png", "char": "A"}])
    assert np.array_equal(
        atlas.texels("A"), np.asarray(Image.open(kiln.dir / "a.png").convert("RGBA"))
    )


def test_digits_need_no_font_and_take_their_characters_from_their_names(kiln):
    for i, name in enumerate(["0", "7", "U+002F", "円"]):
        kiln.write(f"art/dmg_{name}.png", png(noise(8, 11 + i, i)))
    atlas = kiln.bake(fonts=None, size=None, images=[{"file": "art/dmg_{char}.png"}])
    assert "".join(map(chr, atlas.chars)) == " /07円"
    assert np.array_equal(atlas.texels("/"), noise(8, 13, 2))
    assert atlas.info["size"] == atlas.common["base"] == atlas.common["lineHeight"] == 14
    assert atlas.char(" ").xadvance == 7


@pytest.mark.parametrize("keys", [{}, {"padding": [1, 2, 3, 4], "extrude": 2}], ids=str)
def test_frames_keep_their_offsets_and_turn_but_glyphs_never_do(kiln, keys):
    sources = {f"bar{i}.png": noise(5, 90, i) for i in range(12)}
    for name, texels in sources.items():
        kiln.write("art/" + name, png(with_border(texels)))
    atlas = kiln.bake(
        images=[{"file": "art/*.png"}],
        packing={"rotate": True},
        texture={"max": [128, 64]},
        output={"formats": ["text", "frames"]},
        **keys,
    )
    assert len(atlas.pages) > 1 and set(frames(kiln)) == set(sources)
    for name, (entry, texels) in frames(kiln).items():
        assert entry["rotated"] and entry["trimmed"] and np.array_equal(texels, sources[name])
        assert entry["spriteSourceSize"] == {"x": 2, "y": 3, "w": 5, "h": 90}
        assert entry["sourceSize"] == {"w": 11, "h": 94}
    if not keys:
        assert_drawn_by_freetype(atlas, NOTO_SANS, 32)


def test_extrusion_repeats_the_edge_outside_the_rectangle(kiln):
    kiln.write("a.png", png(noise(6, 5)))
    atlas = kiln.bake(images=[{"file": "a.png", "char": "A"}], extrude=3)
    a = atlas.char("A")
    assert (a.width, a.height) == (6, 5)
    around = atlas.pixels[0][a.y - 3:a.y + 8, a.x - 3:a.x + 9]
    assert np.array_equal(around, np.pad(noise(6, 5), ((3, 3), (3, 3), (0, 0)), "edge"))


def bilinear(page, x, y):
    """Samples with texel centres at halves, and clamps to the page's edge, as a GPU does."""
    x0, y0 = np.floor(x - 0.5).astype(int), np.floor(y - 0.5).astype(int)
    total = 0
    for dy, wy in (0, y0 + 1.5 - y), (1, y - 0.5 - y0):
        for dx, wx in (0, x0 + 1.5 - x), (1, x - 0.5 - x0):
            at = np.clip(y0 + dy, 0, page.shape[0] - 1), np.clip(x0 + dx, 0, page.shape[1] - 1)
            total = total + page[at] * wx * wy
    return total


@pytest.mark.parametrize("algorithm", ["anchor", "maxrects", "spaces", "best"])
@pytest.mark.parametrize("keys", [{}, {"extrude": 1, "spacing": 0}], ids=str)
def test_bilinear_sampling_finds_no_neighbour_in_any_glyph_or_image(kiln, algorithm, keys):
    for i in range(20):
        kiln.write(f"icon_U+E0{i:02}.png", png(noise(4 + i, 25 - i, i)))
    atlas = kiln.bake(
        images=[{"file": "icon_{char}.png"}], packing={"algorithm": algorithm}, **keys
    )
    page = atlas.pixels[0][:, :, 3].astype(float)
    for c in (c for c in atlas.chars.values() if c.width):
        alone = np.zeros((page.shape[0] + 2, page.shape[1] + 2))
        border = "edge" if keys else "constant"
        alone[c.y:c.y + c.height + 2, c.x:c.x + c.width + 2] = np.pad(
            atlas.coverage(c.id), 1, border
        )
        y, x = np.mgrid[c.y:c.y + c.height + 0.1:0.25, c.x:c.x + c.width + 0.1:0.25]
        assert np.array_equal(bilinear(page, x, y), bilinear(alone[1:-1, 1:-1], x, y)), c


def test_clear_texels_around_an_icon_take_its_colour(kiln):
    kiln.write("a.png", png(Image.new("RGBA", (6, 6), "red")))
    atlas = kiln.bake(images=[{"file": "a.png", "char": "A"}], padding=1)
    assert (atlas.texels("A")[:, :, :3] == (255, 0, 0)).all()


def test_premultiplying_reaches_icons(kiln):
    kiln.write("a.png", png(Image.new("RGBA", (4, 4), (200, 100, 0, 51))))
    atlas = kiln.bake(images=[{"file": "a.png", "char": "A"}], texture={"premultiply": True})
    assert (atlas.texels("A") == (40, 20, 0, 51)).all()


def header_only(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return (
        png(noise(1, 1))[:12]
        + header
        + struct.pack(">I", zlib.crc32(header))
        + png(noise(1, 1))[33:]
    )


@pytest.mark.parametrize(
    "content, cause",
    [
        (png(noise(30, 30))[:200], "PNG"),
        (b"GIF89a", "PNG"),
        (header_only(16385, 1), "16384"),
        (png(noise(70, 3)), "larger than a page"),
    ],
    ids=["cut", "no PNG", "past the limit", "wider than a page"],
)
def test_a_bad_image_is_refused_by_name(kiln, content, cause):
    kiln.write("bad.png", content)
    error = kiln.refuse(size=8, images=[{"file": "bad.png", "char": "A"}], texture={"max": 64})
    assert "bad.png" in error and cause in error


def test_two_images_may_share_neither_a_character_nor_a_name(kiln):
    for name in ("a/x.png", "a/y.png", "b/x.png"):
        kiln.write(name, png(noise(3, 3)))
    error = kiln.refuse(images=[{"file": "a/x.png", "char": "A"}, {"file": "a/y.png", "char": "A"}])
    assert "a/x.png and a/y.png are both the character A" in error
    error = kiln.refuse(images=[{"file": "*/x.png"}], output={"formats": ["text", "frames"]})
    assert 'a/x.png and b/x.png are both the frame "x.png"' in error


def test_an_alias_may_show_an_excluded_image_or_the_made_up_space(kiln):
    kiln.write("d_1.png", png(noise(8, 12)))
    aliases = {"X": "1", "U+00A0": "U+0020"}
    keys = {"fonts": None, "size": None, "exclude": ["U+0031"], "aliases": aliases}
    atlas = kiln.bake(images=["d_{char}.png"], **keys)
    assert np.array_equal(atlas.texels("X"), noise(8, 12)) and ord("1") not in atlas.chars
    assert atlas.char(0xA0).xadvance == atlas.char(" ").xadvance == 6


def test_a_name_with_no_character_in_it_is_passed_over_with_a_warning(kiln):
    kiln.write("1.png", png(noise(8, 12)))
    kiln.write("logo.png", png(noise(8, 90)))
    result = kiln.run("build", kiln.config(fonts=None, size=None, images=["{char}.png"]))
    assert "warning: logo.png is left out" in result.stderr
    assert kiln.atlas().common["lineHeight"] == 12
