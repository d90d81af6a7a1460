#!/usr/bin/env python3
"""Copies each command's --help into the manual page and docs/commands.md, between their markers."""

import os
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
GLYPHKILN = os.environ.get("GLYPHKILN", ROOT / "build/release/src/glyphkiln")
MARKED = re.compile(r"(Start of what tests/tools/sync_manual.py writes[^\n]*\n).*?(^[^\n]*End of )",
                    re.DOTALL | re.MULTILINE)


class Command(NamedTuple):
    name: str
    summary: str
    usages: list[str]
    paragraphs: list[str]
    flags: list[tuple[str, str]]  # such as ("-o, --output DIR", "Where to write")


def help_of(*words: str) -> str:
    return subprocess.check_output([GLYPHKILN, *words, "--help"], encoding="utf-8")


def commands() -> Iterator[Command]:
    for name in re.findall(r"^  ([a-z]+) ", help_of(), re.MULTILINE):
        summary, usage, *paragraphs, flags = help_of(name).split("\n\n")
        usages = [line.removeprefix("Usage:").strip() for line in usage.splitlines()]
        yield Command(name, summary, usages, paragraphs,
                      re.findall(r"^ +(-.*?) {2,}(.*)", flags, re.MULTILINE))


def roff(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    text = re.sub(r"`([^`]*)`", r"\\fB\1\\fR", text)
    text = re.sub(r"[^\0-\x7f]", lambda found: rf"\[u{ord(found[0]):04X}]", text)
    return re.sub(r"^\.", r"\\&.", text, flags=re.MULTILINE)


def as_roff(command: Command) -> Iterator[str]:
    yield f".SS {command.name}"
    yield "\n.br\n".join(roff(f"`{usage}`") for usage in command.usages)
    for paragraph in (command.summary, *command.paragraphs):
        is_laid_out = "  " in paragraph
        yield ".PP\n" + (f".nf\n{roff(paragraph)}\n.fi" if is_laid_out else roff(paragraph))
    for flag, meaning in command.flags[:-1]:
        yield f".TP\n{roff(f'`{flag}`')}\n{roff(meaning)}"


def as_markdown(command: Command) -> Iterator[str]:
    yield f"\n## {command.name}\n\n{command.summary}\n"
    yield "\n".join(("```", *command.usages, "```"))
    for paragraph in command.paragraphs:
        yield f"\n```\n{paragraph}\n```" if "  " in paragraph else f"\n{paragraph}"
    if command.flags[:-1]:
        yield "\n| Flag | Meaning |\n| --- | --- |"
    for flag, meaning in command.flags[:-1]:
        yield "| " + " | ".join(cell.replace("|", r"\|") for cell in (f"`{flag}`", meaning)) + " |"
    yield ""


PAGES: dict[Path, Callable[[Command], Iterator[str]]] = {
    ROOT / "docs/glyphkiln.1": as_roff,
    ROOT / "docs/commands.md": as_markdown,
}


def synced(page: Path) -> str:
    """The page's text as it should be."""
    body = "".join(f"{line}\n" for command in commands() for line in PAGES[page](command))
    text, count = MARKED.subn(lambda found: found[1] + body.replace("\n\n\n", "\n\n") + found[2],
                              page.read_text(encoding="utf-8"))
    if count != 1:
        raise SystemExit(f"{page} has lost its markers")
    return text


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(synced(path), encoding="utf-8")
