"""Descriptors and pages, read with no help from the code under test."""

import json
import re
import struct
from collections import namedtuple
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from support.textures import open_page

Char = namedtuple("Char", "id x y width height xoffset yoffset xadvance page chnl")
RGBA_INDEX = {1: 2, 2: 1, 4: 0, 8: 3}  # of each bit in chnl


class Atlas:
    """`info` and `common` are maps with BMFont's names, and `pages` is a list of file names.

    `chars` maps an id to a Char, and `kernings` maps (first, second) to an amount.
    `distance_field` is a map, or None. Pages are read at once, so a later build changes nothing.
    """

    def __init__(self, path, fields):
        self.path = path
        self.info, self.common, self.pages = fields["info"], fields["common"], fields["pages"]
        self.distance_field = fields.get("distanceField")
        self.chars = {c["id"]: Char(*(c[key] for key in Char._fields)) for c in fields["chars"]}
        self.kernings = {(k["first"], k["second"]): k["amount"] for k in fields["kernings"]}
        assert len(self.chars) == len(fields["chars"]), "an id is repeated"
        assert len(self.kernings) == len(fields["kernings"]), "a pair is repeated"
        self.images = [open_page(path.parent / name) for name in self.pages]
        # For each page, an array indexed by [y, x, channel] with the channels as RGBA.
        self.pixels = [np.asarray(image.convert("RGBA")) for image in self.images]

    def char(self, character):
        """Takes a character or a code point, as the methods below do."""
        return self.chars[ord(character) if isinstance(character, str) else character]

    def kerning(self, first, second):
        return self.kernings.get((self.char(first).id, self.char(second).id), 0)

    def texels(self, character):
        """The RGBA texels of a glyph's rectangle."""
        c = self.char(character)
        return self.pixels[c.page][c.y:c.y + c.height, c.x:c.x + c.width]

    def coverage(self, character):
        """The one channel that holds a glyph: its own on a packed page, gray, or else alpha."""
        c = self.char(character)
        is_gray = self.images[c.page].mode == "L"
        return self.texels(character)[:, :, RGBA_INDEX.get(c.chnl, 0 if is_gray else 3)]

    def is_one_clear_texel(self, c):
        """Whether this is a blank glyph as the `osu` preset writes it."""
        return c.width == c.height == 1 and not (
            self.texels(c.id)[0, 0, 3] and self.texels(c.id)[0, 0, :3].any())

    def check(self):
        """Asserts what holds for every atlas that glyphkiln writes."""
        assert self.common["pages"] == len(self.pages) > 0
        assert len({len(name) for name in self.pages}) == 1, "page names differ in length"
        assert self.common["scaleW"] == max(image.width for image in self.images)
        assert self.common["scaleH"] == max(image.height for image in self.images)
        assert list(self.chars) == sorted(self.chars)
        assert not any(0 in pair for pair in self.kernings)
        assert list(self.kernings) == sorted(self.kernings)
        assert {id for pair in self.kernings for id in pair} <= set(self.chars)
        assert 0 not in self.kernings.values()
        for c in self.chars.values():
            assert 0 <= c.page < len(self.pages), c
            assert c.chnl in (1, 2, 4, 8, 15), c
            assert (c.width > 0 and c.height > 0) or c.width == c.height == 0, c
            width, height = self.images[c.page].size
            assert 0 <= c.x <= width - max(c.width, 1), c
            assert 0 <= c.y <= height - max(c.height, 1), c
        self.check_gaps()

    def check_gaps(self):
        """Asserts that rectangles on one channel are the same or keep the spacing between them."""
        gap_x, gap_y = self.info["spacing"]
        taken = [np.zeros(page.shape[:2], np.uint8) for page in self.pixels]
        inked = (c for c in self.chars.values() if c.width and not self.is_one_clear_texel(c))
        for c in {(c.page, c.chnl, c.x, c.y, c.width, c.height): c for c in inked}.values():
            area = taken[c.page][c.y:c.y + c.height + gap_y, c.x:c.x + c.width + gap_x]
            assert not (area & c.chnl).any(), f"{c} is too near another rectangle"
            area |= c.chnl


def typed(attributes):
    """Gives the attributes of a text or XML tag the types that they have in JSON."""
    def convert(key, value):
        if key in ("face", "charset", "file", "char", "fieldType"):
            return value
        if key in ("padding", "spacing"):
            return [int(part) for part in value.split(",")]
        return float(value) if key == "distanceRange" else int(value)

    return {key: convert(key, value) for key, value in attributes}


def gather(tags):
    """Turns the (name, attributes) tags of the text and XML forms into the JSON form."""
    def named(name):
        return [attributes for tag, attributes in tags if tag == name]

    (info,), (common,) = named("info"), named("common")
    assert [page["id"] for page in named("page")] == list(range(len(named("page"))))
    assert named("chars") == [{"count": len(named("char"))}]
    assert sum(tag["count"] for tag in named("kernings")) == len(named("kerning"))
    return {
        "info": info,
        "common": common,
        "pages": [page["file"] for page in named("page")],
        "chars": named("char"),
        "kernings": named("kerning"),
        "distanceField": next(iter(named("distanceField")), None),
    }


def parse_text(data):
    tags = []
    for line in data.decode().split("\n")[:-1]:
        pairs = re.findall(r' (\w+)=(?:"([^"]*)"|(\S+))', line)
        tags.append((line.split()[0], typed((key, text or bare) for key, text, bare in pairs)))
    return gather(tags)


def parse_xml(data):
    return gather([(tag.tag, typed(tag.items())) for tag in ElementTree.fromstring(data).iter()])


def parse_binary(data):
    assert data[:4] == b"BMF\3"
    blocks, at = {5: b""}, 4
    while at < len(data):
        kind, size = struct.unpack_from("<BI", data, at)
        blocks[kind] = data[at + 5:at + 5 + size]
        at += 5 + size
    assert at == len(data)

    def records(kind, layout, names):
        return [dict(zip(names, values)) for values in struct.iter_unpack(layout, blocks[kind])]

    size, flags, charset, stretch, aa, *sides, outline = struct.unpack("<hBBHB7B", blocks[1][:14])
    info = {
        "face": blocks[1][14:-1].decode(), "size": size, "charset": str(charset or ""),
        "smooth": flags >> 7, "unicode": flags >> 6 & 1, "italic": flags >> 5 & 1,
        "bold": flags >> 4 & 1, "stretchH": stretch, "aa": aa, "padding": sides[:4],
        "spacing": sides[4:], "outline": outline,
    }
    common = "lineHeight base scaleW scaleH pages packed alphaChnl redChnl greenChnl blueChnl"
    return {
        "info": info,
        "common": records(2, "<5H5B", common.split())[0],
        "pages": blocks[3].decode().split("\0")[:-1],
        "chars": records(4, "<I4H3h2B", Char._fields),
        "kernings": records(5, "<2Ih", ("first", "second", "amount")),
    }


def read_atlas(path):
    """Reads a descriptor in any of the four forms, and its pages."""
    data = Path(path).read_bytes()
    parse = {b"i": parse_text, b"<": parse_xml, b"B": parse_binary, b"{": json.loads}[data[:1]]
    return Atlas(Path(path), parse(data))
