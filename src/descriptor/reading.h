/* What the readers of all forms share: records come in, and a checked descriptor comes out. */
#pragma once

#include "base/diag.h"
#include "descriptor/records.h"

/* What a `chars` or `kernings` record promises. */
typedef struct gk_tally {
    int32_t count;
    gk_place place;
} gk_tally;

typedef struct gk_reading {
    const char *bytes, *path;
    size_t size;
    gk_diag *diag;
    gk_descriptor *out;

    /* Where the form's reader stands. Without them, messages name only the file. */
    gk_place (*locate)(void *cursor);
    void *cursor;

    /* The open record, or NULL inside one of an unknown kind. */
    const gk_record_kind *record;
    void *item;
    uint32_t given; /* one bit for each of its fields */

    gk_header header;
    gk_page_entry page;
    gk_glyph glyph;
    gk_pair pair;
    gk_distance_entry distance;
    gk_tally chars, kernings;
    bool has_common;
    int32_t last_page; /* the highest that a glyph is on */
    gk_place last_page_place;
} gk_reading;

static inline gk_place gk_reading_place(const gk_reading *reading)
{
    return reading->locate ? reading->locate(reading->cursor) : GK_IN_FILE(reading->path);
}

#define gk_reading_error(reading, ...)                                                             \
    gk_error((reading)->diag, gk_reading_place(reading), "bad-descriptor", __VA_ARGS__)
