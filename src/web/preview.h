/* One HTML file that shows an atlas, and draws typed text from it. */
#pragma once

#include "base/buffer.h"
#include "model/descriptor.h"
#include "model/texture.h"

/* Appends the file. `pages` has one bitmap for each of the descriptor's pages.
 *
 * The file finds the PNG files beside itself when a browser can draw them as they are. Distance
 * fields and gray, premultiplied or channel-packed pages need their texels read, which a browser
 * forbids for files on disk, so the file then carries a compressed copy of them. So it does
 * for pages in any other format. */
gk_status gk_html_write(const char *name, const gk_descriptor *descriptor, const gk_bitmap *pages,
                        gk_storage storage, gk_buffer *out);
