"""The files that a build writes, read by Python's own parsers, zlib and Pillow."""

import io
import json
import re
import struct
import zlib

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from support.paths import JA8500, NOTO_CJK, NOTO_SANS, ROOT

FILES = {"text": "font.fnt", "xml": "font.xml", "binary": "font.bin.fnt", "json": "font.json"}
ALL_FORMS = {"formats": list(FILES)}
OUTLINE = {"outline": {"width": 2, "color": "#000000"}}
# Pillow's mode, and the bytes that a texel takes.
STORAGE = {"rgba": ("RGBA", 4), "indexed": ("P", 1), "gray": ("L", 1), "gray-alpha": ("LA", 2)}


def chunks(data):
    """Yields each chunk's name and content, and checks its CRC."""
    assert data[:8] == b"\x89PNG\r\n\x1a\n"
    at = 8
    while at < len(data):
        (size,) = struct.unpack_from(">I", data, at)
        body = data[at + 4:at + 8 + size]
        assert struct.unpack_from(">I", data, at + 8 + size) == (zlib.crc32(body),)
        yield body[:4], body[4:]
        at += 12 + size


def png(*parts):
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in (*parts, (b"IEND", b"")))


def saved(image, **options):
    file = io.BytesIO()
    image.save(file, "PNG", **options)
    return file.getvalue()


