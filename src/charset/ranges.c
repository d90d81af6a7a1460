/* Code points and ranges as people write them. */
#include "charset/ranges.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

typedef enum notation { LITERAL, DECIMAL, UNICODE_HEX, C_HEX } notation;

/* One end of a range. Values stop growing at GK_CODEPOINT_END. */
typedef struct bound {
    notation notation;
    uint32_t value;
    const char *digits;
    int digit_count;
} bound;

static const char blanks[] = " \t\n";

/* The size of the character at `at`; 0 at the end or on bad UTF-8. */
static size_t char_size(const char *at, uint32_t *codepoint)
{
    return *at ? gk_utf8_decode(at, at + strnlen(at, 4), codepoint) : 0;
}

/* Whether it is one character, or two around a hyphen. Any of them may be a comma or a space. */
static bool is_literal(const char *item)
{
    uint32_t unused;
    size_t size = char_size(item, &unused);
    if (!size || !item[size] || item[size] != '-')
        return size && !item[size];
    item += size + 1;
    size = char_size(item, &unused);
    return size && !item[size];
}

bool gk_range_list_next(const char **list, gk_arena *arena, const char **item)
{
    const char *start = *list;
    size_t size = strlen(is_literal(start) ? start : "");
    *list += size;
    if (!size) {
        start += strspn(start, ", \t\n");
        size = strcspn(start, ",");
        *list = start + size + strspn(start + size, ", \t\n");
        while (size && strchr(blanks, start[size - 1]))
            size--;
    }
    *item = size ? gk_arena_copy(arena, start, size) : NULL;
    return *item || !size;
}

bool gk_is_range_like(const char *item)
{
    uint32_t unused;
    const char *second = item + char_size(item, &unused);
    second += strspn(second, blanks);
    return gk_is_digit(*item) || (gk_lower(*item) == 'u' && *second == '+') || !*second ||
           *second == '-';
}

static const char *read_digits(const char *at, uint32_t radix, bound *out)
{
    out->digits = at;
    for (int digit; (digit = gk_hex_digit(*at)) >= 0 && (uint32_t)digit < radix; at++)
        out->value = GK_MIN(out->value * radix + (uint32_t)digit, GK_CODEPOINT_END);
    out->digit_count = (int)(at - out->digits);
    return out->digit_count ? at : NULL;
}

/* Returns what follows the bound, or NULL. After `U+3040-`, bare digits are hexadecimal too. */
static const char *read_bound(const char *at, bool bare_hex, bound *out)
{
    *out = (bound){0};
    if (gk_lower(at[0]) == 'u' && at[1] == '+') {
        out->notation = UNICODE_HEX;
        const char *end = read_digits(at + 2, 16, out);
        return !end && at[2] == '?' ? at + 2 : end;
    }
    if (at[0] == '0' && gk_lower(at[1]) == 'x') {
        out->notation = C_HEX;
        return read_digits(at + 2, 16, out);
    }
    if (bare_hex ? gk_hex_digit(*at) >= 0 : gk_is_digit(*at)) {
        out->notation = bare_hex ? UNICODE_HEX : DECIMAL;
        return read_digits(at, bare_hex ? 16 : 10, out);
    }
    size_t size = char_size(at, &out->value);
    return size ? at + size : NULL;
}

/* False when the item has none of the forms. */
static bool read_bounds(const char *item, bound *first, bound *last, bool *single)
{
    const char *at = read_bound(item, false, first);
    *last = *first;
    *single = at && !*at;
    if (!at || *single)
        return *single;
    if (*at == '?' && first->notation == UNICODE_HEX) {
        for (; *at == '?'; at++) {
            first->value = GK_MIN(first->value * 16, GK_CODEPOINT_END);
            last->value = GK_MIN(last->value * 16 + 15, GK_CODEPOINT_END - 1);
        }
        return !*at;
    }
    at += strspn(at, blanks);
    if (*at != '-' && !gk_starts_with(at, ".."))
        return false;
    at += *at == '-' ? 1 : 2;
    at += at[strspn(at, blanks)] ? strspn(at, blanks) : 0;
    at = read_bound(at, first->notation == UNICODE_HEX, last);
    return at && !*at;
}

static bool is_lone_digit(bound end)
{
    return end.notation == DECIMAL && end.digit_count == 1;
}

static gk_status refuse_leading_zero(bound end, gk_place place, gk_diag *diag)
{
    if (end.notation != DECIMAL || end.digit_count == 1 || end.digits[0] != '0')
        return GK_OK;
    return gk_error(diag, place, "ambiguous-range",
                    "%.*s is ambiguous: write U+%.*s for hexadecimal, or %u (U+%04X) for decimal",
                    end.digit_count, end.digits, end.digit_count, end.digits, (unsigned)end.value,
                    (unsigned)end.value);
}

static gk_status refuse_ambiguity(const char *item, bound first, bound last, bool single,
                                  gk_place place, gk_diag *diag)
{
    unsigned from = first.value, to = last.value;
    if (single && is_lone_digit(first))
        return gk_error(diag, place, "ambiguous-range",
                        "%s is ambiguous: write U+%04X or {text: \"%s\"} for the digit, or U+%04X "
                        "for the code point",
                        item, '0' + from, item, from);
    if ((is_lone_digit(first) && (is_lone_digit(last) || last.notation == LITERAL)) ||
        (is_lone_digit(last) && first.notation == LITERAL))
        return gk_error(diag, place, "ambiguous-range",
                        "%s is ambiguous: write U+%04X-U+%04X for the characters, or "
                        "U+%04X-U+%04X for the code points",
                        item, from + (is_lone_digit(first) ? '0' : 0),
                        to + (is_lone_digit(last) ? '0' : 0), from, to);
    if (first.notation == C_HEX && last.notation == DECIMAL)
        return gk_error(diag, place, "ambiguous-range",
                        "%s is ambiguous: end it with 0x%s for hexadecimal, or 0x%X for decimal",
                        item, last.digits, to);
    GK_TRY(refuse_leading_zero(first, place, diag));
    return refuse_leading_zero(last, place, diag);
}

gk_status gk_range_parse(const char *item, gk_place place, gk_diag *diag, gk_range *range,
                         bool *single)
{
    bound first, last;
    if (!read_bounds(item, &first, &last, single))
        return gk_error(diag, place, "bad-range",
                        "\"%s\" is not a code point or a range; write U+3000, U+3040-U+30FF, "
                        "U+4E??, 0x20-0x7E, 32-126 or a-z, or {text: ...} for literal text",
                        item);
    GK_TRY(refuse_ambiguity(item, first, last, *single, place, diag));
    if (GK_MAX(first.value, last.value) >= GK_CODEPOINT_END)
        return gk_error(diag, place, "bad-range",
                        "%s goes past U+10FFFF, the last code point; check its digits", item);
    if (first.value > last.value)
        return gk_error(diag, place, "bad-range", "%s runs backward; write U+%04X-U+%04X", item,
                        (unsigned)last.value, (unsigned)first.value);
    if (*single && !gk_is_scalar(first.value))
        return gk_error(diag, place, "bad-range",
                        "%s is half of a surrogate pair; write the whole character, as in U+20BB7",
                        item);
    *range = (gk_range){first.value, last.value};
    return GK_OK;
}
