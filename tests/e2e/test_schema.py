"""The JSON Schema judges configs as the parser does."""

import json
import re

import jsonschema
import pytest
import yaml

from support.paths import NOTO_SANS, ROOT

SCHEMA = json.loads((ROOT / "docs/glyphkiln.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


def whole_configs(page):
    """The YAML blocks of a page, less the fragments, which open with a comment."""
    return re.findall(r"^```yaml\n([^#].*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def test_the_schema_is_valid():
    jsonschema.Draft7Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("path", sorted(ROOT.glob("config/**/*.yaml")), ids=lambda path: path.name)
def test_the_schema_takes_each_example(path):
    VALIDATOR.validate(yaml.safe_load(path.read_text()))


def test_the_references_examples_pass_the_schema_and_bake(kiln):
    (kiln.dir / "fonts").symlink_to(ROOT / "fonts")
    examples = whole_configs(ROOT / "docs/config.md")
    assert len(examples) >= 2
    for text in examples:
        VALIDATOR.validate(yaml.safe_load(text))
        kiln.run("build", kiln.config(text, file="config/font.yaml"), "--strict")


@pytest.mark.parametrize("text, is_valid", [
    ("{texture: null, padding: [1, 2, 3, 4], chars: 65}", True),
    ("{locales: {ja: null, zh-Hans: {id: zh_CN, size: [8]}}}", True),
    ("{atlases: [{style: {fill: '#fff'}}], output: {engine: [love, pixi]}}", True),
    ("{aliases: {A: 7, U+FF5E: U+007E}}", True),
    ("{allow: [off-grid], chars: {text: a, case: [upper]}, aliases: {U+0000: a}}", True),
    ("{allow: [bad-font]}", False),
    ("{chars: {text: a, case: title}}", False),
    ("{scales: [1, 1.5], style: {outline: [{inside: true}, {}], bevel: {}, depth: {}}}", True),
    ("{style: {shadow: []}}", False),
    ("{style: {fill: {gradient: ['#fff', '#000'], image: a.png}}}", False),
    ("{scales: [2, 2]}", False),
    ("{id: a}", False),
    ("{atlases: [{version: 1}]}", False),
    ("{atlases: [{texture: {maximum: 64}}]}", False),
    ("{locales: {ja: {locales: [ko]}}}", False),
    ("{locales: [zh_CN]}", False),
    ("{padding: [1, 2]}", False),
    ("{spacing: 256}", False),
    ("{chars: [{text: a, set: ascii}]}", False),
    ("{images: [{char: a}]}", False),
    ("{style: {fill: red}}", False),
    ("{aliases: {A: BC}}", False),
])
def test_the_schema_and_the_parser_agree(kiln, text, is_valid):
    config = {"fonts": [str(NOTO_SANS)], "size": 8, **yaml.safe_load(text)}
    assert VALIDATOR.is_valid(config) == is_valid
    kiln.run("build", kiln.config(**config), status=0 if is_valid else 2)
