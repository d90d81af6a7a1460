"""What each released file is called, and what it holds."""

import json
from pathlib import Path

import programs
from archives import Member, tar_gz, zip_file
from common import CACHE, PACKAGING, ROOT, Failure, files_in
from sources import Source
from targets import Target

LARGEST_PROGRAM_BYTES = 6_000_000


def program(path: Path) -> Member:
    content = path.read_bytes()
    if len(content) > LARGEST_PROGRAM_BYTES:
        raise Failure(f"{path} has {len(content):,} bytes, and a released program may have at most "
                      f"{LARGEST_PROGRAM_BYTES:,}")
    for folder in ROOT, CACHE:
        # A short folder such as /src is also the middle of many relative paths.
        if b"\0" + bytes(folder) + b"/" in content:
            raise Failure(f"{path} holds the path {folder}, so a build elsewhere would differ")
    return Member(path.name, content, is_program=True)


def windows_library(target: Target) -> list[Member]:
    header = "include/glyphkiln/glyphkiln.h"
    # Microsoft's linker and MinGW's both take the import library under this name.
    import_library = programs.built(target, programs.IMPORT_LIBRARY)
    return [
        Member("lib/glyphkiln.dll", program(programs.built(target, programs.DLL)).content),
        Member("lib/glyphkiln.lib", import_library.read_bytes()),
        Member(header, (ROOT / header).read_bytes()),
    ]


def npm_files(version: str, folder: Path = PACKAGING / "npm") -> list[Member]:
    members = [Member("README.md", (ROOT / "docs/npm.md").read_bytes())]
    for path in files_in(folder):
        name, content = path.relative_to(folder), path.read_bytes()
        if "node_modules" in name.parts:
            continue
        if name == Path("package.json"):
            manifest = json.loads(content) | {"version": version}
            content = (json.dumps(manifest, indent=2) + "\n").encode()
        members.append(Member(name.as_posix(), content, is_program=content.startswith(b"#!")))
    return members


def archive(target: Target, licenses: list[Member]) -> tuple[str, bytes]:
    """The name and the bytes of a built target's file."""
    version = programs.version(target)
    members = [program(programs.built(target, target.program)), *licenses]
    if target.name == "npm":
        return f"glyphkiln-{version}.tgz", tar_gz("package", members + npm_files(version))
    name = f"glyphkiln-{version}-{target.name}"
    if target.system == "windows":
        return f"{name}.zip", zip_file(name, members + windows_library(target))
    return f"{name}.tar.gz", tar_gz(name, members)


def source_archive(target: Target, source: Source) -> tuple[str, bytes]:
    """A library's source package, and the files that we build it with."""
    name = f"glyphkiln-{programs.version(target)}-{source.pin.name}-source"
    ours = PACKAGING / "libraries" / source.pin.name
    members = [Member(path.name, path.read_bytes())
               for folder in (source.file.parent, ours) for path in files_in(folder)]
    return f"{name}.tar.gz", tar_gz(name, members)
