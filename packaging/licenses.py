"""Gathers the licences of all that is in a target's program."""

import re
from pathlib import Path

from archives import Member
from common import PACKAGING, ROOT
from libraries import source_folder
from pins import Pin
from targets import Target

# What zig links in, with the licence files in its library folder. On macOS, the C library is the
# system's.
RUNTIMES: dict[str, dict[str, list[str]]] = {
    "linux": {},
    "darwin": {},
    "windows": {
        "mingw-w64": [
            "libc/mingw/COPYING", "libc/mingw/gdtoa/gdtoa.h", "libc/mingw/winpthreads/thread.c",
        ],
    },
    "wasi": {
        "wasi-libc": [
            "libc/wasi/LICENSE", "libc/wasi/LICENSE-APACHE", "libc/wasi/LICENSE-APACHE-LLVM",
            "libc/wasi/LICENSE-MIT", "libc/wasi/libc-bottom-half/cloudlibc/LICENSE",
            "libc/wasi/libc-top-half/musl/COPYRIGHT", "libc/wasi/emmalloc/emmalloc.c",
        ],
    },
}
# HarfBuzz is compiled with libc++'s headers. zig's compiler-rt has code from LLVM, which is under
# the same licence, and from musl.
EVERY_RUNTIME = {"llvm": ["libcxx/LICENSE.TXT"], "musl": ["libc/musl/COPYRIGHT"]}


def notice(path: Path) -> bytes:
    """A licence file, or the comment that opens a source file."""
    content = path.read_bytes()
    return content.partition(b"*/")[0] + b"*/\n" if path.suffix in (".c", ".h") else content


def joined(name: str, folder: Path, files: list[str]) -> Member:
    parts = [f"==== {file}\n\n".encode() + notice(folder / file) for file in files]
    return Member(f"licenses/{name}.txt", b"\n".join(parts))


def freetype_credit(pin: Pin) -> str:
    """The line that FreeType's licence asks for, with the year of the version that is used."""
    header = (source_folder(pin) / "include/freetype/freetype.h").read_text("utf-8")
    year = re.findall(r"Copyright \(C\) \d+-(\d+)", header)[0]
    return (f"Portions of this software are copyright © {year} The FreeType Project\n"
            "(www.freetype.org). All rights reserved.\n"
            "FreeType is used under the FreeType License, with Debian's patches and one of ours.\n")


def gather(target: Target, pins: list[Pin], zig_library_folder: Path) -> list[Member]:
    runtimes = RUNTIMES[target.system] | EVERY_RUNTIME
    # The licences that come with no source package, and that zig does not install.
    kept = sorted((PACKAGING / "licenses").glob("*.txt"))
    summary = [
        "glyphkiln is under the licence in ../LICENSE. This folder has the licences of the other\n",
        "work that is inside it.\n\nLibraries, from Debian's source packages:\n",
        *(f"  {pin.name} {pin.version}\n" for pin in pins),
        "\nParts of:\n",
        *(f"  {name}\n" for name in [*runtimes, *(path.stem for path in kept)]),
        *("\n" + freetype_credit(pin) for pin in pins if pin.name == "freetype"),
        *(f"\n{pin.name} is under the GNU Lesser General Public License. Its source goes with "
          f"this release,\nas glyphkiln-VERSION-{pin.name}-source.tar.gz. glyphkiln's "
          "docs/releases.md says how to\nbuild the program again with another version of it.\n"
          for pin in pins if pin.ships_source),
    ]
    return [
        Member("LICENSE", (ROOT / "LICENSE").read_bytes()),
        Member("licenses/README.txt", "".join(summary).encode()),
        # Debian's file adds the notices of single source files, and of its patches.
        *(joined(pin.name, source_folder(pin),
                 pin.licenses + ([] if pin.only_upstream else ["debian/copyright"]))
          for pin in pins),
        *(joined(name, zig_library_folder, files) for name, files in runtimes.items()),
        *(Member(f"licenses/{path.name}", path.read_bytes()) for path in kept),
    ]
