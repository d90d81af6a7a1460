"""The studio in headless Chromium, with the reference job loaded."""

import json
import subprocess
from statistics import median

from harness import REFERENCE, Bench
from support.browser import Browser
from support.paths import ROOT
from support.studio import STUDIO, Studio

# From the key that moves the slider to the frame after each panel has its new picture.
STOPWATCH = """void (window.stopwatch = new Promise((resolve) => addEventListener('keydown', () => {
    const start = performance.now();
    resolve(Promise.all(['text-panel', 'pages-panel'].map((id) => new Promise((stop) => {
        const panel = document.getElementById(id);
        new MutationObserver((_, observer) => {
            if (panel.ariaBusy === 'true') return;
            observer.disconnect();
            requestAnimationFrame(() => stop((performance.now() - start) / 1000));
        }).observe(panel, {attributeFilter: ['aria-busy']});
    }))));
}, {capture: true, once: true})))"""


def load_reference_job(bench: Bench, studio: Studio) -> None:
    font, characters = REFERENCE["fonts"][0], REFERENCE["chars"][0]["file"]
    config = bench.scratch / "font.yaml"
    config.write_text(json.dumps(
        {**REFERENCE, "fonts": [font.name], "chars": [{"file": characters.name}]}))
    studio.pick(config, font, characters)
    studio.type("#text", "ようこそ、勇者さま。北の洞窟に龍が棲む\nWelcome, traveller!")
    assert studio.figures["Glyphs"] == "8,500"


def run(bench: Bench) -> None:
    subprocess.run([ROOT / "dev", "release", "--for-tests", "studio"], check=True,
                   stdout=subprocess.DEVNULL)
    browser = Browser(bench.scratch / "chromium")
    rounds = []
    try:
        studio = Studio(browser.open_tab(), bench.scratch)
        load_reference_job(bench, studio)
        studio.on('[data-key="size"] [type=range]', "it.focus()")
        for turn in range(bench.rounds):
            loop = bench.measure(rounds=1).seconds
            studio.tab.evaluate(STOPWATCH)
            studio.tab.key("ArrowRight" if turn % 2 else "ArrowLeft")  # 31 px, then 32 again
            rounds.append((loop, *studio.tab.evaluate("stopwatch")))
    finally:
        browser.close()
    loop, sample, full = (float(median(column)) for column in zip(*rounds))
    rows = ("The sample follows a slider", sample, 1), ("The full bake follows it", full, 6)
    for label, seconds, bar in rows:
        bench.row(label, seconds / loop, "loops", at_most=bar, note=f"{seconds * 1000:,.0f} ms")
    bench.row("Size of the file", STUDIO.stat().st_size / 1e6, "MB", at_most=12)
