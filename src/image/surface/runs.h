/* TGA's run-length coding. A packet is a count, and then one texel to repeat or that many texels.
 */
#pragma once

#include "base/buffer.h"

/* Appends one row. No packet reaches into the next. */
void gk_runs_add_row(gk_buffer *file, const uint8_t *row, size_t width, size_t texel_bytes);

/* Expands packets into exactly `size` bytes, or with a NULL `out` only checks that they would fill
 * as many. False when the packets end too soon, or the last is too long. */
bool gk_runs_expand(const uint8_t *packets, const uint8_t *end, size_t texel_bytes, uint8_t *out,
                    size_t size);