def assert_pages_inflate(kiln, atlas, texel_bytes):
    """zlib checks the Adler-32, which image readers tend to pass over."""
    for name, image in zip(atlas.pages, atlas.images):
        parts = list(chunks((kiln.dir / "out" / name).read_bytes()))
        assert {name for name, _ in parts} <= {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"}
        inflater = zlib.decompressobj()
        lines = inflater.decompress(b"".join(body for name, body in parts if name == b"IDAT"))
        assert inflater.eof and not inflater.unused_data
        assert len(lines) == (image.width * texel_bytes + 1) * image.height


def test_the_four_forms_say_the_same(kiln):
    text = kiln.bake(fonts=[NOTO_SANS, NOTO_CJK], chars=["ascii", {"text": "字𠮟"}],
                     padding=[1, 2, 3, 4], spacing=[2, 1], texture={"max": 128}, output=ALL_FORMS)
    assert len(text.pages) > 1 and text.kernings and 0x20B9F in text.chars
    for name in FILES.values():
        other = kiln.atlas(name)
        for part in ("info", "common", "pages", "chars", "kernings"):
            assert getattr(other, part) == getattr(text, part), (name, part)
        assert kiln.run("diff", "out/font.fnt", f"out/{name}").stdout == "no differences\n"


def test_the_text_form_has_exactly_the_lines_that_strict_loaders_expect(kiln):
    kiln.bake(mode="sdf")
    grammar = (
        'info face="Noto Sans[^"]*" size=32 bold=0 italic=0 charset="" unicode=1 stretchH=100 '
        "smooth=1 aa=1 padding=#,#,#,# spacing=1,1 outline=0\n"
        "common lineHeight=# base=# scaleW=# scaleH=# pages=1 packed=0 alphaChnl=0 redChnl=4 "
        "greenChnl=4 blueChnl=4\n"
        'page id=0 file="font_0.png"\n'
        "chars count=95\n"
        "(char id=# x=# y=# width=# height=# xoffset=# yoffset=# xadvance=# page=0 chnl=15\n){95}"
        "kernings count=#\n"
        "(kerning first=# second=# amount=#\n)+"
    )
    text = (kiln.dir / "out/font.fnt").read_bytes().decode("ascii")
    assert re.fullmatch(grammar.replace("#", "(0|-?[1-9][0-9]*)"), text)


def test_the_manual_shows_what_is_written(kiln):
    coin = Image.new("RGBA", (32, 32))
    coin.paste("red", (2, 4, 30, 28))
    kiln.write("coin.png", saved(coin))
    kiln.run("build", kiln.config(name="ui", chars=[{"text": "AV"}], output=ALL_FORMS))
    kiln.run("build", kiln.config(name="icons", fonts=None, size=None,
                                  images=[{"file": "coin.png"}], output={"formats": ["frames"]}))
    manual = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
    for name in ("ui.fnt", "ui.xml", "ui.json", "icons.frames.json"):
        assert (kiln.dir / "out" / name).read_text(encoding="utf-8") + "```" in manual


def test_xml_and_json_name_the_distance_field(kiln):
    kiln.bake(chars=["A-C"], mode="msdf", distance_range=2.5, output=ALL_FORMS)
    for name in ("font.xml", "font.json"):
        assert kiln.atlas(name).distance_field == {"fieldType": "msdf", "distanceRange": 2.5}
    kiln.run("diff", "out/font.fnt", "out/font.json")


def test_a_face_name_stays_text(kiln):
    name = 'A"/><b c=1 &lt; \\ 字'
    font = TTFont(NOTO_SANS)
    for record in font["name"].names:
        if record.nameID in (1, 4, 16) and record.isUnicode():
            record.string = name
    font.save(kiln.dir / "odd.ttf")
    text = kiln.bake(fonts=["odd.ttf"], chars=["A-C"], output=ALL_FORMS)
    face = kiln.atlas("font.json").info["face"]
    assert face.startswith(name[:-1])
    assert kiln.atlas("font.xml").info["face"] == kiln.atlas("font.bin.fnt").info["face"] == face
    assert text.info["face"] == face.replace('"', "'").replace("=", "-")
    kiln.run("check", "font.yaml")


def test_a_page_name_stays_text_or_is_refused(kiln):
    name = "a&'<字> \"b\"=1"
    kiln.run("build", kiln.config(name=name, output={"formats": ["xml", "binary", "json"]}))
    for ending in (".xml", ".bin.fnt", ".json"):
        assert kiln.atlas(name + ending).pages == [f"{name}_0.png"]
    assert "the text format cannot store the page name" in kiln.refuse(name=name)


@pytest.mark.parametrize("mode", ["bitmap", "sdf"])
@pytest.mark.parametrize("compression", ["fast", "best"])
def test_every_storage_holds_the_same_picture(kiln, mode, compression):
    keys = {"fonts": [NOTO_CJK], "chars": ["ascii", "hiragana"], "size": 20, "mode": mode}
    alpha = kiln.bake(**keys).pixels[0][:, :, 3]
    assert len(np.unique(alpha)) > 100
    for pixels, (pillow_mode, texel_bytes) in STORAGE.items():
        texture = {"pixels": pixels, "compression": compression}
        atlas = kiln.bake(**keys, texture=texture)
        white = np.full_like(alpha, 255)
        expected = [alpha, alpha, alpha, white] if pixels == "gray" else [white] * 3 + [alpha]
        assert atlas.images[0].mode == pillow_mode
        assert np.array_equal(atlas.pixels[0], np.dstack(expected))
        assert_pages_inflate(kiln, atlas, texel_bytes)


@pytest.mark.parametrize("keys", [{}, {"style": OUTLINE}, {"mode": "mtsdf"}], ids=str)
@pytest.mark.slow
def test_large_pages_are_the_same_bytes_on_any_number_of_threads(kiln, keys):
    config = kiln.config(fonts=[NOTO_CJK], chars=["U+4E00-U+5400"], **keys)
    kiln.run("build", config, "-j", 1)
    kiln.run("build", config, "-j", 5, "-o", "other")
    atlas = kiln.atlas()
    assert atlas.images[0].width * atlas.images[0].height >= 1 << 19  # four strips
    assert_pages_inflate(kiln, atlas, 4)
    for name in atlas.pages:
        assert (kiln.dir / "out" / name).read_bytes() == (kiln.dir / "other" / name).read_bytes()


@pytest.mark.parametrize("pixels, megabytes", [("rgba", 4.2), ("indexed", 3.0)])
def test_the_japanese_example_stays_small(kiln, pixels, megabytes):
    texture = {"max": 2048, "pixels": pixels}
    kiln.run("build", kiln.config(fonts=[NOTO_CJK], chars=[{"file": JA8500}], texture=texture))
    sizes = [page.stat().st_size for page in kiln.dir.glob("out/*.png")]
    assert len(sizes) == 2 and sum(sizes) <= megabytes * 1e6


def test_a_styled_atlas_takes_a_narrow_storage_only_when_it_fits(kiln):
    full = kiln.bake(style=OUTLINE)
    narrow = kiln.bake(style=OUTLINE, texture={"pixels": "gray-alpha"})
    assert narrow.images[0].mode == "LA"
    assert np.array_equal(narrow.pixels[0], full.pixels[0])
    rainbow = {**OUTLINE, "fill": {"gradient": ["#ff0000", "#0000ff"]}}
    for pixels in ("indexed", "gray", "gray-alpha"):
        assert "rgba" in kiln.refuse(style=rainbow, texture={"pixels": pixels})


def interlaced_16_bit(rgba):
    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
              (0, 1, 1, 2)]
    wide = (rgba.astype(int) * 257).astype(">u2")
    lines = b"".join(b"\0" + row.tobytes() for x, y, dx, dy in passes for row in wide[y::dy, x::dx])
    header = struct.pack(">2I5B", rgba.shape[1], rgba.shape[0], 16, 6, 0, 0, 1)
    gamma = struct.pack(">I", 100000)
    return png((b"IHDR", header), (b"gAMA", gamma), (b"IDAT", zlib.compress(lines)))


