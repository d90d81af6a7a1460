"""glyphkiln check: fresh files pass, and stale ones are explained."""

import numpy as np
import pytest
from PIL import Image

from support.files import identities
from support.fontmaker import png
from support.paths import NOTO_CJK, NOTO_EMOJI

PO = 'msgid "start"\nmsgstr "開始"\n'


def check(kiln, *flags, status=1, **keys):
    """Checks, with a new config if there are keys, and gives stderr. Nothing may be written."""
    config = kiln.config(**keys) if keys else "font.yaml"
    before = identities(kiln.dir / "out")
    result = kiln.run("check", config, *flags, status=status)
    assert identities(kiln.dir / "out") == before
    return result.stderr


def change_alpha(kiln, atlas, character, by):
    c, page = atlas.char(character), atlas.pixels[0].copy()
    alpha = page[c.y:c.y + c.height, c.x:c.x + c.width, 3]
    alpha[np.unravel_index(alpha.argmax(), alpha.shape)] -= by
    kiln.write("out/font_0.png", png(page))


@pytest.mark.parametrize("flags", [[], ["--tolerance", "0"], ["--coverage"]], ids=str)
def test_fresh_files_pass_and_absent_ones_fail(kiln, flags):
    config = kiln.config(output={"formats": ["text", "xml", "binary", "json"], "preview": True})
    assert (
        "font.fnt: error: this file is absent" in kiln.run("check", config, *flags, status=1).stderr
    )
    assert not (kiln.dir / "out").exists()
    kiln.run("build", config)
    assert check(kiln, *flags, status=0) == ""


@pytest.mark.parametrize("flags", [[], ["--tolerance", "4"], ["--coverage"]], ids=str)
def test_a_translators_new_character_is_named_with_its_file_and_line(kiln, flags):
    kiln.write("ja.po", PO)
    kiln.bake(fonts=[NOTO_CJK], chars={"file": "ja.po"})
    kiln.write("ja.po", PO + '\nmsgid "dragon"\nmsgstr "龍"\n')
    assert check(kiln, *flags).startswith('ja.po:5:9: error: 龍 (U+9F8D) in "dragon" is new')


@pytest.mark.parametrize(
    "keys, message",
    [
        (
            {"exclude": ["A-C"]},
            "3 characters are no longer baked: A (U+0041), B (U+0042), C (U+0043)",
        ),
        ({"line_height": 50}, "lineHeight is 44 there, and 50 now"),
        ({"letter_spacing": 1}, "95 glyphs have another size, offset or advance"),
        ({"kerning": False}, "kerning pairs are gone"),
        ({"gamma": 2}, "glyphs look different"),
        ({"packing": {"order": "width"}}, "glyphs are packed elsewhere"),
        (
            {"texture": {"pixels": "indexed"}},
            "font_0.png: error: this page is stored in another pixel format",
        ),
        ({"output": {"formats": ["text", "xml"]}}, "font.xml: error: this file is absent"),
    ],
    ids=str,
)
def test_each_kind_of_change_is_explained_and_a_build_mends_it(kiln, keys, message):
    kiln.bake()
    assert message in check(kiln, **keys)
    kiln.run("build", "font.yaml")
    check(kiln, status=0)


def test_a_preview_is_stale_when_only_a_string_in_it_has_changed(kiln):
    kiln.write("en.json", '{"start": "Start"}')
    kiln.bake(chars=["ascii", {"file": "en.json"}], strings={"boxes": [{"width": 200}]},
              output={"preview": True})
    check(kiln, status=0)
    kiln.write("en.json", '{"start": "Begin"}')
    said = kiln.run("check", "font.yaml", status=1).stderr
    assert "font.html: error: this file is out of date" in said


def test_an_optimized_page_and_windows_line_ends_pass(kiln):
    kiln.write("icon.png", png(Image.new("RGBA", (3, 3), "red")))
    output = {"formats": ["text", "xml", "json", "frames"], "preview": True}
    atlas = kiln.bake(images=[{"file": "icon.png"}], output=output)
    kiln.write("out/font_0.png", png(atlas.images[0], optimize=True))
    for name in ("font.fnt", "font.xml", "font.json", "font.frames.json", "font.html"):
        kiln.write("out/" + name, (kiln.dir / "out" / name).read_bytes().replace(b"\n", b"\r\n"))
    check(kiln, status=0)


