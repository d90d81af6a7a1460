"""The reference job in CI, against a build from nothing."""

import shutil

from harness import REFERENCE, Bench

NEW_CHARACTER = "U+20BB7"  # 𠮷, which the reference job lacks


def run(bench: Bench) -> None:
    fresh = bench.build("fresh", REFERENCE)
    bench.sample(bench.build("current", REFERENCE))
    check = bench.job("current", bench.glyphkiln, "check", "font.yaml")
    rebuild = bench.job("current", bench.glyphkiln, "build", "font.yaml")

    stable = {**REFERENCE, "packing": {"stable": True}}
    before = bench.build("before", stable)
    bench.sample(before)
    grown = bench.build("grown", {**stable, "extra_chars": [NEW_CHARACTER]})
    clear = grown.prepare

    def restore_previous_output() -> None:
        clear()
        shutil.copytree(before.folder / "out", grown.folder / "out")

    grown.prepare = restore_previous_output

    bench.measure(fresh, check, rebuild, grown)
    bench.time_row("A build from nothing", fresh)
    for label, job in (
        ("check", check),
        ("A rebuild with nothing changed", rebuild),
        ("A stable rebuild with one new character", grown),
    ):
        bench.row(label, job.seconds / fresh.seconds, "times", at_most=1.1,
                  note=f"{job.seconds * 1000:.0f} ms, CPU {job.cpu_seconds * 1000:.0f} ms")
