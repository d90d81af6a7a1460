/* Reading a surface's file, a band of rows at a time. */
#pragma once

#include "image/surface/surface.h"

typedef struct gk_surface_reader {
    const uint8_t *bytes;
    size_t size;
    gk_surface surface;
    uint8_t *expanded; /* the rows of a file with runs, to free() */
    const char *fault; /* why the status is GK_BAD_INPUT */
} gk_surface_reader;

/* The caller sets `bytes` and `size`. `found` is the container's own size for the file, and is
 * within the limit. */
gk_status gk_surface_open(const gk_container *container, gk_size found, gk_surface_reader *file);
/* Fills in an RGBA bitmap of the file's width with the rows from `top` on, where a block starts. */
gk_status gk_surface_read_band(gk_surface_reader *file, int32_t top, gk_bitmap *band);
