/* What the writers of the text, XML and JSON formats share: records written as `key=value`. */
#pragma once

#include "base/buffer.h"
#include "base/diag.h"
#include "descriptor/records.h"

typedef struct gk_writing {
    const gk_descriptor *descriptor;
    gk_diag *diag;
    gk_place place;
    gk_buffer *out;
} gk_writing;

/* The punctuation of one format. */
typedef struct gk_punctuation {
    const char *before_key, *after_key, *after_value, *between_fields;
    const char *list_open, *list_comma, *list_close;
    void (*add_text)(gk_buffer *out, const char *text);
} gk_punctuation;

/* Appends the fields of one record, with `before` and `after` around them. */
void gk_write_record(gk_buffer *out, const gk_punctuation *punctuation,
                     const gk_record_kind *record, const void *item, const char *before,
                     const char *after);

/* The same for an array of glyphs or pairs, but faster. `before` and `after` may be only a few
 * bytes long. */
void gk_write_records(gk_buffer *out, const gk_punctuation *punctuation,
                      const gk_record_kind *record, const void *items, size_t count,
                      const char *before, const char *after);

/* Gives an error for a page whose name is not UTF-8, or has a character that the format cannot
 * hold. */
gk_status gk_check_page_names(const gk_writing *writing, const char *format,
                              bool (*can_hold)(uint32_t codepoint));
