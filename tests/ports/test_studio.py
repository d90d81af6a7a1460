"""The studio, opened from disk and used as a person would, in Chromium and in Firefox."""

import shutil
import struct

import numpy as np
import pytest
import yaml
from PIL import Image

from support.atlas import read_atlas
from support.browser import Browser
from support.command import kiln  # noqa: F401
from support.firefox import Firefox
from support.paths import INTER, NOTO_CJK, NOTO_CJK_FULL, NOTO_SANS, ROOT, system_font
from support.studio import STUDIO, Studio

pytestmark = pytest.mark.xdist_group("studio")
only_chromium = pytest.mark.parametrize("tab", ["chromium"], indirect=True)

SMALL_MEMORY = "--js-flags=--wasm-max-mem-pages=4096"  # 256 MiB, so that a job can be too large
PLAIN = "fonts: [{file: Inter.var.ttf, instance: Bold}]\nsize: 32\n"
SIZE = '[data-key="size"] [type=number]'
SIZE_SLIDER = '[data-key="size"] [type=range]'


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("chromium"), [SMALL_MEMORY])
    yield browser
    browser.close()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    browser = Firefox(tmp_path_factory.mktemp("firefox"))
    yield browser
    browser.close()


@pytest.fixture(params=["chromium", "firefox"])
def tab(request):
    browser = request.getfixturevalue(request.param)
    if request.param == "firefox":
        yield browser
    else:
        opened = browser.open_tab(browser.new_context())
        yield opened
        browser.call("Target.disposeBrowserContext", **opened.context)


@pytest.fixture
def studio(tab, tmp_path):
    yield Studio(tab, tmp_path, size=(1024, 768))
    assert not tab.errors()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def count_of(picture, color):
    return int((picture == color).all(axis=2).sum())


def assert_the_command_bakes_the_same(kiln, folder, config):  # noqa: F811
    """`check` passes on the download, and a build from its inputs alone gives every byte of it."""
    downloaded = contents(folder)
    kiln.run("check", folder / config)
    for baked in list(folder.rglob("out")):
        shutil.rmtree(baked)
    assert contents(folder) != downloaded
    kiln.run("build", folder / config)
    assert contents(folder) == downloaded


def test_it_opens_on_lettering_and_fits_1024_pixels(studio):
    assert STUDIO.stat().st_size <= 12_000_000
    assert count_of(studio.picture(), (0x3A, 0x16, 0x00)) > 500  # the example's outline
    assert (studio.figures["Glyphs"], studio.text("#problems h2")) == ("95", "No problems")
    for part in ("html", "#toolbar", "#controls", "main", ".cm-scroller"):
        assert studio.on(part, "it.scrollWidth <= it.clientWidth"), part
    assert studio.tab.evaluate("performance.getEntriesByType('resource')"
                               ".filter((it) => !/^(blob|data):/.test(it.name)).length") == 0
    for name in ("FreeType License", "fribidi", "LESSER GENERAL", "preact", "Inter Project"):
        assert name in studio.text("#licenses-text")


def test_a_design_is_downloaded_as_the_command_bakes_it(studio, kiln):  # noqa: F811
    name = "<b>a&b #1.ttf"
    studio.pick(kiln.write(f"in/{name}", NOTO_SANS.read_bytes()),
                kiln.write("in/de.po", 'msgid "size"\nmsgstr "Größe"\n'))
    studio.press("stone")
    studio.type(SIZE, "40")
    studio.unfold("Engine")
    studio.choose("Engine", "pixi")
    assert name in studio.texts(".card-title bdi") and not studio.texts("b")
    assert studio.figures["Glyphs"] == "97"

    folder = studio.download(kiln.dir / "got")
    assert (folder / "title.yaml").read_text("utf-8") == studio.config
    keys = yaml.safe_load(studio.config)
    assert (keys["fonts"], keys["size"], keys["output"]) == ([name], 40, {"engine": "pixi"})
    names = {path.name for path in folder.iterdir()}
    assert names == {"title.yaml", name, "de.po", "stone.png", "out"}
    assert_the_command_bakes_the_same(kiln, folder, "title.yaml")


