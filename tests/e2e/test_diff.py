"""glyphkiln diff, on descriptors that are written here and on baked ones."""

import pytest
from PIL import Image

from support.paths import NOTO_SANS

A = "char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=1 xadvance=3 page=0 chnl=15"
B = "char id=66 x=2 y=0 width=2 height=2 xoffset=0 yoffset=1 xadvance=3 page=0 chnl=15"


def font(kiln, name, *lines, face="Sans", base=4, page=None, alpha=bytes(range(10, 90, 10))):
    """Writes a descriptor, and a 4x2 page of white with the given alpha."""
    head = [f'info face="{face}" size=4', f"common lineHeight=5 base={base} scaleW=4 scaleH=2",
            f'page id=0 file="{page or name + ".png"}"']
    image = Image.new("RGBA", (4, 2), "white")
    image.putalpha(Image.frombytes("L", (4, 2), alpha))
    image.save(kiln.dir / f"{name}.png")
    return kiln.write(f"{name}.fnt", "\n".join([*head, *lines, ""])).name


def pair(first, second, amount):
    return f"kerning first={ord(first)} second={ord(second)} amount={amount}"


def test_each_difference_gets_a_line(kiln):
    old = font(kiln, "old", A, B, A.replace("65", "67"), pair("A", "B", -1), pair("B", "A", 2))
    new = font(kiln, "new", A.replace("xadvance=3", "xadvance=4"), B, A.replace("65", "40845"),
               pair("A", "B", -2), pair("A", "A", 1), base=3,
               alpha=bytes([10, 20, 30, 40, 50, 60, 70, 81]))
    assert kiln.run("diff", old, new, status=1).stdout.splitlines() == [
        "~ base: 4 -> 3",
        "+ glyph 龍 (U+9F8D)",
        "- glyph C (U+0043)",
        "~ glyph A (U+0041): xadvance 3 -> 4",
        "~ glyph B (U+0042): pixels",
        "+ pair A (U+0041) A (U+0041): 1",
        "- pair B (U+0042) A (U+0041): 2",
        "~ pair A (U+0041) B (U+0042): -1 -> -2",
        "1 font field changed, 1 glyph added, 1 glyph removed, 1 glyph with other metrics, "
        "1 glyph with other pixels, 1 pair added, 1 pair removed, 1 pair changed",
    ]


def test_texels_may_differ_by_the_tolerance(kiln):
    old, new = font(kiln, "old", A, B), font(kiln, "new", A, B, alpha=bytes(range(13, 90, 10)))
    kiln.run("diff", old, new, "--tolerance", 2, status=1)
    kiln.run("diff", old, new, "--tolerance", 3)
    kiln.run("diff", old, new, "--tolerance", 256, status=2)


@pytest.mark.parametrize("keys", [
    {"packing": {"algorithm": "spaces"}, "texture": {"max": 64}},
    {"packing": {"order": "width"}, "texture": {"pixels": "indexed"}},
], ids=str)
def test_packing_and_storage_make_no_difference(kiln, keys):
    kiln.run("build", kiln.config(), "-o", "old")
    kiln.run("build", kiln.config(**keys), "-o", "new")
    output = kiln.run("diff", "old/font.fnt", "new/font.fnt").stdout
    assert output.startswith("no differences; ") and output.endswith(" packed elsewhere\n")


