/* The state of reading one descriptor, which the readers of all formats share. */
#pragma once

#include "base/diag.h"
#include "descriptor/records.h"

/* The count that a `chars` or `kernings` record declares, and where it does so. */
typedef struct gk_declared_count {
    int32_t count;
    gk_place place;
} gk_declared_count;

/* The faults of other tools' files that engines still load. */
typedef enum gk_flaw {
    GK_FLAW_FRACTION,
    GK_FLAW_INFO_FIELD,
    GK_FLAW_REPEATED_FIELD,
    GK_FLAW_REPEATED_PAGE,
    GK_FLAW_REPEATED_GLYPH,
    GK_FLAW_PAGE_COUNT,
    GK_FLAW_GLYPH_COUNT,
    GK_FLAW_PAIR_COUNT,
    GK_FLAW_BLOCK_SIZE,
    GK_FLAW_TRAILING_BYTES,
} gk_flaw;

typedef struct gk_reading {
    const char *bytes, *path;
    size_t size;
    gk_diag *diag;
    gk_descriptor *out;
    bool wants_only_pages; /* it then stops with GK_DIFFERENT at the first glyph after them */
    bool forgives;         /* a flaw is a warning, and not an error */
    uint32_t warned_of;    /* one bit for each gk_flaw */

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

/* Reports a flaw, and gives GK_OK if the reading may go on. Only the first of each kind gets a
 * warning, which says what is done about it. A NULL `place` is the reader's current one. */
gk_status gk_reading_flaw(gk_reading *reading, gk_flaw flaw, const gk_place *place,
                          const char *format, ...) GK_PRINTF(4, 5);
