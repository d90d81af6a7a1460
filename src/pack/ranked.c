/* Packing by rank: the first page takes the first rectangles of a ranking, and so on.
 *
 * Each page but the last takes as many of the next rectangles as fit together, and then any later
 * ones that fit its gaps. What is left is packed as usual. If that would add a page, more and more
 * of the last pages are packed together. */
#include <stdlib.h>

#include "pack/input.h"

enum {
    /* The usual packing shrinks a page of any size until nothing more fits. Pages that are each
     * packed alone waste more, so their sides get this share added. */
    EXTRA_SHARE = 64,
    FIRST_STRIDE_SHARE = 64, /* of the rectangles that a page's area could hold */
};

typedef struct ranked_packer {
    gk_pack_rules rules;      /* the caller's, normalized */
    gk_pack_rules page_rules; /* for one page, of the size that the full ones have */
    size_t count;
    gk_pack_rect *ranked; /* in the ranking's order; `fixed` once it has a page */
    /* The rectangles that are being packed, and the index of each in `ranked`. */
    gk_pack_rect *some;
    size_t *sources, some_count;
} ranked_packer;

static gk_pack_rules rules_of_one_page(gk_pack_rules rules, gk_size usual)
{
    if (rules.equal_pages && !rules.power_of_two)
        usual = (gk_size){usual.width + usual.width / EXTRA_SHARE,
                          usual.height + usual.height / EXTRA_SHARE};
    if (rules.equal_pages)
        rules.max = gk_page_around(&rules, gk_spaced(&rules, usual));
    rules.min = rules.max;
    rules.max_pages = 1;
    rules.algorithm = GK_ALGORITHM_ANCHOR;
    rules.order = GK_ORDER_HEIGHT;
    return rules;
}

/* Takes those that have no page, and those on the pages from `first_page` on. */
static void take_rest(ranked_packer *self, int32_t first_page)
{
    self->some_count = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (self->ranked[i].fixed && self->ranked[i].page < first_page)
            continue;
        self->some[self->some_count] = self->ranked[i];
        self->some[self->some_count].fixed = false;
        self->sources[self->some_count++] = i;
    }
}

/* How many of the first rectangles one page's area could hold. */
static size_t count_by_area(const ranked_packer *self)
{
    const gk_pack_rules *rules = &self->page_rules;
    int64_t room = gk_area(gk_spaced(rules, rules->max)) * rules->layers;
    size_t count = 0;
    for (; count < self->some_count; count++) {
        gk_size size =
            gk_spaced(rules, (gk_size){self->some[count].width, self->some[count].height});
        room -= gk_area(gk_box_size(gk_cover(rules, 0, 0, size)));
        if (room < 0)
            break;
    }
    return GK_MAX(count, 1);
}

/* Places as many of the first rectangles as fit one page, and fixes them. The answer is close to
 * what the area allows, so it goes down from there in growing strides, and then bisects. */
static gk_status place_first(ranked_packer *self)
{
    size_t fitting = 0, too_many = count_by_area(self) + 1;
    for (size_t stride = too_many / FIRST_STRIDE_SHARE + 1; too_many - fitting > 1; stride *= 2) {
        stride = GK_MIN(stride, (too_many - fitting) / 2);
        size_t count = too_many - stride;
        gk_layout layout;
        GK_TRY(gk_pack(&self->page_rules, self->some, count, NULL, &layout));
        free(layout.pages.items);
        /* A packing that fails moves nothing, so the places are those of the last that fitted. */
        *(layout.fault == GK_PACK_FITS ? &fitting : &too_many) = count;
    }
    for (size_t i = 0; i < fitting; i++)
        self->some[i].fixed = true;
    return GK_OK;
}

static gk_status fill_page(ranked_packer *self, int32_t page)
{
    GK_TRY(place_first(self));
    GK_TRY(gk_pack_in_gaps(&self->page_rules, self->some, self->some_count));
    for (size_t i = 0; i < self->some_count; i++) {
        self->ranked[self->sources[i]] = self->some[i];
        self->ranked[self->sources[i]].page = page;
    }
    return GK_OK;
}

/* Keeps the first `kept` pages, and packs all else on at most `pages` in all. If that fits, it
 * gives every rectangle its place, and replaces `sizes`. */
static gk_status pack_rest(ranked_packer *self, int32_t kept, int32_t pages, gk_pool *pool,
                           gk_page_sizes *sizes, bool *fits)
{
    gk_pack_rules rules = self->rules;
    rules.max_pages = pages - kept;
    if (rules.equal_pages)
        rules.min = rules.max = self->page_rules.max;
    take_rest(self, kept);
    gk_layout rest = {0};
    if (self->some_count)
        GK_TRY(gk_pack(&rules, self->some, self->some_count, pool, &rest));
    *fits = rest.fault == GK_PACK_FITS;
    for (size_t i = 0; *fits && i < self->some_count; i++) {
        self->ranked[self->sources[i]] = self->some[i];
        self->ranked[self->sources[i]].page += kept;
    }
    if (*fits)
        sizes->count = (size_t)kept + rest.pages.count;
    for (size_t i = 0; *fits && i < sizes->count; i++)
        sizes->items[i] = i < (size_t)kept ? self->page_rules.max : rest.pages.items[i - kept];
    free(rest.pages.items);
    return GK_OK;
}

static gk_status pack_ranked(ranked_packer *self, gk_pool *pool, gk_page_sizes *sizes, bool *fits)
{
    int32_t pages = (int32_t)sizes->count, kept = 0;
    for (take_rest(self, 0); kept < pages - 1 && self->some_count; take_rest(self, kept))
        GK_TRY(fill_page(self, kept++));
    for (int32_t stride = 1;; stride *= 2) {
        GK_TRY(pack_rest(self, kept, pages, pool, sizes, fits));
        if (*fits || kept == 1)
            return GK_OK;
        kept = GK_MAX(kept - stride, (kept + 1) / 2);
    }
}

gk_status gk_pack_by_rank(const gk_pack_rules *rules, const uint32_t *ranking, gk_pack_rect *rects,
                          size_t count, gk_pool *pool, gk_page_sizes *pages, bool *is_ranked)
{
    *is_ranked = pages->count == 1;
    if (*is_ranked)
        return GK_OK;
    gk_pack_rules normal = gk_pack_input_of(rules, NULL, 0, &(gk_layout){0}).rules;
    ranked_packer self = {
        .rules = normal,
        .page_rules = rules_of_one_page(normal, pages->items[0]),
        .count = count,
        .ranked = gk_zeroed(count, sizeof *self.ranked),
        .some = gk_zeroed(count, sizeof *self.some),
        .sources = gk_zeroed(count, sizeof *self.sources),
    };
    gk_status status = self.ranked && self.some && self.sources ? GK_OK : GK_NO_MEMORY;
    for (size_t i = 0; status == GK_OK && i < count; i++)
        self.ranked[i] = rects[ranking[i]];
    if (status == GK_OK)
        status = pack_ranked(&self, pool, pages, is_ranked);
    for (size_t i = 0; *is_ranked && i < count; i++) {
        rects[ranking[i]] = self.ranked[i];
        rects[ranking[i]].fixed = false;
    }
    free(self.ranked);
    free(self.some);
    free(self.sources);
    return status;
}
