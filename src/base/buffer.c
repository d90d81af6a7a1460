/* Bytes or text built up in memory. */
#include "base/buffer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/utf8.h"

char *gk_buffer_room(gk_buffer *buffer, size_t size)
{
    if (!buffer->failed && buffer->capacity - buffer->size <= size) {
        buffer->bytes = gk_grow(buffer->bytes, &buffer->capacity, buffer->size + 1, size, 1);
        buffer->failed = buffer->capacity - buffer->size <= size;
        gk_buffer_resize(buffer, buffer->size);
    }
    return buffer->failed ? NULL : buffer->bytes + buffer->size;
}

void gk_buffer_resize(gk_buffer *buffer, size_t size)
{
    if (size < buffer->capacity) {
        buffer->size = size;
        buffer->bytes[size] = '\0';
    }
}

void gk_buffer_add(gk_buffer *buffer, const void *bytes, size_t size)
{
    char *room = size ? gk_buffer_room(buffer, size) : NULL;
    if (room) {
        memcpy(room, bytes, size);
        gk_buffer_resize(buffer, buffer->size + size);
    }
}

void gk_buffer_add_text(gk_buffer *buffer, const char *text)
{
    gk_buffer_add(buffer, text, strlen(text));
}

void gk_buffer_add_byte(gk_buffer *buffer, int byte)
{
    gk_buffer_add(buffer, &(unsigned char){(unsigned char)byte}, 1);
}

void gk_buffer_add_utf8(gk_buffer *buffer, uint32_t codepoint)
{
    char bytes[4];
    gk_buffer_add(buffer, bytes, gk_utf8_encode(codepoint, bytes));
}

void gk_buffer_add_int(gk_buffer *buffer, int64_t value)
{
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        digits[--start] = '-';
    gk_buffer_add(buffer, digits + start, sizeof digits - start);
}

void gk_buffer_add_decimal(gk_buffer *buffer, double value, int decimals)
{
    long long unit = 1;
    for (int i = 0; i < decimals; i++)
        unit *= 10;
    long long scaled = llround(fmin(fabs(value) * (double)unit, 9e18));
    if (value < 0 && scaled)
        gk_buffer_add_byte(buffer, '-');
    gk_buffer_add_int(buffer, scaled / unit);
    long long fraction = scaled % unit;
    if (!fraction)
        return;
    for (; fraction % 10 == 0; fraction /= 10)
        decimals--;
    gk_buffer_printf(buffer, ".%0*lld", decimals, fraction);
}

void gk_buffer_add_printable(gk_buffer *buffer, const char *text)
{
    const char *end = text + strlen(text);
    while (text < end) {
        uint32_t codepoint;
        size_t size = gk_utf8_decode(text, end, &codepoint);
        if (!size)
            gk_buffer_printf(buffer, "\\x%02X", (unsigned char)*text);
        else if (codepoint == '\n')
            gk_buffer_add_text(buffer, "\\n");
        else if (gk_disturbs_a_line(codepoint))
            gk_buffer_printf(buffer, "\\u%04X", (unsigned)codepoint);
        else
            gk_buffer_add(buffer, text, size);
        text += size ? size : 1;
    }
}

void gk_buffer_add_listed(gk_buffer *buffer, const char *item)
{
    if (buffer->size)
        gk_buffer_add_text(buffer, ", ");
    gk_buffer_add_text(buffer, item);
}

void gk_buffer_end_list(gk_buffer *buffer, size_t count, size_t most)
{
    if (count > most)
        gk_buffer_printf(buffer, " and %zu more", count - most);
}

void gk_buffer_vprintf(gk_buffer *buffer, const char *format, va_list values)
{
    va_list again;
    va_copy(again, values);
    int length = vsnprintf(NULL, 0, format, values);
    buffer->failed |= length < 0;
    char *room = gk_buffer_room(buffer, (size_t)length);
    if (room) {
        vsnprintf(room, (size_t)length + 1, format, again);
        buffer->size += (size_t)length;
    }
    va_end(again);
}

void gk_buffer_printf(gk_buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    gk_buffer_vprintf(buffer, format, values);
    va_end(values);
}

const char *gk_buffer_text(const gk_buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

gk_status gk_buffer_status(const gk_buffer *buffer)
{
    return buffer->failed ? GK_NO_MEMORY : GK_OK;
}

void gk_buffer_free(gk_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (gk_buffer){0};
}
