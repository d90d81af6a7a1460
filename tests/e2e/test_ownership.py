"""A build removes or replaces only what it can show to be baked."""

import json
import random
import shutil
import subprocess

import pytest
from PIL import Image

from support.faults import call_names, traced
from support.files import contents
from support.fontmaker import png

MANY_PAGES = {"size": 36, "texture": {"max": 128}}


def picture(width=5, height=5, color="red"):
    return png(Image.new("RGBA", (width, height), color))


def put(kiln, files):
    for name, content in files.items():
        kiln.write("out/" + name, content)


def test_a_first_build_moves_aside_what_is_in_its_way_and_leaves_the_rest(kiln):
    mine = {
        "title_0.png": picture(256, 256),
        "title_1.png": picture(color="blue"),
        "title_1080.png": picture(color="green"),
        "title.json": b'{"common": {"ok": "OK"}, "pages": ["title_1.png"]}',
    }
    put(kiln, mine)
    config = kiln.config(name="title", output={"formats": "json"})
    said = kiln.run("build", "-q", "--report", "report.json", config).stderr
    after = contents(kiln.dir / "out")
    kept = {"title_0.png": "title_0.png.bak", "title.json": "title.json.bak"}
    assert {name: after[kept.get(name, name)] for name in mine} == mine
    assert len(after) == 6 and kiln.atlas("title.json").pages == ["title_0.png"]
    assert [line.split(": warning: ")[0] for line in said.splitlines()] == [
        "out/title_0.png", "out/title.json"]
    (atlas,) = json.loads((kiln.dir / "report.json").read_text())["atlases"]
    assert [warning["code"] for warning in atlas["warnings"]] == ["moved-aside"] * 2
    assert kiln.run("check", "--strict", config).stderr == ""
    assert kiln.run("build", "--strict", config).stderr == ""


@pytest.mark.posix("Wine hides symbolic links from a program")
def test_a_backup_never_replaces_another(kiln):
    put(kiln, {"font.fnt": "third", "font.fnt.bak": "first"})
    (kiln.dir / "out/font.fnt.2.bak").symlink_to("nowhere")
    assert "it is now font.fnt.3.bak" in kiln.run("build", kiln.config()).stderr
    after = contents(kiln.dir / "out")
    assert (after["font.fnt.bak"], after["font.fnt.3.bak"]) == (b"first", b"third")
    assert (kiln.dir / "out/font.fnt.2.bak").is_symlink()


def test_strict_names_every_file_in_the_way_and_changes_nothing(kiln):
    mine = {"font_0.png": picture(), "font.fnt": b"mine"}
    put(kiln, mine)
    said = kiln.run("build", "--strict", kiln.config(), status=2).stderr
    assert said.count("error: this file is in the way") == 2
    assert contents(kiln.dir / "out") == mine


@pytest.mark.parametrize("name, content", [
    ("font.html", "<!doctype html><title>My page</title>"),
    ("font.xml", "<font><common/></font>"),
    ("font.bin.fnt", "BMF is not all that it takes"),
    ("font.frames.json", json.dumps({"frames": {}, "meta": {
        "app": "TexturePacker", "image": "font_0.png", "size": {"w": 8, "h": 8}}})),
    ("font.frames.json", json.dumps({"frames": {}, "meta": {
        "app": "glyphkiln", "image": "other_0.png", "size": {"w": 8, "h": 8}}})),
])
def test_each_kind_of_output_is_known_by_its_content(kiln, name, content):
    kiln.write("icon.png", picture())
    put(kiln, {name: content})
    output = {"formats": ["text", "xml", "binary", "frames"], "preview": True}
    kiln.bake(images="icon.png", output=output)
    assert (kiln.dir / f"out/{name}.bak").read_text() == content
    changed = kiln.config(images="icon.png", output=output, size=20)
    assert kiln.run("build", changed).stderr == ""


def test_an_empty_file_is_simply_replaced(kiln):
    put(kiln, {"font.fnt": "", "font_0.png": "", "font_1.png": ""})
    assert kiln.run("build", kiln.config()).stderr == ""
    assert set(contents(kiln.dir / "out")) == {"font.fnt", "font_0.png", "font_1.png"}


