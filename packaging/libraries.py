"""Unpacks the libraries beside our build files, and builds them into a prefix for each target."""

import shutil
from pathlib import Path

from common import CACHE, PACKAGING, files_in, fingerprint, holds, run, say, write_if_changed
from pins import Pin
from sources import Source
from targets import Target
from toolchain import Toolchain, prefix

BUILD_FILES = PACKAGING / "libraries"
PROJECT = CACHE / "libraries"


def source_folder(pin: Pin) -> Path:
    return PROJECT / pin.name / "source"


def unpack(source: Source) -> None:
    """Applies Debian's patches, and then ours."""
    ours, folder = BUILD_FILES / source.pin.name, PROJECT / source.pin.name
    wanted = fingerprint(files_in(ours), source.pin.sha256)
    if holds(folder / "stamp", wanted):
        return
    say(f"unpacking {source.pin.package} {source.pin.version}")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ours, folder)
    tree = source_folder(source.pin)
    if source.pin.only_upstream:
        tree.mkdir()
        run("tar", "--extract", "--strip-components=1", "--file", source.file, folder=tree)
    else:
        run("dpkg-source", "--no-copy", "--require-strong-checksums", "--extract", source.file,
            tree)
    for patch in sorted(ours.glob("*.patch")):
        run("patch", "--strip=1", "--forward", "--batch", "--input", patch, folder=tree)
    # The files come with old times, and Ninja would take them for already built.
    for path in files_in(folder):
        path.touch()
    write_if_changed(folder / "stamp", wanted)


def build(target: Target, pins: list[Pin], toolchain: Toolchain) -> None:
    """Compiles only what changed since the last build."""
    for path in BUILD_FILES.iterdir():
        if path.is_file():
            write_if_changed(PROJECT / path.name, path.read_text("utf-8"))
    folder = CACHE / target.name / "build"
    listed = ",".join(f"{pin.name}={pin.upstream_version()}" for pin in pins)
    say(f"{target.name}: building the libraries")
    toolchain.set_up(target, PROJECT, folder,
                     f"--prefix={prefix(target)}", "--libdir=lib", f"-Dlibraries={listed}")
    run("ninja", "-C", folder)
    run(toolchain.meson, "install", "-C", folder, "--no-rebuild", "--only-changed")
