"""Builds glyphkiln for a target, on the libraries in the target's prefix."""

import json
from pathlib import Path

from common import ROOT, run, say
from targets import Target
from toolchain import Toolchain

DLL = "glyphkiln.dll"
IMPORT_LIBRARY = "glyphkiln.dll.a"


def build_folder(target: Target) -> Path:
    return ROOT / "build/ports" / target.name


def built(target: Target, name: str) -> Path:
    return build_folder(target) / "src" / name


def version(target: Target) -> str:
    project = build_folder(target) / "meson-info/intro-projectinfo.json"
    return str(json.loads(project.read_text("utf-8"))["version"])


def build(target: Target, toolchain: Toolchain) -> Path:
    """Returns the program."""
    say(f"{target.name}: building glyphkiln")
    allocator = ["-Dallocator=mimalloc"] if target.system == "linux" else []
    toolchain.set_up(target, ROOT, build_folder(target), "-Diconv=disabled", *allocator)
    names = [target.program, DLL] if target.system == "windows" else [target.program]
    run("ninja", "-C", build_folder(target), *(f"src/{name}" for name in names))
    return built(target, target.program)
