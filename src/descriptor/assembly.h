/* Gathering the records that were read into a descriptor, and checking it. */
#pragma once

#include "descriptor/reading.h"

/* Each adds one record. The caller has checked that its numbers are within their fields' ranges. */
gk_status gk_reading_add_page(gk_reading *reading, gk_page_entry page);
gk_status gk_reading_add_glyph(gk_reading *reading, gk_glyph glyph);
gk_status gk_reading_add_pair(gk_reading *reading, gk_pair pair);

/* Checks the whole descriptor, and sorts its glyphs and pairs. */
gk_status gk_reading_finish(gk_reading *reading);
