"""The Windows program under Wine: names, paths, wildcards, letter case, devices and the DLL."""

import json
import os
import re
import shutil
import struct
import subprocess
import zipfile

import pytest
import yaml
from PIL import Image

from support import wine
from support.command import Kiln
from support.files import contents
from support.fontmaker import make_font, png
from support.paths import NOTO_CJK, NOTO_SANS, ROOT

MANY_PAGES = {"size": 36, "texture": {"max": 128}}


@pytest.fixture
def kiln(tmp_path, tmp_path_factory):
    return Kiln(tmp_path, wine.command(tmp_path_factory.mktemp("wine")))


def picture(side=5, color="red"):
    return png(Image.new("RGBA", (side, side), color))


def names(kiln):
    return sorted(contents(kiln.dir / "out"))


# ---- Text ----

def test_japanese_and_chinese_work_in_names_arguments_and_output(kiln):
    kiln.write("字体/日本語𠮷.otf", NOTO_CJK.read_bytes())
    said = kiln.run("build", "--font", "字体\\日本語𠮷.otf", "--size", 16, "--chars", "あ直",
                    "-o", "out\\输出").stdout
    assert re.fullmatch(r"日本語𠮷: 3 glyphs[^\r]*\n", said)
    atlas = kiln.atlas("输出/日本語𠮷.fnt")
    assert (list(atlas.chars), atlas.pages) == ([32, ord("あ"), ord("直")], ["日本語𠮷_0.png"])


def test_an_annotation_starts_from_a_workspace_with_a_japanese_name(kiln):
    kiln.config(file="作業/ui/font.yaml", colour=1)
    said = kiln.run("build", "--diagnostics", "github", "作業\\UI\\font.yaml", status=2,
                    env={"GITHUB_WORKSPACE": wine.windows_path(kiln.dir / "作業")}).stderr
    assert said.lower().startswith("::error file=ui/font.yaml,") and "\r" not in said


def test_standard_input_and_output_are_binary(kiln):
    """In UTF-16, 会 has the byte that ends a text file, and 不 the byte CR."""
    config = f"# 会不\nname: font\nsize: 9\nfonts: [{NOTO_SANS}]\n".encode("utf-16")
    kiln.run("build", "/dev/stdin", "-o", "out", stdin=config)
    arguments = ["preview", "out/font.fnt", "--text", "AB", "-o"]
    kiln.run(*arguments, "saved.png")
    piped = kiln.run(*arguments, "/dev/stdout").stdout.encode(errors="surrogateescape")
    assert piped == (kiln.dir / "saved.png").read_bytes()


def as_powershell_saves(text, version, code_page):
    lines = text.encode().decode(code_page, errors="replace").replace("\n", "\r\n")
    return lines.encode("utf-16" if version == 5 else "utf-8")


@pytest.mark.parametrize("version, code_page", [(5, "cp932"), (5, "cp437"), (7, "cp936")])
def test_a_starter_config_builds_after_powershell_has_saved_it(kiln, version, code_page):
    (kiln.dir / "表示").mkdir()
    make_font(family="源ノ角").save(kiln.dir / "表示/𠮷.ttf")
    starter = kiln.run("init", "表示\\𠮷.ttf").stdout
    assert starter.isascii() and yaml.safe_load(starter)["fonts"] == [{"file": "表示/𠮷.ttf"}]
    assert kiln.bake(as_powershell_saves(starter, version, code_page)).info["face"] == "源ノ角"


def test_an_imported_config_has_the_stored_names_and_survives_powershell(kiln):
    kiln.write("old/字体/Body.ttf", NOTO_SANS.read_bytes())
    kiln.write("old/a.bmfc", "fileVersion=1\nfontFile=字体\\BODY.TTF\nfontSize=20\nchars=65\n")
    config = kiln.run("import", "old\\a.bmfc").stdout
    assert yaml.safe_load(config)["fonts"] == [{"file": "old/字体/Body.ttf"}]
    assert 65 in kiln.bake(as_powershell_saves(config, 5, "cp932")).chars


# ---- Paths ----

@pytest.fixture
def share(kiln):
    """The test's folder as a network path. Wine maps it by a link, and asks no host."""
    link = wine.PREFIX / "dosdevices/unc/mapped" / f"share{os.getpid()}"
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(kiln.dir)
    yield f"mapped\\{link.name}"
    link.unlink()


