"""Every released program that can be run here bakes the same bytes, and prints the same words."""

import json
import re
import shutil
import struct

import pytest

from support import npm, pinned, wine
from support.command import Kiln
from support.files import contents
from support.fontmaker import make_font
from support.paths import (
    DEJAVU, DOT_GOTHIC, INTER, JA8500, MISAKI, NOTO_CJK, NOTO_EMOJI, NOTO_SANS, PORTS, RECTS, ROOT,
    TERMINUS,
)
from support.pinned import CONFIG
from support.strings import ARABIC, DEVANAGARI, THAI, translations


def under_qemu(folder):
    wrapper = folder / "qemu.sh"
    wrapper.write_text(f'#!/bin/sh\nexec qemu-aarch64 "{PORTS}/linux-arm64/src/glyphkiln" "$@"\n')
    wrapper.chmod(0o755)
    return wrapper


STATIC = PORTS / "linux-x86_64/src/glyphkiln"
OTHERS = {"linux-arm64": under_qemu, "windows-x86_64": wine.command, "npm": npm.command}


def write_config(folder, atlases):
    text = json.dumps({"size": 20, "missing": "ignore", "atlases": atlases}, ensure_ascii=False)
    (folder / CONFIG).write_text(text, encoding="utf-8")


def whole_fonts(folder):
    """A rare glyph may be the only one that differs, so these take many, of every kind of font."""
    fonts = DEJAVU, DOT_GOTHIC, INTER, MISAKI, NOTO_CJK, NOTO_EMOJI, NOTO_SANS, TERMINUS
    for path in *fonts, JA8500:
        shutil.copy(path, folder)
    for flavor in "woff", "woff2":
        web_font = make_font().font
        web_font.flavor = flavor
        web_font.save(folder / f"web.{flavor}")
    kanji = {"fonts": NOTO_CJK.name, "chars": "U+5000-U+53FF"}
    every_output = {"formats": ["text", "xml", "binary", "json"], "preview": True}
    write_config(folder, [
        {"name": "japanese", "fonts": NOTO_CJK.name, "chars": {"file": JA8500.name}, "size": 32},
        {"name": "noto", "fonts": NOTO_SANS.name, "chars": "all", "size": [11, 47]},
        {"name": "dejavu", "fonts": DEJAVU.name, "chars": "all", "hinting": "full"},
        {"name": "inter", "fonts": {"file": INTER.name, "axes": {"wght": 637}}, "chars": "all"},
        {"name": "dots", "fonts": DOT_GOTHIC.name, "chars": "all", "size": 16, "antialias": False},
        {"name": "misaki", "fonts": MISAKI.name, "chars": "all", "size": 8, "antialias": False},
        {"name": "bitmaps", "fonts": TERMINUS.name, "chars": "all", "size": 16},
        {"name": "emoji", "fonts": NOTO_EMOJI.name, "chars": "U+1F600-U+1F67F", "size": [23, 150]},
        {"name": "woff", "fonts": "web.woff", "chars": "all"},
        {"name": "woff2", "fonts": "web.woff2", "chars": "all"},
        {"name": "field", **kanji, "mode": "mtsdf", "output": every_output},
        {"name": "glow", **kanji, "gamma": 1.7,
         "style": {"outline": {"width": 1.7}, "shadow": {"blur": 4.3}}},
        {"name": "small", **kanji, "texture": {"pixels": "indexed", "compression": "best"}},
    ])


# Python's name for each encoding, and text that has the codes on which C libraries disagree.
OLD_ENCODINGS = {
    "shift_jis": ("shift_jis", "日本語〜‖−¢£¬ｶﾅ"),
    "cp932": ("cp932", "髙﨑①Ⅳ～∥－￠"),
    "euc-jp": ("euc_jp", "日本語〜ｶﾅ丂"),
    "gbk": ("gbk", "中文—·镕"),
    "gb18030": ("gb18030", "中文𠮷€"),
    "big5": ("big5", "中文龜"),
    "euc-kr": ("cp949", "한글똠漢"),
    "cp1250": ("cp1250", "Łódź ěščř"),
    "cp1251": ("cp1251", "Привет ЂЎ"),
    "cp1252": ("cp1252", "œuvre € ž"),
    "iso-8859-7": ("iso8859_7", "Ελληνικά"),
    "koi8-r": ("koi8_r", "Ёлка"),
    "utf-16be": ("utf_16_be", "é𠮷"),
}


def old_encodings(folder):
    for font in NOTO_SANS, NOTO_CJK:
        shutil.copy(font, folder)
    for name, (codec, text) in OLD_ENCODINGS.items():
        (folder / f"{name}.txt").write_bytes(text.encode(codec))
    write_config(folder, [
        {"name": name, "fonts": [NOTO_SANS.name, NOTO_CJK.name],
         "chars": {"file": f"{name}.txt", "encoding": name}}
        for name in OLD_ENCODINGS
    ])