@pytest.mark.posix("Wine hides symbolic links from a program")
def test_a_link_in_the_way_is_moved_and_its_target_untouched(kiln):
    target = kiln.write("art.png", picture())
    (kiln.dir / "out").mkdir()
    (kiln.dir / "out/font_0.png").symlink_to(target)
    (kiln.dir / "out/font.fnt").symlink_to("/not/mounted")
    kiln.bake()
    assert target.read_bytes() == picture()
    assert (kiln.dir / "out/font_0.png.bak").readlink() == target
    assert str((kiln.dir / "out/font.fnt.bak").readlink()) == "/not/mounted"


def test_another_tools_atlas_is_replaced_but_a_sheet_that_it_shares_is_kept(kiln):
    descriptor = ('common lineHeight=9 base=7 scaleW=5 scaleH=5 pages=3\n'
                  'page id=0 file="font_0.png"\npage id=1 file="font_1.png"\n'
                  'page id=2 file="ui_sheet.png"\n')
    put(kiln, {"font.fnt": descriptor,
               **dict.fromkeys(["font_0.png", "font_1.png", "ui_sheet.png"], picture())})
    kiln.bake()
    assert set(contents(kiln.dir / "out")) == {"font.fnt", "font_0.png", "ui_sheet.png"}


def test_source_images_outlive_a_change_to_a_font(kiln):
    digits = {f"digits_{digit}.png": picture(5 + digit) for digit in range(10)}
    for name, content in digits.items():
        kiln.write(name, content)
    kiln.run("build", kiln.config(name="digits", fonts=None, size=None, images="digits_{char}.png"))
    kiln.run("build", kiln.config(name="digits", chars={"text": "0123"}, output={"dir": "."}))
    after = contents(kiln.dir)
    after["digits_0.png"] = after["digits_0.png.bak"]
    assert digits.items() <= after.items()


@pytest.mark.parametrize("before, after", [
    ("text", "xml"), ("binary", "json"), (["frames", "text"], "xml"), ("json", "json")], ids=str)
def test_pages_stay_ours_through_a_change_of_format(kiln, before, after):
    kiln.write("icon_A.png", picture())
    keys = {"images": "icon_{char}.png", "texture": {"max": 128, "equal_pages": False}}
    kiln.run("build", kiln.config(size=36, output={"formats": before}, **keys))
    assert (kiln.dir / "out/font_2.png").exists()
    kiln.run("build", "--strict", kiln.config(size=12, output={"formats": after}, **keys))
    assert [name for name in contents(kiln.dir / "out") if ".png" in name] == ["font_0.png"]


def test_frames_alone_account_for_their_pages(kiln):
    for number in range(3):
        kiln.write(f"{number}.png", picture(60, 60 + number))
    keys = {"fonts": None, "size": None, "texture": {"max": 64}, "output": {"formats": "frames"}}
    kiln.run("build", kiln.config(images="?.png", **keys))
    put(kiln, {"font_01.png": picture(64, 64)})
    kiln.run("build", "--strict", kiln.config(images="2.png", **keys))
    pages = sorted(path.name for path in kiln.dir.glob("out/*.png*"))
    assert pages == ["font_0.png", "font_01.png"]


@pytest.mark.parametrize("formats", [["text"], ["json"], ["json", "text"]], ids=str)
def test_a_descriptor_that_was_not_rewritten_cannot_claim_a_later_file(kiln, formats):
    """The user's picture has the very size that the old descriptor gives."""
    kiln.bake(**MANY_PAGES)
    kiln.run("build", kiln.config(size=9, output={"formats": "json"}))
    put(kiln, {"font_1.png": picture(128, 128)})
    assert "font_1.png" in (kiln.dir / "out/font.fnt").read_text()
    kiln.run("build", "--strict", kiln.config(size=10, output={"formats": formats}))
    assert (kiln.dir / "out/font_1.png").read_bytes() == picture(128, 128)


