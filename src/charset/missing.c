/* Reporting the characters that an atlas asks for and cannot draw. */
#include <stdio.h>
#include <stdlib.h>

#include "charset/resolved.h"

enum { LISTED = 20 }; /* of each kind of report; the rest are counted */

/* Characters that look alike, row by row. Japanese and Chinese text mixes those in the first
 * rows, because Windows and the national standards convert their encodings differently. */
static const uint32_t lookalikes[][4] = {
    {0x301C, 0xFF5E},
    {0x2016, 0x2225},
    {0x2212, 0xFF0D, '-'},
    {0x00A2, 0xFFE0},
    {0x00A3, 0xFFE1},
    {0x00A5, 0xFFE5},
    {0x00AC, 0xFFE2},
    {0x2014, 0x2015},
    {0x30FB, 0x00B7, 0x2027},
    {0x2026, 0x22EF},
    {' ', 0x00A0, 0x202F, 0x2009},
    {0x2010, 0x2011, '-'},
    {0x2013, '-'},
    {0x2019, 0x02BC, '\''},
    {0x2018, '\''},
    {0x201C, '"'},
    {0x201D, '"'},
    {0x00B5, 0x03BC},
    {0x03A9, 0x2126},
};

/* An available character that looks the same, or 0. */
static uint32_t find_lookalike(uint32_t codepoint, const gk_cpset *available)
{
    for (size_t i = 0; i < GK_COUNT(lookalikes); i++) {
        bool listed = false;
        uint32_t found = 0;
        for (size_t k = 0; k < GK_COUNT(lookalikes[i]) && lookalikes[i][k]; k++) {
            listed |= lookalikes[i][k] == codepoint;
            if (!found && gk_cpset_has(available, lookalikes[i][k]))
                found = lookalikes[i][k];
        }
        if (listed && found)
            return found;
    }
    return 0;
}

static gk_severity severity_of(gk_missing rule)
{
    return rule == GK_MISSING_ERROR ? GK_ERROR : GK_WARNING;
}

static gk_status report_character(const gk_recipe *recipe, gk_origin origin, bool first,
                                  const gk_cpset *available, gk_diag *diag)
{
    gk_buffer text = {0};
    uint32_t target = gk_recipe_shown(recipe, origin.codepoint);
    uint32_t lookalike =
        target != origin.codepoint ? 0 : find_lookalike(origin.codepoint, available);
    gk_buffer_printf(&text, "no font of the atlas \"%s\" has ", recipe->name);
    if (target != origin.codepoint)
        gk_buffer_printf(&text, "%s, the target of the alias ", gk_char_label(target).text);
    gk_buffer_add_text(&text, gk_char_label(origin.codepoint).text);
    if (origin.key)
        gk_buffer_printf(&text, ", used in \"%s\"", origin.key);
    if (origin.is_cased)
        gk_buffer_add_text(&text, ", after `case` has changed the text");
    if (origin.group)
        gk_buffer_printf(&text, ", a part of %s", origin.group);
    if (lookalike)
        gk_buffer_printf(&text, "; to show %s for it, add `aliases: {U+%04X: U+%04X}`",
                         gk_char_label(lookalike).text, (unsigned)origin.codepoint,
                         (unsigned)lookalike);
    else if (first)
        gk_buffer_add_text(&text, "; add a font that has it, or put it under `exclude`");
    gk_status status = gk_buffer_status(&text);
    if (status == GK_OK)
        gk_report(diag, severity_of(origin.missing), origin.place, "missing-character", "%s",
                  text.bytes);
    gk_buffer_free(&text);
    return status;
}

/* Reports those of `missing` from `start` on that have this rule, and sets *count. */
static gk_status report_characters(const gk_recipe *recipe, const gk_origins *missing, size_t start,
                                   gk_missing rule, const gk_cpset *available, gk_diag *diag,
                                   size_t *count)
{
    *count = 0;
    for (size_t i = start; i < missing->count; i++)
        if (missing->items[i].missing == rule && ++*count <= LISTED)
            GK_TRY(report_character(recipe, missing->items[i], *count == 1, available, diag));
    if (*count > LISTED)
        gk_report(
            diag, severity_of(rule), recipe->place, "missing-character",
            "the atlas \"%s\" lacks %zu more character%s, %zu in all; --report lists every one",
            recipe->name, *count - LISTED, gk_plural(*count - LISTED), *count);
    return GK_OK;
}

