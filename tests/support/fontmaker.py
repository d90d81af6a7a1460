"""Small fonts made with fontTools, of the kinds that no package supplies."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from PIL import Image


def boxes(*rectangles):
    """A glyph of (left, bottom, right, top) rectangles."""
    pen = TTGlyphPen(None)
    for left, bottom, right, top in rectangles:
        pen.moveTo((left, bottom))
        for corner in (left, top), (right, top), (right, bottom):
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def make_font(characters="ABCDEFGH", *, glyphs=None, family="Made", features=None, **os2):
    """A FontBuilder with 1,000 units to the em, an ascent of 800 and a descent of 200.

    Each character's glyph is named gXX by its code point, or by itself when it is an ASCII letter.
    It is a box on the baseline, unless `glyphs` has one of that name. Every advance is 600.
    """
    names = {ord(c): c if c.isascii() and c.isalpha() else f"g{ord(c):X}" for c in characters}
    shapes = {
        name: boxes((100, 0, 500, 300 + i % 25 * 20)) for i, name in enumerate(names.values())
    }
    shapes = {".notdef": boxes(), "space": boxes(), **shapes, **(glyphs or {})}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(shapes))
    font.setupCharacterMap({32: "space", **names})
    font.setupGlyf(shapes)
    font.setupHorizontalMetrics({name: (600, getattr(g, "xMin", 0)) for name, g in shapes.items()})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": family, "styleName": "Regular"})
    font.setupOS2(**{"version": 4, "usWinAscent": 800, "usWinDescent": 200, **os2})
    font.setupPost(keepGlyphNames=False)
    if features:
        font.addOpenTypeFeatures(features)
    return font


def add_legacy_kerning(font, pairs):
    subtable = KernTable_format_0()
    subtable.coverage, subtable.kernTable = 1, pairs
    table = font.font["kern"] = newTable("kern")
    table.version, table.kernTables = 0, [subtable]


def save(kiln, font, name="made.ttf"):
    path = kiln.dir / name
    font.save(path)
    return path


def png(pixels, **options):
    """The bytes of a Pillow image or a numpy array as a PNG file."""
    out = io.BytesIO()
    (pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)).save(
        out, "PNG", **options
    )
    return out.getvalue()
