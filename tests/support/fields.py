"""Distance fields drawn as a shader draws them, and judged against FreeType's large rendering."""

from collections import namedtuple

import numpy as np

from support.reference import render

# `texels` is indexed by [y, x, channel]. Its top-left corner is `left` texels right of the pen
# and `top` below the baseline.
Field = namedtuple("Field", "texels left top")

SIZE, ZOOM = 32, 8


def field_of(atlas, character, channels):
    """`channels` is a slice of RGBA."""
    c = atlas.char(character)
    texels = atlas.texels(character)[:, :, channels]
    return Field(texels, c.xoffset, c.yoffset - atlas.common["base"])


def sample(field, xs, ys):
    """The median of the bilinearly filtered channels on a grid of points, with 0 all around."""
    values = np.pad(field.texels.astype(np.float32), ((1, 1), (1, 1), (0, 0)))
    for axis, places in enumerate((ys - field.top, xs - field.left)):
        places = np.clip(places + 0.5, 0, values.shape[axis] - 1.001)
        below = places.astype(int)
        share = (places - below).astype(np.float32).reshape((-1, 1, 1)[:3 - axis])
        values = values.take(below, axis) * (1 - share) + values.take(below + 1, axis) * share
    if values.shape[2] == 1:
        return values[:, :, 0]
    red, green, blue = np.moveaxis(values, 2, 0)
    return np.maximum(np.minimum(red, green), np.minimum(np.maximum(red, green), blue))


def draw_beside_truth(field, font, character):
    """Returns two masks of a glyph at 256 px: as a field baked at 32 px draws it, and FreeType."""
    margin = 2 * ZOOM
    large = render(font, character, SIZE * ZOOM, hinting="none")
    truth = np.pad(large.coverage, margin) >= 128
    xs = (np.arange(truth.shape[1]) + large.left - margin + 0.5) / ZOOM
    ys = (np.arange(truth.shape[0]) - large.top - margin + 0.5) / ZOOM
    return sample(field, xs, ys) > 127.5, truth


def wrong_pixels(field, font, character):
    drawn, truth = draw_beside_truth(field, font, character)
    return int((drawn != truth).sum())


def grown(mask):
    """A mask with each pixel's eight neighbours added."""
    padded = np.pad(mask, 1)
    rows = padded[:-2] | padded[1:-1] | padded[2:]
    return rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]


def stray_pixels(drawn, truth):
    """Counts the pixels of specks: patches of ink or paper that are drawn apart from any that is
    right, over a quarter of a texel away from where such belongs."""
    count = 0
    for ours, right in ((drawn, truth), (~drawn, ~truth)):
        joined = ours & grown(grown(right))
        while (ours != joined).any() and ((wider := grown(joined) & ours) != joined).any():
            joined = wider
        count += int((ours != joined).sum())
    return count