/* How many members of `set` lie in the ranges. The space is always there, so it does not count. */
static size_t count_within(const gk_cpset *set, gk_ranges ranges)
{
    size_t count = 0;
    for (size_t i = 0; i < ranges.count; i++)
        count +=
            gk_cpset_count_range(set, GK_MAX(ranges.items[i].first, ' ' + 1), ranges.items[i].last);
    return count;
}

static void report_groups(const gk_charset *charset, const gk_cpset *lacking, gk_diag *diag)
{
    const char *name = charset->recipe->name;
    size_t counts[2] = {0}; /* of groups that the fonts have in part, and not at all */
    for (size_t i = 0; i < charset->requests.list.count; i++) {
        const gk_request *request = &charset->requests.list.items[i];
        if (!request->group || request->rule != GK_MISSING_UNSET)
            continue;
        size_t lacked = count_within(lacking, request->ranges);
        size_t asked = lacked ? count_within(&charset->wanted, request->ranges) : 0;
        if (!lacked || ++counts[lacked == asked] > LISTED)
            continue;
        if (lacked == asked)
            gk_warning(
                diag, request->place, "empty-range",
                "the fonts of the atlas \"%s\" have nothing in %s; add a font that covers it", name,
                request->group);
        else
            gk_note(diag, request->place, "partial-range",
                    "the fonts of the atlas \"%s\" lack %zu character%s of %s", name, lacked,
                    gk_plural(lacked), request->group);
    }
    if (counts[0] > LISTED)
        gk_note(diag, charset->recipe->place, "partial-range",
                "the fonts of the atlas \"%s\" lack a part of %zu ranges and sets in all", name,
                counts[0]);
    if (counts[1] > LISTED)
        gk_warning(diag, charset->recipe->place, "empty-range",
                   "the fonts of the atlas \"%s\" have nothing in %zu ranges and sets in all", name,
                   counts[1]);
}

/* One note names the first guess that no font has, and counts the others. */
static void report_guesses(const gk_charset *charset, const gk_cpset *lacking, gk_diag *diag)
{
    uint32_t first = 0;
    size_t count = 0;
    for (size_t i = 0; i < charset->ranges.count; i++) {
        const gk_wanted_range *wanted = &charset->ranges.items[i];
        if (wanted->use && wanted->use->kind == GK_USE_GUESSED &&
            wanted->request->rule != GK_MISSING_IGNORE &&
            gk_cpset_has(lacking, wanted->range.first) && !count++)
            first = wanted->range.first;
    }
    if (!count)
        return;
    char others[60] = "";
    if (count > 1)
        snprintf(others, sizeof others, ", or %zu more such character%s", count - 1,
                 gk_plural(count - 1));
    gk_note(diag, gk_charset_origin(charset, first).place, "guessed-character",
            "the game may show %s here, but no font of the atlas \"%s\" has it%s; if the game does "
            "show it, add a font that has it",
            gk_char_label(first).text, charset->recipe->name, others);
}

static gk_status report_lacking(const gk_charset *charset, const gk_cpset *lacking,
                                const gk_cpset *available, gk_diag *diag, gk_origins *missing)
{
    size_t start = missing->count, warnings, errors;
    for (size_t i = 0; i < charset->ranges.count; i++) {
        const gk_wanted_range *wanted = &charset->ranges.items[i];
        if (wanted->request->rule == GK_MISSING_UNSET)
            continue;
        for (uint32_t next = wanted->range.first; next <= wanted->range.last; next++) {
            if (!gk_cpset_has(lacking, next))
                continue;
            gk_origin origin = gk_charset_origin(charset, next);
            if (origin.missing != GK_MISSING_UNSET)
                GK_TRY(GK_PUSH(missing, origin));
        }
    }
    const gk_recipe *recipe = charset->recipe;
    report_groups(charset, lacking, diag);
    report_guesses(charset, lacking, diag);
    GK_TRY(report_characters(recipe, missing, start, GK_MISSING_WARN, available, diag, &warnings));
    GK_TRY(report_characters(recipe, missing, start, GK_MISSING_ERROR, available, diag, &errors));
    return errors ? GK_BAD_INPUT : GK_OK;
}

gk_status gk_charset_report_missing(const gk_charset *charset, const gk_cpset *available,
                                    gk_diag *diag, gk_origins *missing)
{
    gk_cpset *lacking = gk_cpset_new();
    if (!lacking)
        return GK_NO_MEMORY;
    gk_cpset_unite(lacking, &charset->wanted);
    gk_cpset_subtract(lacking, available);
    gk_cpset_subtract(lacking, &charset->blank);
    gk_cpset_remove(lacking, ' ');
    gk_status status = report_lacking(charset, lacking, available, diag, missing);
    free(lacking);
    return status;
}