def test_controls_and_text_follow_each_other_and_undo(studio):
    text = ("# mine\nstyle:\n    fill: '#ff0000'   # red\n\n"
            "size: 32 # px\nfonts:  [ {file: Inter.var.ttf, instance: Bold} ]\n")
    studio.write_config(text)
    assert studio.on(SIZE, "it.value") == "32"
    red = count_of(studio.picture(), (255, 0, 0))

    x, y, width, height = studio.box(SIZE_SLIDER)
    studio.tab.drag(*((x + width * part, y + height / 2) for part in (0.3, 0.35, 0.4)))
    studio.settle()
    size = int(studio.on(SIZE, "it.value"))
    assert studio.config == text.replace("32", str(size))
    assert studio.figures["Size"] == f"{size} px"
    assert count_of(studio.picture(), (255, 0, 0)) > 2 * red > 0

    studio.press("+ Outline")
    outline = '    outline: {width: 2, color: "#000000"}\n'
    assert studio.config == text.replace("32", str(size)).replace("red\n", "red\n" + outline)
    while studio.config != text:
        assert studio.on(studio.button("Undo"), "it.ariaDisabled") == "false"
        studio.tab.key("z", control=True)
    studio.tab.key("z", control=True, shift=True)
    studio.click(SIZE_SLIDER)
    before = int(studio.on(SIZE, "it.value"))
    studio.tab.key("ArrowRight")
    studio.settle()
    assert studio.config == text.replace("32", str(before + 1))


def test_an_input_method_and_the_scroll_bars_work(studio):
    studio.pick(NOTO_CJK)
    studio.click("#text")
    studio.tab.key("a", control=True)
    studio.tab.compose(["ま", "まおう"], "魔王")
    studio.settle()
    assert studio.on("#text", "it.value") == "魔王"
    assert studio.text("#not-in-atlas bdi") == "魔 王"
    studio.press("Add to it")
    assert "chars: [ascii, {text: 魔王}]" in studio.config and studio.figures["Glyphs"] == "97"

    before = studio.config
    studio.click(".cm-line:first-child")
    studio.tab.key("End", control=True)
    studio.tab.insert("# ")
    studio.tab.compose(["ゆ", "ゆうしゃ"], "勇者")
    studio.settle()
    assert studio.config == before + "# 勇者"

    studio.type("#text", "I\n" * 5 + "WWWW")
    at_the_end = studio.picture()
    x, y, width, height = studio.box("#text-view")
    bar = width - studio.on("#text-view", "it.clientWidth")
    assert bar > 0
    scrolled = studio.on("#text-view", "it.scrollTop")
    studio.tab.click(x + width - bar / 2, y + height / 8)
    studio.wait(f"document.querySelector('#text-view').scrollTop < {scrolled - 0.75 * height}")
    studio.settle()
    outline = (0x3A, 0x16, 0x00)
    assert 0 < count_of(studio.picture(), outline) < 0.75 * count_of(at_the_end, outline)


def test_bad_input_gives_a_message_and_a_reload_loses_nothing(studio, kiln):  # noqa: F811
    studio.pick(NOTO_SANS)
    good, picture = studio.config, studio.picture()
    studio.pick(kiln.write("damaged.ttf", NOTO_SANS.read_bytes()[:300]))
    assert "damaged.ttf" in studio.text("#notice") and studio.config == good

    broken = good.replace("chars: [ascii]", "chars: [ascii")
    studio.write_config(broken)
    said = kiln.run("build", kiln.config(broken), status=2).stderr.splitlines()[0]
    assert studio.text("#problems li p") == said.split("error: ")[1]
    assert studio.text("#problems li button") == f"line {said.split(':')[1]}"
    assert studio.text("#state") == "Not baked" and np.array_equal(studio.picture(), picture)

    studio.type("#text", "Kept")
    studio.tab.reload()
    studio.settle()
    assert (studio.config, studio.on("#text", "it.value")) == (broken, "Kept")
    studio.write_config("output:\n  dir: out\n" + good.replace("size: 76", "size: 6400"))
    assert "6400" in studio.text('[data-key="size"] .problem')
    assert studio.texts(".cm-lintRange-error") == ["6400"]
    studio.type(SIZE, "20")
    assert (studio.text("#state"), studio.figures["Size"]) == ("Up to date", "20 px")