def test_images_of_every_colour_type_keep_their_colours(kiln):
    rgba = np.random.default_rng(1).integers(1, 256, (9, 11, 4), np.uint8)
    source = Image.fromarray(rgba)
    files = [saved(source.convert(mode)) for mode in ("RGBA", "RGB", "LA", "L", "1")]
    files.append(saved(source.quantize(16), bits=4))
    files.append(saved(source.convert("RGB"), transparency=tuple(rgba[4, 4, :3])))
    expected = [np.asarray(Image.open(io.BytesIO(file)).convert("RGBA")) for file in files]
    files.append(interlaced_16_bit(rgba))
    expected.append(rgba)
    for digit, file in enumerate(files):
        kiln.write(f"icon_{digit}.png", file)
    atlas = kiln.bake(fonts=None, size=None, images=[{"file": "icon_{char}.png", "trim": False}])
    for digit, picture in enumerate(expected):
        shows = picture[:, :, 3] > 0
        assert np.array_equal(atlas.texels(str(digit))[:, :, 3], picture[:, :, 3]), digit
        assert np.array_equal(atlas.texels(str(digit))[shows], picture[shows]), digit


@pytest.mark.parametrize("damage, cause", [
    (lambda file: b"GIF89a" + file, "not a PNG file"),
    (lambda file: file[:-20], "cut short"),
    (lambda file: file[:45] + bytes([file[45] ^ 1]) + file[46:], "damaged"),
    (lambda file: png((b"IHDR", struct.pack(">2I5B", 16385, 1, 8, 6, 0, 0, 0))), "16384"),
    (lambda file: png((b"IHDR", struct.pack(">2I5B", 4000, 4000, 8, 6, 0, 0, 0)),
                      (b"IDAT", zlib.compress(bytes(999)))), "too short"),
])
def test_a_broken_image_is_refused_by_name(kiln, damage, cause):
    kiln.write("icon.png", damage(saved(Image.new("RGBA", (8, 8), "red"))))
    message = kiln.refuse(images=[{"file": "icon.png", "char": "A"}])
    assert "icon.png" in message and cause in message


def test_frames_rebuild_their_images_across_sheets(kiln):
    random, sources = np.random.default_rng(2), {}
    for i, (width, height) in enumerate([(60, 20), (20, 60), (50, 9), (9, 50), (40, 40), (3, 3)]):
        picture = np.zeros((height + i, width + 2 * i, 4), np.uint8)
        picture[i:, i:i + width] = random.integers(1, 256, (height, width, 4))
        sources[f'"s" & {i}'] = picture
        kiln.write(f'sprites/"s" & {i}.png', saved(Image.fromarray(picture)))
    kiln.run("build", kiln.config(
        fonts=None, size=None, images=[{"file": "sprites/*.png"}], packing={"rotate": True},
        texture={"max": [64, 64]}, output={"formats": ["frames"]}))

    first = json.loads((kiln.dir / "out/font.frames.json").read_bytes())
    others = first["meta"]["related_multi_packs"]
    assert others[0] == "font_1.frames.json"
    turned = 0
    for sheet in [first] + [json.loads((kiln.dir / "out" / name).read_bytes()) for name in others]:
        page = np.asarray(Image.open(kiln.dir / "out" / sheet["meta"]["image"]))
        assert sheet["meta"]["size"] == {"w": page.shape[1], "h": page.shape[0]}
        for name, frame in sheet["frames"].items():
            x, y, w, h = frame["frame"].values()
            cut = np.rot90(page[y:y + w, x:x + h]) if frame["rotated"] else page[y:y + h, x:x + w]
            rebuilt = np.zeros((frame["sourceSize"]["h"], frame["sourceSize"]["w"], 4), np.uint8)
            left, top = frame["spriteSourceSize"]["x"], frame["spriteSourceSize"]["y"]
            rebuilt[top:top + h, left:left + w] = cut
            assert np.array_equal(rebuilt, sources.pop(name.removesuffix(".png")))
            assert frame["trimmed"] == (cut.shape != rebuilt.shape)
            turned += frame["rotated"]
    assert not sources and turned
