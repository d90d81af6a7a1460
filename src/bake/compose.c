/* Pages that draw their rows from the sprites. */
#include "bake/compose.h"

#include <stdlib.h>
#include <string.h>

#include "bake/stamp.h"
#include "image/colors.h"

/* Pages are cut into shelves of this many rows, and each shelf has a list of the stamps on it. */
enum { SHELF_ROWS = 64 };

typedef struct composed_page {
    const gk_composer *composer;
    size_t first_shelf;
    bool is_reduced; /* to `texture.colors` */
    gk_color_map *colors;
} composed_page;

struct gk_composer {
    gk_storage storage;
    gk_color background;
    bool has_fringe; /* whether texture filtering can show the color of clear texels */
    gk_stamp *stamps;
    uint32_t *by_shelf;   /* the stamps' numbers, grouped by shelf */
    size_t *shelf_starts; /* where each shelf's group starts, and where the last ends */
    composed_page *pages;
    size_t page_count;
    gk_bulk *texels; /* of the stamps, once it has taken them */
};

/* ---- Drawing ---- */

static void clear(const gk_composer *c, gk_bitmap *band)
{
    uint8_t *texels = band->texels;
    size_t size = gk_bitmap_bytes(band);
    gk_color background = c->background;
    if (band->channels == 1)
        memset(texels, 0, size);
    else
        for (size_t at = 0; at < size; at += 4)
            memcpy(texels + at, &background, 4);
}

/* The band lies within one shelf. */
static void draw_on_shelf(const composed_page *page, int32_t top, gk_bitmap *band)
{
    const gk_composer *c = page->composer;
    const size_t *group = &c->shelf_starts[page->first_shelf + (size_t)(top / SHELF_ROWS)];
    clear(c, band);
    /* All rings go first, so that none lands on a neighbor's ink. */
    for (size_t i = group[0]; c->has_fringe && i < group[1]; i++)
        gk_stamp_color_ring(&c->stamps[c->by_shelf[i]], top, band);
    for (size_t i = group[0]; i < group[1]; i++)
        gk_stamp_copy_ink(&c->stamps[c->by_shelf[i]], top, band);
}

static void draw_band(const void *context, int32_t top, gk_bitmap *band)
{
    const composed_page *page = context;
    gk_bitmap part = *band;
    for (int32_t y = 0; y < band->height; y += part.height) {
        part.height = GK_MIN(SHELF_ROWS - (top + y) % SHELF_ROWS, band->height - y);
        part.texels = gk_bitmap_at(band, 0, y);
        draw_on_shelf(page, top + y, &part);
    }
    if (page->is_reduced)
        gk_reduce_colors(page->composer->storage, page->colors, band);
}

/* ---- Preparing ---- */

static void choose_background(gk_composer *c, const gk_recipe *recipe, int32_t channels)
{
    bool is_msdf = recipe->mode == GK_MODE_MSDF || recipe->mode == GK_MODE_MTSDF;
    c->has_fringe =
        channels == 4 && recipe->packing.layers == 1 && !is_msdf && !recipe->storage.premultiply;
    /* The color that sprites most likely have at their edge compresses best around them. */
    if (c->has_fringe)
        c->background = gk_style_edge_color(&recipe->style);
    c->background.alpha = recipe->mode == GK_MODE_MSDF ? 255 : 0;
}

static size_t shelves_of(gk_size page)
{
    return (size_t)(page.height + SHELF_ROWS - 1) / SHELF_ROWS;
}

typedef struct shelf_range {
    size_t first, last;
} shelf_range;

/* Those that a stamp or its ring lies on. */
static shelf_range shelves_under(const gk_composer *c, const gk_placed *placed, size_t stamp)
{
    int32_t page = placed->rects[stamp].page;
    gk_page_area area = c->stamps[stamp].extruded;
    int32_t top = GK_MAX(area.top - 1, 0);
    int32_t bottom = GK_MIN(area.bottom, placed->pages.items[page].height - 1);
    size_t first = c->pages[page].first_shelf;
    return (shelf_range){first + (size_t)top / SHELF_ROWS, first + (size_t)bottom / SHELF_ROWS};
}

