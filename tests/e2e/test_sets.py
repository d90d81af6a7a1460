"""The named sets and the Unicode tables, against Python's codecs and other copies of the data."""

import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from fontTools import unicodedata as font_data

from support.chars import asked, parse_listing
from support.paths import ROOT

UNICODE = Path("/usr/share/unicode")


def is_han(character):
    return font_data.script(character) == "Hani" and ord(character) >= 0x3400


def encoded(character, codec):
    """Its code, if the codec gives the same character back."""
    code = character.encode(codec, "ignore")
    return code if code.decode(codec) == character else b""


@pytest.mark.parametrize("name, size, han", [
    # The counts that each standard or list publishes.
    ("ascii", 94, 0),
    ("latin-1", 94 + 96, 0),
    ("latin-extended", 94 + 96 + 128 + 208 + 256, 0),
    ("vietnamese", 94 + 134 + 1, 0),
    ("cyrillic", 256 + 48, 0),
    ("joyo", 2136, 2136),
    ("jinmeiyo", 863, 863),
    ("jis-level-1", 524 + 2965, 2965 + 1),  # 仝 is among the symbols
    ("jis-x-0208", 6879, 6355 + 1),
    ("gb2312", 7445, 6763),
    ("tgh", 8105, 8105),
    ("ks-x-1001", 8227, 4888),
    ("hangul", 11172, 0),
])
def test_a_set_has_its_published_size(kiln, name, size, han):
    members = asked(kiln, name)
    assert (len(members), sum(map(is_han, members))) == (size, han)


@pytest.mark.parametrize("name, codec", [
    ("jis-x-0208", "shift_jis"), ("jis-x-0213", "shift_jis_2004"), ("cp932", "cp932"),
    ("gb2312", "gb2312"), ("gbk", "gbk"), ("big5", "big5"), ("ks-x-1001", "euc_kr"),
])
def test_a_national_set_has_the_han_that_its_codec_encodes(kiln, name, codec):
    codes = (*range(0x3400, 0xD800), *range(0xF900, 0xFB00), *range(0x20000, 0x2A700))
    expected = {c for c in map(chr, codes) if len(encoded(c, codec)) == 2 and is_han(c)}
    assert set(filter(is_han, asked(kiln, name))) == expected


@pytest.mark.parametrize("name, first, last", [
    ("greek", 0x370, 0x3FF), ("hiragana", 0x3040, 0x309F), ("katakana", 0x30A0, 0x30FF),
    ("cjk-punctuation", 0x3000, 0x303F), ("fullwidth", 0xFF00, 0xFFEF),
    ("block:Cyrillic", 0x400, 0x4FF), ("Block: box_drawing", 0x2500, 0x257F),
])
def test_a_block_is_its_assigned_characters(kiln, name, first, last):
    block = map(chr, range(first, last + 1))
    assert asked(kiln, name) == {c for c in block if unicodedata.category(c) != "Cn"}


def test_a_script_is_found_by_name_or_tag(kiln):
    thai = {c for c in map(chr, range(0x2000)) if font_data.script(c) == "Thai"}
    assert asked(kiln, "script:Thai") == thai
    assert asked(kiln, "script:Grek") == asked(kiln, {"set": "script:greek"}) > set("αἀ")


def test_the_list_of_sets_gives_true_sizes_as_the_guide_does(kiln):
    sizes = {line.split()[0]: int(line.split()[1])
             for line in kiln.run("chars", "--sets").stdout.splitlines()}
    assert len(sizes) == 22
    guide = (ROOT / "docs/localization.md").read_text("utf-8")
    for name, size in sizes.items():
        assert size == len(asked(kiln, name)) + (name.startswith(("ascii", "latin", "viet")))
        assert f"| `{name}` | {size:,} |" in guide


@pytest.mark.parametrize("name, hint", [
    ("jouyou", "did you mean joyo?"), ("block:Cyrilic", '"block:Cyrillic"'),
    ("script:Tahi", '"script:Thai"'), ("Arabic", "script:Arabic"), ("こんにちは", "{text:"),
    ("chars.txt", "{file:"),
])
def test_an_unknown_set_is_refused_with_the_likeliest_mend(kiln, name, hint):
    message = kiln.run("chars", kiln.config(chars=[name]), status=2).stderr
    assert re.match(r"font\.yaml:\d+:\d+: error: unknown", message) and hint in message


def test_every_decomposed_letter_is_baked_whole_as_well(kiln):
    letters = [c for c in map(chr, range(0xC0, 0xD7A4))
               if unicodedata.is_normalized("NFC", c) and not unicodedata.is_normalized("NFD", c)]
    text = unicodedata.normalize("NFD", " ".join(letters))
    kiln.write("a.txt", text)
    result = kiln.run("chars", kiln.config(chars=[{"file": "a.txt"}]))
    assert set(parse_listing(result.stdout)) == set(text) - {" "} | set(letters)
    assert result.stderr.count("is written as several code points") == 1


@pytest.mark.parametrize("folder, name", [("charset", "tables"), ("text", "case_tables")])
@pytest.mark.slow
def test_the_committed_tables_are_what_the_script_makes(folder, name):
    tables = (ROOT / f"src/{folder}/{name}.c").read_text("utf-8")
    version = re.search(r"version ([\d.]+),", tables)[1]
    scripts = UNICODE / "Scripts.txt"
    if not scripts.exists() or f"Scripts-{version}.txt" not in scripts.read_text("utf-8"):
        pytest.skip(f"needs the data of Unicode {version}")
    script = [sys.executable, ROOT / f"src/{folder}/make_{name}.py", UNICODE]
    assert subprocess.run(script, check=True, capture_output=True, text=True).stdout == tables
