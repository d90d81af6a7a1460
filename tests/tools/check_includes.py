"""Checks that includes point one way, reach only a folder's interface, and leave each outside
header to the folders that own it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder may include itself and the folders of the rows above it.
LAYERS = (
    "include",
    "base",
    "syntax model",
    "strings",
    "text",
    "config charset font paint pack image descriptor",
    "bake web",
    "output",
    "api",
    "tools",
    "cli",
)
LAYER_OF = {folder: level for level, row in enumerate(LAYERS) for folder in row.split()}

# The headers that other folders may include. A folder that is not here offers all but those in its
# subfolders.
INTERFACES = {
    "strings": "entries table copy",
    "config": "config bmfc/bmfc",
    "charset": "charset ranges sets unicode",
    "font": "font facts find shape versions",
    "paint": "paint",
    "pack": "pack",
    "image": "image colors pages source zlib versions",
    "descriptor": "formats",
    "web": "preview",
    "bake": "bake",
    "output": "output copies inputs ownership aside clashes",
    "api": "extra",
}

# Standard C that asks nothing of the system, the compiler's intrinsics, and our public header.
FOR_EVERYONE = re.compile(
    r"(assert|errno|float|inttypes|limits|math|setjmp|string|std(align|arg|atomic|bool|def|int|io"
    r"|lib|noreturn)|\w+intrin|arm_neon|glyphkiln/glyphkiln)\.h"
)
# Any other header in angle brackets is the operating system's, and belongs to base.
LIBRARIES = {
    "font": re.compile(r"ft2build\.h|freetype/.*|FT_\w+_H|hb(-\w+)?\.h"),
    "syntax": re.compile(r"(yaml|expat|iconv|libdeflate)\.h"),
    "image": re.compile(r"(png|libdeflate)\.h"),
    "text": re.compile(r"(linebreak|fribidi)\.h"),
}
INCLUDE = re.compile(r'\s*#\s*include\s*(?:"([^"]*)"|<([^>]*)>|(\w+))')


def includes(path: Path) -> Iterator[tuple[int, str, bool]]:
    """Gives each include's line, its name, and whether it is in quotes."""
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        if found := INCLUDE.match(line):
            yield number, found[1] or found[2] or found[3], found[1] is not None


def outside_headers(name: str, quoted: bool, src: Path, seen: set[str]) -> Iterator[str]:
    """The headers that an include brings in from outside the project, directly or not."""
    if not quoted:
        yield name
    elif name not in seen and (src / name).is_file():
        seen.add(name)
        for _, inner, inner_quoted in includes(src / name):
            yield from outside_headers(inner, inner_quoted, src, seen)


def owners_of(header: str) -> list[str]:
    return [folder for folder, names in LIBRARIES.items() if names.fullmatch(header)] or ["base"]


def is_interface(name: str) -> bool:
    folder, _, header = name.removesuffix(".h").partition("/")
    return header in INTERFACES[folder].split() if folder in INTERFACES else "/" not in header


def include_faults(folder: str, name: str, quoted: bool, src: Path) -> Iterator[str]:
    target = name.partition("/")[0]
    if quoted and (target not in LAYER_OF or ".." in name):
        yield f'"{name}" does not start with a folder of src'
    elif quoted and target != folder and LAYER_OF[target] >= LAYER_OF[folder]:
        yield f"{folder} may not include {target}"
    elif quoted and target != folder and not is_interface(name):
        yield f"{name} is private to {target}"
    else:
        for header in outside_headers(name, quoted, src, set()):
            if not FOR_EVERYONE.fullmatch(header) and folder not in owners_of(header):
                yield f"{header} belongs to {' and '.join(owners_of(header))}, but {folder} sees it"


def faults(root: Path) -> Iterator[str]:
    for path in sorted([*root.glob("include/**/*.h"), *root.glob("src/**/*.[ch]")]):
        shown = path.relative_to(root)
        folder = shown.parts[shown.parts[0] == "src"]
        if folder not in LAYER_OF:
            yield f"{shown}: {folder} has no layer"
            continue
        for line, name, quoted in includes(path):
            for fault in include_faults(folder, name, quoted, root / "src"):
                yield f"{shown}:{line}: {fault}"


def main() -> int:
    found = list(faults(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2]))
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
