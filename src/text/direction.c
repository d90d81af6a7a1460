/* The direction of each symbol, through FriBidi. */
#include "text/direction.h"

#include <fribidi.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { FIRST_RIGHT_TO_LEFT = 0x590 };

_Static_assert(sizeof(FriBidiCharType) == sizeof(uint32_t) &&
                   sizeof(FriBidiBracketType) == sizeof(uint32_t) && sizeof(FriBidiLevel) == 1,
               "gk_directions holds FriBidi's arrays");

bool gk_is_right_to_left(uint32_t codepoint)
{
    return codepoint >= FIRST_RIGHT_TO_LEFT && FRIBIDI_IS_RTL(fribidi_get_bidi_type(codepoint));
}

bool gk_is_direction_control(uint32_t codepoint)
{
    return codepoint == 0x061C || codepoint == 0x200E || codepoint == 0x200F ||
           (codepoint >= 0x202A && codepoint <= 0x202E) ||
           (codepoint >= 0x2066 && codepoint <= 0x2069);
}

uint32_t gk_mirrored(uint32_t codepoint)
{
    FriBidiChar mirrored;
    return fribidi_get_mirror_char(codepoint, &mirrored) ? mirrored : codepoint;
}

/* Whether one of the names, which each stand between spaces, is the `size` bytes at `word`. */
static bool lists(const char *names, const char *word, size_t size)
{
    char wanted[8] = " ";
    if (size + 3 > sizeof wanted)
        return false;
    for (size_t i = 0; i < size; i++)
        wanted[i + 1] = (char)gk_lower(word[i]);
    wanted[size + 1] = ' ';
    return strstr(names, wanted) != NULL;
}

static FriBidiParType direction_of(const char *language)
{
    static const char languages[] =
        " ar arz ary azb bal ckb dv fa he iw ks lrc mzn nqo pnb prs ps rhg sd syr ug ur yi"
        /* The three-letter codes of those that have two letters, as some games name locales. */
        " ara div fas heb kas per pus snd uig urd yid ";
    static const char scripts[] = " adlm arab aran hebr mand nkoo rohg syrc thaa ";
    if (!language)
        return FRIBIDI_PAR_ON;
    size_t size = strcspn(language, "-");
    bool names_script = language[size] && strcspn(language + size + 1, "-") == 4;
    bool is_right_to_left =
        names_script ? lists(scripts, language + size + 1, 4) : lists(languages, language, size);
    return is_right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
}

static FriBidiCharType type_of(gk_symbol symbol, const gk_cpset *pictures)
{
    if (symbol.role == GK_ROLE_CHAR && !gk_cpset_has(pictures, symbol.id)) {
        FriBidiCharType type = fribidi_get_bidi_type(symbol.id);
        /* The game does not take U+2029 and the like for the end of a paragraph. */
        return type == FRIBIDI_TYPE_BS ? FRIBIDI_TYPE_WS : type;
    }
    return FRIBIDI_TYPE_ON;
}

static bool takes_part(gk_symbol symbol)
{
    return symbol.role == GK_ROLE_CHAR || symbol.role == GK_ROLE_PART;
}

/* Sets *base to the direction that was used. */
static gk_status find_in_paragraph(gk_symbol *symbols, size_t count, const gk_cpset *pictures,
                                   gk_directions *d, FriBidiParType *base)
{
    FriBidiStrIndex length = 0;
    for (size_t i = 0; i < count; i++) {
        if (!takes_part(symbols[i]))
            continue;
        FriBidiCharType type = d->types.items[length] = type_of(symbols[i], pictures);
        bool may_be_bracket = type == FRIBIDI_TYPE_ON && symbols[i].role == GK_ROLE_CHAR;
        d->brackets.items[length++] =
            may_be_bracket ? fribidi_get_bracket(symbols[i].id) : FRIBIDI_NO_BRACKET;
    }
    if (length && !fribidi_get_par_embedding_levels_ex(d->types.items, d->brackets.items, length,
                                                       base, d->levels.items))
        return GK_NO_MEMORY;
    /* A cluster has one level, and a sample or a tag has that of the symbol before. */
    unsigned level = *base == FRIBIDI_PAR_RTL;
    for (size_t i = 0, next = 0; i < count; i++) {
        if (takes_part(symbols[i]) && !symbols[i].joined)
            level = (unsigned)d->levels.items[next];
        next += takes_part(symbols[i]);
        symbols[i].level = level;
    }
    return GK_OK;
}

gk_status gk_find_directions(gk_symbols *symbols, const char *language, const gk_cpset *pictures,
                             gk_directions *directions)
{
    size_t count = symbols->count;
    if (!GK_RESERVE(&directions->types, count) || !GK_RESERVE(&directions->brackets, count) ||
        !GK_RESERVE(&directions->levels, count))
        return GK_NO_MEMORY;
    FriBidiParType of_language = direction_of(language);
    for (size_t start = 0, end; start < count; start = end + 1) {
        for (end = start; end < count && symbols->items[end].role != GK_ROLE_BREAK;)
            end++;
        FriBidiParType base = of_language;
        GK_TRY(find_in_paragraph(symbols->items + start, end - start, pictures, directions, &base));
        if (start == 0)
            directions->is_right_to_left = base == FRIBIDI_PAR_RTL;
    }
    return GK_OK;
}

void gk_directions_free(gk_directions *directions)
{
    free(directions->types.items);
    free(directions->brackets.items);
    free(directions->levels.items);
}

gk_library_version gk_direction_finder_version(void)
{
    return gk_library("fribidi", FRIBIDI_VERSION);
}
