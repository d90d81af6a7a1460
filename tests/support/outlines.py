"""True distances to a glyph, from its outline as fontTools reads it."""

import functools

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

STEP = 0.05  # px between the points of a border


class ChordPen(BasePen):
    """Collects an outline as chords between complex numbers, in font units."""

    def __init__(self, glyphs):
        super().__init__(glyphs)
        self.chords = []
        self.start = None

    def _moveTo(self, point):
        self.start = point

    def _lineTo(self, point):
        self.chords.append((complex(*self._getCurrentPoint()), complex(*point)))

    def _curveToOne(self, *points):
        a, b, c, d = (complex(*point) for point in (self._getCurrentPoint(), *points))
        t = np.linspace(0, 1, 25)
        curve = a * (1 - t)**3 + 3 * b * (1 - t)**2 * t + 3 * c * (1 - t) * t**2 + d * t**3
        self.chords.extend(zip(curve, curve[1:]))

    def _closePath(self):
        self._lineTo(self.start)


@functools.cache
def open_font(path):
    font = TTFont(path, fontNumber=0, lazy=True)
    return font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm


def is_inside(chords, points):
    """By the non-zero winding rule."""
    winding = np.zeros(points.shape, int)
    for start, end in chords:
        direction = (end.imag > points.imag).astype(int) - (start.imag > points.imag)
        side = ((end - start).conjugate() * (points - start)).imag
        winding += direction * (side * direction > 0)
    return winding != 0


def border_of(chords):
    """Points along the chords that have ink on one side only, so none of an overlap."""
    points, normals = [], []
    for start, end in chords:
        count = int(np.ceil(abs(end - start) / STEP))
        if count:
            points.append(start + (end - start) * (np.arange(count) + 0.5) / count)
            normals.append(np.full(count, (end - start) / abs(end - start) * 1e-3j))
    points, normals = np.concatenate(points), np.concatenate(normals)
    return points[is_inside(chords, points + normals) != is_inside(chords, points - normals)]


def true_depths(atlas, font, character):
    """The distance from the centre of each texel of a glyph's rectangle to the border of the
    unhinted glyph, positive inside."""
    glyphs, names, units = open_font(font)
    pen = ChordPen(glyphs)
    glyphs[names[ord(character)]].draw(pen)
    chords = np.array(pen.chords).conjugate() * atlas.info["size"] / units
    c = atlas.char(character)
    xs = np.arange(c.width) + c.xoffset + 0.5
    ys = np.arange(c.height) + c.yoffset - atlas.common["base"] + 0.5
    centres = xs + 1j * ys[:, None]
    border = border_of(chords).astype(np.complex64)
    sizes = [abs(row[:, None] - border).min(axis=1) for row in centres.astype(np.complex64)]
    return np.where(is_inside(chords, centres), 1, -1) * sizes
