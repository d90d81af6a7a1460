"""The commands that read pages back, on TGA, DDS and KTX2: ours, BMFont's, and damaged ones."""

import struct

import numpy as np
import pytest
from PIL import Image

from support.textures import open_page

STYLE = {"fill": {"gradient": ["#ffe080", "#ff6020"]}, "outline": {"width": 2}}
KINDS = {
    "tga": {"texture": {"format": "tga"}},
    "tga with runs": {"texture": {"format": "tga", "compression": "best"}, "style": STYLE},
    "dds with mipmaps": {"texture": {"format": "dds", "mipmaps": 2}},
    "bc3": {"texture": {"format": "dds", "blocks": "bc3"}, "style": STYLE},
    "premultiplied bc3": {"texture": {"format": "ktx2", "blocks": "bc3", "premultiply": True}},
    "bc4": {"texture": {"format": "dds", "blocks": "bc4"}, "mode": "sdf"},
    "etc2": {"texture": {"format": "ktx2", "blocks": "etc2", "mipmaps": 1}},
    "eac": {"texture": {"format": "ktx2", "blocks": "eac"}},
    "rgb": {"texture": {"pixels": "rgb"}, "mode": "msdf"},
    "16 colours": {"texture": {"pixels": "indexed", "colors": 16}},
}
every_kind = pytest.mark.parametrize("keys", KINDS.values(), ids=list(KINDS))


def drawn(kiln, descriptor, text="Wavy j"):
    kiln.run("preview", descriptor, "--text", text, "-o", "text.png")
    return np.asarray(Image.open(kiln.dir / "text.png"))


def twin(kiln, folder, name):
    """Copies the descriptor for a page of another name, and returns where that page goes."""
    text = (kiln.dir / "out/font.fnt").read_text()
    kiln.write(f"{folder}/font.fnt", text.replace(kiln.atlas().pages[0], name))
    return kiln.dir / folder / name


@every_kind
def test_check_passes_what_was_built_and_names_only_what_changed(kiln, keys):
    kiln.bake(chars=["A-Z"], **keys)
    kiln.run("check", "font.yaml")
    kiln.run("check", "font.yaml", "--tolerance", 0)
    assert "unchanged" in kiln.run("build", "font.yaml").stdout
    for flags in [], ["--tolerance", 0]:
        config = kiln.config(chars=["A-Z", "a"], **keys)
        said = kiln.run("check", config, *flags, status=1).stderr
        assert "U+0061" in said and "look" not in said


@every_kind
def test_preview_and_diff_see_what_another_decoder_sees(kiln, keys):
    atlas = kiln.bake(**keys)
    atlas.images[0].save(twin(kiln, "copy", "page.png"))
    assert (drawn(kiln, "out/font.fnt") == drawn(kiln, "copy/font.fnt")).all()
    assert kiln.run("diff", "out/font.fnt", "copy/font.fnt").stdout == "no differences\n"


@every_kind
def test_stable_packing_keeps_each_glyphs_place_and_texels(kiln, keys):
    keys = {**keys, "packing": {"stable": True},
            "texture": {**keys["texture"], "max": 128, "equal_pages": False}}
    before = kiln.bake(chars=["A-Z", "U+0030-U+0039"], **keys)
    after = kiln.bake(**keys)
    for id, char in before.chars.items():
        assert not char.width or after.chars[id] == char
        has_ink = before.coverage(id) > 0
        assert (after.texels(id)[has_ink] == before.texels(id)[has_ink]).all()
    kiln.run("check", "font.yaml")


def test_stable_packing_outlasts_a_change_of_format(kiln):
    keys = {"packing": {"stable": True}, "size": 26}
    before = kiln.bake(texture={"max": 128, "equal_pages": False}, **keys)
    after = kiln.bake(texture={"max": 128, "equal_pages": False, "format": "dds"}, **keys)
    assert after.chars == before.chars
    assert [i.size for i in after.images] == [i.size for i in before.images]
    assert before.images[-1].size != before.images[0].size


