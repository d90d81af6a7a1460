"""The manual page, docs/commands.md and the shells' completions agree with --help."""

import os
import re
import shlex
import subprocess

import pytest

from support.paths import NOTO_SANS, ROOT
from tools import sync_manual

COMPLETIONS = ROOT / "src/cli/completions"

# Each prints what its shell would offer for the words that it is given, one a line.
BASH = """
source "$0/glyphkiln.bash"
compopt() { echo "<$2>"; }
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_glyphkiln "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
printf '%s\\n' "${COMPREPLY[@]}"
"""
# Zsh completes only in its line editor, so this types into a shell on a pseudo-terminal.
ZSH = """
zmodload zsh/zpty
export COMPLETIONS=$0
zpty shell zsh -fi
zpty -w shell 'fpath=($COMPLETIONS $fpath); autoload compinit; compinit -uD; comppostfuncs=(exit)'
zpty -w shell 'compadd() {
    local -a found
    [[ ${@[1,(i)(-|--)]} == *-[OAD]\\ * ]] || builtin compadd -O found "$@"
    print -rl -- $found >>offers
    builtin compadd "$@"
}'
zpty -wn shell "$*"$'\\t'
zpty -r shell >/dev/null
cat offers
"""


def offers(kiln, shell, *words):
    script = {"bash": BASH, "zsh": ZSH}[shell]
    kiln.write("offers", "")
    path = f"{kiln.command.parent}:{os.environ['PATH']}"
    said = subprocess.check_output([shell, "-c", script, COMPLETIONS, "glyphkiln", *words],
                                   cwd=kiln.dir, env={**os.environ, "PATH": path}, timeout=60)
    return set(said.decode().split())


@pytest.mark.parametrize("page", sync_manual.PAGES, ids=lambda page: page.name)
def test_a_page_has_every_commands_help(page):
    text = page.read_text(encoding="utf-8")
    assert text == sync_manual.synced(page), "run tests/tools/sync_manual.py"
    assert "repack" in text


def test_every_diagnostic_code_is_listed():
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    cells = re.findall(r"^\|([^|]*)\|", page.partition("## Diagnostics")[2], re.MULTILINE)
    listed = set(re.findall(r"`([^`]*)`", "".join(cells)))
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("src/**/*.[ch]"))
    # The code is a report's first string that is not inside another call.
    reported = set(re.findall(r"\bgk_(?:(?:system_|config_)?error|warning|warn_once|note|report)\("
                              r'(?:[^;"()]|\((?:[^()]|\([^()]*\))*\))*"([a-z-]+)"', source))
    assert "unknown-key" in reported
    assert reported - listed == set(), "add these to docs/commands.md"
    assert {code for code in listed if f'"{code}"' not in source} == set()


def test_the_sample_diagnostic_is_real(kiln):
    said = kiln.refuse("fonts: [a.ttf]\nsise: 32\n", file="ui.yaml").splitlines()[0]
    assert f"\n{said}\n" in (ROOT / "docs/commands.md").read_text(encoding="utf-8")


def test_the_manual_page_formats_without_a_warning():
    command = ["groff", "-man", "-Tutf8", "-ww", "-z", ROOT / "docs/glyphkiln.1"]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""


def test_the_manual_pages_examples_run(kiln):
    kiln.write("Font.ttf", NOTO_SANS.read_bytes())
    examples = (ROOT / "docs/glyphkiln.1").read_text().partition(".SH EXAMPLES")[2]
    for line in re.findall(r"^glyphkiln (.*)", examples.replace("\\-", "-"), re.MULTILINE):
        arguments, _, file = line.partition(" > ")
        kiln.write(file or "stdout", kiln.run(*shlex.split(arguments)).stdout)
    assert len(list(kiln.dir.glob("out/*.png"))) == 2


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_completion_offers_every_command_and_flag(kiln, shell):
    commands = list(sync_manual.commands())
    assert offers(kiln, shell, "") == {command.name for command in commands} >= {"build", "pack"}
    for command in commands:
        flags = {re.search(r"--\S+", flag)[0] for flag, _ in command.flags}
        assert offers(kiln, shell, command.name, "--") == flags


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_completion_offers_a_flags_choices(kiln, shell):
    assert offers(kiln, shell, "preview", "--mode", "m") == {"msdf", "mtsdf"}
    assert offers(kiln, shell, "pack", "--heuristic", "") == {"bl", "bssf", "baf"}
    assert offers(kiln, shell, "build", "--diagnostics", "") == {"text", "github"}
    assert offers(kiln, shell, "build", "--size", "") == set()


@pytest.mark.parametrize("words, bash, zsh", [
    (("build", "u"), {"<default>"}, {"ui.yaml", "under"}),
    (("build", "--report", "u"), {"<default>"}, {"ui.yaml", "under"}),
    (("build", "-o", "u"), {"<dirnames>"}, {"under"}),
])
def test_completion_offers_files_and_folders(kiln, words, bash, zsh):
    kiln.write("ui.yaml", "")
    kiln.write("under/file", "")
    assert offers(kiln, "bash", *words) == bash
    assert offers(kiln, "zsh", *words) == zsh
