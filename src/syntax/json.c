/* JSON read one value at a time. */
#include "syntax/json.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

gk_json gk_json_open(const char *text, const char *file, gk_diag *diag)
{
    return (gk_json){.at = text, .locator = {.text = text, .place.file = file}, .diag = diag};
}

void gk_json_close(gk_json *json)
{
    gk_buffer_free(&json->key_bytes);
    gk_buffer_free(&json->text_bytes);
}

gk_place gk_json_place(gk_json *json)
{
    return gk_locate(&json->locator, json->start);
}

static gk_status fail(gk_json *json, const char *at, const char *what, const char *detail)
{
    return gk_error(json->diag, gk_locate(&json->locator, at), "bad-json", "%s%s%s%s", what, detail,
                    json->advice ? "; " : "", json->advice ? json->advice : "");
}

/* `expected` ends with "but found ". */
static gk_status fail_here(gk_json *json, const char *expected)
{
    uint32_t found;
    gk_utf8_decode(json->at, json->at + strnlen(json->at, 4), &found);
    gk_label label = gk_char_label(found);
    return fail(json, json->at, expected, found ? label.text : "the end of the file");
}

static gk_status skip_blanks_and_comments(gk_json *json)
{
    for (const char *at = json->at;;) {
        json->at = at = gk_skip_blanks(at);
        if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
            return GK_OK;
        if (at[1] == '/') {
            at += strcspn(at, "\n");
            continue;
        }
        for (at += 2; at[0] != '*' || at[1] != '/'; at++)
            if (!*at)
                return fail(json, json->at, "this comment has no closing */", "");
        at += 2;
    }
}

static bool read_code_unit(const char *at, uint32_t *unit)
{
    return at[0] == '\\' && at[1] == 'u' && gk_read_digits(at + 2, 16, 4, unit) == 4;
}

size_t gk_json_unicode_escape(const char *at, uint32_t *codepoint)
{
    if (!read_code_unit(at, codepoint))
        return 0;
    if (gk_is_scalar(*codepoint))
        return 6;
    uint32_t low;
    if (*codepoint >= 0xDC00 || !read_code_unit(at + 6, &low) || low < 0xDC00 || low > 0xDFFF)
        return 0;
    *codepoint = 0x10000 + ((*codepoint - 0xD800) << 10) + (low - 0xDC00);
    return 12;
}

size_t gk_json_escape(const char *at, uint32_t *codepoint)
{
    static const char letters[] = "\"\\/'bfnrt", meanings[] = "\"\\/'\b\f\n\r\t";
    const char *letter = at[1] ? strchr(letters, at[1]) : NULL;
    if (!letter)
        return gk_json_unicode_escape(at, codepoint);
    *codepoint = (uint32_t)meanings[letter - letters];
    return 2;
}

static gk_status read_string(gk_json *json, gk_buffer *out)
{
    const char *at = json->at + 1;
    gk_buffer_resize(out, 0);
    for (;;) {
        size_t plain = strcspn(at, "\"\\\n");
        gk_buffer_add(out, at, plain);
        at += plain;
        if (*at == '"')
            break;
        if (*at != '\\')
            return fail(json, json->at,
                        "this string has no closing quote on its line; close it, or write a line "
                        "break as \\n",
                        "");
        uint32_t codepoint;
        size_t size = gk_json_escape(at, &codepoint);
        if (!size)
            return fail(
                json, at,
                at[1] == 'u'
                    ? "expected four hexadecimal digits after \\u, and both halves of a surrogate "
                      "pair"
                    : "this backslash starts an unknown escape; to show a backslash, write \\\\",
                "");
        gk_buffer_add_utf8(out, codepoint);
        at += size;
    }
    json->at = at + 1;
    return gk_buffer_status(out);
}

static const char *skip_digits(const char *at)
{
    const char *start = at;
    while (gk_is_digit(*at))
        at++;
    return at > start ? at : NULL;
}

