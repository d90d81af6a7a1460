"""Packing lists of rectangles, beside stb_rect_pack."""

import json
import random
from pathlib import Path
from statistics import median
from typing import NamedTuple

from harness import Bench, Job
from support.paths import RECTS

# Each list's width, and the height that another implementation of MaxRects reaches there,
# bottom-left and tallest first. No other peer is shorter on any of them.
LISTS = {
    "latin-48": (512, 816),
    "random-500": (1024, 835),
    "dejavu-32": (2048, 1285),
    "ja8500-16": (2048, 1135),
    "ja8500-32": (2048, 3884),
    "ja8500-64": (4096, 7402),
    "cjk44k-24": (4096, 5910),
}
LARGE = 5000  # rectangles; the time of a smaller list is mostly noise


class Outcome(NamedTuple):
    height: int
    milliseconds: float  # of the packing alone, without reading and printing


def outcome(job: Job) -> Outcome:
    outputs = [sample.stdout for sample in job.samples]
    if not outputs[0].startswith("{"):
        return Outcome(int(outputs[0].split()[0]), median(float(o.split()[1]) for o in outputs))
    layouts = [json.loads(output) for output in outputs]
    return Outcome(layouts[0]["pages"][0]["height"],
                   median(layout["milliseconds"] for layout in layouts))


def pack(bench: Bench, path: Path, *flags: object) -> Job:
    return bench.job("pack", bench.glyphkiln, "pack", path, *flags)


def stb(bench: Bench, name: str) -> Job:
    return bench.job("pack", bench.program("stb_pack"), RECTS / f"{name}.txt", LISTS[name][0])


def compare_heights(bench: Bench) -> None:
    anchor_ms = stb_ms = 0.0
    shorter = 0
    for name, (width, peer_height) in LISTS.items():
        path = RECTS / f"{name}.txt"
        jobs = [stb(bench, name), pack(bench, path, "--width", width, "--order", "height")]
        jobs += [pack(bench, path, "--width", width, "--algorithm", algorithm)
                 for algorithm in ("maxrects", "spaces", "best")]
        loop = bench.measure(*jobs)
        baseline, anchor, maxrects, spaces, best = map(outcome, jobs)
        bench.row(f"{name} at {width}: anchor", anchor.height, "px",
                  at_most=int(peer_height * 1.003),
                  note=f"stb {baseline.height}, maxrects {maxrects.height}, spaces {spaces.height}")
        bench.row("  best", best.height, "px", at_most=min(peer_height, baseline.height))
        bench.row("  best's time", best.milliseconds / 1000 / loop.seconds, "loops", at_most=10,
                  note=f"{best.milliseconds:,.0f} ms")
        shorter += best.height < min(peer_height, baseline.height)
        if len(path.read_text().splitlines()) > LARGE:
            anchor_ms += anchor.milliseconds
            stb_ms += baseline.milliseconds
    bench.row("Lists on which best is shorter than any peer", shorter, at_least=4)
    bench.row("One pass of anchor over the large lists", anchor_ms / stb_ms, "stb", at_most=1,
              note=f"{anchor_ms:.1f} ms against {stb_ms:.1f}")


def compare_on_the_reference_list(bench: Bench) -> None:
    path = RECTS / "ja8500-32.txt"
    baseline = stb(bench, "ja8500-32")
    anchor = pack(bench, path, "--max", 2048)
    maxrects = pack(bench, path, "--algorithm", "maxrects", "--width", 2048)
    spaces = pack(bench, path, "--algorithm", "spaces", "--any-size")
    loop = bench.measure(baseline, anchor, maxrects, spaces)
    anchor_ms = outcome(anchor).milliseconds
    bench.row("ja8500-32 on 2048² pages: anchor", anchor_ms / 1000 / loop.seconds, "loops",
              at_most=0.1, note=f"{anchor_ms:.1f} ms")
    for label, job in (("at 2048: maxrects", maxrects), ("at any size: spaces", spaces)):
        ms = outcome(job).milliseconds
        bench.row(f"ja8500-32 {label}", ms / outcome(baseline).milliseconds, "stb", at_most=12,
                  note=f"{ms:.1f} ms")
    bench.row("  its fill", 100 * json.loads(spaces.samples[0].stdout)["fill"], "%", at_least=97.5)


def compare_sizes(bench: Bench) -> None:
    glyphs = (RECTS / "cjk44k-24.txt").read_text().splitlines(keepends=True)
    jobs = []
    for count in (45_000, 450_000):
        job = pack(bench, Path(f"{count}.txt"), "--max", 2048)
        (job.folder / f"{count}.txt").write_text("".join(random.Random(1).choices(glyphs, k=count)))
        jobs.append(job)
    bench.measure(*jobs)
    usual, tenfold = (outcome(job).milliseconds for job in jobs)
    bench.row("450,000 rectangles against 45,000: anchor", tenfold / usual, "times", at_most=15,
              note=f"{usual:.0f} to {tenfold:.0f} ms")


def run(bench: Bench) -> None:
    compare_heights(bench)
    compare_on_the_reference_list(bench)
    compare_sizes(bench)
