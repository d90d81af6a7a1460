"""Seeded random configs across all the keys bake a sound atlas, or are refused with a reason.

RANDOM_CONFIGS=2000 runs more of them.
"""

import functools
import itertools
import json
import math
import operator
import os
import random
import re

import jsonschema
import numpy as np
import pytest
import yaml
from PIL import Image

from support.atlas import read_atlas
from support.command import Kiln
from support.paths import DEJAVU, INTER, MISAKI, NOTO_CJK, NOTO_EMOJI, NOTO_SANS, ROOT, TERMINUS

SEEDS = range(int(os.environ.get("RANDOM_CONFIGS", 80)))
SCHEMA = json.loads((ROOT / "docs/glyphkiln.schema.json").read_text())
DEFINITIONS = SCHEMA["definitions"]
DESCRIPTORS = {"text": ".fnt", "xml": ".xml", "binary": ".bin.fnt", "json": ".json"}
CORPUS = ROOT / "tests/fuzz/corpus"
# A binary file has no lines.
ERROR_WITH_A_PLACE = re.compile(r"^\S+(:\d+(:\d+)?|\.mo|\.xlsx): error: .{20,}", re.MULTILINE)
COLORS = ["#fff", "#000000", "#808080", "#ff8000", "#20c0ff80"]
ENTRIES = [
    "A-Z", "U+0030-U+0039", "U+00C?", "hiragana", {"text": "AVTo.gjÅ"}, {"text": "日本、“𠮷”"},
    {"text": "a\u200db😀", "missing": "ignore"}, {"set": "ascii", "missing": "warn"},
    {"range": "U+0410-U+042F"}, {"text": "Qq", "missing": "error"},
    {"file": "*.txt", "encoding": "utf-8", "format": "text"},
    {"file": "strings.csv", "column": "en", "keys": ["menu.*"]},
    {"file": "text.txt", "case": ["upper", "lower"], "missing": "warn"},
    {"file": str(CORPUS / "strings_xlsx/libreoffice.xlsx"), "sheet": 1, "column": "en"},
    {"file": "text.txt", "case": "upper"}, {"text": "ÉΣß", "case": ["upper", "lower"]},
    *({"file": str(CORPUS / name), "missing": "ignore"} for name in (
        "strings_mo/ja.mo", "strings_unity/Menu_ja.asset", "strings_xcstrings/menu.xcstrings")),
]