/* The end of the number at `at`, or NULL. */
static const char *skip_number(const char *at)
{
    at = skip_digits(at + (*at == '-'));
    if (at && *at == '.')
        at = skip_digits(at + 1);
    if (at && gk_lower(*at) == 'e')
        at = skip_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

static gk_status read_unquoted(gk_json *json)
{
    static const char *const words[] = {"true", "false", "null"};
    const char *end = skip_number(json->at);
    json->kind = GK_JSON_NUMBER;
    for (size_t i = 0; i < GK_COUNT(words) && !end; i++) {
        if (gk_starts_with(json->at, words[i])) {
            end = json->at + strlen(words[i]);
            json->kind = (gk_json_kind)(GK_JSON_TRUE + i);
        }
    }
    if (!end)
        return fail_here(json, "expected a JSON value but found ");
    gk_buffer_resize(&json->text_bytes, 0);
    gk_buffer_add(&json->text_bytes, json->at, (size_t)(end - json->at));
    json->at = end;
    return gk_buffer_status(&json->text_bytes);
}

static gk_status read_value(gk_json *json)
{
    char first = *json->at;
    json->start = json->at;
    json->after_value = first != '{' && first != '[';
    if (json->after_value) {
        json->kind = GK_JSON_STRING;
        GK_TRY(first == '"' ? read_string(json, &json->text_bytes) : read_unquoted(json));
        json->text = gk_buffer_text(&json->text_bytes);
        json->size = json->text_bytes.size;
        return GK_OK;
    }
    if (json->open == GK_MAX_FILE_DEPTH)
        return gk_error(json->diag, gk_json_place(json), "limit",
                        "objects and arrays are nested deeper than the limit of %d levels",
                        GK_MAX_FILE_DEPTH);
    json->kind = first == '{' ? GK_JSON_OBJECT : GK_JSON_ARRAY;
    json->closers[json->open++] = first == '{' ? '}' : ']';
    json->at++;
    return GK_OK;
}

static gk_status read_key(gk_json *json)
{
    if (*json->at != '"')
        return fail_here(json, "expected a key in double quotes or } but found ");
    json->key_start = json->at;
    GK_TRY(read_string(json, &json->key_bytes));
    json->key_end = json->at;
    json->key = gk_buffer_text(&json->key_bytes);
    GK_TRY(skip_blanks_and_comments(json));
    if (*json->at != ':')
        return fail_here(json, "expected a colon after the key but found ");
    json->at++;
    return skip_blanks_and_comments(json);
}

gk_status gk_json_next(gk_json *json)
{
    json->key = NULL;
    json->text = "";
    json->size = 0;
    json->depth = json->open;
    GK_TRY(skip_blanks_and_comments(json));
    if (!json->open) {
        if (!json->after_value)
            return read_value(json);
        json->kind = GK_JSON_END;
        json->start = json->at;
        return *json->at ? fail_here(json, "expected the end of the file but found ") : GK_OK;
    }
    char closer = json->closers[json->open - 1];
    if (json->after_value && *json->at != closer) {
        if (*json->at != ',')
            return fail_here(json, closer == '}' ? "expected a comma or } but found "
                                                 : "expected a comma or ] but found ");
        json->at++;
        GK_TRY(skip_blanks_and_comments(json));
    }
    if (*json->at == closer) {
        json->kind = GK_JSON_CLOSE;
        json->start = json->at++;
        json->depth = --json->open;
        json->after_value = true;
        return GK_OK;
    }
    if (closer == '}')
        GK_TRY(read_key(json));
    return read_value(json);
}

gk_status gk_json_skip(gk_json *json)
{
    if (json->kind != GK_JSON_OBJECT && json->kind != GK_JSON_ARRAY)
        return GK_OK;
    for (int depth = json->depth; json->open > depth;)
        GK_TRY(gk_json_next(json));
    return GK_OK;
}
