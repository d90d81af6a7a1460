"""output.endings: descriptors under other names are still written, owned, checked and kept."""

import pytest
from PIL import Image

from support.files import contents, identities
from support.fontmaker import png

BIN = {"formats": ["binary"], "endings": {"binary": ".bin"}}


def build(kiln, output, *flags, **keys):
    return kiln.run("build", kiln.config(output=output, **keys), *flags).stderr


def written(kiln):
    return {path.name for path in (kiln.dir / "out").iterdir()}


def test_each_format_takes_an_ending_and_keeps_its_content(kiln):
    usual = {"text": ".fnt", "xml": ".xml", "binary": ".bin.fnt", "json": ".json",
             "frames": ".frames.json", "msdf-atlas": ".atlas.json"}
    # Two of them swap their endings.
    own = {"text": ".txt", "xml": ".fnt", "binary": ".bytes", "json": ".atlas.json",
           "frames": ".sheet", "msdf-atlas": ".json"}
    kiln.write("coin.png", png(Image.new("RGBA", (5, 5), "red")))
    build(kiln, {"dir": "usual", "formats": list(usual)}, images=["coin.png"])
    assert not build(kiln, {"formats": list(own), "endings": own}, images=["coin.png"])
    assert written(kiln) == {"font_0.png", *("font" + ending for ending in own.values())}
    for form in own:
        assert (kiln.dir / f"out/font{own[form]}").read_bytes() == (
            kiln.dir / f"usual/font{usual[form]}").read_bytes()
    assert not kiln.run("check", "font.yaml").stderr
    assert not build(kiln, {"formats": list(own), "endings": own}, images=["coin.png"], size=20)


def test_further_frames_files_have_the_ending_too(kiln):
    for name in "red", "blue":
        kiln.write(f"{name}.png", png(Image.new("RGBA", (16, 16), name)))
    build(kiln, {"formats": ["frames"], "endings": {"frames": ".json"}}, fonts=None, size=None,
          images=["*.png"], texture={"max": 16})
    assert written(kiln) == {"font.json", "font_1.json", "font_0.png", "font_1.png"}
    assert '"font_1.json"' in (kiln.dir / "out/font.json").read_text()
    kiln.run("check", "font.yaml")


def test_check_reads_the_file_with_the_ending(kiln):
    build(kiln, BIN, chars=["A-Z"])
    said = kiln.run("check", kiln.config(output=BIN, chars=["A-Z", "a"]), status=1).stderr
    assert "a (U+0061) is new, and not in out/font.bin" in said


def test_a_rebuild_removes_the_pages_that_such_a_descriptor_listed(kiln):
    build(kiln, BIN, texture={"max": 64})
    build(kiln, BIN, "--strict")
    assert written(kiln) == {"font.bin", "font_0.png"}


@pytest.mark.parametrize("before, after", [
    (None, ".bin"), (".bin", None), (".bin", ".bytes")], ids=str)
def test_the_pages_stay_ours_when_the_ending_changes(kiln, before, after):
    build(kiln, {"formats": ["binary"], "endings": {"binary": before}}, texture={"max": 64})
    said = build(kiln, {"formats": ["binary"], "endings": {"binary": after}}, "--strict")
    assert written(kiln) == {"font_0.png", *(f"font{end or '.bin.fnt'}" for end in (before, after))}
    assert ("font.bin.fnt is no longer written" in said) == (before is None)


def test_a_file_of_the_users_with_that_ending_is_moved_aside(kiln):
    kiln.write("out/font.txt", "my notes")
    assert "font.txt.bak" in build(kiln, {"endings": {"text": ".txt"}})
    assert (kiln.dir / "out/font.txt.bak").read_text() == "my notes"


def test_an_ending_never_replaces_the_config(kiln):
    assert "font.yaml" in kiln.refuse(output={"dir": ".", "endings": {"text": ".yaml"}})
    assert "endings" in (kiln.dir / "font.yaml").read_text()


def test_a_glob_passes_over_such_a_descriptor(kiln):
    kiln.write("words.txt", "QZ")
    for _ in range(2):
        build(kiln, {"dir": ".", "endings": {"text": ".txt"}}, chars=[{"file": "*.txt"}])
    assert "chars count=3\n" in (kiln.dir / "font.txt").read_text()


def test_a_depfile_that_names_such_a_descriptor_is_ours(kiln):
    for _ in range(2):
        assert not build(kiln, BIN, "--depfile", "font.d", "--strict")
    assert (kiln.dir / "font.d").read_text().startswith("out/font.bin:")


def test_stable_packing_keeps_places_under_the_ending_and_from_before_it(kiln):
    def places(name, output, last):
        said = build(kiln, output, chars=[f"M-{last}"], packing={"stable": True},
                     texture={"min": 256})
        return {id: (c.x, c.y) for id, c in kiln.atlas(name).chars.items() if c.width}, said

    first, _ = places("font.bin.fnt", {"formats": ["binary"]}, "P")
    second, said = places("font.bin", BIN, "T")
    assert first.items() < second.items() and "afresh" not in said
    third, said = places("font.bin", BIN, "Z")
    assert second.items() < third.items() and "afresh" not in said


def test_an_engine_that_takes_any_name_or_that_ending_accepts_it(kiln):
    build(kiln, {"engine": ["pixi", "love"], "endings": {"xml": ".fnt", "text": ".txt"}})
    assert written(kiln) == {"font.fnt", "font.txt", "font_0.png"}


@pytest.mark.parametrize("output, words", [
    *(({"endings": {"text": ending}}, "an extension such as .bin")
      for ending in ("bin", ".", ".BIN", ".a/../b", ".a.", "." + "a" * 31, [".a"])),
    *(({"endings": {"text": ending}}, "is kept for") for ending in (".png", ".x.html", ".bak")),
    ({"endings": {"binray": ".bin"}}, "binary"),
    ({"formats": ["text", "binary"], "endings": {"binary": ".fnt"}}, "both write font.fnt"),
    ({"engine": "raylib", "endings": {"text": ".txt"}},
     "raylib finds a font only by the extension"),
    ({"engine": ["osu", "love"]}, "would open font.fnt before font.bin"),
], ids=str)
def test_an_ending_that_cannot_work_is_refused_at_its_place(kiln, output, words):
    said = kiln.refuse(output=output)
    assert words in said and said.startswith("font.yaml:") and not said.startswith("font.yaml:1:")
    assert not (kiln.dir / "out").exists()


def test_an_ending_cannot_make_the_name_of_another_atlass_file(kiln):
    build(kiln, {}, name="ui.big")
    before = contents(kiln.dir / "out"), identities(kiln.dir / "out")
    said = kiln.refuse(atlases=[{"name": "ui.big"},
                                {"name": "ui", "output": {"endings": {"text": ".big.fnt"}}}])
    assert "would write ui.big.fnt, and so would the atlas ui.big" in said
    assert before == (contents(kiln.dir / "out"), identities(kiln.dir / "out"))
