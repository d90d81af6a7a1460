"""Fonts whose codes are in an older character set. Python's codecs give the codes."""

import gzip
import shutil
import struct
import subprocess

import numpy as np
import pytest
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

from support.fontmaker import make_font, save

ROWS = 8


def picture(code):
    """Rows of eight dots that spell the code, between two full rows."""
    return bytes([0xFF, code >> 8, code & 0xFF, 0, 0, 0, 0, 0xFF])


def assert_draws(atlas, codes):
    assert set(map(chr, atlas.chars)) == {" ", *codes}
    for character, code in codes.items():
        assert np.packbits(atlas.coverage(character) > 0).tobytes() == picture(code), character


def bdf(charset, codes):
    registry, encoding = charset.rsplit("-", 1)
    lines = ["STARTFONT 2.1", "FONT test", "SIZE 8 72 72", "FONTBOUNDINGBOX 8 8 0 0",
             "STARTPROPERTIES 5", f'CHARSET_REGISTRY "{registry}"',
             f'CHARSET_ENCODING "{encoding}"', "PIXEL_SIZE 8", "FONT_ASCENT 8", "FONT_DESCENT 0",
             "ENDPROPERTIES", f"CHARS {len(codes)}"]
    for code in sorted(codes):
        lines += [f"STARTCHAR c{code}", f"ENCODING {code}", "SWIDTH 1000 0", "DWIDTH 8 0",
                  "BBX 8 8 0 0", "BITMAP", *picture(code).hex(" ").split(), "ENDCHAR"]
    return "\n".join([*lines, "ENDFONT", ""]).encode()


def pcf(charset, codes):
    if not shutil.which("bdftopcf"):
        pytest.skip("needs bdftopcf")
    return subprocess.run("bdftopcf", input=bdf(charset, codes), check=True,
                          capture_output=True).stdout


def pcf_gz(charset, codes):
    return gzip.compress(pcf(charset, codes), mtime=0)


def windows_fnt(charset):
    """A font of version 2.0 with all 256 codes."""
    bits = 118 + 257 * 4
    name = bits + 256 * ROWS
    header = struct.pack("<HI60s7H3BHB2HB2H4BH4IB", 0x200, name + 5, b"", 0, 8, 72, 72, 8, 0, 0,
                         0, 0, 0, 400, charset, 8, ROWS, 0, 8, 8, 0, 255, 63, 32, 256,
                         0, name, 0, bits, 0)
    table = b"".join(struct.pack("<2H", 8, bits + ROWS * (code % 256)) for code in range(257))
    return header + table + b"".join(map(picture, range(256))) + b"Test\0"


def windows_fon(charset):
    """The same font, as the one resource of a 16-bit library."""
    font = windows_fnt(charset)
    blocks = len(font) // 16 + 1
    stub = b"MZ".ljust(60, b"\0") + struct.pack("<I", 64)
    library = (b"NE".ljust(36, b"\0") + struct.pack("<2H", 64, 88)).ljust(64, b"\0")
    resources = struct.pack("<3HI4HIH", 4, 0x8008, 1, 0, 16, blocks, 0, 0x8001, 0, 0)
    return (stub + library + resources).ljust(256, b"\0") + font.ljust(blocks * 16, b"\0")


def codes_of(text, codec, mask=0xFFFF):
    return {letter: int.from_bytes(letter.encode(codec), "big") & mask for letter in text}


@pytest.mark.parametrize("make", [bdf, pcf, pcf_gz])
@pytest.mark.parametrize("charset, codes", [
    ("ISO8859-1", codes_of("Aéÿ", "latin-1")),
    ("iso8859-2", codes_of("AŁő", "iso8859-2")),
    ("KOI8-R", codes_of("AЖё═", "koi8-r")),
    ("microsoft-cp1251", codes_of("AЖ€", "cp1251")),
    ("JISX0208.1983-0", codes_of("あ亜熙〜", "euc-jp", 0x7F7F)),
    ("JISX0212.1990-0", codes_of("丂", "euc-jp", 0x7F7F)),
    ("JISX0201.1976-0", codes_of("Aｱ¥‾", "shift-jis")),
    ("GB2312.1980-0", codes_of("啊汉", "gb2312", 0x7F7F)),
    ("KSC5601.1987-1", codes_of("가힝", "euc-kr")),
    ("Big5.ETen-0", codes_of("一龍", "big5")),
    ("misc-fontspecific", codes_of("A§", "latin-1")),
], ids=lambda value: value if isinstance(value, str) else "")
def test_an_x11_font_is_baked_through_its_charset(kiln, make, charset, codes):
    kiln.write("a.font", make(charset, codes.values()))
    assert_draws(kiln.bake(fonts=["a.font"], size=8, chars=["all"]), codes)


@pytest.mark.parametrize("make, name", [(windows_fon, "a.fon"), (windows_fnt, "a.fnt")])
@pytest.mark.parametrize("charset, codes", [
    (0, codes_of("Aé€", "cp1252")),
    (204, codes_of("AЖё", "cp1251")),
    (128, codes_of("Aｱ", "cp932")),
    (255, codes_of("Aé╬", "cp437") | {"☺": 1, "♥": 3, "▼": 31, "⌂": 127}),
    (2, codes_of("Aé", "latin-1")),
])
def test_a_windows_font_is_baked_through_its_charset(kiln, make, name, charset, codes):
    kiln.write(name, make(charset))
    assert_draws(kiln.bake(fonts=[name], size=8, chars=[{"text": "".join(codes)}]), codes)
    assert "Windows FNT" in kiln.run("inspect", name).stdout


@pytest.mark.parametrize("platform, encoding, codec, text", [
    (3, 2, "cp932", "A亜"), (3, 3, "gbk", "A汉"), (1, 0, "mac-roman", "Aé"),
])
def test_a_truetype_font_with_no_unicode_map_is_baked(kiln, platform, encoding, codec, text):
    font = make_font(text)
    expected = kiln.bake(fonts=[save(kiln, font, "unicode.ttf")], chars=["all"])
    names = font.font.getBestCmap()
    table = CmapSubtable.newSubtable(4)
    table.platformID, table.platEncID, table.language = platform, encoding, 0
    table.cmap = {code: names[ord(letter)] for letter, code in codes_of(text, codec).items()}
    font.font["cmap"].tables = [table]
    font.font["post"].formatType = 3.0  # FreeType would make a map from the glyphs' names
    atlas = kiln.bake(fonts=[save(kiln, font, "old.ttf")], chars=["all"], language="ja")
    assert [atlas.char(letter) for letter in text] == [expected.char(letter) for letter in text]


@pytest.mark.parametrize("size", [b"\0\0\1\0", b"\xff" * 4])
def test_a_packed_font_that_gives_a_wrong_size_is_still_read(kiln, size):
    codes = codes_of("AЖ", "koi8-r")
    kiln.write("a.pcf.gz", pcf_gz("KOI8-R", codes.values()) + size)
    assert_draws(kiln.bake(fonts=["a.pcf.gz"], size=8, chars=["all"]), codes)


def test_an_unknown_charset_is_named(kiln):
    kiln.write("a.bdf", bdf("CNS11643.1992-1", [0x4421]))
    assert "in its character set, CNS11643.1992-1;" in kiln.refuse(fonts=["a.bdf"], size=8)
