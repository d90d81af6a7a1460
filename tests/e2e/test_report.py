"""What CI jobs read: the JSON report, annotations, and --strict."""

import ctypes.util
import json

import freetype
import pytest

from support.files import contents
from support.paths import NOTO_SANS


def report_of(kiln, *arguments, status=0):
    kiln.run(*arguments, "--report", "logs/report.json", status=status)
    return json.loads((kiln.dir / "logs/report.json").read_text())


def test_the_report_tells_what_went_in_and_what_came_out(kiln):
    kiln.write("text/en.json", '{"title": "Run",\n "boss": "走"}')
    config = kiln.config(chars={"file": "text/*.json"}, missing="warn", texture={"max": 32})
    report = report_of(kiln, "build", config)
    baked, (entry,) = kiln.atlas(), report["atlases"]
    assert (report["version"], report["command"], report["status"]) == (1, "build", "ok")
    assert (entry["name"], entry["status"], entry["size"]) == ("font", "ok", 32)
    assert entry["inputs"] == [str(NOTO_SANS), "font.yaml", "text/en.json"]
    assert {o["file"]: (o["bytes"], o["state"]) for o in entry["outputs"]} == {
        "out/" + name: (len(content), "written")
        for name, content in contents(kiln.dir / "out").items()
    }
    assert (entry["glyphs"], entry["pairs"]) == (len(baked.chars), len(baked.kernings))
    assert entry["pages"] == [
        {"width": image.width, "height": image.height} for image in baked.images
    ]
    assert entry["texture_bytes"] == sum(page.nbytes for page in baked.pixels)
    covered = sum(c.width * c.height for c in baked.chars.values())
    assert entry["fill"] == pytest.approx(covered * 4 / entry["texture_bytes"], abs=1e-4)
    assert entry["missing"] == [
        {
            "codepoint": "U+8D70",
            "char": "走",
            "file": "text/en.json",
            "line": 2,
            "column": 11,
            "key": "boss",
        }
    ]
    assert [(w["code"], w["line"]) for w in entry["warnings"]] == [("missing-character", 2)]
    assert entry["milliseconds"]["total"] >= entry["milliseconds"]["render"] > 0


def test_the_report_has_the_versions_of_the_loaded_libraries(kiln):
    libraries = report_of(kiln, "build", kiln.config())["libraries"]
    harfbuzz = ctypes.CDLL(ctypes.util.find_library("harfbuzz"))
    harfbuzz.hb_version_string.restype = ctypes.c_char_p
    assert libraries["harfbuzz"] == harfbuzz.hb_version_string().decode()
    assert libraries["freetype"] == ".".join(map(str, freetype.version()))
    assert set(libraries) == {
        "glyphkiln",
        "freetype",
        "harfbuzz",
        "libpng",
        "libdeflate",
        "libyaml",
        "expat",
        "libunibreak",
        "fribidi",
    }


def test_a_failed_atlas_is_reported_beside_the_others(kiln):
    config = kiln.config(atlases=[{"name": "bad", "chars": {"text": "A走"}}, {"name": "good"}])
    report = report_of(kiln, "build", config, status=2)
    bad, good = report["atlases"]
    assert (report["status"], bad["status"], good["status"]) == ("bad-input", "bad-input", "ok")
    assert [m["char"] for m in bad["missing"]] == ["走"] and bad["outputs"] == []
    assert bad["errors"] and not good["errors"] and not report["errors"]


def test_a_broken_config_is_reported_too(kiln):
    report = report_of(kiln, "build", kiln.config("fonts: [a.ttf]\nsize: 9\nsiez: 3\n"), status=2)
    assert report["atlases"] == []
    assert [(e["file"], e["line"]) for e in report["errors"]] == [("font.yaml", 3)]


def test_a_check_reports_each_files_state(kiln):
    kiln.bake()
    descriptor = kiln.dir / "out/font.fnt"
    second_page = '\npage id=1 file="font_1.png"\nchars'
    descriptor.write_text(descriptor.read_text().replace("\nchars", second_page))
    kiln.write("out/font_1.png", "listed")
    kiln.write("out/font_9.png", "only named like a page")
    report = report_of(
        kiln, "check", kiln.config(letter_spacing=1, output={"formats": ["text", "xml"]}), status=1
    )
    assert report["status"] == "stale"
    assert {o["file"][4:]: o["state"] for o in report["atlases"][0]["outputs"]} == {
        "font_0.png": "current",
        "font.fnt": "stale",
        "font.xml": "absent",
        "font_1.png": "left-over",
    }


