/* XML read as a stream of events, with positions. No other file is ever opened for it. */
#pragma once

#include "syntax/encoding.h"

/* Where the name of the encoding starts in the text's declaration, or NULL if it has none. */
const char *gk_xml_find_encoding(const char *text);

/* gk_text_decode for XML: without a mark or an `encoding`, the file's declaration decides. */
gk_status gk_xml_decode(gk_buffer *text, const char *encoding, const char *file, const char *advice,
                        gk_diag *diag);

typedef struct gk_xml gk_xml;

/* Any handler may be NULL. A status other than GK_OK stops the reading and is its result. Names
 * keep their prefixes, and `attributes` is name, value, name, value, and then NULL. */
typedef struct gk_xml_handlers {
    gk_status (*open)(void *context, gk_xml *xml, const char *name, const char **attributes);
    gk_status (*close)(void *context, gk_xml *xml, const char *name);
    /* Text comes in pieces of whole characters, with no NUL after them. */
    gk_status (*text)(void *context, gk_xml *xml, const char *text, size_t size);
    const char *advice; /* said after a syntax error, or NULL */
} gk_xml_handlers;

/* `text` comes from gk_xml_decode. */
gk_status gk_xml_read(const gk_buffer *text, const char *file, const gk_xml_handlers *handlers,
                      void *context, gk_diag *diag);

/* XML that is not in memory yet. `fill` writes all of it to `room`. */
typedef struct gk_xml_source {
    const char *name; /* for messages */
    size_t size;      /* at most GK_MAX_FILE_BYTES */
    gk_status (*fill)(void *context, char *room);
    void *context;
} gk_xml_source;

/* gk_xml_read with no second copy of the text, for a part of an archive. It is in UTF-8 or UTF-16,
 * and may not declare entities, so its text is never much longer than `size`. Its handlers may
 * ask for the depth, but not for a position. */
gk_status gk_xml_read_source(gk_xml_source source, const gk_xml_handlers *handlers, void *context,
                             gk_diag *diag);

/* For handlers: where the event starts, in the text and for a message. */
const char *gk_xml_at(const gk_xml *xml);
gk_place gk_xml_place(gk_xml *xml);
/* Just after the tag or the text of the event. */
const char *gk_xml_after(const gk_xml *xml);
/* The elements around the event: 0 for the root's own opening and closing, 1 for its text. */
int gk_xml_depth(const gk_xml *xml);

/* The name of an element or an attribute, after its prefix if it has one. */
const char *gk_xml_local_name(const char *name);
/* An attribute's value, or NULL. */
const char *gk_xml_attribute(const char **attributes, const char *name);
