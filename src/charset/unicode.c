/* The properties of characters that decide what is baked. */
#include "charset/unicode.h"

#include "charset/tables.h"

/* Hangul syllables are numbered by their parts (The Unicode Standard, section 3.12). */
enum {
    FIRST_SYLLABLE = 0xAC00,
    FIRST_LEAD = 0x1100,
    FIRST_VOWEL = 0x1161,
    FIRST_TAIL = 0x11A8,
    LEADS = 19,
    VOWELS = 21,
    ENDINGS = 28, /* the tails, and none */
};

static bool is_among(uint32_t codepoint, uint32_t first, uint32_t count)
{
    return codepoint >= first && codepoint - first < count;
}

bool gk_is_ignorable(uint32_t codepoint)
{
    return gk_ranges_have(gk_ignorable_table, codepoint);
}

bool gk_needs_shaping(uint32_t codepoint)
{
    return gk_ranges_have(gk_shaped_table, codepoint);
}

bool gk_is_composing(uint32_t codepoint)
{
    return gk_ranges_have(gk_mark_table, codepoint) || is_among(codepoint, FIRST_VOWEL, VOWELS) ||
           is_among(codepoint, FIRST_TAIL, ENDINGS - 1);
}

static int compare_compositions(const void *a, const void *b)
{
    const gk_composition *x = a, *y = b;
    return x->mark != y->mark ? GK_COMPARE(x->mark, y->mark) : GK_COMPARE(x->base, y->base);
}

uint32_t gk_compose(uint32_t base, uint32_t mark)
{
    if (is_among(base, FIRST_LEAD, LEADS) && is_among(mark, FIRST_VOWEL, VOWELS))
        return FIRST_SYLLABLE + ((base - FIRST_LEAD) * VOWELS + mark - FIRST_VOWEL) * ENDINGS;
    if (is_among(base, FIRST_SYLLABLE, LEADS * VOWELS * ENDINGS) &&
        (base - FIRST_SYLLABLE) % ENDINGS == 0 && is_among(mark, FIRST_TAIL, ENDINGS - 1))
        return base + 1 + mark - FIRST_TAIL;
    const gk_composition *found =
        gk_find_sorted(&(gk_composition){mark, base, 0}, gk_composition_table.items,
                       gk_composition_table.count, sizeof *found, compare_compositions);
    return found ? found->result : 0;
}
