"""The manual's links lead somewhere, and its configs and commands run.

The tutorial and the pages on the API, CI, the config, the engines and packing have tests of their
own as well.
"""

import re
import shlex
import shutil

import pytest
import yaml
from PIL import Image

from support.fontmaker import make_font, png, save
from support.paths import (
    DOT_GOTHIC, INTER, NOTO_CJK, NOTO_CJK_FULL, NOTO_EMOJI, NOTO_SANS, ROOT,
)
from support.strings import ARABIC

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FONTS = [ARABIC, NOTO_SANS, NOTO_CJK_FULL, NOTO_EMOJI, INTER, DOT_GOTHIC]


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)
    for link in re.findall(r"\]\((?!https?:)(.+?)\)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page for page in ROOT.glob("docs/*.md") if f"({name_of(page)})" not in readme] == []


def lay_out_a_game(kiln):
    """The files that the examples name."""
    for font in FONTS:
        (kiln.dir / font.name).symlink_to(font)
    (kiln.dir / "NotoSansSC-Regular.otf").symlink_to(NOTO_CJK)
    kiln.write("fonts/" + NOTO_SANS.name, NOTO_SANS.read_bytes())
    shutil.copytree(ROOT / "config/locale", kiln.dir / "locale")
    for tag in "de", "ja":
        kiln.write(f"locale/{tag}.po", 'msgid "button.ok"\nmsgstr "OK"\n'
                                       'msgid "dialog.hi"\nmsgstr "<b>{name}</b>!"\n')
    save(kiln, make_font("\ue000"), "icons.ttf")
    kiln.write("all-languages.json", '{"ja": {"yes": "はい"}}')
    shutil.copy(ROOT / "tests/fuzz/corpus/strings_xlsx/libreoffice.xlsx", kiln.dir / "vendor.xlsx")
    kiln.write("script.txt", "竜".encode("cp932"))
    for name in ("button-a.png", "dmg_1.png", "sprites/coin.png",
                 *(f"star@{scale}x.png" for scale in (1, 2, 3))):
        kiln.write(name, png(Image.new("RGBA", (9, 9), "red")))


EXAMPLES = {
    f"{name_of(page)}:{number}": text
    for page in PAGES
    if page.name not in ("ci.md", "config.md", "tutorial.md")
    for number, text in enumerate(blocks(page, "yaml"))
}


@pytest.mark.parametrize("text", EXAMPLES.values(), ids=EXAMPLES)
@pytest.mark.slow
def test_every_config_bakes(kiln, text):
    """A fragment is given the fonts and the size that it lacks."""
    lay_out_a_game(kiln)
    keys = yaml.safe_load(text)
    if "fonts" not in keys and "images" not in keys:
        text += f"fonts: [{NOTO_SANS.name}, {NOTO_CJK_FULL.name}]\n"
    if "size" not in keys and "fit" not in keys and "fonts:" in text:
        text += "size: 16\n"
    assert " glyph" in kiln.run("build", "--strict", kiln.config(text)).stdout


def run_commands(kiln, page):
    lines = [line for text in blocks(page, "sh") for line in text.splitlines()]
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("glyphkiln")]
    for command in commands:
        (kiln.dir / "text.png").unlink(missing_ok=True)
        kiln.run(*command[1:])
    return Image.open(kiln.dir / "text.png")


def test_the_readmes_first_steps_draw_text(kiln):
    lay_out_a_game(kiln)
    kiln.write("ui.yaml", blocks(PAGES[0], "yaml")[0])
    assert run_commands(kiln, PAGES[0]).convert("L").getextrema()[1] == 255
    assert kiln.atlas("ui.fnt").pages == ["ui_0.png"]


def test_the_preview_pages_commands_draw_text(kiln):
    kiln.run("build", kiln.config(atlases=[{"name": "latin"}, {"name": "title", "mode": "msdf"}]))
    assert run_commands(kiln, ROOT / "docs/preview.md").height == 8 * 44
