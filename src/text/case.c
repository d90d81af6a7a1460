/* Text in upper or lower case.
 *
 * The rules are those of The Unicode Standard, section 3.13, and SpecialCasing.txt. Greek and
 * Armenian capitals follow ICU. */
#include "text/case.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "text/case_tables.h"

enum {
    GRAVE = 0x300,
    ACUTE = 0x301,
    TILDE = 0x303,
    DOT_ABOVE = 0x307,
    DIAERESIS = 0x308,
    CAPITAL_DOTTED_I = 0x130,
    SMALL_DOTLESS_I = 0x131,
    CAPITAL_ETA = 0x397,
    CAPITAL_IOTA = 0x399,
    CAPITAL_SIGMA = 0x3A3,
    CAPITAL_UPSILON = 0x3A5,
    CAPITAL_OMEGA = 0x3A9,
    FINAL_SIGMA = 0x3C2,
    ARMENIAN_AND = 0x587,
    OHM = 0x2126,
};

typedef enum rules { COMMON, TURKISH, AZERI, LITHUANIAN, GREEK, ARMENIAN } rules;

/* A pass over the text, with what the rules ask about the characters before the current one. */
typedef struct pass {
    const char *next, *end;
    gk_buffer *out;
    uint32_t base;     /* the last character, not counting marks that are not above */
    bool after_cased;  /* a cased letter, and then only what case ignores */
    bool after_accent; /* a Greek vowel that has just lost its accent */
} pass;

/* The two-letter and three-letter codes of each. */
static const char *const languages[][2] = {
    [TURKISH] = {"tr", "tur"}, [AZERI] = {"az", "aze"},    [LITHUANIAN] = {"lt", "lit"},
    [GREEK] = {"el", "ell"},   [ARMENIAN] = {"hy", "hye"},
};

static rules rules_of(const char *language)
{
    char code[4] = "";
    size_t size = language ? strcspn(language, "-_") : sizeof code;
    if (size >= sizeof code)
        return COMMON;
    memcpy(code, language, size);
    for (size_t i = TURKISH; i < GK_COUNT(languages); i++)
        if (gk_equal_nocase(code, languages[i][size == 3]))
            return i == AZERI ? TURKISH : (rules)i;
    return COMMON;
}

const char *gk_case_language(const char *language)
{
    return languages[rules_of(language)][0];
}

#define FIND_ROW(table, codepoint)                                                                 \
    gk_find_sorted(&(codepoint), (table).items, (table).count, sizeof *(table).items,              \
                   gk_compare_with_range)

static unsigned traits_of(uint32_t codepoint)
{
    if (codepoint < 0x80 && gk_is_letter((int)codepoint))
        return GK_TRAIT_CASED | (codepoint == 'i' || codepoint == 'j' ? GK_TRAIT_SOFT_DOTTED : 0);
    const gk_case_trait *row = FIND_ROW(gk_case_trait_table, codepoint);
    return row ? row->bits : 0;
}

static uint32_t map_by_runs(gk_case_runs runs, uint32_t codepoint)
{
    const gk_case_run *run = FIND_ROW(runs, codepoint);
    bool is_member = run && (codepoint - run->range.first) % (uint32_t)run->step == 0;
    return is_member ? codepoint + (uint32_t)run->distance : codepoint;
}

static void add_mapped(gk_buffer *out, uint32_t codepoint, gk_case_runs runs,
                       gk_case_expansions expansions)
{
    const gk_case_expansion *several = codepoint < 0x80 ? NULL : FIND_ROW(expansions, codepoint);
    if (!several)
        gk_buffer_add_utf8(out, map_by_runs(runs, codepoint));
    for (size_t i = 0; several && i < GK_COUNT(several->parts) && several->parts[i]; i++)
        gk_buffer_add_utf8(out, several->parts[i]);
}

/* The first coming character that has none of the `skipped` traits, or 0. */
static uint32_t look_ahead(const pass *p, unsigned skipped)
{
    for (const char *at = p->next; at < p->end;) {
        uint32_t codepoint = gk_utf8_take(&at, p->end);
        if (!(traits_of(codepoint) & skipped))
            return codepoint;
    }
    return 0;
}

static bool is_before_cased(const pass *p)
{
    return traits_of(look_ahead(p, GK_TRAIT_CASE_IGNORABLE)) & GK_TRAIT_CASED;
}

/* A small i keeps its dot under an accent. Returns false for other letters. */
static bool add_lithuanian_lower(pass *p, uint32_t codepoint)
{
    uint32_t accent = codepoint == 0xCC    ? GRAVE
                      : codepoint == 0xCD  ? ACUTE
                      : codepoint == 0x128 ? TILDE
                                           : 0;
    bool is_plain = codepoint == 'I' || codepoint == 'J' || codepoint == 0x12E;
    if (!accent &&
        !(is_plain && traits_of(look_ahead(p, GK_TRAIT_OTHER_MARK)) & GK_TRAIT_MARK_ABOVE))
        return false;
    gk_buffer_add_utf8(p->out, accent ? 'i' : map_by_runs(gk_lower_run_table, codepoint));
    gk_buffer_add_utf8(p->out, DOT_ABOVE);
    if (accent)
        gk_buffer_add_utf8(p->out, accent);
    return true;
}

