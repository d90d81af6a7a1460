"""Beside other bakers: those that FONTBM and MSDF_ATLAS_GEN name. They do no kerning here."""

import os

from harness import REFERENCE, Bench, Job
from support.paths import JA8500, NOTO_CJK_FULL


def fontbm(bench: Bench, program: str) -> Job:
    return bench.job("fontbm", os.path.abspath(program), "--font-file", NOTO_CJK_FULL,
                     "--font-size", 32, "--chars-file", JA8500, "--spacing-horiz", 1,
                     "--spacing-vert", 1, "--texture-size", "2048x2048", "--output", "out/font")


def msdf_atlas_gen(bench: Bench, program: str, kind: str) -> Job:
    job = bench.job(f"peer-{kind}", os.path.abspath(program), "-font", NOTO_CJK_FULL, "-size", 32,
                    "-charset", "charset.txt", "-type", kind, "-nokerning", "-potr", "-threads", 2,
                    *(() if kind == "softmask" else ("-pxrange", 4)),
                    "-imageout", "out/font_0.png", "-json", "out/font.json")
    codes = (str(ord(character)) for character in JA8500.read_text(encoding="utf-8"))
    (job.folder / "charset.txt").write_text(",".join(codes))
    return job


def peers_for(bench: Bench, mode: str) -> dict[str, Job]:
    jobs = {}
    if program := os.environ.get("MSDF_ATLAS_GEN"):
        kind = "softmask" if mode == "bitmap" else mode
        jobs[f"msdf-atlas-gen, {kind}"] = msdf_atlas_gen(bench, program, kind)
    if mode == "bitmap" and (program := os.environ.get("FONTBM")):
        jobs["fontbm"] = fontbm(bench, program)
    return jobs


def job_rows(bench: Bench, label: str, job: Job) -> None:
    bench.time_row(label, job)
    bench.row("  pages", job.page_megabytes(), "MB")


def run(bench: Bench) -> None:
    for mode in ("bitmap", "sdf", "msdf"):
        peers = peers_for(bench, mode)
        if not peers:
            continue
        ours = bench.build(mode, {**REFERENCE, "mode": mode})
        bench.measure(ours)
        job_rows(bench, f"glyphkiln, {mode}", ours)
        for label, peer in peers.items():
            (peer.folder / "out").mkdir()
            peer.samples.append(bench.sample(peer))  # once, since it takes up to a minute
            peer.loop_seconds = ours.loop_seconds
            job_rows(bench, label, peer)
            bench.row("  time against glyphkiln", peer.seconds / ours.seconds, "times")
            bench.row("  memory against glyphkiln", peer.peak_mib / ours.peak_mib, "times",
                      at_least=1)
