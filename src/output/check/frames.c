/* How the frames of a baked atlas differ from those on disk. */
#include "output/check/frames.h"

#include <stdlib.h>

#include "image/pages.h"
#include "output/names.h"
#include "output/previous.h"

typedef struct sheets {
    gk_descriptor descriptor;
    gk_pages pages; /* none when they cannot be read */
    const char *path;
} sheets;

typedef struct finding {
    size_t count;
    const char *first;
} finding;

/* Clear outside the page, where a damaged file may point. */
static gk_color texel_of(const gk_frame *frame, const gk_bitmap *page, int32_t x, int32_t y)
{
    int64_t across = (int64_t)frame->x + (frame->rotated ? frame->height - 1 - y : x);
    int64_t down = (int64_t)frame->y + (frame->rotated ? x : y);
    if (across < 0 || down < 0 || across >= page->width || down >= page->height ||
        page->channels != 4)
        return (gk_color){0};
    const uint8_t *texel = gk_bitmap_at(page, (int32_t)across, (int32_t)down);
    return texel[3] ? (gk_color){texel[0], texel[1], texel[2], texel[3]} : (gk_color){0};
}

static bool looks_alike(const sheets *old, const gk_frame *before, const gk_bitmap *pages,
                        const gk_frame *now, int tolerance)
{
    if (before->width != now->width || before->height != now->height || before->left != now->left ||
        before->top != now->top || before->source.width != now->source.width ||
        before->source.height != now->source.height || (size_t)before->page >= old->pages.count)
        return false;
    for (int32_t y = 0; y < now->height; y++) {
        for (int32_t x = 0; x < now->width; x++) {
            gk_color a = texel_of(before, &old->pages.bitmaps[before->page], x, y);
            gk_color b = texel_of(now, &pages[now->page], x, y);
            if (abs(a.red - b.red) > tolerance || abs(a.green - b.green) > tolerance ||
                abs(a.blue - b.blue) > tolerance || abs(a.alpha - b.alpha) > tolerance)
                return false;
        }
    }
    return true;
}

static void count_if(bool counts, finding *t, const char *name)
{
    if (counts && t->count++ == 0)
        t->first = name;
}

static bool compare(const sheets *old, const gk_baked *baked, const gk_bitmap *pages, int tolerance,
                    gk_diag *diag)
{
    static const char *const what[] = {"new", "gone", "changed"};
    finding found[3] = {{0}};
    for (size_t i = 0; i < baked->descriptor.frames.count; i++) {
        const gk_frame *now = &baked->descriptor.frames.items[i];
        const gk_frame *before = gk_descriptor_frame(&old->descriptor, now->name);
        count_if(!before, &found[0], now->name);
        count_if(before && old->pages.count && !looks_alike(old, before, pages, now, tolerance),
                 &found[2], now->name);
    }
    for (size_t i = 0; tolerance != GK_NAMES_ONLY && i < old->descriptor.frames.count; i++) {
        const char *name = old->descriptor.frames.items[i].name;
        count_if(!gk_descriptor_frame(&baked->descriptor, name), &found[1], name);
    }
    for (size_t i = 0; i < GK_COUNT(found); i++)
        if (found[i].count)
            gk_report(diag, GK_ERROR, GK_IN_FILE(old->path), "changed-frames",
                      "%zu frame%s %s, %s%s", found[i].count, found[i].count == 1 ? " is" : "s are",
                      what[i], found[i].count == 1 ? "" : "such as ", found[i].first);
    return !found[0].count && !found[1].count && !found[2].count;
}

gk_status gk_frames_review(const gk_output_task *task, int tolerance, bool *agrees)
{
    gk_recipe reader = *task->recipe;
    *agrees = !gk_recipe_writes(&reader, GK_FORMAT_FRAMES);
    if (*agrees)
        return GK_OK;
    reader.formats = 1U << GK_FORMAT_FRAMES;
    sheets old = {0};
    gk_arena *arena = &old.descriptor.arena;
    gk_status status = gk_previous_load(&reader, &old.descriptor);
    if (status == GK_OK &&
        !(old.path = gk_output_path(arena, &reader,
                                    gk_descriptor_name(arena, &reader, GK_FORMAT_FRAMES, 0))))
        status = GK_NO_MEMORY;
    if (status == GK_OK && tolerance != GK_NAMES_ONLY &&
        gk_pages_load(&old.descriptor, old.path, GK_PAGES_BESIDE, NULL, &(gk_diag){0},
                      &old.pages) == GK_NO_MEMORY)
        status = GK_NO_MEMORY;
    gk_pages decoded = {0};
    if (status == GK_OK && old.pages.count)
        status = gk_pages_as_decoded(task->baked->pages, task->baked->page_count, reader.storage,
                                     task->pool, &decoded);
    if (status == GK_OK)
        *agrees = compare(&old, task->baked, decoded.bitmaps, tolerance, task->diag) &&
                  (old.pages.count || tolerance == GK_NAMES_ONLY);
    gk_pages_free(&decoded);
    gk_pages_free(&old.pages);
    gk_descriptor_free(&old.descriptor);
    return status == GK_NO_MEMORY ? status : GK_OK;
}