@pytest.mark.parametrize("was, now", [
    ({"format": "tga"}, {"format": "tga", "compression": "best"}),
    ({"format": "tga", "compression": "best"}, {"format": "tga"}),
    ({"format": "dds"}, {"format": "dds", "mipmaps": 1}),
    ({"format": "dds"}, {"format": "dds", "pixels": "gray-alpha"}),
    ({"format": "ktx2", "blocks": "bc3"}, {"format": "ktx2", "blocks": "etc2"}),
    ({}, {"format": "tga"}),
])
def test_the_same_picture_stored_in_another_way_is_out_of_date(kiln, was, now):
    keys = {"spacing": 2, "align": 4, "antialias": False}
    kiln.bake(texture=was, **keys)
    kiln.run("check", kiln.config(texture=now, **keys), status=1)
    kiln.run("check", "font.yaml", "--tolerance", 255, status=1)
    assert "unchanged" not in kiln.run("build", "font.yaml").stdout
    kiln.run("check", "font.yaml")


def test_check_sees_a_changed_mipmap_but_not_a_changed_header(kiln):
    kiln.bake(texture={"format": "dds", "mipmaps": 1})
    data = (kiln.dir / "out/font_0.dds").read_bytes()
    kiln.write("out/font_0.dds", data[:32] + b"TOOL" + data[36:])
    kiln.run("check", "font.yaml")
    kiln.write("out/font_0.dds", data[:-1] + bytes([data[-1] ^ 1]))
    kiln.run("check", "font.yaml", status=1)


def test_frames_in_blocks_pass_a_check_with_no_tolerance(kiln):
    noise = np.random.default_rng(1).integers(0, 256, (20, 30, 4), np.uint8)
    Image.fromarray(noise).save(kiln.dir / "a.tga")
    kiln.bake(images=["a.tga"], texture={"format": "dds", "blocks": "bc3"},
              output={"formats": ["text", "frames"]})
    kiln.run("check", "font.yaml", "--tolerance", 0)


def test_a_picture_replaces_no_image_but_a_png(kiln):
    kiln.bake()
    Image.new("RGB", (4, 4)).save(kiln.dir / "text.png", "TGA")
    drawn(kiln, "out/font.fnt")
    assert Image.open(kiln.dir / "text.png.bak").format == "TGA"


# ---- As BMFont writes them ----

def bmfont_tga(image, path, runs):
    """It counts no bits of alpha."""
    image.save(path, compression="tga_rle" if runs else None, orientation=1)
    data = path.read_bytes()
    path.write_bytes(data[:17] + b"\x20" + data[18:])


def dds_header(size, pitch, flags, name=b"", bits=0, masks=(0, 0, 0, 0)):
    return struct.pack("<4s7I44x2I4s5II16x", b"DDS ", 124, 0x1007 | (0x80000 if name else 8),
                       size[1], size[0], pitch, 0, 0, 32, flags, name, bits, *masks, 0x1000)