static gk_status group_by_shelf(gk_composer *c, const gk_placed *placed, size_t stamp_count,
                                size_t shelf_count)
{
    size_t *starts = c->shelf_starts = gk_zeroed(shelf_count + 2, sizeof *starts);
    if (!starts)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < stamp_count; i++)
        for (shelf_range on = shelves_under(c, placed, i); on.first <= on.last; on.first++)
            starts[on.first + 2]++;
    for (size_t shelf = 0; shelf < shelf_count; shelf++)
        starts[shelf + 2] += starts[shelf + 1];
    c->by_shelf = gk_zeroed(starts[shelf_count + 1], sizeof *c->by_shelf);
    if (!c->by_shelf)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < stamp_count; i++)
        for (shelf_range on = shelves_under(c, placed, i); on.first <= on.last; on.first++)
            c->by_shelf[starts[on.first + 1]++] = (uint32_t)i;
    return GK_OK;
}

static gk_status choose_colors(void *context, size_t index, int worker)
{
    (void)worker;
    const gk_baked *baked = context;
    composed_page *page = &baked->composer->pages[index];
    GK_TRY(gk_color_map_new(baked->composer->storage, &baked->pages[index], &page->colors));
    page->is_reduced = true;
    return GK_OK;
}

gk_status gk_compose_pages(const gk_drawn *drawn, const gk_placed *placed, gk_pool *pool,
                           gk_baked *baked)
{
    const gk_recipe *recipe = drawn->content->recipe;
    size_t page_count = placed->pages.count, shelf_count = 0;
    gk_composer *c = baked->composer = calloc(1, sizeof *c);
    if (!c)
        return GK_NO_MEMORY;
    c->storage = recipe->storage;
    c->stamps = gk_zeroed(drawn->rects.count, sizeof *c->stamps);
    c->pages = gk_zeroed(page_count, sizeof *c->pages);
    baked->pages = gk_zeroed(page_count, sizeof *baked->pages);
    if (!c->stamps || !c->pages || !baked->pages)
        return GK_NO_MEMORY;
    baked->page_count = c->page_count = page_count;

    int32_t channels = recipe->packing.layers;
    for (size_t i = 0; i < drawn->rects.count; i++) {
        c->stamps[i] = gk_stamp_of(drawn, placed, i);
        channels = GK_MAX(channels, c->stamps[i].from.channels);
    }
    choose_background(c, recipe, channels);
    for (size_t i = 0; i < page_count; i++) {
        gk_size size = placed->pages.items[i];
        c->pages[i] = (composed_page){c, .first_shelf = shelf_count};
        baked->pages[i] = (gk_page_source){size, channels, draw_band, &c->pages[i]};
        shelf_count += shelves_of(size);
    }
    GK_TRY(group_by_shelf(c, placed, drawn->rects.count, shelf_count));
    if (!c->storage.colors)
        return GK_OK;
    return gk_pool_run(gk_pool_in_stage(pool, "composing"), page_count, choose_colors, baked);
}

static gk_status take_texels(gk_composer *c, gk_bitmap *bitmap)
{
    GK_TRY(gk_bulk_adopt(c->texels, bitmap->texels));
    bitmap->texels = NULL;
    return GK_OK;
}

gk_status gk_composer_take_sprites(gk_composer *composer, gk_drawn *drawn, gk_images *images)
{
    composer->texels = drawn->texels;
    drawn->texels = NULL;
    for (size_t i = 0; i < images->count; i++)
        GK_TRY(take_texels(composer, drawn->images[i].owns_texels
                                         ? &drawn->images[i].sprite.bitmap
                                         : &images->items[i].sprite.bitmap));
    return GK_OK;
}

void gk_composer_free(gk_composer *composer)
{
    if (!composer)
        return;
    for (size_t i = 0; i < composer->page_count; i++)
        gk_color_map_free(composer->pages[i].colors);
    gk_bulk_free(composer->texels);
    free(composer->pages);
    free(composer->shelf_starts);
    free(composer->by_shelf);
    free(composer->stamps);
    free(composer);
}
