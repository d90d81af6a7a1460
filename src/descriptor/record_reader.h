/* Reading records whose fields are written as text, as `key=value`. */
#pragma once

#include "descriptor/reading.h"

/* Call these for each record: begin, set for each field, and end. Unknown tags and keys are
 * skipped, since tools add their own. */
void gk_reading_begin(gk_reading *reading, const char *tag, size_t tag_size);
gk_status gk_reading_set(gk_reading *reading, const char *key, size_t key_size, const char *value,
                         size_t value_size);
gk_status gk_reading_end(gk_reading *reading);
