"""The command line: help, flags, building with no config, and the terminal."""

import os
import pty
import re
import subprocess

import pytest

from support.files import contents
from support.paths import NOTO_CJK, NOTO_SANS, ROOT
from support.reference import assert_drawn_by_freetype

COMMANDS = ["build", "check", "chars", "pack", "preview", "diff", "inspect", "init", "import"]


def test_the_version_is_the_projects(kiln):
    version = re.search(r"version: '(.*)'", (ROOT / "meson.build").read_text())[1]
    first, *libraries = kiln.run("--version").stdout.splitlines()
    assert first == f"glyphkiln {version}"
    assert [re.fullmatch(r"(\w+) \d+(\.\d+)+", line)[1] for line in libraries] == [
        "freetype", "harfbuzz", "libpng", "libdeflate", "libyaml", "expat", "libunibreak",
        "fribidi"]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(kiln, command):
    assert f"\n  {command} " in kiln.run("--help").stdout
    assert f"Usage: glyphkiln {command} " in kiln.run(command, "--help").stdout


@pytest.mark.parametrize(
    "arguments, message",
    [
        ([], "Usage:"),
        (["biuld"], "did you mean build?"),
        (["build"], "give a config, or both --font FILE and --size N"),
        (["build", "font.yaml", "--strcit"], "did you mean --strict?"),
        (["build", "font.yaml", "-j"], "-j needs a value"),
        (["build", "font.yaml", "-j", "0"], "from 1 to 256"),
        (["build", "font.yaml", "--quiet=yes"], "takes no value"),
        (["build", "font.yaml", "--size", "9"], "without a config"),
        (["build", "font.yaml", "--only", "title*"], "matches no atlas; there is font"),
        (["build", "font.yaml", "--diagnostics", "gitlab"], "text, github"),
        (["build", "absent.yaml"], "there is no file absent.yaml"),
        (["build", "."], "Is a directory"),
        (["check", "font.yaml", "--coverage", "--tolerance", "1"], "with --tolerance"),
        (["build", "a.ttf"], "is a font, not a config"),
        (["build", "font.yaml", "--watch", "--size", "9"], "without a config"),
        (["inspect"], "too few arguments"),
        (["--quiet", "build", "font.yaml"], "write flags after the command"),
        (["build", "font.yaml", "--report="], "--report needs a file name"),
        (["build", "font.yaml", "--depfile", ""], "--depfile needs a file name"),
    ],
    ids=str,
)
def test_bad_usage_says_what_is_wrong(kiln, arguments, message):
    kiln.config()
    result = kiln.run(*arguments, status=2)
    assert message in result.stderr and result.stdout == ""


@pytest.mark.posix("Windows does not allow the name")
def test_flags_stand_in_for_a_config(kiln):
    kiln.write("more: chars.txt", "é")
    kiln.run(
        "build",
        "--font",
        NOTO_SANS,
        "--size=20",
        "--chars",
        "A-C,U+0078",
        "--chars",
        "more: chars.txt",
    )
    atlas = kiln.atlas("NotoSans-Regular.fnt")
    assert "".join(map(chr, atlas.chars)) == " ABCxé"
    assert_drawn_by_freetype(atlas, NOTO_SANS, 20)


@pytest.mark.posix("Windows does not allow the name")
def test_name_and_folder_come_from_flags(kiln):
    kiln.run("build", "--font", NOTO_SANS, "--size", "20", "--name", "no: #1", "-o", "a/b")
    assert set(contents(kiln.dir / "a/b")) == {"no: #1.fnt", "no: #1_0.png"}


def test_only_chooses_among_expanded_names(kiln):
    kiln.run("build", kiln.config(size=[8, 12, 16, 20]), "--only", "*-1?", "--only", "font-8")
    assert {name for name in contents(kiln.dir / "out") if "fnt" in name} == {
        "font-8.fnt",
        "font-12.fnt",
        "font-16.fnt",
    }


def test_quiet_keeps_only_warnings_and_errors(kiln):
    config = kiln.config(chars=["U+0020-U+3000", {"text": "走", "missing": "warn"}], size=8)
    assert "note:" in kiln.run("build", config).stderr
    result = kiln.run("build", "-q", config)
    assert result.stdout == "" and "warning:" in result.stderr and "note:" not in result.stderr


def on_a_terminal(kiln, *arguments, **environment):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    process = subprocess.Popen(
        [kiln.command, *arguments], cwd=kiln.dir, stderr=theirs, stdout=theirs, env=environment
    )
    os.close(theirs)
    shown = b""
    try:
        while chunk := os.read(ours, 4096):
            shown += chunk
    except OSError:  # how Linux says that the other side has closed
        pass
    os.close(ours)
    process.wait()
    return shown.decode()


@pytest.mark.posix("Wine redraws a terminal in its own way")
def test_colour_is_for_terminals_that_allow_it(kiln):
    config = kiln.config(chars={"text": "走"})
    assert "\033[1;31merror:" in on_a_terminal(kiln, "build", config)
    assert "\033" not in on_a_terminal(kiln, "build", config, NO_COLOR="1")
    assert "\033" not in kiln.run("build", config, status=2).stderr


@pytest.mark.posix("Wine redraws a terminal in its own way")
def test_long_work_shows_a_progress_bar_that_is_wiped_again(kiln):
    """The config comes through a pipe that is slow on purpose, so that any machine takes long."""
    kiln.config(fonts=[NOTO_CJK], chars="hiragana", name="slow", output={"dir": kiln.dir / "out"})
    script = '(sleep 1; cat font.yaml) | "$0" build /dev/stdin'
    command, kiln.command = kiln.command, "sh"
    shown = on_a_terminal(kiln, "-c", script, command)
    assert re.search(r"\r\033\[Kslow \[[= ]{24}\] +\d+% \w+", shown)
    assert re.search(r"\r\033\[Kslow: \d+ glyphs.*\r\n$", shown)


def test_control_characters_in_names_never_reach_the_terminal(kiln):
    error = kiln.run("build", "a\033[2J\n.yaml", status=2).stderr
    assert "\033" not in error and error.count("\n") == 1


def test_chars_may_be_literal_text_or_a_range_that_ends_in_a_slash(kiln):
    flags = ["--size", 9, "--name", "font", "--chars", "日本", "--chars", "+-/"]
    kiln.run("build", "--font", NOTO_CJK, *flags)
    assert "".join(map(chr, kiln.atlas().chars)) == " +,-./日本"


@pytest.mark.parametrize("spec, baked", [
    ("日本-語", "-日本語"),
    ("日-本語", "-日本語"),
    ("Re-do, é", ",-Rdeoé"),
    ("ぁ-ぃ", "ぁあぃ"),
    ("ぁ - ぃ,a-b,U+65E5", "abぁあぃ日"),
])
def test_chars_with_a_hyphen_is_text_unless_it_is_all_ranges(kiln, spec, baked):
    kiln.run("build", "--font", NOTO_CJK, "--size", 9, "--name", "font", "--chars", spec)
    assert "".join(map(chr, kiln.atlas().chars)) == " " + baked


@pytest.mark.parametrize("spec, fault", [
    ("ん-あ", "runs backward"), ("è-é,latn", "unknown set"), ("à-ÿ abc", "not a code point")])
def test_a_mistyped_range_is_not_taken_for_text(kiln, spec, fault):
    result = kiln.run("build", "--font", NOTO_CJK, "--size", 9, "--chars", spec, status=2)
    assert fault in result.stderr
