/* From a recipe's lists of characters to code points, each with where it came from. */
#include "charset/charset.h"

#include <stdlib.h>

#include "charset/cache.h"
#include "charset/resolved.h"
#include "charset/unicode.h"

gk_status gk_entries_collect(const gk_charset_sources *sources, gk_char_entries entries,
                             gk_cpset *set)
{
    gk_requests requests = {0};
    gk_status status = gk_requests_add(&requests, sources, entries);
    for (size_t i = 0; i < requests.list.count; i++) {
        const gk_request *request = &requests.list.items[i];
        for (size_t k = 0; k < request->ranges.count; k++)
            gk_cpset_add_range(set, request->ranges.items[k].first, request->ranges.items[k].last);
        for (size_t k = 0; k < request->uses.count; k++)
            gk_cpset_add(set, request->uses.items[k].codepoint);
    }
    gk_requests_free(&requests);
    return status;
}

static gk_status list_requests(gk_charset *charset, const gk_charset_sources *sources)
{
    const gk_recipe *recipe = charset->recipe;
    GK_TRY(gk_requests_add(&charset->requests, sources, recipe->chars));
    for (size_t i = 0; i < recipe->aliases.count; i++) {
        gk_alias alias = recipe->aliases.items[i];
        gk_request request = {.place = alias.place, .rule = recipe->missing, .is_alias = true};
        GK_TRY(gk_requests_add_range(&charset->requests, request,
                                     (gk_range){alias.codepoint, alias.codepoint}));
    }
    if (!recipe->fonts.count)
        return GK_OK;
    return gk_requests_add_range(&charset->requests, (gk_request){0}, (gk_range){' ', ' '});
}

static bool is_alias(const gk_recipe *recipe, uint32_t codepoint)
{
    return gk_recipe_shown(recipe, codepoint) != codepoint;
}

/* Excludes the characters that gk_can_have_glyph refuses, unless they are aliases. The space is
 * never excluded. */
static void exclude_unbakeable(const gk_recipe *recipe, gk_cpset *excluded)
{
    static const gk_range never[] = {
        {0x0000, 0x001F}, {0x007F, 0x009F}, {0x2028, 0x2029}, {0xD800, 0xDFFF}, {0xFEFF, 0xFEFF},
    };
    for (size_t i = 0; i < GK_COUNT(never); i++)
        for (uint32_t codepoint = never[i].first; codepoint <= never[i].last; codepoint++)
            if (!is_alias(recipe, codepoint))
                gk_cpset_add(excluded, codepoint);
    gk_cpset_remove(excluded, ' ');
}

/* Adds the parts of a range that are not yet `taken`: excluded, or added by an earlier request. */
static gk_status add_range(gk_charset *charset, gk_cpset *taken, gk_wanted_range asked)
{
    for (uint32_t next = asked.range.first; next <= asked.range.last;) {
        if (gk_cpset_has(taken, next)) {
            next = taken->words[next / 64] == UINT64_MAX ? next / 64 * 64 + 64 : next + 1;
            continue;
        }
        gk_wanted_range added = asked;
        added.range.first = next;
        while (next <= asked.range.last && !gk_cpset_has(taken, next))
            next++;
        added.range.last = next - 1;
        gk_cpset_add_range(taken, added.range.first, added.range.last);
        gk_cpset_add_range(&charset->wanted, added.range.first, added.range.last);
        GK_TRY(GK_PUSH(&charset->ranges, added));
    }
    return GK_OK;
}

/* A composed letter is baked only in case the engine normalizes text, so it is not required.
 * Nor is a guess. */
static gk_missing rule_of(const gk_request *request, const gk_use *use)
{
    bool is_optional = use && (use->kind == GK_USE_COMPOSED || use->kind == GK_USE_GUESSED);
    return is_optional ? GK_MISSING_UNSET : request->rule;
}

static gk_status add_with_rule(gk_charset *charset, gk_cpset *taken, const gk_request *request,
                               gk_missing rule)
{
    for (size_t i = 0; request->rule == rule && i < request->ranges.count; i++)
        GK_TRY(
            add_range(charset, taken, (gk_wanted_range){request->ranges.items[i], request, NULL}));
    if (request->rule != rule && rule != GK_MISSING_UNSET)
        return GK_OK;
    for (size_t i = 0; i < request->uses.count; i++) {
        const gk_use *use = &request->uses.items[i];
        if (!gk_cpset_has(taken, use->codepoint) && rule_of(request, use) == rule)
            GK_TRY(add_range(charset, taken,
                             (gk_wanted_range){{use->codepoint, use->codepoint}, request, use}));
    }
    return GK_OK;
}

static int compare_ranges(const void *a, const void *b)
{
    return GK_COMPARE(((const gk_wanted_range *)a)->range.first,
                      ((const gk_wanted_range *)b)->range.first);
}

/* The strictest rule goes first, so that a character's origin is the use that decides what
 * happens when it is missing. */
static gk_status add_requests(gk_charset *charset, gk_cpset *taken)
{
    for (int rule = GK_MISSING_ERROR; rule >= GK_MISSING_UNSET; rule--)
        for (size_t i = 0; i < charset->requests.list.count; i++)
            GK_TRY(
                add_with_rule(charset, taken, &charset->requests.list.items[i], (gk_missing)rule));
    gk_sort(charset->ranges.items, charset->ranges.count, sizeof(gk_wanted_range), compare_ranges);
    return GK_OK;
}

static gk_place place_of(const gk_request *request, const gk_use *use)
{
    return use && request->chars
               ? (gk_place){request->chars->file.path, use->line, use->column, use->sheet}
               : request->place;
}

