"""Finds each tool on PATH, or installs it from conda-forge. As a script, prints one tool's path."""

import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from common import CACHE, Failure, locked, run, say


@dataclass(frozen=True)
class Tool:
    name: str
    version_flag: str
    oldest: str
    too_new: str

    def wanted(self) -> str:
        return f"{self.name}>={self.oldest},<{self.too_new}"

    def version(self, program: Path) -> str:
        return run(program, self.version_flag).strip()

    def suits(self, program: Path) -> bool:
        try:
            return numbers(self.oldest) <= numbers(self.version(program)) < numbers(self.too_new)
        except Failure:
            return False


# Each minor version of zig changes its C libraries and its linkers.
ZIG = Tool("zig", "version", "0.15.2", "0.16")
MESON = Tool("meson", "--version", "1.12", "2")
ACTIONLINT = Tool("actionlint", "-version", "1.7", "2")


def numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def find(tool: Tool) -> Path:
    on_path = shutil.which(tool.name)
    if on_path and tool.suits(Path(on_path)):
        return Path(on_path).absolute()
    folder = CACHE / "tools" / tool.name
    program = folder / "bin" / tool.name
    with locked(folder.parent):
        if not tool.suits(program):
            install(tool, folder)
    return program


def install(tool: Tool, folder: Path) -> None:
    installer = shutil.which("micromamba") or shutil.which("conda")
    if not installer:
        raise Failure(
            f"this needs {tool.name} {tool.oldest} or later, but before {tool.too_new}. Put it on "
            "PATH, or get micromamba or conda, which will then install it from conda-forge"
        )
    say(f"installing {tool.name} in {folder}")
    shutil.rmtree(folder, ignore_errors=True)
    run(installer, "create", "--yes", "--quiet", "--prefix", folder,
        "--override-channels", "--channel", "conda-forge", tool.wanted())


if __name__ == "__main__":
    try:
        print(find({tool.name: tool for tool in (ZIG, MESON, ACTIONLINT)}[sys.argv[1]]))
    except Failure as failure:
        sys.exit(f"release: error: {failure}")
