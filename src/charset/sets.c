/* The named sets of characters. They are numbered: fixed sets, then blocks, then scripts. */
#include "charset/sets.h"

#include <string.h>

#include "base/names.h"
#include "base/suggest.h"
#include "base/text.h"
#include "charset/tables.h"

const char *gk_set_name(size_t index)
{
    return index < gk_set_table.count ? gk_set_table.items[index].name : NULL;
}

void gk_set_add(size_t index, gk_cpset *set)
{
    if (index < gk_set_table.count) {
        const gk_named_set *named = &gk_set_table.items[index];
        for (size_t i = 0; i < named->word_count; i++)
            set->words[named->words[i].index] |= named->words[i].bits;
        return;
    }
    index -= gk_set_table.count;
    gk_ranges ranges = index < gk_block_table.count
                           ? gk_block_table.items[index].ranges
                           : gk_script_table.items[index - gk_block_table.count].ranges;
    for (size_t i = 0; i < ranges.count; i++)
        gk_cpset_add_range(set, ranges.items[i].first, ranges.items[i].last);
}

/* What follows `prefix` in `name`, or NULL. */
static const char *after_prefix(const char *name, const char *prefix)
{
    for (; *prefix; name++, prefix++)
        if (gk_lower(*name) != *prefix)
            return NULL;
    return name + strspn(name, " ");
}

/* The position of the area called `near->word`, or the count when there is none. */
static size_t search_areas(gk_areas areas, gk_suggestion *near)
{
    size_t i = 0;
    for (; i < areas.count; i++) {
        const gk_area *area = &areas.items[i];
        if (gk_equal_loosely(area->name, near->word) ||
            (area->tag && gk_equal_loosely(area->tag, near->word)))
            break;
        gk_suggest(near, area->name);
    }
    return i;
}

static gk_status find_area(gk_areas areas, const char *kind, const char *name, gk_place place,
                           gk_diag *diag, size_t *index)
{
    gk_suggestion near = {.word = name};
    size_t position = search_areas(areas, &near);
    *index += position;
    if (position < areas.count)
        return GK_OK;
    if (near.nearest)
        return gk_error(diag, place, "unknown-set", "unknown %s \"%s\"; did you mean \"%s:%s\"?",
                        kind, name, kind, near.nearest);
    return gk_error(diag, place, "unknown-set",
                    "unknown %s \"%s\"; use its name in the Unicode standard, as in %s:Thai", kind,
                    name, kind);
}

gk_status gk_set_find(const char *name, gk_place place, const char *advice, gk_diag *diag,
                      size_t *index)
{
    const char *block = after_prefix(name, "block:"), *script = after_prefix(name, "script:");
    *index = gk_set_table.count + (script ? gk_block_table.count : 0);
    if (block)
        return find_area(gk_block_table, "block", block, place, diag, index);
    if (script)
        return find_area(gk_script_table, "script", script, place, diag, index);

    gk_suggestion near = {.word = name}, near_script = near;
    for (*index = 0; *index < gk_set_table.count; ++*index) {
        if (gk_equal_loosely(gk_set_name(*index), name))
            return GK_OK;
        gk_suggest(&near, gk_set_name(*index));
    }
    if (search_areas(gk_script_table, &near_script) < gk_script_table.count)
        return gk_error(diag, place, "unknown-set", "unknown set \"%s\"; did you mean script:%s?",
                        name, name);
    if (near.nearest && !strpbrk(name, "./"))
        return gk_error(diag, place, "unknown-set", "unknown set \"%s\"; did you mean %s?", name,
                        near.nearest);
    return gk_error(diag, place, "unknown-set",
                    "unknown set \"%s\"; `glyphkiln chars --sets` lists the sets%s", name, advice);
}