@pytest.mark.parametrize("given, written", [
    (".\\", "./"),
    ("Z:", "Z:"),
    ("{folder}\\", "{folder}/"),
    ("Z:{folder}\\", "Z:{folder}/"),
    ("\\\\?\\Z:{folder}\\", "Z:{folder}/"),
    ("\\\\{share}\\", "//{share}/"),
    ("\\\\?\\UNC\\{share}\\", "//{share}/"),
])
def test_each_kind_of_root_works_and_is_written_with_slashes(kiln, share, given, written):
    parts = {"folder": wine.windows_path(kiln.dir)[2:], "share": share}
    given, written = given.format(**parts), written.format(**parts).replace("\\", "/")
    kiln.write("fonts/body.ttf", NOTO_SANS.read_bytes())
    kiln.write("ui/text/a.txt" if given == ".\\" else "text/a.txt", "A")
    kiln.write("ui/deep/b.txt", "B")
    kiln.config(file="ui/font.yaml", fonts=["..\\fonts\\body.ttf"], output={"dir": "..\\out\\a"},
                chars=[{"file": given + "text\\*.txt"}, {"file": "**\\*.txt"}])
    kiln.run("build", "--strict", given + "ui\\*.yaml", "--report", given + "logs\\report.json",
             "--depfile", given + "logs\\font.d")
    assert list(kiln.atlas("a/font.fnt").chars) == [32, 65, 66]
    assert "\\" not in (kiln.dir / "logs/report.json").read_text()
    rules = (kiln.dir / "logs/font.d").read_text()
    assert rules.startswith(written.removeprefix("./") + "ui/../out/a/font.fnt: \\\n")
    assert "\\" not in rules.replace(" \\\n", "")


def test_a_path_may_be_longer_than_260_characters(kiln):
    deep = "/".join(["長" * 60] * 6)
    kiln.write(deep + "/a.txt", "A")
    kiln.run("build", kiln.config(chars={"file": "**/a.txt"}), "-o", "out/" + deep)
    assert list(kiln.atlas(deep + "/font.fnt").chars) == [32, 65]


def test_two_spellings_of_one_folder_clash(kiln):
    (kiln.dir / "out").mkdir()
    folders = ["out", wine.windows_path(kiln.dir).lower() + "\\x\\..\\OUT"]
    assert "would write" in kiln.refuse(
        atlases=[{"name": "ui", "output": {"dir": folder}} for folder in folders])


def test_a_file_is_known_under_another_name(kiln):
    os.link(kiln.write("text.txt", "A"), kiln.dir / "second.json")
    config = kiln.config(chars={"file": "text.txt"})
    assert "is an input" in kiln.run("build", config, "--report", "SECOND.json", status=2).stderr


@pytest.mark.parametrize("page", [
    "Z:secret.png", ".\\Z:secret.png", "\\\\{share}\\secret.png", "font_0.png:stream",
    "\\secret.png", ".. \\secret.png", "NUL", "sub/con.png"])
def test_a_page_name_cannot_lead_out_of_the_descriptors_folder(kiln, share, page):
    kiln.write("secret.png", picture())
    kiln.write("out/font.fnt", "common lineHeight=9 base=7 scaleW=5 scaleH=5 pages=1\n"
                               f'page id=0 file="{page.format(share=share)}"\n')
    said = kiln.run("preview", "out/font.fnt", "--text", "A", "-o", "secret.png", status=2).stderr
    assert "is not a file in the descriptor's folder" in said


@pytest.mark.parametrize("name, cause", [
    ("con", "a device"), ("Nul.ui", "a device"), ("COM1", "a device"), ("lpt²", "a device"),
    ("a:b", "contains one of"), ("what?", "contains one of"), ("title.", "ends in a dot")])
def test_a_name_that_windows_does_not_allow_is_refused(kiln, name, cause):
    assert cause in kiln.refuse(name=name)
    assert not (kiln.dir / "out").exists()


def test_a_name_that_only_starts_like_a_device_is_allowed(kiln):
    kiln.run("build", kiln.config(atlases=[{"name": "console"}, {"name": "com10"}]))
    assert names(kiln) == ["com10.fnt", "com10_0.png", "console.fnt", "console_0.png"]


