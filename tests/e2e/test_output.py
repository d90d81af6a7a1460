"""Output is the same on every run, replaces only what it should, and never an input."""

import os
import re
import shutil

import pytest
from PIL import Image

from support.files import contents, identities
from support.fontmaker import png
from support.paths import LATIN, NOTO_CJK, NOTO_SANS

ALL_FORMS = {"formats": ["text", "xml", "binary", "json"], "preview": True}


@pytest.mark.parametrize(
    "keys", [{}, {"style": {"outline": {"width": 1.5}}}, {"mode": "msdf"}], ids=str
)
def test_the_bytes_depend_on_no_thread_count_order_locale_or_folder(kiln, keys):
    chars = ["ascii", "U+3041-U+3096", {"text": "直骨"}]
    keys = {
        "fonts": [NOTO_SANS, NOTO_CJK],
        "size": 20,
        "texture": {"max": 256},
        "output": ALL_FORMS,
        **keys,
    }
    kiln.run("build", "-j1", kiln.config(chars=chars, **keys))
    environment = {"LC_ALL": "de_DE.UTF-8", "FREETYPE_PROPERTIES": "cff:no-stem-darkening=0"}
    kiln.run(
        "build",
        "-j7",
        kiln.config(file="other/font.yaml", chars=chars[::-1], **keys),
        env=environment,
    )
    assert contents(kiln.dir / "out") == contents(kiln.dir / "other/out")


def test_the_summary_line_tells_what_is_in_the_files(kiln):
    line = kiln.run("build", kiln.config()).stdout
    atlas = kiln.atlas()
    fill = sum(w * h for _, _, w, h in {c[1:5] for c in atlas.chars.values()}) * 100 // 256**2
    kilobytes = sum(map(len, contents(kiln.dir / "out").values())) / 1000
    match = re.fullmatch(
        r"font: 95 glyphs, (\d+) pairs, 1 page of 256x256, (\d+)% full, ([\d.]+) kB, "
        r"256 KiB of texture memory, \d+ ms\n", line
    )
    assert (int(match[1]), int(match[2])) == (len(atlas.kernings), fill)
    assert float(match[3]) == pytest.approx(kilobytes, abs=0.051)


def test_a_second_build_touches_nothing(kiln):
    kiln.bake(output=ALL_FORMS)
    before = identities(kiln.dir / "out")
    assert kiln.run("build", "font.yaml").stdout.endswith(", unchanged\n")
    assert identities(kiln.dir / "out") == before


def test_only_the_files_that_change_are_replaced(kiln):
    kiln.bake()
    before = identities(kiln.dir / "out")
    kiln.bake(letter_spacing=1)
    after = identities(kiln.dir / "out")
    assert after["font_0.png"] == before["font_0.png"] and after["font.fnt"] != before["font.fnt"]


def test_a_recompressed_page_is_kept_unless_best_would_shrink_it(kiln):
    page = kiln.dir / "out/font_0.png"
    stored = png(kiln.bake().images[0], compress_level=0)
    page.write_bytes(stored)
    kiln.bake()
    assert page.read_bytes() == stored
    kiln.bake(texture={"compression": "best"})
    assert len(page.read_bytes()) < len(stored)


def test_a_page_in_another_pixel_format_is_replaced(kiln):
    kiln.bake(texture={"pixels": "indexed"})
    assert kiln.bake().images[0].mode == "RGBA"


def test_left_over_pages_go_and_nothing_else_does(kiln):
    kiln.bake(chars={"file": LATIN}, texture={"max": 64}, output={"formats": ["text", "xml"]})
    others = {
        "font_a.png",
        "font_1.png.bak",
        "font_1_0.png",
        "fonts_1.png",
        "font_.png",
        ".font_1.png",
    }
    for name in others:
        kiln.write("out/" + name, "mine")
    kiln.bake()
    assert set(contents(kiln.dir / "out")) == others | {"font.fnt", "font_0.png", "font.xml"}


@pytest.mark.parametrize("pattern", ["ja.json", "*.json"])
def test_an_output_never_overwrites_a_string_file(kiln, pattern):
    strings = kiln.write("ja.json", '{"title": "Hello"}')
    error = kiln.refuse(
        name="ja", chars={"file": pattern}, output={"dir": ".", "formats": ["json"]}
    )
    assert "ja.json is an input" in error
    assert strings.read_text() == '{"title": "Hello"}' and not (kiln.dir / "ja_0.png").exists()


def test_an_output_never_overwrites_a_later_atlass_input(kiln):
    strings = kiln.write("a.json", '{"title": "Hello"}')
    atlases = [{"name": "a"}, {"name": "b", "chars": {"file": "a.json"}}]
    assert "a.json is an input" in kiln.refuse(
        atlases=atlases, output={"dir": ".", "formats": ["json"]}
    )
    assert strings.read_text() == '{"title": "Hello"}'


def test_an_image_is_never_taken_for_a_left_over_page(kiln):
    digit = kiln.write("dmg_7.png", png(Image.new("RGBA", (3, 3), "red")))
    config = kiln.config(name="dmg", images=[{"file": "dmg_{char}.png"}], output={"dir": "."})
    kiln.run("build", config)
    assert "unchanged" in kiln.run("build", config).stdout and digit.exists()


