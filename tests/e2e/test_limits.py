"""Just past each limit the refusal names it, and comes within a cap on memory and time."""

import struct
import zlib

import pytest
from PIL import Image

from support.fontmaker import make_font, png, save
from support.paths import JA8500, NOTO_CJK, NOTO_SANS

HEAD = f"fonts: [{NOTO_SANS}]\nsize: 8\n"


def refuse(kiln, text=None, memory_mib=192, **keys):
    config = kiln.config(text, **keys)
    error = kiln.run("build", "-j2", config, status=2, memory_mib=memory_mib, timeout=60).stderr
    assert not (kiln.dir / "out").exists()
    return error.replace(",", "")


def test_a_config_of_4_mib_passes_and_one_more_byte_does_not(kiln):
    full = HEAD + "#" * ((4 << 20) - len(HEAD.encode()))
    assert "4 MiB" in refuse(kiln, full + "#")
    kiln.bake(full)


def test_config_depth(kiln):
    assert "32" in refuse(kiln, HEAD + "chars: " + "[" * 32 + "]" * 32)


def test_config_nodes_count_with_aliases_expanded(kiln):
    lists = [f"&n{i + 1} [{', '.join([f'*n{i}'] * 10)}]" for i in range(6)]
    assert "1000000" in refuse(kiln, HEAD + f"chars: [&n0 a, {', '.join(lists)}]")


def test_a_string_files_size(kiln):
    with open(kiln.dir / "huge.txt", "wb") as file:
        file.truncate((256 << 20) + 1)
    assert "256 MiB" in refuse(kiln, chars={"file": "huge.txt"})


@pytest.mark.parametrize(
    "name, opening, closing",
    [
        ("a.json", "[", "]"),
        ("a.yaml", "[", "]"),
        ("a.resx", "<root>", "</root>"),
    ],
)
def test_a_string_files_depth(kiln, name, opening, closing):
    kiln.write(name, opening * 257 + '"A"' + closing * 257)
    assert "256" in refuse(kiln, chars={"file": name})


@pytest.mark.parametrize(
    "keys, limit",
    [
        ({"size": 0}, "1024"),
        ({"size": 1025}, "1024"),
        ({"fit": [8, 1025]}, "1024"),
        ({"style": {"outline": {"width": 255.5}}}, "255"),
        ({"style": {"shadow": {"blur": 256}}}, "255"),
        ({"style": {"shadow": {"offset": [0, -256]}}}, "255"),
        ({"mode": "sdf", "distance_range": 256}, "255"),
        ({"padding": 256}, "255"),
        ({"spacing": [1, 256]}, "255"),
        ({"extrude": 256}, "255"),
        ({"fonts": [{"file": NOTO_SANS, "scale": 16.1}]}, "16"),
        ({"texture": {"max": 16385, "power_of_two": False}}, "16384"),
        ({"texture": {"max_pages": 257}}, "256"),
    ],
    ids=str,
)
def test_each_number_of_a_config(kiln, keys, limit):
    assert limit in refuse(kiln, **keys)


def test_the_largest_numbers_are_taken(kiln):
    margins = {"padding": 255, "spacing": 255, "extrude": 255}
    style = {"outline": {"width": 255}, "shadow": {"blur": 255, "offset": [255, -255]}}
    assert (
        kiln.bake(size=1024, chars={"text": "."}, style=style, **margins).char(".").width > 4 * 255
    )


def test_an_images_side(kiln):
    small, header = png(Image.new("L", (1, 1))), b"IHDR" + struct.pack(
        ">IIBBBBB", 16384, 16385, 8, 0, 0, 0, 0
    )
    kiln.write("a.png", small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])
    assert "16384" in refuse(kiln, images=[{"file": "a.png", "char": "A"}])


def test_atlases_in_one_run(kiln):
    sizes = list(range(1, 1025))
    full = kiln.config(file="full.yaml", size=sizes, atlases=[{"name": name} for name in "abcd"])
    kiln.run("build", full, "--only", "d-9")
    assert "4096" in kiln.run(
        "build", full, kiln.config(), status=2, memory_mib=192
    ).stderr.replace(",", "")


def test_rectangles_in_one_packing(kiln):
    error = kiln.run("pack", "-", stdin="1 1\n" * 1000001, status=2, memory_mib=192).stderr
    assert "1000000" in error.replace(",", "")


def test_pairs_in_one_atlas(kiln):
    """2,001 glyphs that all kern with one another make 4,004,001 pairs."""
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 2001)))
    everything = " ".join(f"g{ord(c):X}" for c in text)
    font = save(
        kiln,
        make_font(
            text, features=f"feature kern {{ pos [{everything}] [{everything}] -500; }} kern;"
        ),
    )
    assert "4000000 pairs" in refuse(kiln, fonts=[font], size=4, chars="all", memory_mib=256)


def test_pages_in_one_atlas(kiln):
    for i in range(257):
        kiln.write(
            f"art/U+{0xE000 + i:X}.png", png(Image.new("RGB", (4, 4), (i % 256, i // 256, 0)))
        )
    keys = {
        "fonts": None,
        "size": None,
        "images": [{"file": "art/{char}.png"}],
        "texture": {"max": 4},
    }
    assert "256 pages" in refuse(kiln, **keys)
    assert len(kiln.bake(exclude=["U+E000"], **keys).pages) == 256


@pytest.mark.parametrize(
    "keys", [{"size": 400}, {"size": 1024, "mode": "msdf"}, {"size": 8, "padding": 180}], ids=str
)
def test_texels_in_one_atlas_are_estimated_before_anything_is_drawn(kiln, keys):
    assert "2^30 texels" in refuse(kiln, fonts=[NOTO_CJK], chars={"file": JA8500}, **keys)


def test_one_enormous_glyph_is_refused_undrawn(kiln):
    fonts = [{"file": NOTO_CJK, "scale": 16}]
    assert "larger than a page" in refuse(kiln, fonts=fonts, size=1024, chars={"text": "龍"})


def test_a_value_that_its_field_cannot_hold_is_never_wrapped(kiln):
    kiln.write("a.png", png(Image.new("RGB", (1, 1))))
    image = {"file": "a.png", "char": "A", "advance": 16384, "offset": [0, 16384]}
    assert "yoffset" in refuse(kiln, images=[image], base=16385, output={"formats": ["binary"]})