@pytest.mark.parametrize("arguments, status, message", [
    (["-o", "a|b"], 3, "a|b: error: cannot make this folder: Windows does not allow this name"),
    (["-o", "aux"], 3, "aux: error: cannot make this folder: Windows does not allow this name"),
    (["--report", "ab:c"], 3, "cannot write this file: Windows does not allow this name"),
    (["-o", "Q:\\out"], 3, "Q:/out: error: cannot make this folder: No such file or directory"),
    (["ui\\absent.yaml"], 2, "there is no file ui/absent.yaml, and there is no folder ui"),
    (["."], 2, "cannot read .: Is a directory"),
])
def test_a_wrong_path_gets_a_plain_message(kiln, arguments, status, message):
    assert message in kiln.run("build", kiln.config(), *arguments, status=status).stderr


@pytest.mark.parametrize("device", ["NUL", "nul", "\\\\.\\NUL", "/dev/null"])
def test_the_null_device_takes_a_report_and_reads_as_empty(kiln, device):
    assert kiln.run("build", "-q", kiln.config(), "--report", device).stdout == ""
    assert sorted(path.name for path in kiln.dir.iterdir()) == ["font.yaml", "out"]
    assert "the config is empty" in kiln.run("build", device, status=2).stderr


def test_the_advice_to_use_dev_stdout_works(kiln):
    assert "/dev/stdout" in kiln.run("build", kiln.config(), "--report", "-", status=2).stderr
    report = kiln.run("build", "-q", "font.yaml", "--report", "/dev/stdout").stdout
    assert json.loads(report)["status"] == "ok"


# ---- Wildcards ----

def test_wildcards_are_expanded_only_in_the_names_of_inputs(kiln):
    for name in "ui-b", "ui-a", "other":
        kiln.config(file=f"fonts/{name}.YAML")
    kiln.write("ui-file", "")
    said = kiln.run("build", "fonts\\*.yaml", "--only", "ui-*", "-o", "out").stdout
    assert re.findall(r"^[\w-]+", said, re.MULTILINE) == ["ui-a", "ui-b"]
    assert kiln.run("diff", "out\\ui-?.fnt").returncode == 0
    said = kiln.run("preview", "out/*a.fnt", "--text", "*", "-o", "star.png").stdout
    assert f"measures {kiln.atlas('ui-a.fnt').char('*').xadvance}x" in said
    assert "no file matches x/*.yaml" in kiln.run("build", "x\\*.yaml", status=2).stderr


def test_the_font_flag_takes_a_wildcard_that_names_one_file(kiln):
    kiln.write("Body[wght].ttf", NOTO_SANS.read_bytes())
    kiln.write("text/a", "A")
    kiln.run("build", "--font", "*.ttf", "--size", 9, "--chars", "text\\a", "--chars", "U+2A")
    assert list(kiln.atlas("Body[wght].fnt").chars) == [32, 42, 65]
    kiln.write("Bold.ttf", "")
    assert "matches 2" in kiln.run("build", "--font", "*.ttf", "--size", 9, status=2).stderr


# ---- Letter case ----

def test_globs_ignore_case_and_sort_by_bytes(kiln):
    for name in "b.TXT", "Ä.txt", "a.txt", "Z.txt":
        kiln.write("text/" + name, "A")
    kiln.write("ICON_Q.PNG", picture())
    kiln.write("Icon_z.png", picture(6))
    config = kiln.config(chars={"file": "text/[a-zä].Txt"}, images="icon_{char}.png")
    kiln.run("build", config, "--depfile", "font.d")
    assert list(kiln.atlas().chars) == [32, *b"AQz"]
    inputs = re.findall(r"^text/(.*):$", (kiln.dir / "font.d").read_text(), re.MULTILINE)
    assert inputs == ["Z.txt", "a.txt", "b.TXT", "Ä.txt"]


@pytest.mark.parametrize("later", [MANY_PAGES, {"size": 12}], ids=["same pages", "fewer pages"])
def test_an_atlas_whose_name_changes_case_keeps_its_own_files(kiln, later):
    kiln.write("icon.png", picture())
    keys = {"images": "icon.png", "output": {"formats": ["text", "frames"], "preview": True}}
    kiln.run("build", kiln.config(name="Title", **keys, **MANY_PAGES))
    config = kiln.config(name="title", **keys, **later)
    kiln.run("check", config, status=1)
    kiln.run("build", "--strict", config)
    pages = kiln.atlas("title.fnt").pages
    assert [name for name in names(kiln) if ".png" in name or ".bak" in name] == pages
    assert {"title.fnt", "title.html", "title.frames.json"} <= set(names(kiln))
    assert "unchanged" in kiln.run("build", config).stdout