def bmfont_dds(image, path, _):
    """It calls one channel alpha, and rounds the pitch up without padding the rows."""
    if image.mode == "L":
        header = dds_header(image.size, -(-image.width // 4) * 4, 1, bits=8, masks=(0, 0, 0, 255))
        path.write_bytes(header + image.tobytes())
    else:
        header = dds_header(image.size, 4 * image.width, 0x41, bits=32,
                            masks=(0xFF0000, 0xFF00, 0xFF, 0xFF000000))
        path.write_bytes(header + image.tobytes("raw", "BGRA"))


def upside_down_tga(image, path, runs):
    image.save(path, compression="tga_rle" if runs else None, id_section=b"an id")


@pytest.mark.parametrize("keys", [{"texture": {"pixels": "gray"}}, {"style": STYLE}],
                         ids=["8 bits", "32 bits"])
@pytest.mark.parametrize("save, name, runs", [
    (bmfont_tga, "a.tga", False), (bmfont_tga, "a.tga", True), (bmfont_dds, "a.dds", False),
    (upside_down_tga, "a.tga", True),
])
def test_bmfonts_pages_are_read(kiln, keys, save, name, runs):
    texture = {**keys.get("texture", {}), "power_of_two": False, "min": 301}
    save(kiln.bake(**{**keys, "texture": texture}).images[0], twin(kiln, "old", name), runs)
    assert kiln.run("diff", "out/font.fnt", "old/font.fnt").stdout == "no differences\n"
    assert (drawn(kiln, "out/font.fnt") == drawn(kiln, "old/font.fnt")).all()


@pytest.mark.parametrize("name, block_bytes", [(b"DXT1", 8), (b"DXT3", 16), (b"DXT5", 16)])
def test_any_dxt_block_is_read_as_pillow_reads_it(kiln, name, block_bytes):
    blocks = np.random.default_rng(7).bytes(16 * 8 * block_bytes)
    path = kiln.write("a.dds", dds_header((62, 29), len(blocks), 4, name) + blocks)
    texels = kiln.bake(images=[{"file": "a.dds", "char": "A", "trim": False}]).texels("A")
    expected = np.asarray(open_page(path))
    assert (texels[:, :, 3] == expected[:, :, 3]).all()
    assert (texels == expected)[expected[:, :, 3] > 0].all()


# ---- Bad input ----

def refusal(kiln, page, data):
    page.write_bytes(data)
    said = kiln.run("preview", "out/font.fnt", "--text", "A", "-o", "a.png", status=2,
                    memory_mib=200).stderr
    assert said.startswith(f"out/{page.name}: error: ")
    return said


@pytest.mark.parametrize("kind", ["tga", "tga with runs", "dds with mipmaps", "bc3", "etc2"])
def test_a_cut_page_is_refused_and_built_again(kiln, kind):
    page = kiln.dir / "out" / kiln.bake(**KINDS[kind]).pages[0]
    data = page.read_bytes()
    assert f"not a {page.suffix[1:].upper()} file" in refusal(kiln, page, data[:10])
    for length in 40, 100, len(data) // 2, len(data) - 1:
        assert "cut short" in refusal(kiln, page, data[:length])
    kiln.run("check", "font.yaml", status=1)
    kiln.run("build", "font.yaml")
    assert page.read_bytes() == data


@pytest.mark.parametrize("kind, at, layout, values, cause", [
    ("tga", 12, "<2H", (40000, 8), "limit on a side is 16384"),
    ("tga", 12, "<2H", (16384, 16384), "cut short"),
    ("tga with runs", 12, "<2H", (16384, 16384), "cut short"),
    ("tga", 12, "<2H", (0, 8), "width or height is 0"),
    ("tga", 16, "B", (16,), "only 8-bit gray and 24-bit or 32-bit colour"),
    ("bc3", 12, "<2I", (8, 2**32 - 1), "limit on a side is 16384"),
    ("bc3", 12, "<2I", (16384, 16384), "cut short"),
    ("bc3", 84, "4s", (b"DX10",), "no DX10 header"),
    ("bc3", 112, "<I", (0xFE00,), "a cube"),
    ("dds with mipmaps", 28, "<I", (2**31,), "more mipmaps than its size allows"),
    ("eac", 20, "<2I", (2**31, 8), "limit on a side is 16384"),
    ("eac", 20, "<2I", (16384, 16384), "wrong length"),
    ("eac", 80, "<Q", (2**64 - 8,), "cut short"),
    ("eac", 44, "<I", (2,), "no supercompression"),
    ("etc2", -8, "B", (0,), "in white"),
])
def test_a_page_that_claims_too_much_is_refused_before_memory_is_spent(kiln, kind, at, layout,
                                                                       values, cause):
    page = kiln.dir / "out" / kiln.bake(**KINDS[kind]).pages[0]
    data = bytearray(page.read_bytes())
    struct.pack_into(layout, data, at, *values)
    assert cause in refusal(kiln, page, data)
