#!/usr/bin/env python3
"""Print tables.c: the named sets, and the Unicode properties that src/charset needs.

    src/charset/make_tables.py [FOLDER] > src/charset/tables.c

FOLDER holds the Unicode Character Database with Unihan, as Debian's unicode-data installs it in
/usr/share/unicode. The national standards come from Python's codecs.
"""

import bz2
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

# Scripts whose letters join, reorder or stack, so that one glyph for each character is not enough.
SHAPED_SCRIPTS = {
    "Adlam", "Arabic", "Balinese", "Bengali", "Devanagari", "Gujarati", "Gurmukhi", "Javanese",
    "Kannada", "Khmer", "Malayalam", "Mandaic", "Mongolian", "Myanmar", "Nko", "Oriya", "Sinhala",
    "Syriac", "Tamil", "Telugu", "Tibetan",
}


def span(first: int, last: int) -> set[int]:
    return set(range(first, last + 1))


def parse_span(text: str) -> set[int]:
    ends = text.split("..")
    return span(int(ends[0], 16), int(ends[-1], 16))


class Database:
    """The files of the Unicode Character Database."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scripts = self.property("Scripts.txt")
        self.blocks = self.property("Blocks.txt")
        self.categories = self.property("extracted/DerivedGeneralCategory.txt")
        self.assigned = span(0, 0x10FFFF) - self.categories["Cn"] - self.categories["Cs"]

    def version(self) -> str:
        title = (self.folder / "Scripts.txt").read_text("utf-8").partition("\n")[0]
        return title.removeprefix("# Scripts-").removesuffix(".txt")

    def rows(self, name: str) -> Iterator[list[str]]:
        for line in (self.folder / name).read_text("utf-8").splitlines():
            if content := line.partition("#")[0].strip():
                yield [field.strip() for field in content.split(";")]

    def property(self, name: str) -> dict[str, set[int]]:
        values: dict[str, set[int]] = {}
        for row in self.rows(name):
            values.setdefault(row[1], set()).update(parse_span(row[0]))
        return values

    def han(self, field: str) -> set[int]:
        """The members of a list. A value that starts with U+ marks a variant of a member."""
        with bz2.open(self.folder / "Unihan_OtherMappings.txt.bz2", "rt", encoding="utf-8") as file:
            rows = [line.split("\t") for line in file if f"\t{field}\t" in line]
        return {int(row[0][2:], 16) for row in rows if not row[2].startswith("U+")}

    def block(self, *names: str) -> set[int]:
        return {code for name in names for code in self.blocks[name]} & self.assigned


def decoded(codec: str, codes: Iterable[bytes]) -> set[int]:
    """What the codes stand for, without ASCII and the areas that are left to users."""
    found: set[int] = set()
    for code in codes:
        try:
            found.update(map(ord, code.decode(codec)))
        except UnicodeDecodeError:
            continue
    return {code for code in found if code >= 0xA0 and not 0xE000 <= code <= 0xF8FF}


def euc_rows(rows: Iterable[int], prefix: bytes = b"") -> list[bytes]:
    return [prefix + bytes([0xA0 + row, 0xA0 + cell]) for row in rows for cell in range(1, 95)]


def vietnamese() -> set[int]:
    vowels = "aăâeêioôơuưy"
    tones = ["", "\u0300", "\u0301", "\u0303", "\u0309", "\u0323"]
    letters = "đ" + "".join(unicodedata.normalize("NFC", v + t) for v in vowels for t in tones)
    return set(map(ord, letters + letters.upper() + "₫"))


def named_sets(data: Database) -> dict[str, set[int]]:
    plain = span(0x20, 0x7E)
    latin_1 = plain | span(0xA0, 0xFF)
    plane = euc_rows(range(1, 95))
    # The codec fills the other rows of the second plane with JIS X 0212.
    second_plane = euc_rows([1, 3, 4, 5, 8, *range(12, 16), *range(78, 95)], b"\x8f")
    pairs = [bytes([lead, trail]) for lead in range(0x81, 0xFF) for trail in range(0x40, 0xFF)]
    return {
        "ascii": plain,
        "latin-1": latin_1,
        "latin-extended": latin_1
        | data.block("Latin Extended-A", "Latin Extended-B", "Latin Extended Additional"),
        "greek": data.block("Greek and Coptic"),
        "cyrillic": data.block("Cyrillic", "Cyrillic Supplement"),
        "vietnamese": plain | vietnamese(),
        "hiragana": data.block("Hiragana"),
        "katakana": data.block("Katakana"),
        "cjk-punctuation": data.block("CJK Symbols and Punctuation"),
        "fullwidth": data.block("Halfwidth and Fullwidth Forms"),
        "joyo": data.han("kJoyoKanji"),
        "jinmeiyo": data.han("kJinmeiyoKanji"),
        "jis-level-1": decoded("euc_jp", euc_rows(range(1, 48))),
        "jis-x-0208": decoded("euc_jp", plane),
        "jis-x-0213": decoded("euc_jis_2004", plane + second_plane),
        "cp932": decoded("cp932", pairs),
        "gb2312": decoded("gb2312", plane),
        "gbk": decoded("gbk", pairs),
        "tgh": data.han("kTGH"),
        "big5": decoded("big5", pairs),
        "ks-x-1001": decoded("cp949", plane) | {0x327E},  # the codec predates the 2002 edition
        "hangul": data.block("Hangul Syllables"),
    }


def compositions(data: Database) -> list[tuple[int, int, int]]:
    """Each mark, base and result that NFC joins. Hangul is left to arithmetic."""
    excluded = data.property("DerivedNormalizationProps.txt")["Full_Composition_Exclusion"]
    found = []
    for row in data.rows("UnicodeData.txt"):
        code, parts = int(row[0], 16), row[5].split()
        if len(parts) == 2 and not parts[0].startswith("<") and code not in excluded:
            found.append((int(parts[1], 16), int(parts[0], 16), code))
    return sorted(found)


def shaped(data: Database) -> set[int]:
    letters = {code for name in ("Lo", "Ll", "Lu", "Mn", "Mc") for code in data.categories[name]}
    scripts = {code for name in SHAPED_SCRIPTS for code in data.scripts[name]}
    ready_shaped = data.block("Arabic Presentation Forms-A", "Arabic Presentation Forms-B")
    properties = data.property("emoji/emoji-data.txt") | data.property("PropList.txt")
    keycap_and_tags = {0x20E3} | span(0xE0020, 0xE007F)
    emoji = properties["Emoji_Modifier"] | properties["Regional_Indicator"] | keycap_and_tags
    # Thai and Lao are right until a mark must stack. Hebrew and its kin come out backwards.
    stacking = (data.scripts["Thai"] | data.scripts["Lao"]) & data.categories["Mn"]
    backwards = letters & data.property("extracted/DerivedBidiClass.txt")["R"]
    backwards |= letters & data.scripts["Thaana"]
    # The two selectors of an emoji's style are left out: a font mostly has only one style.
    selectors = span(0xFE00, 0xFE0D) | span(0xE0100, 0xE01EF)
    return (letters & scripts) - ready_shaped | stacking | backwards | selectors | emoji


def as_ranges(codes: set[int]) -> list[str]:
    firsts = sorted(code for code in codes if code - 1 not in codes)
    lasts = sorted(code for code in codes if code + 1 not in codes)
    return [f"{{0x{first:X}, 0x{last:X}}}" for first, last in zip(firsts, lasts)]


def as_words(codes: set[int]) -> list[str]:
    words: dict[int, int] = {}
    for code in codes:
        words[code // 64] = words.get(code // 64, 0) | 1 << code % 64
    return [f"{{0x{index:X}, 0x{bits:X}}}" for index, bits in sorted(words.items())]


def print_array(declaration: str, items: Iterable[str]) -> None:
    lines = ["   "]
    for item in items:
        if len(lines[-1]) + len(item) + 2 > 100:
            lines.append("   ")
        lines[-1] += f" {item},"
    print(f"\n{declaration}[] = {{", *lines, "};", sep="\n")


def print_table(kind: str, name: str, items: Iterable[str]) -> None:
    print_array(f"static const {kind} {name}", items)
    print(f"const {kind}s gk_{name}_table = {{{name}, GK_COUNT({name})}};")


def print_sets(data: Database) -> None:
    rows = []
    for name, codes in named_sets(data).items():
        array = "set_" + name.replace("-", "_")
        print_array(f"static const gk_set_word {array}", as_words(codes))
        rows.append(f'{{"{name}", {array}, GK_COUNT({array})}}')
    print_table("gk_named_set", "set", rows)


def print_areas(data: Database) -> None:
    tags = {row[2]: row[1] for row in data.rows("PropertyValueAliases.txt") if row[0] == "sc"}
    areas = {
        "block": [(name, "NULL", codes) for name, codes in data.blocks.items()],
        "script": [(name, f'"{tags[name]}"', codes) for name, codes in data.scripts.items()],
    }
    for kind, members in areas.items():
        ranges: list[str] = []
        rows = []
        for name, tag, codes in members:
            if own := as_ranges(codes & data.assigned):
                rows.append(f'{{"{name}", {tag}, {{&{kind}_ranges[{len(ranges)}], {len(own)}}}}}')
                ranges += own
        print_array(f"static const gk_range {kind}_ranges", ranges)
        print_table("gk_area", kind, rows)


def main() -> None:
    data = Database(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/unicode"))
    print(f"""\
/* Named sets and Unicode properties. Generated by make_tables.py: do not edit.
 *
 * From the Unicode Character Database and Unihan, version {data.version()}, copyright
 * Unicode, Inc., used under its licence (https://www.unicode.org/license.txt), and from the
 * mappings of national standards in Python's codecs. */
#include "charset/tables.h"

/* clang-format off */""")
    print_sets(data)
    print_areas(data)
    ignorable = data.property("DerivedCoreProperties.txt")["Default_Ignorable_Code_Point"]
    print_table("gk_range", "ignorable", as_ranges(ignorable))
    print_table("gk_range", "shaped", as_ranges(shaped(data)))
    pairs = compositions(data)
    print_table("gk_range", "mark", as_ranges({mark for mark, _, _ in pairs}))
    print_table("gk_composition", "composition", ("{0x%X, 0x%X, 0x%X}" % pair for pair in pairs))


if __name__ == "__main__":
    main()