def test_our_page_in_another_case_gets_its_name_back_and_is_no_input(kiln):
    kiln.write("out/icon.png", picture())
    kiln.bake(images="out/*.png", output={"formats": ["text", "frames"]})
    before = contents(kiln.dir / "out")
    (kiln.dir / "out/font_0.png").rename(kiln.dir / "out/Font_0.PNG")
    assert kiln.run("build", "--strict", "font.yaml").stderr == ""
    assert contents(kiln.dir / "out") == before


@pytest.mark.parametrize("flags", [[], ["--tolerance", 9]], ids=str)
def test_check_fails_a_descriptor_in_another_case(kiln, flags):
    kiln.bake()
    (kiln.dir / "out/font.fnt").rename(kiln.dir / "out/Font.fnt")
    assert "out of date" in kiln.run("check", "font.yaml", *flags, status=1).stderr


@pytest.mark.parametrize("is_listed", [False, True])
def test_a_foreign_file_in_another_case_is_never_lost(kiln, is_listed):
    if is_listed:
        kiln.bake(**MANY_PAGES)
        for page in kiln.dir.glob("out/*.png"):
            page.unlink()
    kiln.write("out/Font_0.png", picture())
    kiln.write("out/Font_1.png", picture(color="blue"))
    assert "it is now Font_0.png.bak" in kiln.run("build", kiln.config()).stderr
    after = contents(kiln.dir / "out")
    assert sorted(after) == ["Font_0.png.bak", "Font_1.png", "font.fnt", "font_0.png"]
    assert (after["Font_0.png.bak"], after["Font_1.png"]) == (picture(), picture(color="blue"))


# ---- The program's file, and the DLL ----

def test_the_main_thread_has_a_stack_of_8_mib():
    image = wine.PROGRAM.read_bytes()
    (header,) = struct.unpack_from("<I", image, 0x3C)
    assert struct.unpack_from("<Q", image, header + 24 + 72) == (8 << 20,)


@pytest.fixture
def unzipped(tmp_path):
    with zipfile.ZipFile(max(wine.BUILD.glob("*.zip"), key=os.path.getmtime)) as archive:
        archive.extractall(tmp_path / "zip")
    (folder,) = (tmp_path / "zip").iterdir()
    return folder


def test_the_dll_exports_exactly_the_headers_functions(unzipped):
    header = (unzipped / "include/glyphkiln/glyphkiln.h").read_text()
    declared = re.findall(r"^GK_API [^(]*\b(gk_\w+)\(", header, re.MULTILINE)
    listing = subprocess.check_output(["objdump", "-p", unzipped / "lib/glyphkiln.dll"], text=True)
    table = listing.partition("[Ordinal/Name Pointer] Table")[2].partition("\n\n")[0]
    assert "gk_build_bake" in declared
    assert sorted(re.findall(r"(\w+)$", table, re.MULTILINE)) == sorted(declared)


def first_block(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.search(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)[1]


def test_the_example_runs_on_the_dll_with_a_utf8_path(kiln, unzipped):
    """It has the 1 MiB of stack that Microsoft's linker gives."""
    example = wine.compile_c(kiln.write("example.c", first_block("api.md", "c")), kiln.dir,
                             f"-I{unzipped}/include", f"{unzipped}/lib/glyphkiln.lib",
                             "-Wl,--stack,1048576")
    kiln.write("example.exe.manifest", first_block("windows.md", "xml"))
    shutil.copy(unzipped / "lib/glyphkiln.dll", kiln.dir)
    kiln.config(file="設定/字体.yaml", chars=["A-Z"], mode="msdf", output={"dir": "..\\out"})
    said = Kiln(kiln.dir, wine.wrapper(example, kiln.dir)).run("設定\\字体.yaml").stdout
    glyph = kiln.atlas("字体.fnt").char("A")
    assert said == f"27 glyphs; A is {glyph.width}x{glyph.height}\r\n"
