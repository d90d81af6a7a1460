/* Finds a language among the words of a header. */
#include "strings/table/words.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "strings/table/regions.h"

enum { MOST_WORDS = 16, LONGEST_NAME = 63 /* bytes */ };

typedef enum letter_kind { NO_LETTER, LOWER, UPPER, DIGIT, WIDE } letter_kind;

typedef struct words {
    const char *starts[MOST_WORDS], *ends[MOST_WORDS];
    size_t count;
} words;

static letter_kind kind_of(uint32_t c)
{
    if (c < 0x80)
        return gk_is_digit((int)c)     ? DIGIT
               : !gk_is_letter((int)c) ? NO_LETTER
               : c < 'a'               ? UPPER
                                       : LOWER;
    bool is_punctuation = c < 0xC0 || (c >= 0x2000 && c < 0x3040) || c == 0x30FB || c >= 0xFF00;
    return is_punctuation ? NO_LETTER : c >= 0x3040 ? WIDE : LOWER;
}

/* A word also ends where letters meet digits, or a capital follows a small letter. In Chinese,
 * Japanese and Korean, one may end anywhere. */
static words split_words(const char *header)
{
    words found = {0};
    letter_kind previous = NO_LETTER;
    for (const char *at = header, *end = strchr(header, '\0'); at < end;) {
        uint32_t codepoint;
        size_t size = gk_utf8_decode(at, end, &codepoint);
        letter_kind kind = kind_of(codepoint);
        bool goes_on = (kind == previous && kind != WIDE) || (previous == UPPER && kind == LOWER);
        if (kind != NO_LETTER && !goes_on) {
            if (found.count == MOST_WORDS)
                break;
            found.starts[found.count++] = at;
        }
        at += GK_MAX(size, 1);
        if (kind != NO_LETTER)
            found.ends[found.count - 1] = at;
        previous = kind;
    }
    return found;
}

/* The language that the words from `first` to `last` name, with nothing left over. */
static gk_language language_of(const words *w, size_t first, size_t last, const gk_language *wanted)
{
    char name[LONGEST_NAME + 1] = {0};
    const char *start = w->starts[first], *end = w->ends[last];
    size_t bracket = *end == ')' || *end == ']' ? 1 : gk_starts_with(end, "）") ? strlen("）") : 0;
    size_t size = (size_t)(end - start) + (first < last ? bracket : 0);
    if (size > LONGEST_NAME)
        return (gk_language){0};
    gk_language language = gk_language_parse(memcpy(name, start, size));
    bool is_known = gk_language_is_known(&language) || gk_equal(language.code, wanted->code);
    bool has_odd_region = language.region[0] && !gk_region_is_known(language.region) &&
                          !gk_equal(language.region, wanted->region);
    return is_known && !has_odd_region && !language.variant[0] ? language : (gk_language){0};
}

gk_mention gk_find_mention(const char *header, const gk_language *wanted)
{
    words w = split_words(header);
    for (size_t first = 0, last; first < w.count; first = last + 1) {
        gk_mention found = {0};
        for (last = w.count; !found.language.code[0] && last > first;)
            found.language = language_of(&w, first, --last, wanted);
        if (!found.language.code[0] || !gk_equal(found.language.code, wanted->code))
            continue;
        size_t final = w.count - 1;
        found.has_other_words = first > 0 || last < final;
        /* A word in wide characters was split, so it is joined again. */
        size_t start = final;
        while (start > last + 1 && w.ends[start - 1] == w.starts[start] && *w.starts[start] & 0x80)
            start--;
        size_t size = (size_t)(w.ends[final] - w.starts[start]);
        if (last < final && size < sizeof found.last_word)
            memcpy(found.last_word, w.starts[start], size);
        return found;
    }
    return (gk_mention){0};
}
