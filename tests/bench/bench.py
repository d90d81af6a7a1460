"""Runs the benchmark's sections, and exits 1 if a figure misses its bar. See ./dev bench."""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from harness import Bench  # noqa: E402

CORES = 2  # the bars are set for this many


def main() -> int:
    names = (path.stem.removeprefix("section_") for path in HERE.glob("section_*.py"))
    known = sorted(names, key=lambda name: (name != "core", name))
    parser = argparse.ArgumentParser(prog="./dev bench")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(known))
    parser.add_argument("--rounds", type=int, default=9, help="samples of each job (default: 9)")
    parser.add_argument("--build", type=Path, required=True, help="Meson's build folder")
    options = parser.parse_args()
    for name in set(options.sections) - set(known):
        parser.error(f"no section {name}; there are {', '.join(known)}")
    if options.rounds < 1:
        parser.error("--rounds is at least 1")

    cores = sorted(os.sched_getaffinity(0))[:CORES]
    os.sched_setaffinity(0, cores)
    print(f"Medians of up to {options.rounds} runs of whole processes on {len(cores)} cores.")
    print("A loop is the time that FreeType takes to render the reference job on one thread.")
    bars_met = []
    for name in options.sections or known:
        section = importlib.import_module(f"section_{name}")
        print(f"\n{str(section.__doc__).splitlines()[0].rstrip('.')}", flush=True)
        with tempfile.TemporaryDirectory(prefix="glyphkiln-bench-") as scratch:
            bench = Bench(options.build.resolve(), Path(scratch), options.rounds)
            section.run(bench)
            bars_met += bench.bars_met
    print(f"\n{sum(bars_met)} of {len(bars_met)} bars met")
    return 0 if all(bars_met) else 1


if __name__ == "__main__":
    sys.exit(main())
