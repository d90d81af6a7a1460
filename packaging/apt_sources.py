"""Turns this machine's apt sources into a list of sources for one Debian release's source code."""

import platform
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from common import Failure, run

# The options that decide whether an archive is accepted.
KEPT_OPTIONS = ("signed-by", "trusted", "check-valid-until")


@dataclass(frozen=True)
class Entry:
    address: str
    suite: str
    components: list[str]
    options: dict[str, str]


def read_lines(text: str) -> Iterator[Entry]:
    """The form of a .list file."""
    for line in text.splitlines():
        match = re.match(r"\s*deb(?:-src)?\s+(?:\[(.*?)\]\s*)?(\S+)\s+(\S+)([^#]*)", line)
        if match:
            options = dict(re.findall(r"(\S+?)=(\S+)", match[1] or ""))
            yield Entry(match[2], match[3], match[4].split(), options)


def read_paragraphs(text: str) -> Iterator[Entry]:
    """The form of a .sources file."""
    for paragraph in re.split(r"\n\s*\n", re.sub(r"(?m)^#.*\n?", "", text)):
        pairs = re.findall(r"(?m)^([\w-]+):(.*(?:\n[ \t].*)*)", paragraph)
        fields = {name.lower(): value.split() for name, value in pairs}
        if fields.get("enabled") == ["no"]:
            continue
        options = {name: ",".join(words) for name, words in fields.items()}
        for address in fields.get("uris", []):
            for suite in fields.get("suites", []):
                yield Entry(address, suite, fields.get("components", []), options)


def machine_entries() -> Iterator[Entry]:
    settings = run("apt-config", "shell", "MAIN", "Dir::Etc::sourcelist/f",
                   "PARTS", "Dir::Etc::sourceparts/d")
    paths = dict(word.split("=", 1) for word in shlex.split(settings))
    for path in Path(paths["MAIN"]), *sorted(Path(paths["PARTS"]).glob("*")):
        if path.is_file() and path.suffix in (".list", ".sources"):
            read = read_lines if path.suffix == ".list" else read_paragraphs
            yield from read(path.read_text("utf-8"))


def source_list(suite: str) -> str:
    """Asks the machine's own Debian mirrors for `suite`. Other vendors' archives are left out."""
    system = platform.freedesktop_os_release()
    releases = {suite, "stable", "oldstable"}
    if system["ID"] == "debian":
        releases.add(system.get("VERSION_CODENAME", suite))
    lines = {}
    for entry in machine_entries():
        release, dash, part = entry.suite.partition("-")
        is_debian = release in releases and part in ("", "updates", "security")
        if is_debian and "main" in entry.components:
            options = " ".join(f"{name}={entry.options[name]}"
                               for name in KEPT_OPTIONS if name in entry.options)
            place = f"{entry.address} {suite}{dash}{part} main"
            lines[place] = f"deb-src [{options}] {place}\n" if options else f"deb-src {place}\n"
    if not lines:
        raise Failure("the libraries come from Debian's source packages, but apt has no Debian "
                      "mirror here. Build on Debian, or in a Debian container")
    return "".join(lines.values())
