"""Counts the tests in Meson's and pytest's logs, and prints `N passed, N failed`."""

import json
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

CMOCKA_MARKS = ("[ RUN      ]", "[       OK ]", "[  SKIPPED ]")


def count_meson(log: Path) -> Counter[str]:
    """A program counts as the cmocka cases that it ran, or as one test if it has none."""
    counts: Counter[str] = Counter()
    for line in log.read_text(encoding="utf-8").split("\n")[:-1]:
        program = json.loads(line)
        started, passed, skipped = (program["stdout"].count(mark) for mark in CMOCKA_MARKS)
        counts.update(passed=passed, skipped=skipped)
        if program["result"] != "OK":
            counts["failed"] += max(1, started - passed - skipped)
        elif not started:
            counts["passed"] += 1
    return counts


def count_pytest(log: Path) -> Counter[str]:
    def outcome(case: ElementTree.Element) -> str:
        tags = {child.tag for child in case}
        if tags & {"failure", "error"}:
            return "failed"
        return "skipped" if "skipped" in tags else "passed"

    return Counter(map(outcome, ElementTree.parse(log).iter("testcase")))


def main() -> int:
    total: Counter[str] = Counter()
    for log in map(Path, sys.argv[1:]):
        count = count_meson if log.suffix == ".json" else count_pytest
        counts = count(log) if log.exists() else Counter()
        if not any(counts.values()):
            print(f"no test is in {log}", file=sys.stderr)
            counts["failed"] = 1
        total += counts
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
