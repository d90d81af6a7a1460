#!/usr/bin/env python3
"""Writes the C tables that tables.h declares. Meson runs it: make_decoder_tables.py OUTPUT.c

The characters come from Python's codecs. They are corrected here to match glibc 2.36, which
tests/unit/test_decoders.c compares them with.
"""

import sys
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

# The text of each code. A code is its bytes, read as one big-endian number.
Codes = dict[int, str]

HIGH_BYTES = range(0x80, 0x100)
EUC_BYTES = range(0xA1, 0xFF)
FIRST_WIDE, MOST_WIDE = 0xD800, 0x800


@dataclass
class Encoding:
    names: str  # with spaces between them
    codes: Codes
    kind: str = "GK_PLAIN_CODES"
    joins: dict[str, str] = field(default_factory=dict)  # a letter and a mark, to one character


def decoded(codec: str, codes: Iterable[int]) -> Codes:
    """Those of the codes that Python can read."""
    found = {}
    for code in codes:
        try:
            found[code] = code.to_bytes((code.bit_length() + 7) // 8, "big").decode(codec)
        except UnicodeDecodeError:
            pass
    return found


def pairs(leads: Iterable[int], trails: Iterable[int]) -> list[int]:
    return [lead << 8 | trail for lead in leads for trail in trails]


def one_and_two_bytes(codec: str) -> Codes:
    singles = decoded(codec, HIGH_BYTES)
    leads = [byte for byte in HIGH_BYTES if byte not in singles]
    return singles | decoded(codec, pairs(leads, range(0x40, 0xFF)))


def changes(text: str) -> Codes:
    """Reads `CODE=CODEPOINT` items, in hexadecimal."""
    items = (item.split("=") for item in text.split())
    return {int(code, 16): chr(int(codepoint, 16)) for code, codepoint in items}


def counted_from(codepoint: int, codes: Iterable[int]) -> Codes:
    return {code: chr(codepoint + index) for index, code in enumerate(codes)}


def without(codes: Codes, unwanted: Iterable[int]) -> Codes:
    return {code: codes[code] for code in codes.keys() - unwanted}


def cp932() -> Codes:
    return without(one_and_two_bytes("cp932"), [0x80, 0xA0, 0xFD, 0xFE, 0xFF])


def euc_jp() -> Codes:
    controls = {byte: chr(byte) for byte in range(0x80, 0xA0) if byte not in (0x8E, 0x8F)}
    jis_x_0212 = decoded("euc_jp", (0x8F0000 | code for code in pairs(EUC_BYTES, EUC_BYTES)))
    return one_and_two_bytes("euc_jp") | controls | jis_x_0212 | changes("8FA2B7=FF5E")


def euc_jp_ms() -> Codes:
    """EUC-JP with the symbols, the additions and the private area of CP932."""
    windows = cp932()
    codes = euc_jp() | changes("A1C1=FF5E A1C2=2225 A1DD=FF0D A1F1=FFE0 A1F2=FFE1 A2CC=FFE2")
    codes |= changes("8FA2C3=FFE4")
    nec_row = [code for code in range(0x8740, 0x879F) if code != 0x877F]
    codes |= {0xADA1 + i: windows[code] for i, code in enumerate(nec_row) if code in windows}
    # IBM's additions keep their order. The kanji that JIS X 0212 has are left out, and so are
    # three symbols that have another code.
    known = set(codes.values())
    ibm = [windows[code] for code in sorted(windows) if code >= 0xFA40]
    symbols = [text for text in ibm[:28] if text not in "\uFFE2\uFFE4\u2235"]
    kanji = [text for text in ibm[28:] if text not in known]
    places = [code for code in pairs([0x8FF3, 0x8FF4], EUC_BYTES) if code >= 0x8FF3F3]
    codes |= dict(zip(places, symbols + kanji))
    private_rows = [*range(0xF5, 0xFF), *range(0x8FF5, 0x8FFF)]
    return codes | counted_from(0xE000, pairs(private_rows, EUC_BYTES))


# GB 18030-2000, which Python follows, has these in the private area. Unicode has them now.
GB18030_CHANGES = changes("""
    A6D9=FE10 A6DA=FE12 A6DB=FE11 A6DC=FE13 A6DD=FE14 A6DE=FE15 A6DF=FE16 A6EC=FE17 A6ED=FE18
    A6F3=FE19 A8BC=1E3F FE51=20087 FE52=20089 FE53=200CC FE59=9FB4 FE61=9FB5 FE66=9FB6 FE67=9FB7
    FE6C=215D7 FE6D=9FB8 FE76=2298F FE7E=9FB9 FE90=9FBA FE91=241FE FEA0=9FBB
""")


def gb18030_runs() -> Iterator[tuple[int, int]]:
    """The four-byte codes below U+10000, as gk_gb18030_runs has them."""
    halves = pairs(range(0x81, 0xFF), range(0x30, 0x3A))
    codes = [first << 16 | second for first in halves[:40] for second in halves]
    moved = set(GB18030_CHANGES.values())
    texts = {code: text for code, text in decoded("gb18030", codes).items() if text not in moved}
    texts |= changes("8135F437=E7C7")
    expected = -1
    for index, code in enumerate(codes):
        codepoint = ord(texts.get(code, "\0"))
        if codepoint != expected:
            yield index, codepoint
        expected = codepoint + 1 if codepoint else 0


def big5() -> Codes:
    trails = [*range(0x40, 0x7F), *EUC_BYTES]
    private = [code for code in pairs([0xC6, 0xC7, 0xC8], trails) if code >= 0xC6A1]
    return one_and_two_bytes("cp950") | changes("80=80") | counted_from(0xF6B1, private)


def big5_hkscs() -> Codes:
    """Python follows the edition of 2004. The edition of 2008 added 68 characters."""
    added = """
        3875 21D53 2369E 26021 3EEC 258DE 3AF5 7AFC 9F97 24161 2890D 231EA 20A8A 2325E 430A 8484
        9F96 942F 4930 8613 5896 974A 9218 79D0 7A32 6660 6A29 889D 744C 7BC5 6782 7A2C 524F 9046
        34E6 73C4 25DB9 74C6 9FC7 57B3 492F 544C 4131 2368E 5818 7A72 27B65 8B8F 46AE 26E88 4181
        25D99 7BAE 224BC 9FC8 224C1 224C9 224CC 9FC9 8504 235BB 40B4 9FCA 44E1 2ADFF 62C1 706E 9FCB
    """
    places = [*range(0x877A, 0x877F), *range(0x87A1, 0x87E0)]
    codes = one_and_two_bytes("big5hkscs") | changes("80=80")
    codes |= {code: chr(int(codepoint, 16)) for code, codepoint in zip(places, added.split())}
    return without(codes, [0xA15A, 0xA1C3, 0xA1C5, 0xA1FE, 0xA240, 0xA2CC, 0xA2CE])


def euc_kr() -> Codes:
    controls = counted_from(0x80, range(0x80, 0xA0))
    return decoded("cp949", pairs(EUC_BYTES, EUC_BYTES)) | controls | changes("A2E8=327E")


def hebrew_joins() -> dict[str, str]:
    """The presentation forms that are a letter with one or two points."""
    joins = {"\uFB2A\u05BC": "\uFB2C", "\uFB2B\u05BC": "\uFB2D"}
    for form in map(chr, range(0xFB1D, 0xFB4F)):
        parts = unicodedata.decomposition(form)
        if parts and not parts.startswith("<"):
            joins["".join(chr(int(part, 16)) for part in parts.split())] = form
    return joins


def vietnamese_joins() -> dict[str, str]:
    """Each letter and tone mark that Unicode composes, and six with their accents swapped."""
    joins = {letter + "\u0303": joined for letter, joined in zip("ÓóÖöÚú", "ṌṍṎṏṸṹ")}
    for letter in decoded("cp1258", range(0x41, 0x100)).values():
        for mark in "\u0300\u0301\u0303\u0309\u0323":
            if len(joined := unicodedata.normalize("NFC", letter + mark)) == 1:
                joins[letter + mark] = joined
    return joins


# The other names of each part of ISO 8859. Part 12 does not exist.
ISO_8859_NAMES = {
    1: "l1 iso-ir-100 iso_8859-1:1987 cp819 ibm819", 2: "latin2 l2", 3: "latin3 l3",
    4: "latin4 l4", 5: "cyrillic", 6: "arabic", 7: "greek", 8: "hebrew", 9: "latin5 l5",
    10: "latin6 l6", 11: "", 13: "latin7 l7", 14: "latin8 l8", 15: "latin9", 16: "latin10 l10",
}


def single_byte_encodings() -> Iterator[Encoding]:
    def plain(names: str, codec: str) -> Encoding:
        return Encoding(names, decoded(codec, HIGH_BYTES))

    for page in (874, *range(1250, 1259)):
        encoding = plain(f"cp{page} windows-{page}", f"cp{page}")
        if page == 1255:
            encoding.kind, encoding.joins = "GK_JOINS_MANY_MARKS", hebrew_joins()
        elif page == 1258:
            encoding.kind, encoding.joins = "GK_JOINS_ONE_MARK", vietnamese_joins()
        yield encoding
    for page in (437, 850, 852, 866):
        yield plain(f"cp{page} ibm{page}", f"cp{page}")
    for part, names in ISO_8859_NAMES.items():
        yield plain(f"iso-8859-{part} {names}", f"iso8859_{part}")
    yield plain("koi8-r", "koi8_r")
    yield plain("koi8-u", "koi8_u")
    yield Encoding("tis-620", decoded("tis_620", EUC_BYTES))
    yield Encoding("macintosh mac", decoded("mac_roman", HIGH_BYTES) | changes("C6=394 F0=E01E"))


def encodings() -> Iterator[Encoding]:
    """An encoding comes after the larger ones that it can share rows with."""
    for form in ("16LE", "16BE", "32LE", "32BE"):
        yield Encoding(f"utf-{form.lower()}", {}, f"GK_UTF{form}")
    yield Encoding("cp932 windows-31j ms932 sjis-win", cp932())
    yield Encoding("euc-jp-ms eucjp-win", euc_jp_ms())
    yield Encoding("euc-jp ujis", euc_jp())
    jis_x_0208 = decoded("euc_jp", pairs(EUC_BYTES, EUC_BYTES))
    yield Encoding("iso-2022-jp csiso2022jp", jis_x_0208, "GK_ISO_2022_JP")
    yield Encoding("gb18030", one_and_two_bytes("gb18030") | GB18030_CHANGES, "GK_GB18030")
    yield Encoding("gbk cp936 ms936 windows-936", one_and_two_bytes("gbk") | changes("80=20AC"))
    yield Encoding("big5-hkscs", big5_hkscs())
    yield Encoding("big5 cp950", big5())
    yield Encoding("cp949 uhc", one_and_two_bytes("cp949"))
    yield Encoding("euc-kr", euc_kr())
    yield from single_byte_encodings()


def c_array(declaration: str, items: Iterable[object]) -> str:
    return declaration + "[] = {\n" + "".join(f"{item},\n" for item in items) + "};\n"


class Cells:
    """The cells of every row. A row that is already there, even inside another, is not added."""

    def __init__(self) -> None:
        self.cells = ""  # one character for each, so that str.find can search them
        self.wide: dict[int, int] = {}

    def cell(self, text: str) -> str:
        value = ord(text) if len(text) == 1 else ord(text[0]) << 16 | ord(text[1])
        if value <= 0xFFFF:
            return text
        index = self.wide.setdefault(value, len(self.wide))
        if index >= MOST_WIDE:
            raise ValueError("too many characters do not fit in a cell")
        return chr(FIRST_WIDE + index)

    def add(self, codes: Codes, wanted: range) -> int:
        """Returns where the cells of these codes start."""
        row = "".join(self.cell(codes.get(code, "\0")) for code in wanted)
        if row not in self.cells:
            self.cells += row
        return self.cells.find(row)

    def row(self, codes: Codes, prefix: int) -> str:
        """The gk_code_row of the codes that have one byte after `prefix`."""
        used = [code for code in range(prefix << 8, (prefix + 1) << 8) if code in codes]
        if not used:
            return "{0, 0, 0}"
        wanted = range(used[0], used[-1] + 1)
        return f"{{{self.add(codes, wanted)}, {used[0] & 0xFF}, {len(wanted)}}}"


def source() -> Iterator[str]:
    yield '/* Written by make_decoder_tables.py. */\n#include "syntax/decoders/tables.h"\n'
    cells, decoders = Cells(), []
    for number, encoding in enumerate(encodings()):
        codes = encoding.codes
        fields = [f'.names = "{" ".join(encoding.names.split())}"', f".kind = {encoding.kind}",
                  f".singles = gk_code_cells + {cells.add(codes, HIGH_BYTES)}"]
        for name, prefix in (("pairs", 0), ("triples", 0x8F00)):
            if any(code >> 8 & ~0x7F == prefix | 0x80 for code in codes):
                rows = [cells.row(codes, prefix | byte) for byte in HIGH_BYTES]
                yield c_array(f"static const gk_code_row {name}_{number}", rows)
                fields.append(f".{name} = {name}_{number}")
        if encoding.joins:
            joins = sorted((ord(both[1]), ord(both[0]), ord(joined))
                           for both, joined in encoding.joins.items())
            yield c_array(f"static const gk_mark_join joins_{number}",
                          ("{%d, %d, %d}" % join for join in joins))
            fields.append(f".joins = joins_{number}, .join_count = {len(joins)}")
        decoders.append("{" + ", ".join(fields) + "}")
    runs = [f"{{{index}, {codepoint}}}" for index, codepoint in gb18030_runs()]
    yield c_array("const uint16_t gk_code_cells", map(ord, cells.cells))
    yield c_array("const uint32_t gk_wide_cells", cells.wide)
    yield c_array("const gk_code_run gk_gb18030_runs", runs)
    yield "const size_t gk_gb18030_run_count = GK_COUNT(gk_gb18030_runs);\n"
    yield c_array("const gk_decoder gk_decoders", decoders)
    yield "const size_t gk_decoder_count = GK_COUNT(gk_decoders);\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes("\n".join(source()).encode("ascii"))
