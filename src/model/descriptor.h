/* A BMFont descriptor, whatever its format on disk. A zeroed one is empty. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "model/style.h"

typedef enum gk_format {
    GK_FORMAT_TEXT,
    GK_FORMAT_XML,
    GK_FORMAT_BINARY,
    GK_FORMAT_JSON,
    GK_FORMAT_FRAMES,
    GK_FORMAT_MSDF_ATLAS,
    GK_FORMAT_COUNT,
} gk_format;
extern const char *const gk_format_names[]; /* ends with NULL */

/* What a channel holds, as in alphaChnl. */
enum { GK_HOLDS_GLYPH, GK_HOLDS_OUTLINE, GK_HOLDS_BOTH, GK_HOLDS_ZERO, GK_HOLDS_ONE };
enum { GK_ALL_CHANNELS = 15 };

/* An image as a sprite sheet has it. */
typedef struct gk_frame {
    const char *name;
    int32_t page, x, y;
    int32_t width, height; /* before it is rotated */
    bool rotated;          /* by 90 degrees clockwise */
    int32_t left, top;     /* of the rectangle within the untrimmed image */
    gk_size source;        /* the untrimmed image */
} gk_frame;

typedef GK_ARRAY(gk_pair) gk_pairs;

/* In pixels. Its centre is `y` above the baseline. */
typedef struct gk_underline {
    double y, thickness;
} gk_underline;

enum { GK_STEPS_IN_A_PIXEL = 1 << 16 };

/* What BMFont's formats round or lack, in pixels, with y running up. */
typedef struct gk_exact_metrics {
    double em, line_height, ascent, descent;
    gk_underline underline;
    GK_ARRAY(double) advances; /* one for each glyph */
    gk_pairs pairs;            /* with their amounts in steps, so there may be more of them */
} gk_exact_metrics;

typedef struct gk_descriptor {
    gk_arena arena; /* owns the strings */
    const char *face;
    int32_t size;
    bool bold, italic, smooth;
    gk_sides padding;
    int32_t spacing_x, spacing_y, outline;
    int32_t line_height, base;
    gk_size scale; /* of the largest page; a file gives no other page size */
    bool packed;
    int32_t alpha_holds, red_holds, green_holds, blue_holds;
    gk_mode mode;
    double distance_range;
    bool names_wide_chars; /* XML adds char="..." to glyphs above U+FFFF, which PixiJS needs */

    GK_ARRAY(gk_page) pages;
    GK_ARRAY(gk_glyph) glyphs; /* sorted by id, none repeated */
    gk_pairs pairs;            /* sorted by first, then second, none repeated */
    GK_ARRAY(gk_frame) frames; /* sorted by name */
    gk_exact_metrics exact;    /* only in one that was baked for the msdf-atlas format */
} gk_descriptor;

void gk_descriptor_free(gk_descriptor *descriptor);

/* NULL when there is none. */
const gk_glyph *gk_descriptor_glyph(const gk_descriptor *descriptor, uint32_t id);
const gk_frame *gk_descriptor_frame(const gk_descriptor *descriptor, const char *name);
/* 0 when there is no such pair. */
int32_t gk_descriptor_kerning(const gk_descriptor *descriptor, uint32_t first, uint32_t second);

/* Puts pairs of code points in the order above, in linear time. */
gk_status gk_pairs_sort(gk_pairs *pairs);

/* The orders above, for gk_sort. */
int gk_glyph_compare(const void *a, const void *b);
int gk_pair_compare(const void *a, const void *b);
int gk_frame_compare(const void *a, const void *b);
