/* What the readers of XML formats share. Each is a dialect that says which elements hold text. */
#pragma once

#include "base/limits.h"
#include "strings/reader.h"
#include "syntax/xml.h"

typedef enum gk_text_role {
    GK_TEXT_NONE,
    GK_TEXT_SHOWN,
    GK_TEXT_SOURCE, /* kept in case there is no translation, and the game shows it */
} gk_text_role;

typedef struct gk_markup gk_markup;

/* `name` has no prefix. `open` may set the role of the element's text, which is otherwise its
 * parent's. An element with a new role starts a string. `close` and `text` may be NULL; the
 * default for `text` is gk_markup_add_text. */
typedef struct gk_dialect {
    const char *root; /* NULL for any */
    const char *title;
    gk_status (*open)(gk_markup *markup, const char *name, const char **attributes);
    void (*close)(gk_markup *markup, const char *name);
    gk_status (*text)(gk_markup *markup, const char *text, size_t size);
} gk_dialect;

struct gk_markup {
    gk_reader *reader;
    gk_xml *xml;
    const gk_dialect *dialect;
    int depth;         /* of the element that opens or closes, from 0 for the root */
    gk_text_role role; /* of its text */
    bool has_text;     /* some shown text was more than blanks; the dialect may reset it */
    gk_buffer key, other_key;

    /* For the dialect. */
    int entry_depth; /* of the open element that has the key, or 0 */
    bool shows_source;
    gk_buffer *copy_text_to; /* `key` or `other_key` while an element's text gives it; or NULL */
    bool in_quotes, follows_space;
    const char *waiting_space;

    /* Private. */
    gk_entry_text source;
    int string_depth;         /* of the element whose end tag ends the current string */
    const char *string_start; /* just after its start tag; NULL if the string began later */
    uint8_t parent_roles[GK_MAX_FILE_DEPTH + 1];
};

gk_status gk_markup_read(gk_reader *reader, const gk_dialect *dialect);

/* Each of these four first emits the current string. */

/* Sets the keys of the strings that follow. Either may be NULL. */
void gk_markup_set_key(gk_markup *markup, const char *key, const char *other_key);
/* Sets them to what `key` and `other_key` hold now, or to nothing. */
void gk_markup_use_key(gk_markup *markup, bool use);
/* Makes the content of the element that is opening a string of its own. */
void gk_markup_start_string(gk_markup *markup);
/* Emits the source text that was kept, or drops it. */
void gk_markup_end_source(gk_markup *markup, bool is_shown);

/* Where a piece of text is written in the file, or NULL when it came from an entity. */
const char *gk_markup_written(const gk_markup *markup, const char *text, size_t size);
void gk_markup_add_text(gk_markup *markup, const char *text, size_t size);
/* Adds a character that an element gives by its number. */
gk_status gk_markup_add_code(gk_markup *markup, const char *digits, uint32_t radix);

/* Whether an attribute is there and has this value. */
bool gk_attribute_is(const char **attributes, const char *name, const char *value);

extern const gk_dialect gk_android_dialect, gk_xliff_dialect, gk_qt_dialect;