@pytest.mark.posix("Windows does not allow the name")
def test_odd_names_stay_text_in_the_report(kiln):
    name = 'a"&<=\n\\%.txt'
    kiln.write(name, "A")
    assert (
        name in report_of(kiln, "build", kiln.config(chars={"file": name}))["atlases"][0]["inputs"]
    )


@pytest.mark.parametrize("flag", ["--report", "--depfile"])
@pytest.mark.parametrize("path", ["font.yaml", "chars.txt", "out/font.fnt"])
def test_a_report_or_depfile_overwrites_no_input_or_atlas(kiln, flag, path):
    kiln.write("chars.txt", "A")
    kiln.bake(chars={"file": "chars.txt"})
    before = (kiln.dir / path).read_bytes()
    kiln.run("build", "font.yaml", flag, path, status=2)
    assert (kiln.dir / path).read_bytes() == before


def test_strict_makes_a_warning_an_error_and_writes_nothing(kiln):
    config = kiln.config(chars={"text": "A走"}, missing="warn")
    assert "error: " in kiln.run("build", "--strict", config, status=2).stderr
    assert not (kiln.dir / "out").exists()
    assert "warning: " in kiln.run("build", config).stderr


def test_annotations_give_paths_from_the_working_folder(kiln):
    config = kiln.dir.resolve() / kiln.config(sise=9)
    result = kiln.run("build", "--diagnostics", "github", config, status=2)
    assert result.stderr.startswith("::error file=font.yaml,line=4,")


@pytest.mark.parametrize("workspace, path", [(".", "game/ui/font.yaml"), ("linked", "ui/font.yaml"),
                                             ("elsewhere", "font.yaml")])
def test_annotations_give_paths_from_the_workspace(kiln, workspace, path):
    kiln.config(file="game/ui/font.yaml", sise=9)
    (kiln.dir / "linked").symlink_to("game")
    env = {"GITHUB_WORKSPACE": str(kiln.dir / workspace)}
    kiln.dir /= "game/ui"
    result = kiln.run("build", "--diagnostics", "github", "../ui/font.yaml" if workspace == "."
                      else "font.yaml", env=env, status=2)
    assert result.stderr.startswith(f"::error file={path},line=4,")


def test_one_locale_under_fit_depends_on_the_text_of_all(kiln):
    texts = [kiln.write(f"{tag}.txt", tag).name for tag in ("de", "fr")]
    config = kiln.config(fit=[8, 20], locales=["de", "fr"], chars={"file": "{locale}.txt"})
    (atlas,) = report_of(kiln, "build", config, "--only", "font-fr")["atlases"]
    assert set(texts) < set(atlas["inputs"])


@pytest.mark.posix("Windows does not allow the name")
def test_annotations_escape_users_text(kiln):
    kiln.write("a,b:100%\n.json", '{"x%0A\\n::error::": "走"}')
    config = kiln.config(
        file="config/font.yaml", chars=["A", {"file": "../*.json"}], missing="warn"
    )
    result = kiln.run("build", "--diagnostics", "github", config)
    (line,) = result.stderr.splitlines()
    assert line.startswith(
        "::warning file=a%2Cb%3A100%25%0A.json,line=1,col=22,title=glyphkiln missing-character::"
    )
    assert "走" in line and "x%250A\\n::error::" in line
    assert not result.stdout.startswith("::")


def test_a_report_spares_a_file_that_a_broken_config_may_read(kiln):
    strings = kiln.write("en.json", '["Hi"]')
    config = kiln.config(chars={"file": "en.json"}, sise=20)
    kiln.run("build", config, "--report", "en.json", status=2)
    assert strings.read_text() == '["Hi"]'


def test_globs_pass_over_a_report(kiln):
    kiln.write("en.json", '["Hi"]')
    config = kiln.config(chars={"file": "*.json"})
    kiln.run("build", config, "--report", "report.json")
    assert "unchanged" in kiln.run("build", config, "--report", "report.json").stdout
    kiln.run("check", config)