class Chooser(random.Random):
    """Makes configs in which most keys are absent and most values are likely to work."""

    def one(self, *values):
        return self.choice(values)

    def some(self, values, most):
        return self.sample(values, self.randint(1, most))

    def keep(self, chance, **keys):
        return {key: value for key, value in keys.items() if self.random() < chance}

    def flag(self):
        return self.random() < 0.5

    def numbers(self, count, most):
        return self.one(self.randint(0, most), [self.randint(0, most) for _ in range(count)])

    def name_in(self, *path):
        """One of the names that the schema lists for a key."""
        schema = DEFINITIONS["atlas"]
        for key in path:
            schema = schema["properties"][key]
        return self.choice([name for name in schema.get("anyOf", [schema])[0]["enum"] if name])

    def font(self):
        file = self.choices([NOTO_SANS, NOTO_CJK, INTER, DEJAVU, MISAKI, TERMINUS, NOTO_EMOJI],
                            [6, 4, 3, 2, 1, 0.5, 1])[0]
        variation = self.keep(0.5, axes={"wght": self.randint(100, 900)}, instance="Bold")
        return {"file": str(file), **(variation if file == INTER else {}), **self.keep(
            0.12, face=0, chars=["ascii", "hiragana"], exclude=["A-F"], bold=True, italic=True,
            scale=self.one(0.5, 0.9, 2), shift_y=self.randint(-5, 5))}

    def images(self):
        placing = self.keep(0.4, offset=self.offset(), advance=self.randint(0, 30), trim=False,
                            height=self.one(1, 20, "0.8em"), field=self.flag())
        return self.some([{"file": "icon.png", "char": self.one("A", "U+E000"), **placing},
                          {"file": "digit_{char}.png", **placing}, "sprite*.png"], 3)

    def paint(self):
        middle = {"at": self.randint(0, 10) / 10, "color": self.choice(COLORS)}
        gradient = {"gradient": [self.choice(COLORS), middle, "#000"],
                    **self.keep(0.6, span=self.one("caps", "line"), angle=self.randint(-360, 360))}
        return self.one(self.choice(COLORS), gradient, {"image": "icon.png"})

    def offset(self):
        return [self.randint(-4, 4), self.randint(-4, 4)]

    def outline(self):
        return self.keep(0.7, width=self.one(0, 0.5, 1, 2.5, 6), color=self.paint(),
                         join=self.one("round", "square"))

    def shadow(self, **more):
        return self.keep(0.7, offset=self.offset(), blur=self.one(0, 0.5, 3),
                         color=self.choice(COLORS), **more)

    def style(self):
        first = self.outline() | self.keep(0.3, inside=True)
        shadows = [self.shadow(spread=self.one(0, 1.5)) for _ in range(2)]
        return self.keep(
            0.6, fill=self.paint(),
            outline=self.one(first, [first, self.outline(), self.outline()]),
            shadow=self.one(shadows[0], shadows), inner_shadow=self.shadow(),
            depth=self.keep(0.7, offset=self.offset(), color=self.paint()),
            bevel=self.keep(0.7, width=self.one(0, 0.5, 3), angle=self.randint(0, 360),
                            highlight=self.choice(COLORS), shade=self.choice(COLORS)))

    def storage(self, atlas, has_blocks):
        """Mostly a kind of page that can hold the atlas, and sometimes any mix of the keys."""
        if self.random() < 0.1:
            names = ("format", "pixels", "blocks") if has_blocks else ("format", "pixels")
            return self.keep(0.5, premultiply=True, channel_packing=True,
                             **{key: self.name_in("texture", key) for key in names})
        mode = atlas.get("mode", "bitmap")
        kinds = [{}, {"format": self.name_in("texture", "format"), "pixels": "rgba"}]
        if "engine" in atlas["output"]:
            return self.one({}, *kinds)
        if mode == "msdf":
            kinds += [{"pixels": "rgb"}]
        if mode == "bitmap":
            kinds += [{"premultiply": True, "blocks": "none"}]
        if mode in ("bitmap", "sdf"):
            kinds += [{"pixels": "indexed", "colors": self.one(16, 100, 256)},
                      {"format": self.one("dds", "ktx2"), "blocks": "bc3"}]
        if mode in ("bitmap", "sdf") and not {"style", "images"} & set(atlas):
            kinds += [{"pixels": "gray"}, {"pixels": "gray-alpha"}, {"channel_packing": True},
                      {"format": "dds", "blocks": "bc4"}, {"format": "ktx2", "blocks": "etc2"},
                      {"format": "ktx2", "blocks": "eac"}]
        return self.choice([kind for kind in kinds if has_blocks or "blocks" not in kind])

    def texture(self, atlas):
        power_of_two = self.random() < 0.7
        sides = [64, 128, 256, 512] if power_of_two else [75, 100, 257, 333]
        return {
            "max": self.one(self.choice(sides), [self.choice(sides), self.choice(sides)]),
            "power_of_two": power_of_two,
            **self.keep(0.25, min=self.one(20, 64, [64, 8]), square=True, equal_pages=False,
                        compression=self.name_in("texture", "compression")),
            **self.keep(0.15, max_pages=self.one(1, 3, 20), mipmaps=self.randint(0, 2)),
            **self.storage(atlas, has_blocks=power_of_two),
        }

    def packing(self):
        return self.keep(
            0.5, algorithm=self.name_in("packing", "algorithm"), stable=True, by_use=True,
            order=self.name_in("packing", "order"), heuristic=self.name_in("packing", "heuristic"),
            discard_step=self.one(1, 7))

    def strings(self):
        box = {"width": self.one(10, 60, 400, 2000), **self.keep(
            0.5, keys="menu.*", lines=3, case=self.one("upper", "lower"))}
        return self.keep(
            0.6, markup=["<>"], placeholders=self.one([], ["{}", "%"]), samples={"{n}": "A"},
            newline="|", boxes=[box], wrap=self.name_in("strings", "wrap"), break_lines=True,
            overflow=self.name_in("strings", "overflow"), shape=self.name_in("strings", "shape"),
            dir="out/text")

    def glyph_keys(self):
        return self.keep(
            0.2, size_mode=self.name_in("size_mode"), extra_chars=self.some(ENTRIES, 2),
            exclude=["M-Q"],
            aliases={"U+E001": "A", "～": "U+E001", "U+0000": "?", "U+0085": "A"},
            language=self.one("ja", "zh-Hans", "sr"), allow=["off-grid", "no-effect"],
            kerning=False, hinting=self.name_in("hinting"), gamma=self.one(0.5, 2.2),
            metrics=self.name_in("metrics"), line_height=self.randint(1, 60),
            base=self.randint(0, 40), letter_spacing=self.randint(-8, 8),
            padding=self.numbers(4, 4), spacing=self.numbers(2, 5), extrude=self.randint(0, 3),
            align=self.one(2, 3, 4, 8),
        ) | self.keep(0.08, antialias=False, embedded_bitmaps=True,
                      features=self.one("tnum", self.some(["tnum", "smcp", "palt"], 2)))

    def config(self):
        atlas = {"fonts": [self.font() for _ in range(self.randint(1, 3))],
                 "chars": self.some(ENTRIES, 3), "packing": self.packing(), **self.glyph_keys(),
                 "missing": self.one("warn", "ignore", self.one("error", None, "warn"))}
        size = self.one(1, 8, 12, 16, 16, 23, 32, 40)
        atlas |= self.one({"size": size}, {"size": size}, {"size": [size, 14]},
                          {"fit": [4, size + 4]}, {"size": size, "scales": [1, self.one(0.5, 2)]})
        if self.random() < 0.25:
            atlas["strings"] = self.strings()
            atlas["chars"].append({"file": "lines.json", "strings": self.random() < 0.9})
            for box in atlas["strings"].get("boxes", []) if "size" in atlas else []:
                box["size"] = size
        atlas |= self.one({}, {"style": self.style()},
                          {"mode": self.name_in("mode"), "distance_range": self.one(1, 2.5, 4, 8)})
        output = {"formats": self.some(list(DESCRIPTORS), 4), **self.keep(
            0.15, dir="out/sub", engine=self.name_in("output", "engine"), preview=True)}
        if self.random() < 0.1:
            forms = [*DESCRIPTORS, "frames", "msdf-atlas"]
            output["endings"] = {form: f".{form}" for form in forms}
            output["formats"] += self.one([], ["msdf-atlas"])
        if self.random() < 0.3:
            atlas["images"] = self.images()
            if self.flag():
                output["formats"].append("frames")
                atlas["packing"]["rotate"] = self.flag()
            if self.random() < 0.2:
                atlas |= {"fonts": None, "chars": None}
        atlas["output"] = output
        atlas["texture"] = self.texture(atlas)
        atlas |= self.keep(0.15, name="my font", locales=self.one(
            ["ja", "ko"], {"en": None, "zh-Hant": {"id": "zh_TW", "extra_chars": "U+76F4"}}))
        own = self.keep(0.5, **atlas)
        shared = {key: value for key, value in atlas.items() if key not in own}
        return self.one(atlas, {"version": 1, **shared, "atlases": [own]})


