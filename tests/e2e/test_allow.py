"""`allow`, the list of codes that it takes, and the warning about keys that a locale replaces."""

import json
import re

import pytest

from support.paths import DOT_GOTHIC, NOTO_SANS, ROOT

LISTED = re.findall(r'^    "(.*)",$', (ROOT / "src/base/codes.c").read_text("utf-8"), re.M)
# The arguments of a call that may give a warning or a note.
REPORT = re.compile(r'\b(?:gk_warn\w*|gk_note|gk_report)\((?![^;"]*?\bGK_ERROR,)([^;]*)')


def test_the_list_has_the_code_of_every_warning_and_note():
    paths = [path for path in ROOT.glob("src/**/*.[ch]") if path.name != "codes.c"]
    source = "".join(path.read_text("utf-8") for path in paths)
    used = {code for arguments in REPORT.findall(source)
            for code in re.findall(r',\s*"([a-z]+(?:-[a-z]+)*)",', arguments)[:1]}
    assert len(used) > 30
    assert used - set(LISTED) == set(), "add these to src/base/codes.c"
    assert [code for code in LISTED if f'"{code}"' not in source] == []


def test_the_schema_and_the_manual_have_each_code():
    schema = json.loads((ROOT / "docs/glyphkiln.schema.json").read_text("utf-8"))
    assert schema["definitions"]["code"]["enum"] == LISTED
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [code for code in LISTED if f"`{code}`" not in manual] == []


@pytest.mark.parametrize("code, keys", [
    ("no-effect", {"distance_range": 8}),
    ("off-grid", {"fonts": [DOT_GOTHIC], "size": 17}),
    ("decomposed-text", {"chars": [{"text": "e\u0301"}]}),
    ("missing-character", {"chars": ["A-Z", "U+E123"], "missing": "warn"}),
    ("moved-aside", {"name": "mine"}),
])
def test_an_allowed_warning_is_a_note_and_strict_passes(kiln, code, keys):
    kiln.write("out/mine.fnt", "my own notes")
    kiln.run("build", kiln.config(allow="no-text", **keys), "--strict", status=2)
    config = kiln.config(allow=["no-text", code], **keys)
    result = kiln.run("build", config, "--strict", "--report", "report.json")
    assert ": note: " in result.stderr and "warning" not in result.stderr
    assert f'"{code}"' in (kiln.dir / "report.json").read_text("utf-8")
    kiln.run("check", config, "--strict")


def test_an_atlas_allows_only_for_itself(kiln):
    atlases = [{"name": "a"}, {"name": "b", "allow": None}, {"name": "c"}]
    config = kiln.config(allow="never-baked", chars=["A-Z", "U+000A"], atlases=atlases)
    assert re.findall(r"\d: (\w+): ", kiln.run("build", config).stderr) == ["note", "warning"]
    strict = kiln.run("build", config, "--strict", status=2)
    assert re.findall(r"\d: (\w+): ", strict.stderr) == ["note", "error"]
    assert re.findall(r"^(\w):", strict.stdout, re.M) == ["a", "c"]


def test_a_search_for_the_size_leaves_each_locale_its_warnings(kiln):
    locales = {"en": None, "fr": {"extra_chars": [{"text": "e\u0301"}]}}
    assert "NFC" in kiln.run("build", kiln.config(fit=[8, 9], locales=locales)).stderr


def test_an_error_stays_one_when_a_warning_shares_its_code(kiln):
    assert ": error: no font" in kiln.refuse(allow="missing-character", chars=["A-Z", "U+E123"])


@pytest.mark.parametrize("value, cause", [
    ("off-gird", "did you mean `off-grid`?"),
    ("too-many-pages", "errors cannot be allowed"),
    ("{a: b}", "takes codes of warnings"),
])
def test_only_a_warnings_code_is_taken(kiln, value, cause):
    message = kiln.refuse(f"allow: [no-text, {value}]")
    assert message.startswith("font.yaml:1:18: error: ") and cause in message


def replaced(kiln, locales, entry):
    """The keys that are said to be replaced."""
    config = kiln.config(f"fonts: [{NOTO_SANS}]\nsize: 12\nlocales: {locales}\n"
                         f"atlases:\n  - {entry}\n")
    lines = kiln.run("chars", config).stderr.splitlines()
    pattern = r"font.yaml:5:\d+: warning: for bn, line 3 replaces this entry's `(.*?)`"
    return [re.match(pattern, line)[1] for line in lines]


@pytest.mark.parametrize("keys, entry, expected", [
    ("{size: 26}", "{size: 180}", ["size"]),
    ("{size: 26}", "{size: 180, locales: {bn: {hinting: none}}}", ["size"]),
    ("{fit: [8, 20]}", "{size: 180}", ["size"]),
    ("{size: 26}", "{fit: [8, 20]}", ["fit"]),
    ("{chars: a-z, kerning: null}", "{chars: A-Z, kerning: false}", ["chars", "kerning"]),
    ("{texture: {max: 512, min: 8}}", "{texture: {max: 64, square: true}}", ["texture.max"]),
    ("{style: {outline: {width: 1}}}", "{style: null}", ["style"]),
    ("{aliases: {A: B, C: D}}", "{aliases: {A: E, F: G}}", ["aliases.A"]),
    ("null", "{language: as}", ["language"]),
    ("{size: 26}", "{size: 26}", []),
    ("{size: 26}", "{name: title}", []),
    ("{extra_chars: a-z}", "{extra_chars: A-Z}", []),
    ("{size: 26}", "{size: 180, locales: {bn: {size: 150}}}", []),
    ("{size: 26}", "{size: 180, locales: {bn: {fit: [8, 20]}}}", []),
    ("{size: 26}", "{size: 180, locales: {bn: null}}", []),
    ("{size: 26}", "{size: 180, locales: [bn]}", []),
])
def test_a_top_level_locale_warns_when_it_replaces_an_entrys_key(kiln, keys, entry, expected):
    assert replaced(kiln, f"{{en: {{language: as}}, bn: {keys}}}", entry) == expected


def test_the_locales_value_still_wins(kiln):
    config = kiln.config(locales={"bn": {"size": 26}}, atlases=[{"size": 180}],
                         allow="replaced-key")
    assert ": note: " in kiln.run("build", config, "--strict").stderr
    assert kiln.atlas("font-bn.fnt").info["size"] == 26