def test_only_the_current_frames_files_account_for_pages(kiln):
    for number in range(3):
        kiln.write(f"{number}.png", picture(60, 60 + number))
    keys = {"fonts": None, "size": None, "texture": {"max": 64}, "output": {"formats": "frames"}}
    kiln.run("build", kiln.config(images="?.png", **keys))
    put(kiln, {"font_1.png": "version https://git-lfs", "font_2.png": "version https://git-lfs"})
    kiln.run("build", "--strict", kiln.config(images="[01].png", **keys))
    assert (kiln.dir / "out/font_2.frames.json").exists()
    put(kiln, {"font_2.png": picture(64, 64)})
    kiln.run("build", "--strict", kiln.config(images="0.png", **keys))
    assert sorted(path.name for path in kiln.dir.glob("out/*.png*")) == ["font_0.png", "font_2.png"]


def test_a_merge_conflict_among_the_glyphs_is_simply_rebuilt(kiln):
    kiln.bake(**MANY_PAGES)
    descriptor = kiln.dir / "out/font.fnt"
    lines = descriptor.read_text().splitlines(keepends=True)
    conflict = ["<<<<<<< ours\n", lines[20], "=======\n", lines[20], ">>>>>>> theirs\n"]
    descriptor.write_text("".join(lines[:20] + conflict + lines[21:]))
    kiln.run("build", "--strict", kiln.config(size=9))
    assert set(contents(kiln.dir / "out")) == {"font.fnt", "font_0.png"}


@pytest.mark.parametrize("name", ["font_0.png", "font_0.png.bak", "report.json"])
def test_a_file_is_not_taken_for_absent_when_the_system_fails_to_say(kiln, name):
    kiln.config()
    mine = {"font_0.png": b"page", "font_0.png.bak": b"backup", "report.json": b"notes"}
    statuses = set()
    for when in "1", "2", "3", "4", "5", "6", "1+", "2+", "3+":
        shutil.rmtree(kiln.dir / "out", ignore_errors=True)
        put(kiln, mine)
        fault = ["-P", "out/" + name, "-e", f"inject=%%stat:error=EIO:when={when}"]
        statuses.add(traced(kiln, *fault, flags=["-j1", "--report", "out/report.json"]).returncode)
        assert set(mine.values()) <= set(contents(kiln.dir / "out").values()), when
    assert statuses == {0, 3}


@pytest.mark.parametrize("command", ["build", "check"])
@pytest.mark.parametrize("flag", ["--report", "--depfile"])
def test_a_flag_that_swallows_a_config_does_not_lose_it(kiln, command, flag):
    first = (kiln.dir / kiln.config(file="a.yaml")).read_text()
    kiln.run("build", kiln.config(file="b.yaml"))
    assert kiln.run(command, "--strict", flag, "a.yaml", "b.yaml", status=2).stdout == ""
    assert (kiln.dir / "a.yaml").read_text() == first
    assert "a.yaml: warning: " in kiln.run(command, "-q", flag, "a.yaml", "b.yaml").stderr
    assert (kiln.dir / "a.yaml.bak").read_text() == first
    kiln.config(file="b.yaml", chars={"file": kiln.write("new input.txt", "A")})
    assert kiln.run("build", "--strict", flag, "a.yaml", "b.yaml").stderr == ""


@pytest.mark.parametrize("rules", [
    "ui.fnt: \\\n  ui.yaml\n\tglyphkiln build ui.yaml\n",
    "main.o: \\\n  main.c\n\nmain.c:\n",
    "ui.fnt:\n",
])
def test_a_makefile_is_not_taken_for_a_depfile(kiln, rules):
    kiln.write("Makefile", rules)
    kiln.run("build", kiln.config(), "--depfile", "Makefile")
    assert (kiln.dir / "Makefile.bak").read_text() == rules


def test_a_report_to_standard_output_adds_to_a_log(kiln):
    log = kiln.write("build.log", "earlier\n")
    with log.open("a") as out:
        subprocess.run([kiln.command, "build", "-q", kiln.config(), "--report", "/dev/stdout"],
                       cwd=kiln.dir, stdout=out, check=True)
    earlier, _, report = log.read_text().partition("\n")
    assert (earlier, json.loads(report)["status"]) == ("earlier", "ok")


