"""Checks that no source files need each other, directly or through others.

It reads the symbols of the static libraries that it is given.
"""

import graphlib
import subprocess
import sys
from collections import defaultdict


def needs(libraries: list[str]) -> dict[str, set[str]]:
    """Maps each object file to those that define what it uses."""
    listing = subprocess.check_output(["nm", "-A", "-P", "--extern-only", *libraries], text=True)
    defined_in: dict[str, str] = {}
    uses: dict[str, set[str]] = defaultdict(set)
    for line in listing.splitlines():
        file, _, rest = line.rpartition(": ")
        name, kind = rest.split()[:2]
        file = file.rstrip("]").replace("[", "/").rpartition("/")[2]
        if kind == "U":
            uses[file].add(name)
        else:
            defined_in[name] = file
    return {file: {defined_in[name] for name in names if name in defined_in}
            for file, names in uses.items()}


def main() -> int:
    try:
        graphlib.TopologicalSorter(needs(sys.argv[1:])).prepare()
    except graphlib.CycleError as error:
        print("these files need each other:", ", ".join(sorted(set(error.args[1]))))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
