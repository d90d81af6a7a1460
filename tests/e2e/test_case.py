"""`case` on text and files, and `chars --plain`, compared with Python's own case mappings."""

import json

import pytest

from support.fontmaker import make_font, save

TEXT = "Straße ﬁn ΟΔΟΣ ǆ Élan ÿµ жЯ"


def plain(kiln, *flags, **keys):
    result = kiln.run("chars", kiln.config(**keys), "--plain", *flags)
    assert result.stderr == ""
    return result.stdout


def line_of(text):
    return "".join(sorted(set(text + " "))) + "\n"


@pytest.mark.parametrize("case, added", [
    ("upper", TEXT.upper()), ("lower", TEXT.lower()),
    (["upper", "lower"], TEXT.upper() + TEXT.lower()), (None, ""),
])
@pytest.mark.parametrize("entry", [{"text": TEXT}, {"file": "a.json"}])
def test_the_text_is_also_taken_in_each_case(kiln, entry, case, added):
    kiln.write("a.json", json.dumps({"key": TEXT}))
    assert plain(kiln, chars=[{**entry, "case": case}]) == line_of(TEXT + added)


@pytest.mark.parametrize("locale, added", [("en", "IΆ"), ("tr", "İΆ"), ("el", "IΑ")])
def test_each_locale_has_its_own_rules_for_one_file(kiln, locale, added):
    kiln.write("a.txt", "iά")
    config = kiln.config(locales=["en", "tr", "el"], chars=[{"file": "a.txt", "case": "upper"}])
    kiln.run("build", config, "--strict")
    assert set(map(chr, kiln.atlas(f"font-{locale}.fnt").chars)) == set(" iά" + added)


def test_entries_that_share_a_file_keep_their_own_case(kiln):
    kiln.write("a.csv", "key,en,de\nquit,q,ö\n")
    chars = [{"file": "a.csv", "column": "en"}, {"file": "a.csv", "column": "de", "case": "upper"}]
    assert plain(kiln, chars=chars) == line_of("qöÖ")


def test_placeholders_stay_out_and_escapes_change_too(kiln):
    kiln.write("a.ftl", "hello = a{ $name }b\n")
    kiln.write("a.txt", r"\u00e9")
    assert plain(kiln, chars=[{"file": "a.ftl", "case": "upper"}]) == line_of("abAB")
    assert "É" in plain(kiln, chars=[{"file": "a.txt", "case": "upper"}])


def test_a_capital_that_unicode_writes_in_parts_is_not_the_texts_fault(kiln):
    result = kiln.run("chars", kiln.config(chars=[{"text": "ΐ", "case": "upper"}]), "--plain")
    assert set("ΐ".upper() + "Ϊ") < set(result.stdout)
    assert "NFC" not in result.stderr


def test_a_missing_capital_names_its_string_and_the_cause(kiln):
    kiln.write("a.json", '{\n  "quit": "iş"}')
    font = save(kiln, make_font("iIşŞ"), "a.ttf")
    message = kiln.refuse(fonts=[font], language="tr", chars=[{"file": "a.json", "case": "upper"}])
    assert message.startswith("a.json:2:12: error: ")
    assert 'İ (U+0130), used in "quit", after `case` has changed the text' in message


@pytest.mark.parametrize("entry, cause", [
    ({"set": "ascii", "case": "upper"}, "applies only to an entry with `text` or `file`"),
    ({"text": "a", "case": "title"}, "one of upper, lower"),
])
def test_a_wrong_case_is_refused(kiln, entry, cause):
    assert cause in kiln.refuse(chars=[entry])


def test_the_plain_listing_is_one_line_of_the_chosen_atlases(kiln):
    atlases = [{"name": "a", "chars": [{"text": "𠮷b\n\"\\"}]}, {"name": "b", "chars": ["x-z"]}]
    keys = {"atlases": atlases, "aliases": {"U+0000": "b", "U+0085": "b"}}
    assert plain(kiln, **keys) == line_of("𠮷b\"\\xyz")
    assert plain(kiln, "--only", "b", **keys) == line_of("xyz")
    assert "--sets cannot be used with" in kiln.run("chars", "--sets", "--plain", status=2).stderr
