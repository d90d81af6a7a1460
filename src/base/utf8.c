/* UTF-8, one character at a time. */
#include "base/utf8.h"

#include <stdio.h>

size_t gk_utf8_encode(uint32_t codepoint, char bytes[4])
{
    if (codepoint < 0x80) {
        bytes[0] = (char)codepoint;
        return 1;
    }
    if (!gk_is_scalar(codepoint))
        codepoint = 0xFFFD;
    size_t size = codepoint < 0x800 ? 2 : codepoint < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, codepoint >>= 6)
        bytes[i] = (char)(0x80 | (codepoint & 0x3F));
    bytes[0] = (char)((0xF00U >> size & 0xF0) | codepoint);
    return size;
}

size_t gk_utf8_check(const char *text, size_t size)
{
    size_t offset = 0;
    while (offset < size) {
        uint32_t codepoint;
        size_t step = gk_utf8_decode(text + offset, text + size, &codepoint);
        if (!step)
            break;
        offset += step;
    }
    return offset;
}

static bool shows_nothing(uint32_t codepoint)
{
    static const uint32_t ranges[][2] = {
        {0x0000, 0x0020}, {0x007F, 0x00A0}, {0x00AD, 0x00AD}, {0x2000, 0x200F},
        {0x2028, 0x202F}, {0x205F, 0x206F}, {0x3000, 0x3000}, {0xD800, 0xDFFF},
        {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}, {0xFFFE, 0xFFFF}, {0xE0000, UINT32_MAX},
    };
    for (size_t i = 0; i < GK_COUNT(ranges); i++)
        if (codepoint >= ranges[i][0] && codepoint <= ranges[i][1])
            return true;
    return false;
}

gk_label gk_char_label(uint32_t codepoint)
{
    gk_label label;
    if (shows_nothing(codepoint)) {
        snprintf(label.text, sizeof label.text, "U+%04X", (unsigned)codepoint);
    } else {
        size_t size = gk_utf8_encode(codepoint, label.text);
        snprintf(label.text + size, sizeof label.text - size, " (U+%04X)", (unsigned)codepoint);
    }
    return label;
}