@only_chromium
def test_a_job_too_large_for_memory_gives_a_message_and_loses_nothing(studio, kiln):  # noqa: F811
    large = studio.config + "texture: {min: 16384, max: 16384, compression: best}\n"
    studio.write_config(large)
    assert "out of memory" in studio.text("#problems") and studio.figures["Glyphs"] == "95"
    assert (studio.download(kiln.dir / "got") / "title.yaml").read_text() == large
    assert "no baked files" in studio.text("#notice")
    studio.press("Undo")
    assert studio.text("#state") == "Up to date"


@only_chromium
def test_a_page_too_large_to_show_is_still_baked_for_the_download(studio, kiln):  # noqa: F811
    studio.write_config(studio.config + "texture: {min: 16384, max: 16384}\n")
    assert "out of memory" in studio.text("#problems")
    page = studio.download(kiln.dir / "got") / "out/title_0.png"
    assert struct.unpack(">II", page.read_bytes()[16:24]) == (16384, 16384)


@only_chromium
def test_a_project_folder_opens_with_each_of_its_atlases(studio, kiln):  # noqa: F811
    game = kiln.dir / "game"
    shutil.copytree(ROOT / "config", game / "config", ignore=shutil.ignore_patterns("out"))
    shutil.copytree(ROOT / "fonts", game / "fonts")
    studio.tab.drop(500, 300, [game])
    studio.wait("document.querySelector('#which-config').open")
    studio.press("game/config/localization.yaml")
    built = kiln.run("build", "game/config/localization.yaml").stdout
    glyphs = {line.split(":")[0]: line.split()[1] for line in built.splitlines()}
    assert studio.texts('[aria-label="Atlas"] option') == list(glyphs)
    studio.choose("Atlas", "dialog-ja-32")
    assert studio.figures["Glyphs"] == glyphs["dialog-ja-32"]

    studio.choose("Atlas", "languages")
    studio.type(SIZE, "30")
    original = yaml.safe_load((game / "config/localization.yaml").read_bytes())
    original["atlases"][1]["size"] = 30
    assert yaml.safe_load(studio.config) == original
    folder = studio.download(kiln.dir / "got")
    assert_the_command_bakes_the_same(kiln, folder, "config/localization.yaml")


@only_chromium
def test_a_chosen_folder_keeps_its_stable_places_when_an_image_is_added(studio, kiln):  # noqa: F811
    kiln.write("game/a.ttf", NOTO_SANS.read_bytes())
    config = kiln.config(file="game/hud.yaml", fonts=["a.ttf"], packing={"stable": True})
    kiln.run("build", config)
    before = read_atlas(kiln.dir / "game/out/hud.fnt").chars
    studio.pick(kiln.dir / "game", button="Open folder…")
    Image.new("RGBA", (40, 40), "red").save(kiln.dir / "coin.png")
    studio.pick(kiln.dir / "coin.png")
    folder = studio.download(kiln.dir / "got")
    kiln.run("check", folder / "hud.yaml")
    after = read_atlas(folder / "out/hud.fnt").chars
    assert before.items() < after.items() and after[0xE000].width == 40