def write_inputs(kiln, seed):
    kiln.write("text.txt", "Hello, wörld\n")
    kiln.write("lines.json", '{"menu": ["A fine <b>day</b>, {n}|go", "שלום (AV) x\u0302"]}')
    kiln.write("strings.csv", "key,en,de\nmenu.quit,Quit?,Ende\nother,Zz,ß\n")
    texels = np.random.default_rng(seed)
    for name in "icon", "digit_1", "digit_2", "sprite_a", "sprite_b":
        height, width = texels.integers(3, 30, 2)
        picture = texels.integers(0, 256, (height, width, 4), np.uint8)
        picture[0, :, 3] = picture[:, -1, 3] = 0
        Image.fromarray(picture).save(kiln.dir / f"{name}.png")


def pair(value):
    return value if isinstance(value, list) else [value, value]


def check_pages(atlas, keys):
    texture = keys["texture"]
    is_fitted = "fit" in keys and keys["fonts"]
    assert len(atlas.images) <= texture.get("max_pages", 1 if is_fitted else 256)
    for image in atlas.images:
        for side, least, most in zip(image.size, pair(texture.get("min", 1)), pair(texture["max"])):
            assert least <= side <= most
            assert side.bit_count() == 1 or not texture["power_of_two"]
        assert image.width == image.height or not texture.get("square")
        assert image.size == atlas.images[0].size or "equal_pages" in texture
    if texture.get("premultiply") and texture.get("blocks", "none") == "none":
        assert all((page[:, :, :3] <= page[:, :, 3:]).all() for page in atlas.pixels)