def translated_strings(folder):
    """Real strings, which are measured, broken, shaped and copied."""
    fonts = {"ar": ARABIC, "hi": DEVANAGARI, "th": THAI, "ja": NOTO_CJK, "de": NOTO_SANS}
    for language, font in fonts.items():
        shutil.copy(font, folder)
        texts = [text for text in translations(language)[::8] if "%" not in text]
        (folder / f"{language}.json").write_text(json.dumps(texts))
    shutil.copy(ROOT / "tests/fuzz/corpus/strings_xlsx/libreoffice.xlsx", folder)
    rules = {"markup": "<>", "boxes": [{"width": 170, "lines": 3}], "break_lines": True}
    write_config(folder, [
        *({"name": language, "language": language, "fonts": [font.name, NOTO_SANS.name],
           "chars": {"file": f"{language}.json"}, "output": {"preview": True},
           "strings": {**rules, "shape": "all" if language == "de" else "needed"}}
          for language, font in fonts.items()),
        {"name": "book", "fonts": NOTO_CJK.name, "chars": {"file": "libreoffice.xlsx"}},
    ])


def without_times(text):
    return re.sub(r'\d+ ms|"milliseconds": [\d.]+', "TIME", text)


def results(command, folder, set_up):
    """The baked files, and what the commands print."""
    folder.mkdir()
    set_up(folder)
    kiln = Kiln(folder, command)
    runs = [kiln.run(*arguments, CONFIG, timeout=900) for arguments in (["build"], ["chars"])]
    files = {path.relative_to(folder): path.read_bytes()
             for path in folder.glob("out/**/*") if path.is_file()}
    return files, [without_times(run.stdout + run.stderr) for run in runs]


@pytest.mark.parametrize("set_up",
                         [pinned.copy_inputs, whole_fonts, old_encodings, translated_strings])
@pytest.mark.parametrize("target", OTHERS)
def test_a_port_bakes_what_the_static_program_does(tmp_path, target, set_up):
    expected_files, expected_words = results(STATIC, tmp_path / "static", set_up)
    files, words = results(OTHERS[target](tmp_path), tmp_path / "port", set_up)
    assert len(files) > 20 and files.keys() == expected_files.keys()
    assert [name for name in files if files[name] != expected_files[name]] == []
    assert words == expected_words


def test_the_static_program_decodes_each_old_encoding_to_its_text(tmp_path):
    old_encodings(tmp_path)
    for name, (_, text) in OLD_ENCODINGS.items():
        listed = Kiln(tmp_path, STATIC).run("chars", CONFIG, "--only", name).stdout
        assert {chr(int(line[2:].split()[0], 16)) for line in listed.splitlines()} == {" ", *text}


@pytest.mark.parametrize("target", OTHERS)
def test_a_ports_other_commands_agree_with_the_static_program(tmp_path, target):
    def run_all(command, folder):
        kiln = Kiln(folder, command)
        kiln.write("a.ttf", INTER.read_bytes())
        kiln.write("list.txt", (RECTS / "random-500.txt").read_bytes())
        atlases = [{"name": "a"}, {"name": "b", "mode": "msdf", "output": {"formats": "json"}}]
        said = [without_times(kiln.run(*line.split(), status=None).stdout) for line in [
            "--version",
            "build " + kiln.config(fonts=["a.ttf"], atlases=atlases),
            "preview out/a.fnt --text Wavy --scale 1.7 -o out/a.png",
            "preview out/b.json --text Wavy --scale 5.3 -o out/b.png",
            "pack list.txt --algorithm best --rotate --png out/list.png",
            "diff out/a.fnt out/b.json",
            "inspect a.ttf --json",
            "init a.ttf",
        ]]
        assert all(said)
        return said, contents(folder / "out")

    expected = run_all(STATIC, tmp_path / "static")
    assert run_all(OTHERS[target](tmp_path), tmp_path / "port") == expected


@pytest.mark.skipif(not (PORTS / "macos-arm64").exists(),
                    reason="build it with ./dev release --for-tests macos-arm64")
def test_the_macos_program_is_for_arm64_and_needs_only_the_systems_own_library():
    """It cannot be run here, so this reads its Mach-O load commands."""
    program = (PORTS / "macos-arm64/src/glyphkiln").read_bytes()
    magic, processor, _, _, count = struct.unpack_from("<5I", program)
    assert (magic, processor) == (0xFEEDFACF, 0x0100000C)
    at, kinds, libraries = 32, set(), []
    for _ in range(count):
        kind, size, name_at = struct.unpack_from("<3I", program, at)
        kinds.add(kind)
        if kind == 0xC:  # LC_LOAD_DYLIB
            libraries.append(program[at + name_at:at + size].rstrip(b"\0"))
        at += size
    assert libraries == [b"/usr/lib/libSystem.B.dylib"]
    assert 0x1D in kinds, "macOS runs no ARM64 program without a signature"
