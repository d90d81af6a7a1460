"""`wrap: words` gives the lines that LÖVE's Font:getWrap gives."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

from support.paths import NOTO_CJK, NOTO_SANS
from support.strings import Strings

HERE = Path(__file__).parent
WORDS = "a I To AVATAR Wavy jumping well-known 1,000 (x) Donaudampfschifffahrt 日本語を話します。".split()
WIDTHS = (45, 130, 333)


def test_love_wraps_every_string_into_the_same_lines(kiln, desktop):
    dice = random.Random(1)
    texts = {
        f"{width}.{number}": "".join(dice.choice(WORDS) + dice.choices([" ", "  ", "\n"],
                                                                       [9, 2, 1])[0]
                                     for _ in range(dice.randint(1, 14))).rstrip("\n")
        for width in WIDTHS for number in range(300)
    }
    boxes = [{"keys": f"{width}.*", "width": width, "lines": 999} for width in WIDTHS]
    Strings(kiln).build(texts, {"boxes": boxes}, fonts=[NOTO_SANS, NOTO_CJK],
                        output={"engine": "love", "preview": True})
    page = (kiln.dir / "out/font.html").read_text()
    rows = json.loads(re.search(r'id="strings">(.*?)</script>', page, re.S)[1])["rows"]
    ours = {key: text if shown is None else shown for key, _, _, text, shown, *_ in rows}

    shutil.copy(HERE / "love/conf.lua", kiln.dir)
    shutil.copy(HERE / "love/wrap.lua", kiln.dir / "main.lua")
    kiln.write("jobs.txt", "".join(f"{key.split('.')[0]} {text}\f" for key, text in texts.items()))
    subprocess.run(["love", kiln.dir], env=desktop, timeout=180, check=True)
    wrapped = (kiln.dir / "lines.txt").read_text().split("\f")

    def lines(text):
        return [line.rstrip(" ") for line in text.split("\n")]

    assert [lines(ours[key]) for key in texts] == [lines(text) for text in wrapped]
    assert sum(map(len, map(lines, wrapped))) > 5 * len(texts)
