"""Ten times the glyphs, images and atlases."""

import random

from PIL import Image

from harness import REFERENCE, Bench, Job
from support.paths import NOTO_SANS


def glyphs(bench: Bench, count: int) -> Job:
    """Characters spread evenly over the font, so that every count has the same mix of them."""
    whole = bench.build("whole", {**REFERENCE, "chars": ["all"]})
    whole.command = (bench.glyphkiln, "chars", "font.yaml")
    known = [line.split()[0] for line in bench.sample(whole).stdout.splitlines()]
    chosen = (known[i * len(known) // count] for i in range(count))
    job = bench.build(f"glyphs-{count}", {**REFERENCE, "chars": [{"file": "chars.txt"}]})
    text = "".join(chr(int(name.removeprefix("U+"), 16)) + "\n" for name in chosen)
    (job.folder / "chars.txt").write_text(text, encoding="utf-8")
    return job


def images(bench: Bench, count: int) -> Job:
    config = {"fonts": [NOTO_SANS], "size": 32, "images": [{"file": "*.png"}],
              "output": {"formats": ["text", "frames"]}}
    job = bench.build(f"images-{count}", config)
    dice = random.Random(1)
    for i in range(count):
        size = dice.randint(16, 64), dice.randint(16, 64)
        blotches = Image.frombytes("RGBA", (4, 4), dice.randbytes(4 * 4 * 4))
        blotches.resize(size).save(job.folder / f"icon-{i}.png")
    return job


def atlases(bench: Bench, count: int) -> Job:
    names = [{"name": f"font-{i}"} for i in range(count)]
    return bench.build(f"atlases-{count}", {**REFERENCE, "atlases": names})


def small_atlases(bench: Bench, count: int) -> list[Job]:
    """A first build, a build that changes nothing, and a check."""
    name = f"atlases-{count}"
    first = bench.build(name, {"fonts": [NOTO_SANS], "size": 8, "chars": ["A"], "hinting": "none",
                               "atlases": [{"name": f"font-{i}"} for i in range(count)]})
    return [first, *(bench.job(name, bench.glyphkiln, command, "font.yaml")
                     for command in ("build", "check"))]


def one_folder(bench: Bench) -> None:
    few, many = small_atlases(bench, 400), small_atlases(bench, 4096)
    bench.measure(*few, *many, rounds=3)
    for label, small, large in zip(("build", "build again", "check"), few, many):
        before, after = small.cpu_seconds * 1000, large.cpu_seconds * 1000
        bench.row(f"400 to 4,096 atlases in one folder: {label}", after / before, "times",
                  at_most=12.5, note=f"CPU {before:,.0f} to {after:,.0f} ms")


def run(bench: Bench) -> None:
    for make, count in ((glyphs, 4400), (images, 500), (atlases, 2)):
        usual, tenfold = make(bench, count), make(bench, 10 * count)
        bench.measure(usual, tenfold, rounds=3)
        label = f"{count:,} to {10 * count:,} {make.__name__}"
        if make is atlases:
            bench.memory_row(label, usual, tenfold, at_most=2)
        else:
            bench.growth_rows(label, usual, tenfold)
    one_folder(bench)
