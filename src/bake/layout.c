/* From sprites to rectangles on pages. */
#include <stdlib.h>
#include <string.h>

#include "bake/job.h"
#include "base/text.h"

static bool have_same_texels(const gk_item *a, const gk_item *b)
{
    const gk_bitmap *left = &a->sprite.bitmap, *right = &b->sprite.bitmap;
    return a->hash == b->hash && left->width == right->width && left->height == right->height &&
           left->channels == right->channels &&
           memcmp(left->texels, right->texels, gk_bitmap_bytes(left)) == 0;
}

/* `slots` is a hash table of rectangles plus 1, with `mask` + 1 entries. */
static gk_status find_or_add_rect(gk_job *job, size_t index, uint32_t *slots, size_t mask)
{
    gk_item *item = &job->items.items[index];
    size_t slot = item->hash & mask;
    while (slots[slot] &&
           !have_same_texels(item, &job->items.items[job->rect_items.items[slots[slot] - 1]]))
        slot = (slot + 1) & mask;
    if (!slots[slot]) {
        /* Glyphs come first among the items, so a rectangle that any glyph shows never turns. */
        gk_size margins = gk_job_margins(job);
        GK_TRY(GK_PUSH(&job->rect_items, index));
        GK_TRY(GK_PUSH(&job->rects, (gk_pack_rect){
                                        .width = item->sprite.bitmap.width + margins.width,
                                        .height = item->sprite.bitmap.height + margins.height,
                                        .may_rotate = job->recipe->rotate && !item->id,
                                    }));
        slots[slot] = (uint32_t)job->rects.count;
    }
    item->rect = (int32_t)slots[slot] - 1;
    return GK_OK;
}

gk_status gk_job_make_rects(gk_job *job)
{
    job->rects.count = job->rect_items.count = 0;
    size_t slot_count = gk_hash_slots(job->items.count);
    uint32_t *slots = gk_zeroed(slot_count, sizeof *slots);
    gk_status status = slots ? GK_OK : GK_NO_MEMORY;
    for (size_t i = 0; i < job->items.count && status == GK_OK; i++) {
        job->items.items[i].rect = GK_NONE;
        if (job->items.items[i].sprite.bitmap.texels)
            status = find_or_add_rect(job, i, slots, slot_count - 1);
    }
    free(slots);
    if (status == GK_OK && job->rects.count > GK_MAX_RECTS)
        return gk_error(job->diag, job->recipe->place, "limit",
                        "this atlas passes the limit of %d rectangles", GK_MAX_RECTS);
    return status;
}

gk_status gk_job_pack(gk_job *job, gk_pool *pool)
{
    free(job->layout.pages.items);
    job->layout = (gk_layout){0};
    GK_TRY(gk_pack(&job->rules, job->rects.items, job->rects.count, pool, &job->layout));
    job->misfit = (gk_misfit){.kind = GK_FITS};
    if (job->layout.fault == GK_PACK_RECT_TOO_LARGE) {
        const gk_pack_rect *rect = &job->rects.items[job->layout.culprit];
        job->misfit = (gk_misfit){GK_MISFIT_ITEM, job->rect_items.items[job->layout.culprit],
                                  .size = {rect->width, rect->height}};
    } else if (job->layout.fault != GK_PACK_FITS) {
        job->misfit.kind = GK_MISFIT_PAGES;
    }
    return GK_OK;
}

gk_size gk_job_ink_inset(const gk_job *job, bool rotated)
{
    gk_sides padding = job->recipe->padding;
    return (gk_size){gk_job_lead(job) + (rotated ? padding.down : padding.left),
                     gk_job_lead(job) + (rotated ? padding.left : padding.up)};
}
