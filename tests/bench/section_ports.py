"""The released programs, against the build on the system's libraries."""

import shutil
import subprocess
from pathlib import Path

from harness import REFERENCE, Bench, Job
from support import npm, wine
from support.paths import PORTS, ROOT

TARGETS = {"linux-x86_64": "glyphkiln", "windows-x86_64": "glyphkiln.exe", "npm": "glyphkiln.wasm"}


def build_with(bench: Bench, name: str, program: Path, mode: str) -> Job:
    job = bench.build(f"{name}-{mode}", {**REFERENCE, "mode": mode, "fonts": ["font.ttc"],
                                         "chars": [{"file": "chars.txt"}]})
    shutil.copy(REFERENCE["fonts"][0], job.folder / "font.ttc")
    shutil.copy(REFERENCE["chars"][0]["file"], job.folder / "chars.txt")
    job.command = [program, *job.command[1:]]
    return job


def run(bench: Bench) -> None:
    subprocess.run([ROOT / "dev", "release", "--for-tests", *TARGETS], check=True,
                   stdout=subprocess.DEVNULL)
    programs = {
        "system": bench.glyphkiln,
        "static Linux": PORTS / "linux-x86_64/src/glyphkiln",
        "Windows, under Wine": wine.command(bench.scratch),
        "WebAssembly, in Node": npm.command(bench.scratch),
    }
    for mode, title in ("bitmap", "The reference job"), ("msdf", "As msdf"):
        jobs = {name: build_with(bench, name, program, mode) for name, program in programs.items()}
        bench.measure(*jobs.values())
        system = jobs.pop("system")
        bench.time_row(title, system)
        for name, job in jobs.items():
            is_static = name == "static Linux"
            # Wine runs the program in another process, whose memory is not measured.
            memory = "" if "Wine" in name else f", {job.peak_mib:.0f} MiB"
            bench.row(f"  {name}", job.seconds / system.seconds, "times",
                      at_most=1.15 if is_static else None,
                      note=f"{job.seconds * 1000:,.0f} ms{memory}")
    for target, program in TARGETS.items():
        size = (PORTS / target / "src" / program).stat().st_size
        bench.row(f"Size: {target}", size / 1e6, "MB", at_most=6)
