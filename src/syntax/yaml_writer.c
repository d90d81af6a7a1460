/* Scalars written so that they read back. */
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "syntax/yaml.h"

/* What YAML forbids, takes for a line break, or would leave unseen. */
static bool needs_escape(uint32_t codepoint)
{
    return gk_disturbs_a_line(codepoint) || codepoint == 0xFEFF || codepoint == 0xFFFE ||
           codepoint == 0xFFFF;
}

/* Names and paths in ASCII that no reader takes for a number, a truth value or null. */
static bool can_be_plain(const char *text)
{
    static const char *const typed[] = {"null", "true", "false", "yes", "no",
                                        "on",   "off",  "y",     "n"};
    for (size_t i = 0; i < GK_COUNT(typed); i++)
        if (gk_equal_nocase(text, typed[i]))
            return false;
    if (!gk_is_letter(*text) && *text != '/' && !gk_starts_with(text, "./") &&
        !gk_starts_with(text, "../"))
        return false;
    for (; *text; text++)
        if (!gk_is_letter(*text) && !gk_is_digit(*text) && !strchr("_-+./", *text))
            return false;
    return true;
}

void gk_yaml_add_scalar(gk_buffer *out, const char *text)
{
    if (can_be_plain(text)) {
        gk_buffer_add_text(out, text);
        return;
    }
    gk_buffer_add_byte(out, '"');
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t codepoint = gk_utf8_take(&text, end);
        if (needs_escape(codepoint)) /* never as \n, which a config refuses in a path */
            gk_buffer_printf(out, "\\u%04X", (unsigned)codepoint);
        else if (codepoint == '"' || codepoint == '\\')
            gk_buffer_printf(out, "\\%c", (char)codepoint);
        else
            gk_buffer_add_utf8(out, codepoint);
    }
    gk_buffer_add_byte(out, '"');
}

void gk_yaml_add_as_ascii(gk_buffer *out, const char *yaml)
{
    for (const char *end = yaml + strlen(yaml); yaml < end;) {
        uint32_t codepoint = gk_utf8_take(&yaml, end);
        if (codepoint < 0x80)
            gk_buffer_add_utf8(out, codepoint);
        else
            gk_buffer_printf(out, codepoint > 0xFFFF ? "\\U%08X" : "\\u%04X", (unsigned)codepoint);
    }
}