def check_glyphs(atlas, keys):
    mipmaps = keys["texture"].get("mipmaps", 0)
    assert atlas.info["spacing"] == pair(keys.get("spacing", 1 << mipmaps))
    assert atlas.common["base"] == keys.get("base", atlas.common["base"])
    assert atlas.common["lineHeight"] == keys.get("line_height", atlas.common["lineHeight"])
    assert not atlas.kernings or "kerning" not in keys
    assert 32 in atlas.chars or not keys["fonts"]
    assert not ("exclude" in keys and set(atlas.chars) & set(b"MNOPQ"))
    extrude, align = keys.get("extrude", 0), keys.get("align", 1)
    for c in (c for c in atlas.chars.values() if c.width and not atlas.is_one_clear_texel(c)):
        width, height = atlas.images[c.page].size
        assert extrude <= c.x <= width - c.width - extrude
        assert extrude <= c.y <= height - c.height - extrude
        assert c.x % align == c.y % align == 0
        assert (c.chnl != 15) == ("channel_packing" in keys["texture"])
        assert atlas.coverage(c.id).any() or {"colors", "blocks"} & set(keys["texture"])


def check_atlases(kiln, keys):
    folder = kiln.dir / keys["output"].get("dir", "out")
    names = {re.sub(r"_\d+$", "", page.stem)
             for page in folder.glob("*." + keys["texture"].get("format", "png"))}
    sizes = keys["size"] if keys["fonts"] and isinstance(keys.get("size"), list) else [None]
    is_osu = keys["output"].get("engine") == "osu"
    endings = keys["output"].get("endings", DESCRIPTORS | ({"binary": ".bin"} if is_osu else {}))
    scales = keys.get("scales", [1])
    assert len(names) == len(keys.get("locales", [None])) * len(sizes) * len(scales)
    for name in names:
        forms = [read_atlas(folder / (name + endings[form]))
                 for form in keys["output"]["formats"] if form in DESCRIPTORS]
        forms[0].check()
        check_pages(forms[0], keys)
        scale = scales[-1] if "@" in name else 1
        check_glyphs(forms[0], keys | {key: math.floor(keys[key] * scale + 0.5)
                                       for key in ("base", "line_height") if key in keys})
        for a, b in itertools.pairwise(forms):
            assert (a.common, a.pages) == (b.common, b.pages)
            assert (a.chars, a.kernings) == (b.chars, b.kernings)


