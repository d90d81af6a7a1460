"""Plain text: the reference job, 8,500 Japanese glyphs at 32 px with kerning."""

import json
import re
import struct
from statistics import median

from harness import REFERENCE, REFERENCE_ARGUMENTS, Bench, Job
from support.paths import INTER_FULL, LATIN, NOTO_SANS


def count(job: Job, tag: str) -> int:
    """How many `chars` or `kernings` a job's descriptor has."""
    text = (job.folder / "out/font.fnt").read_text(encoding="utf-8")
    found = re.search(rf"^{tag} count=(\d+)", text, re.MULTILINE)
    return int(found[1]) if found else 0


def area_row(bench: Bench, label: str, job: Job) -> None:
    sizes = [struct.unpack_from(">2I", page.read_bytes(), 16) for page in job.pages()]
    bench.row(label, sum(width * height for width, height in sizes) / 2048**2, "×2048²", at_most=2,
              note=", ".join(f"{width}×{height}" for width, height in sizes))


def times(bench: Bench) -> None:
    reference = bench.build("reference", REFERENCE)
    one_page = bench.build("one-page", {**REFERENCE, "texture": {}})
    latin = bench.build("latin", {"fonts": [NOTO_SANS], "size": 32, "chars": [{"file": LATIN}]})
    inter = bench.build("inter", {"fonts": [INTER_FULL], "size": 32, "chars": ["all"]})
    whole = bench.build("whole", {**REFERENCE, "chars": ["all"]})
    stb = bench.job("stb", bench.program("stb_baseline"), *REFERENCE_ARGUMENTS)
    loop = bench.measure(reference, one_page, latin, inter, whole, stb)

    bench.time_row("The raster loop", loop)
    bench.cost_rows("The reference job", reference, loops=0.75, mib=32)
    area_row(bench, "  pages", reference)
    bench.time_row("The same at the default page size", one_page, at_most=1.15)
    area_row(bench, "  pages", one_page)
    for label, job, bar in (("Noto Sans", latin, 0.15), ("All of Inter", inter, 2)):
        counts = f"{count(job, 'chars'):,} glyphs, {count(job, 'kernings'):,} pairs"
        bench.time_row(f"{label}: {counts}", job, at_most=bar)
    bench.time_row(f"All of Noto Sans CJK: {count(whole, 'chars'):,} glyphs", whole)
    each, usual = (job.seconds / count(job, "chars") for job in (whole, reference))
    bench.row("  for each glyph, against the reference job", each / usual, "times", at_most=1.3)
    bench.time_row("stb_truetype: one gray page, no descriptor", stb)


def stages(bench: Bench) -> None:
    job = bench.build("stages", REFERENCE, "--report", "report.json")
    reports, loops = [], []
    for _ in range(bench.rounds):
        loops.append(bench.measure(job, rounds=1).seconds * 1000)
        (atlas,) = json.loads((job.folder / "report.json").read_bytes())["atlases"]
        reports.append(atlas["milliseconds"])
    for stage in reports[0]:
        milliseconds = median(report[stage] for report in reports)
        bench.row(f"Stage: {stage}", milliseconds / median(loops), "loops",
                  at_most=0.1 if stage == "pack" else None, note=f"{milliseconds:.1f} ms")


def page_bytes(bench: Bench) -> None:
    for pixels, compression, bar in (
        ("rgba", "fast", 5.0),
        ("gray-alpha", "fast", None),
        ("gray", "fast", None),
        ("indexed", "fast", 3.1),
        ("indexed", "best", 2.7),
    ):
        texture = {**REFERENCE["texture"], "pixels": pixels, "compression": compression}
        job = bench.build(f"{pixels}-{compression}", {**REFERENCE, "texture": texture})
        bench.measure(job, rounds=3)
        bench.row(f"Pages as {pixels}, compression {compression}", job.page_megabytes(), "MB",
                  at_most=bar, note=f"{job.loops:.2f} loops")


def run(bench: Bench) -> None:
    times(bench)
    stages(bench)
    page_bytes(bench)
