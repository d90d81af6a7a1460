/* The state of reading one descriptor, which the readers of all formats share. */
#pragma once

#include "base/diag.h"
#include "descriptor/records.h"

/* The count that a `chars` or `kernings` record declares, and where it does so. */
typedef struct gk_declared_count {
    int32_t count;
    gk_place place;
} gk_declared_count;

typedef struct gk_reading {
    const char *bytes, *path;
    size_t size;
    gk_diag *diag;
    gk_descriptor *out;
    bool wants_only_pages; /* it then stops with GK_DIFFERENT at the first glyph after them */

    /* Gives the reader's current place in the file. Without them, messages name only the file. */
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
    gk_declared_count chars, kernings;
    bool has_common;
    int32_t last_page; /* the highest page that a glyph is on */
    gk_place last_page_place;
} gk_reading;

static inline gk_place gk_reading_place(const gk_reading *reading)
{
    return reading->locate ? reading->locate(reading->cursor) : GK_IN_FILE(reading->path);
}

#define gk_reading_error(reading, ...)                                                             \
    gk_error((reading)->diag, gk_reading_place(reading), "bad-descriptor", __VA_ARGS__)
