/* One HTML file that shows an atlas, and draws typed text from it. */
#pragma once

#include "base/buffer.h"
#include "model/descriptor.h"
#include "model/strings.h"
#include "model/texture.h"

/* What a preview shows. All of it is borrowed. */
typedef struct gk_html_atlas {
    const char *name;
    const gk_descriptor *descriptor;
    const gk_bitmap *pages; /* one for each of the descriptor's pages */
    gk_storage storage;
    gk_laid_strings strings;
    const char *language; /* of the strings, or NULL */
} gk_html_atlas;

/* Appends the file.
 *
 * The file finds the PNG files beside itself when a browser can draw them as they are. Distance
 * fields and gray, premultiplied or channel-packed pages need their texels read, which a browser
 * forbids for files on disk, so the file then carries a compressed copy of them. So it does
 * for pages in any other format. */
gk_status gk_html_write(const gk_html_atlas *atlas, gk_buffer *out);

/* Whether two previews are whole, and hold the same atlas and strings, whichever version's viewer
 * each has. Their lines end with LF. */
bool gk_html_same_atlas(const char *a, const char *b);
