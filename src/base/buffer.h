/* Bytes or text built up in memory. A zeroed buffer is empty.
 *
 * A failed allocation is remembered: append without checks, and ask gk_buffer_status once at the
 * end. */
#pragma once

#include <stdarg.h>

#include "base/common.h"

typedef struct gk_buffer {
    char *bytes; /* NULL while empty; otherwise a NUL follows the last byte */
    size_t size, capacity;
    bool failed;
} gk_buffer;

void gk_buffer_add(gk_buffer *buffer, const void *bytes, size_t size);
void gk_buffer_add_text(gk_buffer *buffer, const char *text);
void gk_buffer_add_byte(gk_buffer *buffer, int byte);
void gk_buffer_add_utf8(gk_buffer *buffer, uint32_t codepoint);
void gk_buffer_add_int(gk_buffer *buffer, int64_t value);
/* At most `decimals` (0 to 9) places after a point, whatever the locale, with no trailing zeros. */
void gk_buffer_add_decimal(gk_buffer *buffer, double value, int decimals);
/* Text made safe for one line of a terminal: control characters and bad UTF-8 become escapes. */
void gk_buffer_add_printable(gk_buffer *buffer, const char *text);
/* Appends `item`, after ", " unless the buffer is empty. */
void gk_buffer_add_listed(gk_buffer *buffer, const char *item);
/* Appends " and 3 more" to a list of `count` items that was cut short at `most`. */
void gk_buffer_end_list(gk_buffer *buffer, size_t count, size_t most);
void gk_buffer_printf(gk_buffer *buffer, const char *format, ...) GK_PRINTF(2, 3);
void gk_buffer_vprintf(gk_buffer *buffer, const char *format, va_list values) GK_PRINTF(2, 0);

/* Room for `size` bytes at the end, or NULL. Write there, then call gk_buffer_resize. */
char *gk_buffer_room(gk_buffer *buffer, size_t size);
/* Cuts the buffer short, or takes in bytes that were written to its room. */
void gk_buffer_resize(gk_buffer *buffer, size_t size);

/* The content as a string, never NULL. */
const char *gk_buffer_text(const gk_buffer *buffer);
gk_status gk_buffer_status(const gk_buffer *buffer);
void gk_buffer_free(gk_buffer *buffer);
