/* What the readers of XML formats share. Each is a dialect that says which elements hold text. */
#pragma once

#include "base/limits.h"
#include "charset/scan.h"
#include "syntax/xml.h"

typedef enum gk_text_role {
    GK_TEXT_NONE,
    GK_TEXT_SHOWN,
    GK_TEXT_SOURCE, /* held until it is known whether the game falls back to it */
} gk_text_role;

typedef struct gk_markup gk_markup;

/* `name` has no prefix. `open` may set the role of the element's text, which is otherwise its
 * parent's. `close` and `text` may be NULL; the default for `text` takes it as it is. */
typedef struct gk_dialect {
    const char *root; /* NULL for any */
    const char *title;
    gk_status (*open)(gk_markup *markup, const char *name, const char **attributes);
    void (*close)(gk_markup *markup, const char *name);
    gk_status (*text)(gk_markup *markup, const char *text, size_t size);
} gk_dialect;

struct gk_markup {
    gk_scan *scan;
    gk_xml *xml;
    const gk_dialect *dialect;
    int depth;         /* of the element that opens or closes, from 0 for the root */
    gk_text_role role; /* of its text */
    bool shown;        /* some text other than blanks was shown; the dialect may reset it */
    gk_buffer key, other;

    /* For the dialect. */
    int unit_depth; /* of the open entry, or 0 */
    bool falls_back;
    gk_buffer *naming; /* `key` or `other`, while text is being copied to it; or NULL */

    uint8_t roles[GK_MAX_FILE_DEPTH + 1];
};

gk_status gk_markup_read(gk_scan *scan, const gk_dialect *dialect);

/* Starts an entry. Either name may be NULL. */
void gk_markup_entry(gk_markup *markup, const char *key, const char *other);
/* Where a piece of text is written as it stands, or NULL when it came from a reference. */
const char *gk_markup_written(const gk_markup *markup, const char *text, size_t size);
void gk_markup_take(gk_markup *markup, const char *text, size_t size);
/* Takes a character that an element gives by its number. */
gk_status gk_markup_take_code(gk_markup *markup, const char *digits, uint32_t radix);

/* Whether an attribute is there and has this value. */
bool gk_attribute_is(const char **attributes, const char *name, const char *value);

extern const gk_dialect gk_android_dialect, gk_xliff_dialect, gk_qt_dialect;
