#!/usr/bin/python3
"""Builds the released files in build/dist, and prints their paths. See docs/releases.md."""

import argparse
import functools
import sys
from dataclasses import replace

import contents
import libraries
import licenses
import pins
import programs
import sources
import studio
import targets
from common import CACHE, ROOT, Failure, locked, say, sha256
from mirror import Mirror
from sources import Source
from targets import Target
from toolchain import Toolchain

DIST = ROOT / "build/dist"


@functools.cache
def mirror_of(suite: str) -> Mirror:
    return Mirror(suite, CACHE / "apt" / suite)


def renew_pins() -> None:
    old = pins.read()
    renewed = [sources.newest(pin, mirror_of(pin.suite or old.suite)).pin for pin in old.libraries]
    pins.write(replace(old, libraries=renewed))
    changes = [(pin, new) for pin, new in zip(old.libraries, renewed) if pin != new]
    for pin, new in changes:
        same_version = pin.version == new.version
        change = "its checksum changed" if same_version else f"it was {pin.version or 'not pinned'}"
        say(f"{new.package} is pinned at {new.version}; {change}")
    say("now correct the table in docs/releases.md" if changes else "no pin changed")


def prepare_sources(chosen: list[Target], for_tests: bool) -> list[Source]:
    """Returns what was unpacked."""
    pinned = pins.read()
    fetch = sources.for_tests if for_tests else sources.for_release
    fetched = [fetch(pin, mirror_of(pin.suite or pinned.suite)) for pin in pinned.libraries
               if any(pin.is_for(target.system) for target in chosen)]
    for source in fetched:
        libraries.unpack(source)
    return fetched


def publish(files: dict[str, bytes]) -> None:
    DIST.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (DIST / name).write_bytes(content)
        print(DIST / name)
    sums = [f"{sha256(path)}  {path.name}\n" for path in sorted(DIST.glob("glyphkiln-*"))
            if path.is_file()]
    (DIST / "SHA256SUMS").write_text("".join(sums), "utf-8")


def build(chosen: list[Target], for_tests: bool) -> None:
    toolchain = Toolchain.find()
    unpacked = prepare_sources(chosen, for_tests)
    files = {}
    for target in chosen:
        used = [source.pin for source in unpacked if source.pin.is_for(target.system)]
        libraries.build(target.for_program(), used, toolchain)
        program = programs.build(target.for_program(), toolchain)
        notices = licenses.gather(target, used, toolchain.zig_library_folder())
        is_studio = target.name == "studio"
        name, content = (studio.build(program, notices) if is_studio
                         else contents.archive(target, notices))
        files[name] = content
        files |= dict(contents.source_archive(target.for_program(), source)
                      for source in unpacked if source.pin.ships_source)
        if for_tests:
            kept = programs.build_folder(target) / name
            kept.parent.mkdir(exist_ok=True)
            kept.write_bytes(content)
            print(kept if is_studio else program)
    if files and not for_tests:
        publish(files)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev release", description=__doc__)
    names = ", ".join(target.name for target in targets.TARGETS)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"{names} (default: all)")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--for-tests", action="store_true",
                      help="build in build/ports only, even if a pin is no longer served")
    mode.add_argument("--renew-pins", action="store_true",
                      help="pin the newest versions that are served, and build nothing")
    options = parser.parse_args()
    try:
        chosen = targets.choose(options.targets)
        with locked(CACHE):
            if options.renew_pins:
                renew_pins()
            else:
                build(chosen, options.for_tests)
    except Failure as failure:
        say(f"error: {failure}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
