/* Cells: the squares between four texels of a field, which are what a shader filters. */
#pragma once

#include "paint/shape/scan.h"
#include "paint/wide.h"

/* Only the same form of the corrector calls these. */
#define gk_cells_init GK_THIS_FORM(gk_cells_init)
#define gk_cell_cost GK_THIS_FORM(gk_cell_cost)
#define gk_cell_has_speck GK_THIS_FORM(gk_cell_has_speck)

/* The samples of one column take this many vectors, of this many lines each. */
enum { GK_PART_LINES = 2 * GK_LANES, GK_COLUMN_PARTS = GK_SAMPLE_LINES / GK_PART_LINES };

/* A cell's cost says how badly it is drawn. This is what a speck adds to it: a small spot of ink,
 * or a small hole, away from the true edge. A sample on the wrong side of the edge adds 16. */
enum { GK_SPECK_COST = 1024 };

/* A dent is a sample that is drawn nearer to the edge than this many eighths of its true distance.
 * Beside a right angle a correct field is up to 30% nearer. */
enum { GK_DENT_EIGHTHS = 5 };

/* Some rows of a field's cells, and where the ink truly is in them. Cell (x, y) has texel (x, y)
 * at its top left. The field has the true distance in alpha. */
typedef struct gk_cells {
    const gk_bitmap *field;
    int32_t top, bottom;
    const gk_samples *outside; /* by gk_cell_index */
    /* The positions of the first column's samples, in 128ths of the cell: x, y, and x times y. */
    gk_ushorts across[GK_COLUMN_PARTS], down[GK_COLUMN_PARTS], twist[GK_COLUMN_PARTS];
    int16_t slack;  /* a dent up to this depth costs nothing */
    int dent_shift; /* converts the depth of deeper dents to 32nds of a pixel */
    /* A cell has no edge in it if all its corners are at least this many levels to one side of
     * it. */
    int deep;
    int mitre_dip; /* how far the median falls where a mitre passes between two texels */
} gk_cells;

static inline size_t gk_cell_index(const gk_cells *cells, int32_t x, int32_t y)
{
    return (size_t)(y - cells->top) * (size_t)cells->field->width + (size_t)x;
}

/* Sets every field except `top`, `bottom` and `outside`. */
void gk_cells_init(gk_cells *cells, const gk_bitmap *field, float range);

/* How badly filtering draws a cell: 0 if it is right. It looks for specks only if the cost without
 * them is less than `enough`. */
int32_t gk_cell_cost(const gk_cells *cells, int32_t x, int32_t y, int32_t enough);

bool gk_cell_has_speck(const gk_cells *cells, int32_t x, int32_t y);