@pytest.mark.parametrize("arguments", [
    ["preview", "out/font.fnt", "--text", "A", "-o"], ["pack", "list.txt", "--png"]], ids=str)
def test_a_picture_replaces_only_a_picture(kiln, arguments):
    kiln.bake()
    kiln.write("list.txt", "3 4\n")
    kiln.write("notes.txt", "mine")
    assert "notes.txt.bak" in kiln.run(*arguments, "notes.txt").stderr
    assert kiln.run(*arguments, "notes.txt").stderr == ""
    assert (kiln.dir / "notes.txt.bak").read_text() == "mine"


# ---- Random builds, failures and kills, among files of colliding names ----

NAMES = [
    *(f"font_{number}.png" for number in ["0", "1", "2", "3", "00", "01", "05", "11", "1080"]),
    *("font" + ending for ending in [".fnt", ".xml", ".bin.fnt", ".json", ".html", ".frames.json",
                                     "_1.frames.json", "_0.png.bak", ".fnt.bak", ".fnt.2.bak"]),
    "report.json", "font.d",
]


def foreign_content(rng, name):
    """Different every time. Pictures have the sizes that pages have."""
    if name.endswith(".png") and rng.random() < 0.8:
        side = rng.choice([64, 128])
        return picture(side, side, tuple(rng.randbytes(4)))
    return json.dumps({"common": {"id": rng.getrandbits(64)}, "pages": NAMES[:3]}).encode()


def add_foreign_files(rng, out, foreign):
    """Uses no name that a baked file lists: a file of that name counts as a page."""
    baked = b"".join(content for content in contents(out).values() if content not in foreign)
    for name in rng.sample(NAMES, rng.randrange(len(NAMES))):
        if not (out / name).exists() and name.encode() not in baked:
            foreign.append(foreign_content(rng, name))
            (out / name).write_bytes(foreign[-1])


def random_config(rng, kiln):
    formats = rng.sample(["text", "xml", "binary", "json"], rng.randint(1, 2))
    kiln.config(
        size=rng.choice([9, 20, 30, 36]),
        images="icon_{char}.png",
        texture={"max": rng.choice([64, 128]), "equal_pages": rng.random() < 0.5},
        packing={"stable": rng.random() < 0.3},
        output={"formats": formats + ["frames"] * rng.randint(0, 1), "preview": rng.random() < 0.5},
    )


def random_faults(rng):
    def inject(call, fault):
        return ["-e", f"inject={call_names(call)}:{fault}"]

    when = f":when={rng.randint(1, rng.choice([4, 12, 30]))}"
    fault = rng.choice(["signal=KILL", "signal=KILL", "error=EIO", None])
    keeps_failing = "+" * (fault == "error=EIO" and rng.random() < 0.3)
    call = rng.choice(["write", "rename", "rename", "unlink"])
    faults = inject(call, fault + when + keeps_failing) if fault else []
    return faults + (inject("link", "error=EPERM") if rng.random() < 0.3 else [])


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.posix("strace makes the faults")
@pytest.mark.slow
def test_no_foreign_byte_is_ever_lost(kiln, seed):
    rng, out, foreign, statuses = random.Random(seed), kiln.dir / "out", [], set()
    out.mkdir()
    kiln.write("icon_A.png", picture())
    for _ in range(20):
        if rng.random() < 0.5:
            add_foreign_files(rng, out, foreign)
        random_config(rng, kiln)
        flags = rng.choice([[], [], ["--strict"], ["--report", "out/report.json"],
                            ["--depfile", "out/font.d"]])
        statuses.add(traced(kiln, *random_faults(rng), flags=flags).returncode)
        assert set(foreign) <= set(contents(out).values())
    assert foreign and {0} < statuses <= {0, 2, 3, -9}
    kiln.run("build", "font.yaml")
    kiln.run("check", "font.yaml")
    assert set(foreign) <= set(contents(out).values())
