"""Copies as outputs: where they go, who shares them, and which files they may touch."""

import csv
import json

import pytest

from support.paths import NOTO_SANS
from support.strings import ARABIC, THAI, is_private

LONG = "one two three four"
TABLE = f"key,en,de,ar\ntitle,{LONG},{LONG} zwei,لعبة\nbody,{LONG},{LONG} drei,نعم\n"
RULES = {"boxes": [{"width": 150, "lines": 9}], "break_lines": True}
LIST = ".glyphkiln-copies"


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*")
                  if path.is_file())


def table(kiln, name):
    with open(kiln.dir / name, newline="") as file:
        return {row["key"]: row for row in csv.DictReader(file)}


def simple(kiln, *sources, rules=RULES, **keys):
    for name in sources:
        kiln.write(name, json.dumps([LONG]))
    return kiln.config(chars=[{"file": name} for name in sources], strings=rules, **keys)


def test_copies_go_under_the_locale_s_tag_and_keep_a_glob_s_folders(kiln):
    for name in "text/de_DE/a.json", "text/de_DE/sub/a.json", "text/menu.json":
        kiln.write(name, json.dumps([LONG]))
    chars = [{"file": "text/{locale}/**/*.json"}, {"file": "text/menu.json"}]
    keys = {"locales": {"de": {"id": "de_DE"}}, "chars": chars}
    kiln.run("build", kiln.config(strings=RULES, **keys))
    assert files_in(kiln.dir / "out/strings/de") == [LIST, "a.json", "menu.json", "sub/a.json"]
    kiln.run("build", kiln.config(strings={**RULES, "dir": "game/{locale}"}, **keys))
    assert files_in(kiln.dir / "game/de_DE") == [LIST, "a.json", "menu.json", "sub/a.json"]


def shared(kiln):
    kiln.write("t.csv", TABLE)
    return kiln.config(fonts=[NOTO_SANS], chars=[{"file": "t.csv"}],
                       locales={"en": {}, "de": {}, "ar": {"fonts": [ARABIC]}},
                       strings={**RULES, "shape": "needed", "dir": "text"})


def test_one_table_holds_every_language_whichever_atlas_writes_it(kiln):
    config = shared(kiln)
    kiln.run("build", config)
    whole = (kiln.dir / "text/t.csv").read_bytes()
    row = table(kiln, "text/t.csv")["title"]
    assert "\n" in row["en"] and "\n" in row["de"] and all(map(is_private, row["ar"]))
    for only in "font-en", "font-ar":
        (kiln.dir / "text/t.csv").unlink()
        kiln.run("build", config, "--only", only)
        assert (kiln.dir / "text/t.csv").read_bytes() == whole
    kiln.run("check", config)


def test_an_atlas_depends_on_the_inputs_of_those_that_share_its_copy(kiln):
    kiln.run("build", shared(kiln), "--only", "font-en", "--depfile", "d", "--report", "r.json")
    assert str(ARABIC) in (kiln.dir / "d").read_text()
    assert (kiln.dir / "d").read_text().startswith("out/font-en.fnt:")
    (atlas,) = json.loads((kiln.dir / "r.json").read_text())["atlases"]
    assert {"file": "text/t.csv", "bytes": (kiln.dir / "text/t.csv").stat().st_size,
            "state": "written"} in atlas["outputs"]


def test_titles_and_dialogue_may_have_different_fonts_but_one_value_has_one_text(kiln):
    kiln.write("t.csv", TABLE)

    def config(body_keys):
        atlases = [{"name": "title", "size": 64, "chars": [{"file": "t.csv", "keys": "title"}]},
                   {"name": "body", "chars": [{"file": "t.csv", "keys": body_keys}]}]
        return kiln.config(locales=["en"], strings=RULES, atlases=atlases)

    kiln.run("build", config("body"))
    rows = table(kiln, "out/strings/en/t.csv")
    assert rows["title"]["en"].count("\n") > rows["body"]["en"].count("\n") > 0
    said = kiln.run("build", config("*"), status=2).stderr
    assert "t.csv:2:7: error: the atlases title-en and body-en need different texts" in said


def test_each_size_breaks_only_its_own_boxes(kiln):
    kiln.write("t.csv", TABLE)
    boxes = [{"keys": "title", "width": 150, "lines": 9, "size": 64},
             {"keys": "body", "width": 150, "lines": 9, "size": 16}]
    kiln.run("build", kiln.config(size=[16, 64], chars=[{"file": "t.csv", "column": "en"}],
                                  strings={**RULES, "boxes": boxes}))
    rows = table(kiln, "out/strings/t.csv")
    assert rows["body"]["en"] == LONG and rows["title"]["en"].count("\n") >= 3