def snapshot(kiln):
    return {path: path.read_bytes() for path in kiln.dir.glob("out/**/*") if path.is_file()}


def try_config(kiln, seed):
    """Returns whether it bakes."""
    config = Chooser(seed).config()
    text = yaml.safe_dump(config, allow_unicode=True, sort_keys=False, default_flow_style=None)
    print(text)
    jsonschema.Draft7Validator(SCHEMA).validate(config)
    write_inputs(kiln, seed)
    result = kiln.run("build", kiln.config(text), status=None)
    if result.returncode:
        assert result.returncode == 2, result.stderr
        assert ERROR_WITH_A_PLACE.search(result.stderr), result.stderr
        assert "unknown key" not in result.stderr
        return False
    check_atlases(kiln, config | config.get("atlases", [{}])[0])
    built = snapshot(kiln)
    kiln.run("check", "font.yaml")
    for flags in [], ["-j", 1, "--repack"]:
        kiln.run("build", "font.yaml", *flags)
        assert snapshot(kiln) == built
    return True


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_config_bakes_soundly_or_is_refused_with_a_reason(kiln, seed):
    try_config(kiln, seed)


def alternatives(place):
    """The places in the schema that hold for a value at `place`. A place is a path of keys."""
    schema = functools.reduce(operator.getitem, place, SCHEMA)
    yield place, schema
    if "$ref" in schema:
        yield from alternatives(tuple(schema["$ref"].split("/")[1:]))
    for word in "allOf", "anyOf", "oneOf":
        for index in range(len(schema.get(word, ()))):
            yield from alternatives((*place, word, index))


def name_of(*place):
    """The same for a choice that stands alone and for one in a list."""
    return " ".join(str(step) for step in place if not isinstance(step, int)
                    and step not in ("definitions", "properties", "anyOf", "oneOf", "items"))


def used_by(value, start=()):
    """The names of the keys and choices that a config uses."""
    for place, schema in alternatives(start):
        if isinstance(value, dict):
            for key, inner in value.items():
                if key in schema.get("properties", ()):
                    yield name_of(*place, key)
                    yield from used_by(inner, (*place, "properties", key))
                elif isinstance(schema.get("additionalProperties"), dict):
                    yield from used_by(inner, (*place, "additionalProperties"))
        elif isinstance(value, list):
            for item in value if "items" in schema else ():
                yield from used_by(item, (*place, "items"))
        elif value in schema.get("enum", ()):
            yield name_of(*place, value)


def offered_by(schema, place=()):
    """The names of all keys, and of the choices of each key that has at most eight."""
    for key, inner in schema.items() if isinstance(schema, dict) else enumerate(schema):
        if place[-1:] == ("properties",):
            yield name_of(*place, key)
        if key == "enum":
            choices = [name_of(*place, choice) for choice in inner if choice is not None]
            yield from choices if len(choices) <= 8 else ()
        elif key not in ("not", "default") and isinstance(inner, dict | list):
            yield from offered_by(inner, (*place, key))


def test_every_key_and_choice_of_the_schema_is_in_a_random_config_that_bakes(kiln):
    """Refusing them all would pass the test above. A rare choice may need a seed beyond its own."""
    left = set(offered_by(SCHEMA))
    for seed in itertools.takewhile(lambda _: left, range(2000)):
        config = Chooser(seed).config()
        used = left.intersection(used_by(config))
        if not used:
            continue
        own = Kiln(kiln.dir / str(seed))
        if seed in SEEDS:
            write_inputs(own, seed)
            checked = own.run("check", own.config(yaml.safe_dump(config)), status=None)
            bakes = checked.returncode == 1  # it baked in memory, and found no files
        else:
            bakes = try_config(own, seed)
        if bakes:
            left -= used
    assert not left, sorted(left)
