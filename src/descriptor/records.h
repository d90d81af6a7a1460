/* BMFont's records and their fields: the one description that every format's reader and writer
 * uses. */
#pragma once

#include "model/descriptor.h"

/* Numbers lie between minus this and plus this, so that a few of them can be added without
 * overflow. */
enum { GK_FIELD_LIMIT = 1 << 24 };
/* distanceRange is the one field that need not be whole. */
enum { GK_RANGE_DECIMALS = 6 };

typedef enum gk_field_kind {
    GK_FIELD_SIGNED,
    GK_FIELD_UNSIGNED,
    GK_FIELD_ID, /* a code point */
    GK_FIELD_TEXT,
} gk_field_kind;

typedef struct gk_field {
    const char *name;
    uint8_t name_size;
    uint8_t offset; /* in the record's struct: of a string pointer, or of `count` 32-bit numbers */
    uint8_t count;
    gk_field_kind kind;
    bool required;
} gk_field;

typedef struct gk_record_kind {
    const char *tag;
    const gk_field *fields; /* in the order of writing */
    size_t field_count;
    size_t size; /* of its struct */
} gk_record_kind;

/* The `info` and `common` records, with each field as a file has it. */
typedef struct gk_header {
    const char *face, *charset;
    int32_t size, bold, italic, unicode, stretch, smooth, supersampling;
    int32_t padding[4], spacing[2], outline;
    int32_t line_height, base, scale_width, scale_height, pages, packed;
    int32_t alpha_holds, red_holds, green_holds, blue_holds;
} gk_header;

typedef struct gk_page_entry {
    int32_t id;
    const char *file;
} gk_page_entry;

typedef struct gk_distance_entry {
    const char *type, *range;
} gk_distance_entry;

extern const gk_record_kind gk_info_record, gk_common_record;    /* gk_header */
extern const gk_record_kind gk_page_record;                      /* gk_page_entry */
extern const gk_record_kind gk_char_record;                      /* gk_glyph */
extern const gk_record_kind gk_kerning_record;                   /* gk_pair */
extern const gk_record_kind gk_chars_record, gk_kernings_record; /* int32_t */
extern const gk_record_kind gk_distance_record;                  /* gk_distance_entry */

gk_header gk_header_of(const gk_descriptor *descriptor);
/* The inverse of gk_header_of. It ignores the page count, and the fields that a descriptor does not
 * keep. */
void gk_header_apply(const gk_header *header, gk_descriptor *descriptor);