def test_a_broken_atlas_that_shares_the_copy_stops_it(kiln):
    config = shared(kiln)
    kiln.write(config, (kiln.dir / config).read_text().replace(str(ARABIC), "gone.ttf"))
    said = kiln.run("build", config, "--only", "font-en", status=None)
    assert said.returncode >= 2 and "gone.ttf" in said.stderr and not (kiln.dir / "text").exists()


@pytest.mark.parametrize("flags", [[], ["--tolerance", "9"], ["--coverage"]])
def test_check_finds_a_stale_or_absent_copy(kiln, flags):
    config = simple(kiln, "a.json")
    kiln.run("build", config)
    assert "unchanged" in kiln.run("build", config).stdout
    for name in "a.json", LIST:  # as a checkout on Windows may have them
        path = kiln.dir / "out/strings" / name
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    kiln.run("check", config, *flags)
    kiln.write("a.json", json.dumps([LONG + " one"]))
    assert "strings/a.json: error: this file is out of date" in kiln.run(
        "check", config, *flags, status=1).stderr
    (kiln.dir / "out/strings/a.json").unlink()
    assert "this file is absent" in kiln.run("check", config, *flags, status=1).stderr


def test_a_copy_that_is_no_longer_made_is_removed_and_nothing_else(kiln):
    kiln.run("build", simple(kiln, "c.json", name="other", file="other.yaml"))
    kiln.run("build", simple(kiln, "a.json", "b.json"))
    kiln.write("out/strings/mine.json", "[]")
    config = simple(kiln, "a.json")
    assert "b.json: error: this file is left over" in kiln.run("check", config, status=1).stderr
    kiln.run("build", config)
    assert files_in(kiln.dir / "out/strings") == [LIST, "a.json", "c.json", "mine.json"]
    kiln.run("build", simple(kiln, "a.json", rules=None))
    kiln.run("build", simple(kiln, "c.json", rules=None, name="other", file="other.yaml"))
    assert files_in(kiln.dir / "out/strings") == ["mine.json"]


def test_a_file_of_the_user_s_is_moved_aside(kiln):
    kiln.write("out/strings/a.json", "mine")
    kiln.write(f"out/strings/{LIST}", "font.yaml\ta.json\n")
    config = simple(kiln, "a.json")
    kiln.run("build", config, "--strict", status=2)
    assert kiln.run("build", config).stderr.count("warning") == 2
    assert (kiln.dir / "out/strings/a.json.bak").read_text() == "mine"
    assert files_in(kiln.dir / "out/strings") == [LIST, f"{LIST}.bak", "a.json", "a.json.bak"]


def test_a_list_cannot_name_a_file_outside_its_folder(kiln):
    config = simple(kiln, "a.json")
    kiln.run("build", config)
    mine = kiln.write("out/mine.txt", "mine")
    with open(kiln.dir / "out/strings" / LIST, "a") as file:
        file.write(f"font.yaml\t../mine.txt\nfont.yaml\t{mine}\n")
    kiln.run("build", config)
    assert mine.exists()


def test_a_copy_never_replaces_an_input_or_becomes_one(kiln):
    said = kiln.run("build", simple(kiln, "a.json", rules={**RULES, "dir": "."}), status=2).stderr
    assert "a.json is an input" in said and said.startswith("font.yaml:")
    assert json.loads((kiln.dir / "a.json").read_text()) == [LONG]
    config = kiln.config(chars=[{"file": "**/*.json"}], strings=RULES)
    kiln.run("build", config)
    kiln.run("check", config)
    assert files_in(kiln.dir / "out/strings") == [LIST, "a.json"]


@pytest.mark.parametrize("sources, keys, message", [
    (["a/t.json", "b/t.json"], {}, "the copy of both"),
    (["src/font.json"], {"output": {"formats": "json"}, "rules": {**RULES, "dir": "out"}},
     "which the atlas font writes"),
])
def test_two_files_with_one_path_are_refused(kiln, sources, keys, message):
    assert message in kiln.run("build", simple(kiln, *sources, **keys), status=2).stderr


def test_two_configs_may_not_write_one_copy(kiln):
    configs = simple(kiln, "a.json"), simple(kiln, "a.json", file="other.yaml")
    assert "would be written by this config and by" in kiln.run("build", *configs, status=2).stderr


def test_a_file_of_characters_has_no_copy(kiln):
    kiln.write("list.txt", "น้ำ")
    kiln.run("build", kiln.config(fonts=[THAI], chars=[{"file": "list.txt", "strings": False}],
                                  strings={"shape": "needed"}))
    assert not (kiln.dir / "out/strings").exists() and kiln.atlas().char("น")