@pytest.mark.parametrize("flags", [[], ["--tolerance", "9"]], ids=str)
@pytest.mark.parametrize(
    "name, content, message",
    [
        (".font_1.png.gk-new", b"", "font_1.png.gk-new: error: this file is left over"),
        ("font_0.png", b"\x89PNG", "out of date"),
        ("font.fnt", b"info face=", "font.fnt: error: this file is out of date"),
    ],
)
def test_left_over_and_damaged_files_fail(kiln, flags, name, content, message):
    kiln.bake()
    kiln.write("out/" + name, content)
    assert message in check(kiln, *flags)


@pytest.mark.parametrize("flags", [[], ["--tolerance", "1"]], ids=str)
@pytest.mark.parametrize("keys, is_noted", [
    ({"hinting": "none"}, True),  # which moves boxes and pixels, as another FreeType does
    ({"gamma": 1.2}, True),
    ({"letter_spacing": 1}, False),
    ({"hinting": "none", "extra_chars": "é"}, False),
    ({"hinting": "none", "kerning": False}, False),
    ({"hinting": "none", "line_height": 50}, False),
], ids=str)
def test_freetype_is_named_only_when_it_could_be_the_cause(kiln, flags, keys, is_noted):
    kiln.bake()
    kiln.config(**keys)
    version = kiln.run("--version").stdout.split("freetype ")[1].split()[0]
    assert (f"another FreeType than {version}" in check(kiln, *flags)) == is_noted


def test_the_tolerance_is_the_most_that_a_texel_may_differ(kiln):
    change_alpha(kiln, kiln.bake(), "Q", 5)
    assert "1 glyph looks different: Q (U+0051)" in check(kiln)
    assert "1 glyph looks different: Q (U+0051)" in check(kiln, "--tolerance", "4")
    check(kiln, "--tolerance", "5", status=0)


def test_a_tolerance_ignores_where_glyphs_are_packed(kiln):
    kiln.bake(texture={"max": 64})
    check(kiln, "--tolerance", "0", status=0, packing={"order": "width"})
    check(kiln)


def test_coverage_asks_only_for_required_characters(kiln):
    kiln.bake(chars={"text": "AB"})
    (kiln.dir / "out/font_0.png").unlink()
    check(kiln, "--coverage", status=0, chars=[{"text": "A"}, "a-z"], gamma=2)
    assert "C (U+0043)" in check(kiln, "--coverage", chars={"text": "ABC"})


def test_bad_input_is_not_staleness(kiln):
    kiln.bake()
    assert "走" in check(kiln, status=2, chars={"text": "走"})


@pytest.mark.parametrize("formats", [["text", "frames"], ["frames"]], ids=str)
@pytest.mark.parametrize("flags", [[], ["--tolerance", "1"], ["--coverage"]], ids=str)
def test_frames_are_checked_by_name(kiln, formats, flags):
    kiln.write("a.png", png(Image.new("RGBA", (3, 9), "red")))
    config = kiln.config(fonts=None, size=None, images=["?.png"], output={"formats": formats})
    kiln.run("check", config, *flags, status=1)
    kiln.run("build", config)
    check(kiln, *flags, status=0)
    kiln.write("a.png", png(Image.new("RGBA", (3, 9), "blue")))
    if flags != ["--coverage"]:
        assert "1 frame is changed, a.png" in check(kiln, *flags)
    kiln.write("b.png", png(Image.new("RGBA", (30, 30), "lime")))
    assert "1 frame is new, b.png" in check(kiln, *flags)


def test_a_tolerance_still_holds_the_descriptor_to_its_pages_size(kiln):
    descriptor = kiln.bake().path
    descriptor.write_text(descriptor.read_text().replace("scaleW=256", "scaleW=999"))
    assert "not of the size that it gives" in check(kiln, "--tolerance", "9")


def test_a_descriptor_that_cannot_be_read_says_where(kiln):
    descriptor = kiln.bake().path
    descriptor.write_text(descriptor.read_text().replace("id=33", "id=?"))
    assert check(kiln).startswith("out/font.fnt:6:")


@pytest.mark.parametrize("flags", [[], ["--tolerance", "1"], ["--coverage"]], ids=str)
def test_what_a_build_would_refuse_is_refused(kiln, flags):
    texture = {"pixels": "indexed", "compression": "best"}
    config = kiln.config(fonts=[NOTO_EMOJI], chars={"text": "😀🌈"}, texture=texture)
    assert "256" in kiln.run("check", config, *flags, status=2).stderr