@pytest.mark.parametrize("colour_type", ["RGB", "RGBA", "P"])
def test_a_gray_page_saved_in_another_colour_type_is_the_same(kiln, colour_type):
    for folder in ("old", "new"):
        kiln.run("build", kiln.config(texture={"pixels": "gray"}), "-o", folder)
    page = kiln.dir / "new/font_0.png"
    Image.open(page).convert(colour_type).save(page)
    assert kiln.run("diff", "old/font.fnt", "new/font.fnt").stdout == "no differences\n"
    assert kiln.run("diff", "new/font.fnt", "old/font.fnt").stdout == "no differences\n"
    checked = kiln.run("check", kiln.config(texture={"pixels": "gray"}), "-o", "new", status=1)
    assert "another pixel format" in checked.stderr and "look different" not in checked.stderr

    red, green, blue = Image.open(page).convert("RGB").split()
    Image.merge("RGB", (red, green.point(lambda value: value // 2), blue)).save(page)
    assert "with other pixels" in kiln.run("diff", "old/font.fnt", "new/font.fnt", status=1).stdout


def test_a_sheet_of_frames_is_refused_as_what_it_is(kiln):
    sheet = kiln.write("ui.frames.json", '{"frames": {}, "meta": {"size": {"w": 1, "h": 1}}}')
    assert "this is a sheet of frames" in kiln.run("diff", sheet, sheet, status=2).stderr


def test_packed_channels_are_compared_by_their_own(kiln):
    kiln.run("build", kiln.config(), "-o", "old")
    kiln.run("build", kiln.config(texture={"channel_packing": True}), "-o", "new")
    output = kiln.run("diff", "old/font.fnt", "new/font.fnt", status=1).stdout
    assert "~ packed: 0 -> 1" in output and "~ glyph" not in output and "not compared" not in output


def test_a_change_of_pixels_alone_is_found(kiln):
    keys = {"fonts": [NOTO_SANS], "chars": [{"text": "o"}]}
    kiln.run("build", kiln.config(**keys, style={"fill": "#ff0000"}), "-o", "old")
    kiln.run("build", kiln.config(**keys, style={"fill": "#fe0000"}), "-o", "new")
    output = kiln.run("diff", "old/font.fnt", "new/font.fnt", status=1).stdout
    assert output == "~ glyph o (U+006F): pixels\n1 glyph with other pixels\n"


@pytest.mark.parametrize("page, cause", [
    ("gone.png", "there is no file"),
    ("old.fnt", "not a PNG file"),
    (".", "a folder"),
    ("../{folder}/old.png", "not a file in the descriptor's folder"),
    ("sub\\..\\..\\{folder}\\old.png", "not a file in the descriptor's folder"),
    ("{path}/old.png", "not a file in the descriptor's folder"),
])
def test_pages_that_cannot_be_read_are_left_out_aloud(kiln, page, cause):
    old = font(kiln, "old", A)
    new = font(kiln, "new", A, page=page.format(folder=kiln.dir.name, path=kiln.dir))
    result = kiln.run("diff", old, new)
    assert "warning: pixels are not compared" in result.stderr and cause in result.stderr
    assert result.stdout == "no differences; pixels not compared\n"


def test_a_page_in_a_subfolder_is_read(kiln):
    old, new = font(kiln, "old", A), font(kiln, "new", A, page="pages\\p.png")
    kiln.write("pages/p.png", (kiln.dir / "old.png").read_bytes())
    assert kiln.run("diff", old, new).stdout == "no differences\n"


def test_rectangles_without_end_are_not_visited(kiln):
    huge = [A.replace("65", str(id)).replace("=2", "=2048") for id in range(1, 1100)]
    name = font(kiln, "huge", *huge)
    Image.new("L", (2048, 2048)).save(kiln.dir / "huge.png")
    assert "limit" in kiln.run("diff", name, name).stderr


def test_a_face_name_cannot_steer_the_terminal(kiln):
    old, new = font(kiln, "old", A), font(kiln, "new", A, face="\x1b[2J\u202eX")
    assert kiln.run("diff", old, new, status=1).stdout.startswith("~ face: Sans ->  [2J\\u202EX\n")


def test_a_damaged_or_absent_descriptor_is_bad_input(kiln):
    old, new = font(kiln, "old", A), font(kiln, "new", A.replace("y=0", "y=zero"))
    result = kiln.run("diff", old, new, status=2)
    assert result.stderr == 'new.fnt:4:16: error: y is "zero", but must be a whole number\n'
    assert not result.stdout
    assert "there is no file gone.fnt" in kiln.run("diff", "gone.fnt", old, status=2).stderr


def test_the_summary_is_the_last_line(kiln):
    kiln.run("build", kiln.config(atlases=[{"name": "a"}, {"name": "b", "size": 20}]))
    lines = kiln.run("diff", "out/a.fnt", "out/b.fnt", status=1).stdout.splitlines(keepends=True)
    assert len(lines) > 95
    assert kiln.run("diff", "out/a.fnt", "out/b.fnt", "--summary", status=1).stdout == lines[-1]


@pytest.mark.parametrize("sound, flawed", [
    ("chars count=95", "chars count=96"), ("pages=1", "pages=2"), ("base=34", "base=34.2"),
])
def test_a_flaw_is_a_warning_to_the_tools_and_fails_check(kiln, sound, flawed):
    text = kiln.bake().path.read_text("utf-8")
    kiln.write("out/sound.fnt", text)
    kiln.write("out/font.fnt", text.replace(sound, flawed))
    for command in (["diff", "out/sound.fnt"], ["inspect"], ["preview", "--text", "A", "-oa.png"]):
        assert kiln.run(*command, "out/font.fnt").stderr.count(": warning: ") == 1
    for flags in [], ["--tolerance", 9], ["--coverage"]:
        kiln.run("check", "font.yaml", *flags, status=1)
