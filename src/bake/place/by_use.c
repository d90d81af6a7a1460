/* Putting the most used glyphs on the first pages, by the content's `counts`. */
#include "bake/place/by_use.h"

#include <stdlib.h>

/* A smaller gain than this, in percent of all text, is not worth changing every page for. */
enum { WORTHWHILE_PERCENT = 2 };

/* How much a character or a rectangle is used. */
typedef struct usage {
    uint64_t count;
    uint32_t first_mention; /* its position in the content's counts */
    uint32_t id;            /* the code point, or the rectangle's index */
} usage;

static int compare_ids(const void *a, const void *b)
{
    return GK_COMPARE(((const usage *)a)->id, ((const usage *)b)->id);
}

static int compare_ranks(const void *a, const void *b)
{
    const usage *left = a, *right = b;
    if (left->count != right->count)
        return GK_COMPARE(right->count, left->count);
    return left->first_mention != right->first_mention
               ? GK_COMPARE(left->first_mention, right->first_mention)
               : compare_ids(a, b);
}

static void add_usage(usage *sum, const usage *part)
{
    sum->count += part->count;
    sum->first_mention = GK_MIN(sum->first_mention, part->first_mention);
}

/* Fills `chars` with one item for each code point, sorted, and returns how many there are. */
static size_t sum_by_char(const gk_char_counts *counts, usage *chars)
{
    for (size_t i = 0; i < counts->count; i++)
        chars[i] = (usage){counts->items[i].count, (uint32_t)i, counts->items[i].codepoint};
    gk_sort(chars, counts->count, sizeof *chars, compare_ids);
    size_t kept = 0;
    for (size_t i = 0; i < counts->count; i++) {
        if (kept && chars[kept - 1].id == chars[i].id)
            add_usage(&chars[kept - 1], &chars[i]);
        else
            chars[kept++] = chars[i];
    }
    return kept;
}

/* One item for each rectangle, the most used first, to free(). NULL when memory runs out. */
static usage *rank_rects(const gk_drawn *drawn)
{
    const gk_content *content = drawn->content;
    usage *chars = gk_zeroed(content->counts.count, sizeof *chars);
    usage *rects = chars ? gk_zeroed(drawn->rects.count, sizeof *rects) : NULL;
    if (rects) {
        size_t char_count = sum_by_char(&content->counts, chars);
        for (uint32_t i = 0; i < drawn->rects.count; i++)
            rects[i] = (usage){.first_mention = UINT32_MAX, .id = i};
        for (size_t i = 0; i < content->items.list.count; i++) {
            const usage *own = gk_find_sorted(&(usage){.id = content->items.list.items[i].id},
                                              chars, char_count, sizeof *chars, compare_ids);
            if (own && drawn->items[i].rect != GK_NONE)
                add_usage(&rects[drawn->items[i].rect], own);
        }
        gk_sort(rects, drawn->rects.count, sizeof *rects, compare_ranks);
    }
    free(chars);
    return rects;
}

gk_status gk_place_by_use(const gk_drawn *drawn, const gk_pack_rules *rules, gk_pool *pool,
                          gk_placed *placed)
{
    if (placed->no_room.kind != GK_FITS || placed->pages.count == 1)
        return GK_OK;
    size_t count = drawn->rects.count;
    usage *ranked = rank_rects(drawn);
    uint32_t *ranking = ranked ? gk_zeroed(count, sizeof *ranking) : NULL;
    for (size_t i = 0; ranking && i < count; i++)
        ranking[i] = ranked[i].id;
    gk_status status = ranking ? gk_pack_by_rank(rules, ranking, placed->rects, count, pool,
                                                 &placed->pages, &placed->is_by_use)
                               : GK_NO_MEMORY;
    free(ranking);
    free(ranked);
    return status;
}

/* The uses of all rectangles, of those on the first page, and of the most used ones that have as
 * much area as those. */
typedef struct shares {
    uint64_t all, first_page, at_best;
} shares;

static shares measure_shares(const gk_placed *placed, const usage *ranked, size_t count)
{
    shares found = {0};
    int64_t room = 0;
    for (size_t i = 0; i < count; i++) {
        const gk_pack_rect *rect = &placed->rects[ranked[i].id];
        found.all += ranked[i].count;
        found.first_page += rect->page == 0 ? ranked[i].count : 0;
        room += rect->page == 0 ? (int64_t)rect->width * rect->height : 0;
    }
    for (size_t i = 0; i < count; i++) {
        const gk_pack_rect *rect = &placed->rects[ranked[i].id];
        room -= (int64_t)rect->width * rect->height;
        found.at_best += room >= 0 ? ranked[i].count : 0;
    }
    return found;
}

gk_status gk_note_if_not_by_use(const gk_drawn *drawn, const gk_placed *placed, gk_diag *diag)
{
    const gk_recipe *recipe = drawn->content->recipe;
    gk_place place = gk_recipe_place(recipe, "packing.by_use");
    if (placed->is_by_use || placed->pages.count == 1)
        return GK_OK;
    if (!placed->kept_previous) {
        gk_note(diag, place, "not-by-use",
                "%s is packed as usual: its %zu pages are so full that `by_use` would need another",
                recipe->name, placed->pages.count);
        return GK_OK;
    }
    usage *ranked = rank_rects(drawn);
    if (!ranked)
        return GK_NO_MEMORY;
    shares uses = measure_shares(placed, ranked, drawn->rects.count);
    free(ranked);
    if (100 * uses.at_best > 100 * uses.first_page + WORTHWHILE_PERCENT * uses.all)
        gk_note(diag, place, "repack",
                "%s keeps its places, so its first page draws %d%% of the text; `glyphkiln build "
                "--repack` could make that about %d%%",
                recipe->name, (int)(100 * uses.first_page / uses.all),
                (int)(100 * uses.at_best / uses.all));
    return GK_OK;
}
