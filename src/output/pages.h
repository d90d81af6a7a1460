/* The page files of a baked atlas. Most are encoded each time that their bytes are needed, straight
 * into the file that is written or compared. */
#pragma once

#include "base/stream.h"
#include "output/files.h"

/* Adds nothing to the list: the first files must be the pages. Without `encodes`, they get no
 * bytes, and are compared by their pixels alone. */
gk_status gk_outputs_plan_pages(gk_outputs *outputs, bool encodes);

/* Encodes a streamed page, and sets its `bytes` once they are all sent. */
typedef struct gk_page_stream {
    gk_outputs *outputs;
    gk_output *file;
} gk_page_stream;

gk_sender gk_page_sender(gk_page_stream *stream);

/* Marks a page as current if the bytes of its old file show the right pixels. */
gk_status gk_page_compare_pixels(const gk_outputs *outputs, gk_output *file, const gk_buffer *old);
/* Sets `bytes` for each streamed page that is not current. */
gk_status gk_outputs_measure_pages(gk_outputs *outputs);
