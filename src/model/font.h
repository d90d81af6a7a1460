/* Which font to use, and how to draw with it. */
#pragma once

#include "model/chars.h"

typedef struct gk_axis_value {
    gk_located_text tag;
    double value;
} gk_axis_value;

typedef struct gk_font_entry {
    gk_located_text file; /* relative to the working folder */
    gk_located_text face; /* an index or a name */
    gk_located_text instance;
    GK_LIST(gk_axis_value) axes;
    gk_char_entries chars, exclude; /* no `chars` is no limit */
    double scale;
    int32_t shift_y; /* px, down */
    bool bold, italic;
} gk_font_entry;

typedef enum gk_size_mode { GK_SIZE_EM, GK_SIZE_CELL } gk_size_mode;
typedef enum gk_hinting { GK_HINTING_LIGHT, GK_HINTING_NONE, GK_HINTING_FULL } gk_hinting;
typedef enum gk_metrics {
    GK_METRICS_AUTO,
    GK_METRICS_HHEA,
    GK_METRICS_TYPO,
    GK_METRICS_WIN
} gk_metrics;

/* What holds for every font of one atlas. */
typedef struct gk_font_options {
    gk_size_mode size_mode;
    gk_metrics metrics;
    gk_hinting hinting;
    bool antialias, embedded_bitmaps;
    bool for_distance_field; /* only outlines are wanted: unhinted, and as exact as can be */
    const char *language;    /* a BCP 47 tag, or NULL */
    gk_located_texts features;

    /* For messages. */
    const char *atlas_name;
    gk_place size_place, metrics_place;
} gk_font_options;