static void add_lower(pass *p, uint32_t codepoint, rules language)
{
    if (language == LITHUANIAN && add_lithuanian_lower(p, codepoint))
        return;
    if (language == TURKISH && codepoint == DOT_ABOVE && p->base == 'I')
        return;
    if (language == TURKISH && codepoint == CAPITAL_DOTTED_I)
        codepoint = 'i';
    if (language == TURKISH && codepoint == 'I' && look_ahead(p, GK_TRAIT_OTHER_MARK) != DOT_ABOVE)
        codepoint = SMALL_DOTLESS_I;
    if (codepoint == CAPITAL_SIGMA && p->after_cased && !is_before_cased(p))
        codepoint = FINAL_SIGMA;
    add_mapped(p->out, codepoint, gk_lower_run_table, gk_lower_expansion_table);
}

typedef struct greek_marks {
    bool accent, diaeresis;
    size_t iotas; /* written below the letter */
} greek_marks;

/* Returns false for what is not one of Greek's marks. */
static bool note_greek_mark(greek_marks *marks, uint32_t mark)
{
    bool both = mark == 0x344, iota = mark == 0x345;
    bool accent = (mark >= GRAVE && mark <= TILDE) || mark == 0x311 || mark == 0x342;
    bool length = mark == 0x304 || mark == 0x306;
    bool breathing = mark == 0x313 || mark == 0x314 || mark == 0x343;
    marks->accent |= accent || both;
    marks->diaeresis |= mark == DIAERESIS || both;
    marks->iotas += iota;
    return both || iota || accent || length || breathing || mark == DIAERESIS;
}

/* Gives the capital of a Greek letter, and takes the marks that are in it or follow it. */
static uint32_t take_greek_capital(pass *p, uint32_t letter, greek_marks *marks)
{
    const gk_case_expansion *marked = FIND_ROW(gk_greek_part_table, letter);
    for (size_t i = 1; marked && i < GK_COUNT(marked->parts); i++)
        note_greek_mark(marks, marked->parts[i]);
    for (const char *at = p->next;
         at < p->end && note_greek_mark(marks, gk_utf8_take(&at, p->end));)
        p->next = at;
    letter = marked ? marked->parts[0] : letter;
    return letter == OHM ? CAPITAL_OMEGA : map_by_runs(gk_upper_run_table, letter);
}

static bool is_greek_vowel(uint32_t capital)
{
    char letter[5] = "";
    gk_utf8_encode(capital, letter);
    return strstr("ΑΕΗΙΟΥΩ", letter) != NULL;
}

/* Capitals lose their accents, except in the word ή. Where a lost accent kept two vowels apart, the
 * second one gets a diaeresis. */
static void add_greek_upper(pass *p, uint32_t letter)
{
    greek_marks marks = {0};
    uint32_t capital = take_greek_capital(p, letter, &marks);
    bool is_iota = capital == CAPITAL_IOTA, takes_diaeresis = is_iota || capital == CAPITAL_UPSILON;
    marks.diaeresis |= p->after_accent && takes_diaeresis;
    p->after_accent = marks.accent && !marks.diaeresis && is_greek_vowel(capital);

    if (capital == CAPITAL_ETA && marks.accent && !marks.iotas && !p->after_cased &&
        !is_before_cased(p))
        gk_buffer_add_text(p->out, "Ή");
    else if (marks.diaeresis && takes_diaeresis)
        gk_buffer_add_text(p->out, is_iota ? "Ϊ" : "Ϋ");
    else
        gk_buffer_add_utf8(p->out, capital);
    if (marks.diaeresis && !takes_diaeresis)
        gk_buffer_add_utf8(p->out, DIAERESIS);
    for (size_t i = 0; i < marks.iotas; i++)
        gk_buffer_add_utf8(p->out, CAPITAL_IOTA);
}

static void add_upper(pass *p, uint32_t codepoint, rules language)
{
    if (language == GREEK && traits_of(codepoint) & GK_TRAIT_GREEK_LETTER) {
        add_greek_upper(p, codepoint);
        return;
    }
    p->after_accent = false;
    if (language == LITHUANIAN && codepoint == DOT_ABOVE &&
        traits_of(p->base) & GK_TRAIT_SOFT_DOTTED)
        return;
    if (language == TURKISH && codepoint == 'i')
        gk_buffer_add_utf8(p->out, CAPITAL_DOTTED_I);
    else if (language == ARMENIAN && codepoint == ARMENIAN_AND)
        gk_buffer_add_text(p->out, "ԵՎ");
    else
        add_mapped(p->out, codepoint, gk_upper_run_table, gk_upper_expansion_table);
}

void gk_change_case(const char *text, size_t size, gk_case wanted, const char *language,
                    gk_buffer *out)
{
    if (!size)
        return;
    rules language_rules = rules_of(language);
    pass p = {.next = text, .end = text + size, .out = out};
    while (p.next < p.end) {
        uint32_t codepoint = gk_utf8_take(&p.next, p.end);
        (wanted == GK_CASE_UPPER ? add_upper : add_lower)(&p, codepoint, language_rules);
        unsigned traits = traits_of(codepoint);
        if (!(traits & GK_TRAIT_CASE_IGNORABLE))
            p.after_cased = traits & GK_TRAIT_CASED;
        if (!(traits & GK_TRAIT_OTHER_MARK))
            p.base = codepoint;
    }
}
