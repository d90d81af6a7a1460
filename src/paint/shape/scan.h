/* Finding which points of a grid lie in a shape's ink. */
#pragma once

#include "paint/forms.h"
#include "paint/lanes.h"
#include "paint/shape/shape.h"

enum {
    GK_SAMPLE_LINES = 16,
    GK_SAMPLE_COLUMNS = 4,
    GK_SAMPLES = GK_SAMPLE_LINES * GK_SAMPLE_COLUMNS,
};

/* One number for each sample point of a square of one texel. */
typedef struct gk_samples {
    gk_u8x16 columns[GK_SAMPLE_COLUMNS];
} gk_samples;

/* How far right of their columns' starts a line's samples lie, in 32nds of a column. Shifting each
 * line by 7/16 of a column spreads them evenly, almost in a hexagonal pattern. */
#define GK_SAMPLE_STAGGER(line) (2 * (7 * (line) & (GK_SAMPLE_LINES - 1)) + 1)

/* Where a line's first sample lies in its square, from 0 to 1. */
static inline gk_point gk_sample_place(int line)
{
    return (gk_point){(float)GK_SAMPLE_STAGGER(line) / 32 / GK_SAMPLE_COLUMNS,
                      ((float)line + 0.5F) / GK_SAMPLE_LINES};
}

/* Sets the painter's `samples` to 0 in a shape's ink and 255 elsewhere, for a grid of squares
 * whose top-left corner is `origin`. Rows are `size.width` + 1 items apart. */
GK_BOTH_FORMS(gk_status, gk_scan_samples, const gk_shape *shape, gk_point origin, gk_size size);
#define gk_scan_samples(...) GK_BEST_FORM(gk_scan_samples, __VA_ARGS__)

/* Sets each texel of one channel to the share of it that a shape covers. */
GK_BOTH_FORMS(gk_status, gk_scan_coverage, const gk_shape *shape, gk_sprite *coverage);
#define gk_scan_coverage(...) GK_BEST_FORM(gk_scan_coverage, __VA_ARGS__)

/* Sets the last channel to 255 at each texel whose centre is in a shape's ink. The channel must be
 * clear before. */
void gk_scan_centers(const gk_shape *shape, gk_sprite *sprite);