@only_chromium
def test_lacking_files_missing_characters_and_overflows_are_listed(studio, kiln):  # noqa: F811
    studio.pick(kiln.write("ui.yaml", "fonts: [../art/Body.ttf]\r\nsize: 24\r\nmissing: warn\r\n"
                           "chars: [{file: text/de.json}]\r\nstrings: {boxes: [{width: 60}]}\r\n"))
    assert studio.texts(".lacking bdi") == ["../art/Body.ttf", "text/de.json"]
    studio.tab.drop(500, 300, [kiln.write("de.json", '{"a": "OK 走", "b": "Spiel beenden"}')])
    studio.wait("document.querySelectorAll('.lacking').length === 1")
    studio.pick(NOTO_SANS, button="Choose it…")
    assert studio.text("#no-font-has") == "No font has 1 character: 走"
    assert (studio.texts(".key"), studio.texts(".overflows .key")) == (["b", "a"], ["b"])
    folder = studio.download(kiln.dir / "got")
    assert (folder / "config/ui.yaml").read_bytes() == (kiln.dir / "ui.yaml").read_bytes()
    kiln.run("check", folder / "config/ui.yaml")


@only_chromium
def test_a_collection_offers_its_faces_and_a_variable_font_its_axes(studio):
    studio.type('[data-key="fonts.0.axes.wght"] [type=number]', "350")
    studio.pick(shutil.copy(INTER, studio.downloads / "Mine.ttf"), NOTO_CJK_FULL)
    studio.wait("['Face', 'Slant'].every((it) => document.querySelector(`[aria-label=${it}]`))")
    assert studio.texts('[aria-label="Face"] option')[1] == "Noto Sans CJK KR Regular"
    studio.choose("Face", "1")
    studio.type('[data-key="fonts.0.axes.slnt"] [type=number]', "-5")
    assert yaml.safe_load(studio.config)["fonts"] == [
        {"file": "Mine.ttf", "axes": {"slnt": -5}}, {"file": NOTO_CJK_FULL.name, "face": 1}]
    assert studio.text("#state") == "Up to date"


@only_chromium
def test_a_bmfc_file_and_its_icon_wait_for_their_font(studio, kiln):  # noqa: F811
    Image.new("RGBA", (8, 8), "red").save(kiln.dir / "coin.tga")
    studio.pick(kiln.write("hud.bmfc", "fileVersion=1\nfontName=Noto Sans\nfontSize=-20\n"
                           'chars=48-57\nicon="Coin.TGA",57344,0,0,0\n'), kiln.dir / "coin.tga")
    assert "needs the font Noto Sans" in studio.text("#notice")
    studio.pick(NOTO_SANS)
    assert studio.text("#config-name") == "hud.yaml"
    assert (studio.figures["Size"], studio.figures["Glyphs"]) == ("20 px", "12")


@only_chromium
def test_every_look_bakes_and_the_sample_is_shaped_with_the_strings(studio):
    looks = studio.texts(".looks button")
    assert len(looks) == 8
    studio.write_config(PLAIN + "chars: [{text: A}]\n")
    pictures = set()
    for look in looks:
        studio.press(look)
        assert not studio.texts("#problems :is(.error, .warning)"), look
        pictures.add(studio.picture().tobytes())
    assert len(pictures) == 8

    studio.pick(system_font("NotoSansArabic-Regular.ttf"))
    studio.type("#text", "ببب")
    apart = int(studio.text("#extent").split()[0])
    studio.unfold("Strings")
    studio.choose("Shape", "needed")
    assert int(studio.text("#extent").split()[0]) < 0.8 * apart  # joined letters are narrower


@only_chromium
def test_another_tab_has_the_work_and_a_full_storage_is_reported(studio, chromium):
    studio.pick(NOTO_SANS)
    first, config = studio.tab, studio.config
    studio.tab = chromium.open_tab(first.context["browserContextId"])
    studio.open()
    assert (studio.config, studio.text("#state")) == (config, "Up to date")
    studio.type(SIZE, "21")
    studio.tab.close()
    studio.tab = first
    studio.wait("document.querySelector('#facts dd').textContent === '21 px'")

    assert not studio.texts("#not-stored")
    first.evaluate("""(() => {
        for (let size = 1 << 22, key = 0; size; key++) {
            try { localStorage.setItem(key, 'x'.repeat(size)); } catch { size >>= 1; }
        }
    })()""")
    studio.press("+ Outline")
    assert "cannot store your work" in studio.text("#not-stored")