def test_an_image_with_a_pages_name_is_refused(kiln):
    digit = kiln.write("dmg_0.png", png(Image.new("RGBA", (3, 3), "red")))
    assert "dmg_0.png is an input" in kiln.refuse(
        name="dmg", images=[{"file": "dmg_{char}.png"}], output={"dir": "."}
    )
    assert Image.open(digit).size == (3, 3)


def test_globs_pass_over_the_builds_own_outputs(kiln):
    kiln.write("strings.json", '{"title": "Hi"}')
    kiln.write("icon.png", png(Image.new("RGBA", (3, 3), "red")))
    output = {"dir": ".", "formats": ["json", "frames"], "preview": True}
    config = kiln.config(chars={"file": "*.[jh]*"}, images=[{"file": "*.png"}], output=output)
    assert "3 glyphs" in kiln.run("build", config).stdout
    assert "unchanged" in kiln.run("build", config).stdout


@pytest.mark.parametrize(
    "atlases",
    [
        [{"name": "ui"}, {"name": "ui"}],
        [{"name": "Übersicht"}, {"name": "übersicht"}],
        [{"name": "ui"}, {"name": "ui", "output": {"dir": "x/../out/", "formats": ["xml"]}}],
        [{"name": "ui.bin"}, {"name": "ui", "output": {"formats": ["binary"]}}],
    ],
    ids=["same", "case", "same folder", "endings"],
)
def test_two_atlases_with_one_output_are_refused_before_anything_is_written(kiln, atlases):
    assert "would write" in kiln.refuse(atlases=atlases)
    assert not (kiln.dir / "out").exists()


def test_two_configs_with_one_output_are_refused(kiln):
    assert (
        "a/font.yaml"
        in kiln.run(
            "build",
            "-o",
            "out",
            kiln.config(file="a/font.yaml"),
            kiln.config(file="b/font.yaml"),
            status=2,
        ).stderr
    )


def test_a_folder_that_cannot_be_made_is_the_systems_failure(kiln):
    kiln.write("out", "a file")
    assert kiln.run("build", kiln.config(), status=3).stderr.startswith(
        "out: error: cannot make this folder"
    )


@pytest.mark.skipif(
    os.geteuid() == 0 and not shutil.which("setpriv"), reason="root may write anywhere"
)
@pytest.mark.posix("Wine's server writes with its own rights")
def test_a_read_only_folder_keeps_its_atlas(kiln):
    kiln.bake()
    before = contents(kiln.dir / "out")
    (kiln.dir / "out").chmod(0o555)
    arguments = ["build", kiln.config(size=20)]
    if os.geteuid() == 0:
        arguments = ["--bounding-set=-dac_override", kiln.command, *arguments]
        kiln.command = "setpriv"
    assert "Permission denied" in kiln.run(*arguments, status=3).stderr
    assert contents(kiln.dir / "out") == before


def test_one_atlass_failure_stops_no_other(kiln):
    kiln.refuse(atlases=[{"name": "bad", "chars": {"text": "走"}}, {"name": "good"}])
    assert set(contents(kiln.dir / "out")) == {"good.fnt", "good_0.png"}


def test_a_fault_that_atlases_share_is_said_once(kiln):
    assert kiln.refuse(fonts=["absent.ttf"], size=[8, 9, 10]).count("\n") == 1


def test_a_descriptor_that_is_no_longer_written_gets_a_note(kiln):
    kiln.bake()
    kiln.write("out/font.json", '{"mine": true}')
    notes = kiln.run("build", kiln.config(output={"formats": ["xml"]})).stderr
    assert "font.fnt is no longer written" in notes and "font.json" not in notes


@pytest.mark.posix("Wine hides symbolic links from a program")
def test_globs_follow_linked_folders_and_fail_on_a_broken_link(kiln):
    kiln.write("elsewhere/z.txt", "Z")
    kiln.write("text/a.txt", "A")
    (kiln.dir / "text/linked").symlink_to("../elsewhere")
    assert list(kiln.bake(chars={"file": "text/**/*.txt"}).chars) == [32, 65, 90]
    (kiln.dir / "text/b.txt").symlink_to("gone.txt")
    assert "text/b.txt" in kiln.run("build", "font.yaml", status=2).stderr


@pytest.mark.posix("Windows has its own rules for names")
def test_what_windows_does_not_allow_is_an_ordinary_name_here(kiln):
    kiln.write("C:a\\b.txt", "A")
    names = ["con", "a:b", "title."]
    atlases = [{"name": name} for name in names]
    kiln.run("build", kiln.config(chars={"file": "C:a\\*.txt"}, atlases=atlases))
    assert [list(kiln.atlas(name + ".fnt").chars) for name in names] == [[32, 65]] * 3
    assert "there is no file *.yaml" in kiln.run("build", "*.yaml", status=2).stderr


@pytest.mark.posix("Windows ignores case")
def test_where_case_counts_a_name_in_another_case_is_another_file(kiln):
    kiln.run("build", kiln.config(name="Title", texture={"max": 128}))
    before = contents(kiln.dir / "out")
    assert kiln.run("build", kiln.config(name="title")).stderr == ""
    assert before.items() < contents(kiln.dir / "out").items()
