/* A quick reader for the plain XML that programs write: elements, attributes, text and references.
 *
 * It takes about a third of expat's time on a large sheet. It stops at anything else, such as a
 * comment or a fault, and expat then goes on from there. It checks less than expat does: it
 * accepts a repeated attribute, `]]>` in text, and U+FFFE and U+FFFF. */
#pragma once

#include "syntax/xml.h"

typedef struct gk_plain_xml {
    /* Set these, and zero the rest. */
    const gk_xml_handlers *handlers;
    void *context;
    gk_xml *xml; /* for the handlers */
    int *depth;  /* kept up to date for them */

    /* How far it came. */
    const char *at;
    size_t tag_count; /* of calls to `open` and `close` */
    bool is_done;
} gk_plain_xml;

/* A NUL follows the text. Only a handler can fail. */
gk_status gk_plain_xml_read(gk_plain_xml *plain, const char *text, size_t size);
