"""Measuring strings against their boxes, and shaping them."""

import json
import random
import shutil
from typing import Any

from harness import REFERENCE, Bench, Job
from section_strings import WORDS
from support.paths import JA8500, NOTO_SANS
from support.strings import ARABIC, translations

BOXES = [{"keys": "button.*", "width": 1400}, {"keys": "dialog.*", "width": 700, "lines": 3}]


def with_strings(bench: Bench, name: str, texts: list[str], config: dict[str, Any]) -> Job:
    job = bench.build(name, {**config, "chars": ["ascii", {"file": "text.json"}]}, "--quiet")
    keyed = {f"{'dialog' if number % 4 else 'button'}.{number}": text
             for number, text in enumerate(texts)}
    (job.folder / "text.json").write_text(json.dumps(keyed, ensure_ascii=False, indent=0), "utf-8")
    return job


def dialogue(count: int) -> list[str]:
    """Half is English with tags and placeholders, and half is Japanese."""
    dice = random.Random(1)
    letters = [letter for letter in JA8500.read_text("utf-8") if "\u3000" < letter < "\ua000"]
    return [" ".join(dice.choices([*WORDS, "{name}", "<b>you</b>"], k=dice.randint(2, 16)))
            if number % 2 else "".join(dice.choices(letters, k=dice.randint(4, 40)))
            for number in range(count)]


def measuring(bench: Bench) -> None:
    rules: dict[str, Any] = {
        "markup": ["<>"], "samples": {"{name}": "Alexandria"}, "boxes": BOXES}
    usual, tenfold = dialogue(100_000), dialogue(1_000_000)
    plain = with_strings(bench, "plain", usual, REFERENCE)
    boxed = with_strings(bench, "boxed", usual, {**REFERENCE, "strings": rules})
    broken = with_strings(bench, "broken", usual,
                          {**REFERENCE, "strings": {**rules, "break_lines": True}})
    many = with_strings(bench, "many", tenfold, {**REFERENCE, "strings": rules})
    bench.measure(plain, boxed, broken, many, rounds=5)
    bench.time_row("100,000 strings, with no boxes", plain)
    bench.row("What measuring them adds", boxed.loops - plain.loops, "loops", at_most=1.5)
    bench.row("What break_lines adds in all", broken.loops - plain.loops, "loops")
    bench.growth_rows("100,000 to 1,000,000 in boxes", boxed, many)


def shaping(bench: Bench) -> None:
    real = [text for text in translations("ar") if "%" not in text and "{" not in text]
    if not real or not shutil.which("hb-shape"):
        print("  Left out: shaping needs hb-shape, and the Arabic translations of GTK")
        return
    dice = random.Random(1)
    texts = [f"{dice.choice(real)} {dice.choice(real)}" for _ in range(1_000_000)]
    config = {"fonts": [ARABIC, NOTO_SANS], "size": 32, "language": "ar", "missing": "ignore",
              "strings": {"shape": "needed"}}
    usual = with_strings(bench, "arabic", texts[:100_000], config)
    tenfold = with_strings(bench, "more-arabic", texts, config)
    peer = bench.job("hb-shape", "hb-shape", ARABIC, "--language=ar", "--text-file=text.txt",
                     "--output-file=shaped.txt")
    (peer.folder / "text.txt").write_text("\n".join(texts[:100_000]), "utf-8")
    bench.measure(usual, peer, tenfold, rounds=3)
    bench.time_row("100,000 Arabic strings, shaped and copied", usual)
    bench.row("Beside hb-shape on one core", usual.seconds / peer.seconds, "times", at_most=1,
              note=f"hb-shape takes {peer.seconds * 1000:,.0f} ms")
    bench.growth_rows("100,000 to 1,000,000 shaped", usual, tenfold)


def run(bench: Bench) -> None:
    measuring(bench)
    shaping(bench)
