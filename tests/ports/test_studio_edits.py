"""How the studio's controls change a config's text. PyYAML reads the results."""

import copy
import json
import random
import re
import subprocess
from pathlib import Path

import pytest
import yaml

from support.command import kiln  # noqa: F401
from support.npm import TOOLS
from support.paths import NOTO_SANS

BLOCK = """\
# top
fonts:
- a.ttf   # first
- file: b.ttc
  face: 1 # Korean
chars: ascii # lone

style:
    # inside
    fill: '#fff'
    outline:
        width: 2 # px
        color: "#000"
    shadow:
      - blur: 1
        offset: [1, 2]
      - {blur: 3}
size: 32 # last"""
FLOW = """\
{size: 32, # top
 fonts: [a.ttf, # first
         {file: b.ttc, face: 1}],
 style: {outline: {width: 2}, shadow: [{blur: 1}, {blur: 3}],},
 chars: [{text: "x"}]} # last
"""
SHARED = """\
base: &base {width: 2, color: "#000"} # top
style:
  outline: *base
  shadow: {<<: *base, blur: 1}
chars:
  - text: |
      two
      lines
size: # last
fonts: [a.ttf]
"""
VALUES = [3, -0.25, True, "#ff0000", "a, b", "yes", "007", "null", "魔王", "x: y # z", " ", "\x85",
          "{locale}", "line\nbreak", "12:30", "1_000", [1, 2], {"width": 1},
          {"gradient": ["#fff", {"at": 1}]}]


@pytest.fixture(scope="module")
def edit(tmp_path_factory):
    script = tmp_path_factory.mktemp("edits") / "edits.cjs"
    subprocess.run([TOOLS / "esbuild", Path(__file__).parent / "studio/edits.js", "--bundle",
                    "--platform=node", "--log-level=error", f"--outfile={script}"], check=True)

    def run(*edits):
        jobs = [{"text": text, "keys": keys, "atlas": atlas} for text, keys, atlas in edits]
        said = subprocess.check_output(["node", script], input=json.dumps(jobs).encode())
        return json.loads(said)
    return run


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(it) for key, it in value.items() if it is not None}
    return [without_nulls(it) for it in value] if isinstance(value, list) else value


def changed(value, chance):
    """A copy with one thing inside it added, removed or replaced."""
    action = chance.random()
    if not isinstance(value, (dict, list)) or action < 0.1:
        return [value, chance.choice(VALUES)] if action > 0.8 else chance.choice(VALUES)
    value = copy.copy(value)
    step = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if action < 0.3 and len(value) > 1:
        del value[step]
    elif action < 0.5 and isinstance(value, dict):
        value["new"] = chance.choice(VALUES)
    elif action < 0.5:
        value.append(chance.choice(VALUES))
    else:
        value[step] = changed(value[step], chance)
    return value


@pytest.mark.parametrize("text", [BLOCK, FLOW, SHARED], ids=["block", "flow", "aliases"])
def test_random_edits_give_the_wanted_values_and_keep_the_rest(edit, text):
    chance = random.Random(1)
    before = without_nulls(yaml.safe_load(text))
    edits = [{key: changed(before.get(key), chance) if key in before else chance.choice(VALUES)}
             for key in chance.choices(["fonts", "chars", "style", "style", "padding"], k=200)]
    for keys, result in zip(edits, edit(*((text, keys, 0) for keys in edits))):
        after = without_nulls(yaml.safe_load(result["text"]))
        assert after == before | keys, result["text"]
        assert [key for key in after if key in before] == list(before)
        assert "# top" in result["text"] and "# last" in result["text"], result["text"]


@pytest.mark.parametrize("keys, old, new", [
    ({"size": 40}, "size: 32", "size: 40"),
    ({"chars": ["ascii", "joyo"]}, "chars: ascii", "chars: [ascii, joyo]"),
    ({"chars": None}, "chars: ascii # lone\n", ""),
    ({"fonts": [{"file": "b.ttc", "face": 1}]}, "- a.ttf   # first\n", ""),
    ({"texture": {"max": 512}}, "# last", "# last\ntexture: {max: 512}"),
    ({"style": {"fill": "#fff", "outline": [{"width": 2, "color": "#000"}, {"width": 1}],
                "shadow": [{"blur": 1, "offset": [1, 2]}, {"blur": 3}]}},
     'width: 2 # px\n        color: "#000"',
     '- width: 2 # px\n          color: "#000"\n        - {width: 1}'),
])
def test_an_edit_changes_only_its_own_bytes(edit, keys, old, new):
    assert edit((BLOCK, keys, 0))[0]["text"] == BLOCK.replace(old, new)


MANY = f"""\
fonts: [{NOTO_SANS}]
size: 8
chars: [{{text: a}}]
style: {{outline: {{width: 1}}, fill: "#f00"}}
locales: {{de: {{}}, fr: {{}}}}
atlases:
  - size: [8, 9]
    locales: {{fr: null, pt-BR: {{id: pt_BR, gamma: 2}}}}
  - {{name: "{{locale}}-b", scales: [1, 1.5], style: {{outline: {{width: 2}}}}}}
  - {{name: c, locales: null, fit: [8, 9]}}
"""


def test_the_atlases_have_the_names_that_the_command_gives_them(edit, kiln):  # noqa: F811
    built = kiln.run("build", kiln.config(MANY)).stdout
    assert edit((MANY, {}, 0))[0]["names"] == re.findall(r"(?m)^(\S+): \d+ glyph", built)


@pytest.mark.parametrize("atlas, keys, old, new", [
    (2, {"gamma": 3}, "gamma: 2", "gamma: 3"),
    (4, {"size": 12}, "size: 8", "size: 12"),
    (4, {"style": {"fill": "#f00"}}, "outline: {width: 2}", "outline: null"),
    (8, {"padding": 1}, "fit: [8, 9]", "fit: [8, 9], padding: 1"),
], ids=["a locale's", "the top level's", "an inherited one is dropped", "a new one is the entry's"])
def test_a_key_is_changed_where_it_is_written(edit, atlas, keys, old, new):
    assert edit((MANY, keys, atlas))[0]["text"] == MANY.replace(old, new)
