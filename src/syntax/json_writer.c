/* Writing JSON onto a buffer. */
#include "syntax/json_writer.h"

#include <math.h>
#include <string.h>

#include "base/utf8.h"

static bool needs_escape(uint32_t codepoint)
{
    return gk_is_control(codepoint) || codepoint == '<' || codepoint == 0x2028 ||
           codepoint == 0x2029;
}

void gk_json_quote(gk_buffer *out, const char *text)
{
    const char *end = text + strlen(text), *plain = text;
    gk_buffer_add_byte(out, '"');
    while (text < end) {
        uint32_t codepoint;
        size_t size = gk_utf8_decode(text, end, &codepoint);
        if (size && codepoint != '"' && codepoint != '\\' && !needs_escape(codepoint)) {
            text += size;
            continue;
        }
        gk_buffer_add(out, plain, (size_t)(text - plain));
        if (!size)
            gk_buffer_add_utf8(out, 0xFFFD);
        else if (codepoint == '\n')
            gk_buffer_add_text(out, "\\n");
        else if (needs_escape(codepoint))
            gk_buffer_printf(out, "\\u%04x", (unsigned)codepoint);
        else
            gk_buffer_printf(out, "\\%c", *text);
        text += size ? size : 1;
        plain = text;
    }
    gk_buffer_add(out, plain, (size_t)(end - plain));
    gk_buffer_add_byte(out, '"');
}

static void start_line(const gk_json_writer *json)
{
    gk_buffer_add_byte(json->out, '\n');
    for (int i = 0; i < json->depth; i++)
        gk_buffer_add_text(json->out, "  ");
}

static void start_member(gk_json_writer *json, const char *key)
{
    if (json->has_members)
        gk_buffer_add_text(json->out, json->inline_depth ? ", " : ",");
    if (json->depth && !json->inline_depth)
        start_line(json);
    json->has_members = true;
    if (key) {
        gk_json_quote(json->out, key);
        gk_buffer_add_text(json->out, ": ");
    }
}

static void begin(gk_json_writer *json, const char *key, gk_json_layout layout, bool is_array)
{
    start_member(json, key);
    gk_buffer_add_byte(json->out, is_array ? '[' : '{');
    json->depth++;
    json->inline_depth += json->inline_depth || layout == GK_JSON_INLINE;
    json->arrays = json->arrays << 1 | is_array;
    json->has_members = false;
}

void gk_json_begin_object(gk_json_writer *json, const char *key, gk_json_layout layout)
{
    begin(json, key, layout, false);
}

void gk_json_begin_array(gk_json_writer *json, const char *key, gk_json_layout layout)
{
    begin(json, key, layout, true);
}

void gk_json_end(gk_json_writer *json)
{
    json->depth--;
    if (json->inline_depth)
        json->inline_depth--;
    else if (json->has_members)
        start_line(json);
    gk_buffer_add_byte(json->out, json->arrays & 1 ? ']' : '}');
    json->arrays >>= 1;
    json->has_members = json->depth > 0;
    if (!json->depth)
        gk_buffer_add_byte(json->out, '\n');
}

void gk_json_put_text(gk_json_writer *json, const char *key, const char *text)
{
    start_member(json, key);
    if (text)
        gk_json_quote(json->out, text);
    else
        gk_buffer_add_text(json->out, "null");
}

void gk_json_put_int(gk_json_writer *json, const char *key, int64_t value)
{
    start_member(json, key);
    gk_buffer_add_int(json->out, value);
}

void gk_json_put_decimal(gk_json_writer *json, const char *key, double value, int decimals)
{
    start_member(json, key);
    if (isfinite(value))
        gk_buffer_add_decimal(json->out, value, decimals);
    else
        gk_buffer_add_text(json->out, "null");
}

void gk_json_put_bool(gk_json_writer *json, const char *key, bool value)
{
    start_member(json, key);
    gk_buffer_add_text(json->out, value ? "true" : "false");
}