/* The first use of each kind of text that a bitmap font cannot show as it is written. */
typedef struct text_problems {
    uint32_t composed, shaped;
    gk_place composed_place, shaped_place;
} text_problems;

static void check_use(gk_charset *charset, const gk_request *request, const gk_use *use,
                      text_problems *found)
{
    uint32_t codepoint = use->codepoint;
    if (!gk_cpset_has(&charset->wanted, codepoint))
        return;
    if (gk_is_ignorable(codepoint))
        gk_cpset_add(&charset->blank, codepoint);
    if (use->kind == GK_USE_GUESSED)
        return;
    gk_shaping shaping = request->chars ? charset->recipe->strings.shape : GK_SHAPE_NONE;
    bool is_shaped = shaping == GK_SHAPE_ALL || (shaping && gk_needs_shaping(codepoint));
    if (!found->composed && !is_shaped && use->kind == GK_USE_COMPOSED && !use->is_cased) {
        found->composed = codepoint;
        found->composed_place = place_of(request, use);
    }
    if (!found->shaped && !shaping &&
        (use->kind == GK_USE_SEQUENCE || gk_needs_shaping(codepoint))) {
        found->shaped = codepoint;
        found->shaped_place = place_of(request, use);
    }
}

static gk_status check_single(gk_charset *charset, const gk_charset_sources *sources,
                              const gk_request *request)
{
    uint32_t codepoint = request->ranges.items[0].first;
    if (!gk_can_have_glyph(codepoint) && !is_alias(charset->recipe, codepoint))
        return gk_warn_once(sources, request->place, "never-baked",
                            "U+%04X is left out: control characters, line breaks and byte order "
                            "marks are never baked%s",
                            (unsigned)codepoint,
                            gk_can_be_alias(codepoint)
                                ? "; to show a glyph for this one, add it under `aliases`"
                                : "");
    if (gk_is_ignorable(codepoint) && gk_cpset_has(&charset->wanted, codepoint))
        gk_cpset_add(&charset->blank, codepoint);
    /* An alias shows its target even when it is ignorable itself. Aliases come last in the list. */
    if (request->is_alias)
        gk_cpset_remove(&charset->blank, codepoint);
    return GK_OK;
}

/* Finds the blank characters, and warns of what will not look right. */
static gk_status check_requests(gk_charset *charset, const gk_charset_sources *sources)
{
    text_problems found = {0};
    for (size_t i = 0; i < charset->requests.list.count; i++) {
        const gk_request *request = &charset->requests.list.items[i];
        if (request->ranges.count && !request->group)
            GK_TRY(check_single(charset, sources, request));
        for (size_t k = 0; k < request->uses.count; k++)
            check_use(charset, request, &request->uses.items[k], &found);
    }
    if (found.composed)
        GK_TRY(gk_warn_once(
            sources, found.composed_place, "decomposed-text",
            "%s is written as several code points, which an engine draws one by one; the whole "
            "letter is baked too, so save the text in Unicode's NFC form to use it",
            gk_char_label(found.composed).text));
    if (found.shaped)
        GK_TRY(gk_warn_once(sources, found.shaped_place, "needs-shaping",
                            "the text at %s needs shaping; without that, an engine may draw its "
                            "letters apart or in the wrong order, or with wrong marks or variants; "
                            "put the text in a string file, and set `strings.shape: needed`",
                            gk_char_label(found.shaped).text));
    return GK_OK;
}

static gk_status resolve(gk_charset *charset, const gk_charset_sources *sources, gk_cpset *taken)
{
    gk_status listed = list_requests(charset, sources);
    GK_TRY(gk_worse(listed, gk_entries_collect(sources, charset->recipe->exclude, taken)));
    exclude_unbakeable(charset->recipe, taken);
    GK_TRY(add_requests(charset, taken));
    return check_requests(charset, sources);
}

gk_status gk_charset_resolve(const gk_charset_sources *sources, gk_charset **charset)
{
    *charset = calloc(1, sizeof **charset);
    gk_cpset *taken = gk_cpset_new();
    gk_status status = GK_NO_MEMORY;
    if (*charset && taken) {
        (*charset)->recipe = sources->recipe;
        status = resolve(*charset, sources, taken);
    }
    free(taken);
    if (status != GK_OK) {
        gk_charset_free(*charset);
        *charset = NULL;
    }
    return status;
}

void gk_charset_free(gk_charset *charset)
{
    if (!charset)
        return;
    gk_requests_free(&charset->requests);
    free(charset->ranges.items);
    free(charset);
}

const gk_cpset *gk_charset_wanted(const gk_charset *charset)
{
    return &charset->wanted;
}

bool gk_charset_is_blank(const gk_charset *charset, uint32_t codepoint)
{
    return gk_cpset_has(&charset->blank, codepoint);
}

gk_origin gk_charset_origin(const gk_charset *charset, uint32_t codepoint)
{
    if (!gk_cpset_has(&charset->wanted, codepoint))
        return (gk_origin){.codepoint = codepoint};
    const gk_wanted_range *found =
        gk_find_sorted(&codepoint, charset->ranges.items, charset->ranges.count, sizeof *found,
                       gk_compare_with_range);
    const gk_request *request = found->request;
    return (gk_origin){
        .codepoint = codepoint,
        .place = place_of(request, found->use),
        .key = request->chars ? gk_use_key(request->chars, *found->use) : NULL,
        .group = request->group,
        .missing = rule_of(request, found->use),
        .is_cased = found->use && found->use->is_cased,
    };
}
