"""File formats: processor time on one thread, apart from the rest of a build."""

from statistics import median
from typing import Any, NamedTuple

from harness import REFERENCE, Bench
from support.paths import INTER_FULL


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


def costs(bench: Bench, name: str, config: dict[str, Any], what: str) -> dict[str, Cost]:
    """Bakes a config, and gives the median of each line that formats.c prints about it."""
    bench.sample(bench.build(name, config))
    job = bench.job(name, bench.program("formats"), what, "out/font.fnt")
    rounds = [[line.split() for line in bench.sample(job).stdout.splitlines()]
              for _ in range(min(bench.rounds, 5))]
    return {
        lines[0][0]: Cost(median(float(line[1]) for line in lines), int(lines[0][2]) / 1e6)
        for lines in zip(*rounds)
    }


def run(bench: Bench) -> None:
    styles: dict[str, dict[str, Any]] = {
        "plain": {},
        "outlined": {"style": {"outline": {"width": 2}}},
        "sdf": {"mode": "sdf"},
        "msdf": {"mode": "msdf"},
    }
    for name, keys in styles.items():
        found = costs(bench, name, {**REFERENCE, **keys}, "pages")
        ours, peer = found["pages-glyphkiln"], found["pages-libdeflate"]
        bench.row(f"RGBA pages, {name}: libdeflate 1 takes", peer.milliseconds / ours.milliseconds,
                  "times", note=f"{peer.milliseconds:.0f} ms, {peer.megabytes:.2f} MB against "
                  f"{ours.milliseconds:.0f} ms, {ours.megabytes:.2f} MB")

    inter = {"fonts": [INTER_FULL], "size": 32, "chars": ["all"]}
    for name, config in (("The reference job", REFERENCE), ("All of Inter", inter)):
        found = costs(bench, name, config, "forms")
        for form in ("text", "xml", "binary", "json"):
            write, read = found[f"write-{form}"], found[f"read-{form}"]
            bench.row(f"{name}: writing {form}", write.milliseconds, "ms",
                      note=f"{write.megabytes:.2f} MB, read in {read.milliseconds:.1f} ms")
