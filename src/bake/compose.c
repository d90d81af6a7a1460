/* Copying sprites onto pages, a band of rows at a time. */
#include "bake/compose.h"

#include <stdlib.h>
#include <string.h>

#include "bake/rules.h"
#include "image/colors.h"

enum { BAND_ROWS = 256 };

typedef struct composer {
    const gk_recipe *recipe;
    const gk_drawn *drawn;
    const gk_placed *placed;
    gk_bitmap *pages;
    size_t bands_in_a_page;
    size_t *by_page;     /* the rectangles, grouped by page */
    size_t *page_starts; /* where each page's group starts, and where the last ends */
    gk_color background;
    bool has_fringe; /* whether texture filtering can show the color of clear texels */
} composer;

/* Rows and columns of a page; the right and bottom ones are outside. */
typedef struct box {
    int32_t left, top, right, bottom;
} box;

/* One sprite as it lies on the page. */
typedef struct stamp {
    const gk_bitmap *from;
    const gk_pack_rect *rect;
    box ink, extruded;
} stamp;

static stamp stamp_of(const composer *c, size_t index)
{
    stamp s = {.from = gk_drawn_rect_bitmap(c->drawn, index), .rect = &c->placed->rects[index]};
    bool turned = s.rect->rotated;
    gk_size inset = gk_ink_inset(c->recipe, turned);
    s.ink.left = s.rect->x + inset.width;
    s.ink.top = s.rect->y + inset.height;
    s.ink.right = s.ink.left + (turned ? s.from->height : s.from->width);
    s.ink.bottom = s.ink.top + (turned ? s.from->width : s.from->height);

    /* Where a side has padding, the edge that is repeated outward is already clear. */
    gk_sides padding = c->recipe->padding;
    if (turned)
        padding = (gk_sides){padding.left, padding.up, padding.right, padding.down};
    int32_t by = c->recipe->extrude;
    s.extruded =
        (box){s.ink.left - (padding.left ? 0 : by), s.ink.top - (padding.up ? 0 : by),
              s.ink.right + (padding.right ? 0 : by), s.ink.bottom + (padding.down ? 0 : by)};
    return s;
}

/* The sprite's texel that is nearest to a texel of the page. */
static const uint8_t *nearest_texel(const stamp *s, int32_t x, int32_t y)
{
    x = GK_CLAMP(x, s->ink.left, s->ink.right - 1) - s->ink.left;
    y = GK_CLAMP(y, s->ink.top, s->ink.bottom - 1) - s->ink.top;
    return s->rect->rotated ? gk_bitmap_at(s->from, y, s->from->height - 1 - x)
                            : gk_bitmap_at(s->from, x, y);
}

static box overlap(box a, box b)
{
    return (box){GK_MAX(a.left, b.left), GK_MAX(a.top, b.top), GK_MIN(a.right, b.right),
                 GK_MIN(a.bottom, b.bottom)};
}

/* Gives the clear ring around a sprite the color of its edge, since filtering reads that far. */
static void color_ring(const stamp *s, gk_bitmap *page, box band)
{
    static const uint8_t white[3] = {255, 255, 255};
    box outer = {s->extruded.left - 1, s->extruded.top - 1, s->extruded.right + 1,
                 s->extruded.bottom + 1};
    box area = overlap(outer, band);
    for (int32_t y = area.top; y < area.bottom; y++) {
        bool is_whole_row = y == outer.top || y == outer.bottom - 1;
        int32_t step = is_whole_row ? 1 : outer.right - 1 - outer.left;
        for (int32_t x = outer.left; x < area.right; x += step)
            if (x >= area.left)
                memcpy(gk_bitmap_at(page, x, y),
                       s->from->channels == 4 ? nearest_texel(s, x, y) : white, 3);
    }
}

static void put_texel(const composer *c, const stamp *s, const uint8_t *from, uint8_t *to,
                      int32_t channels)
{
    static const int channel_of_layer[] = {2, 1, 0, 3}; /* blue, green, red, alpha */
    if (channels == 1 || c->recipe->packing.layers > 1) {
        to[channels == 1 ? 0 : channel_of_layer[s->rect->layer]] = *from;
        return;
    }
    bool is_coverage = s->from->channels == 1;
    to[3] = from[is_coverage ? 0 : 3];
    for (int i = 0; i < 3; i++) {
        to[i] = is_coverage ? 255 : from[i];
        if (c->recipe->storage.premultiply)
            to[i] = gk_scale_by_alpha(to[i], to[3]);
    }
}

static void copy_ink(const composer *c, const stamp *s, gk_bitmap *page, box band)
{
    const gk_recipe *recipe = c->recipe;
    box area = overlap(s->extruded, band);
    bool is_plain_copy = s->from->channels == page->channels && !s->rect->rotated &&
                         !recipe->extrude && !(page->channels == 4 && recipe->storage.premultiply);
    size_t row_bytes = (size_t)s->from->width * (size_t)s->from->channels;
    for (int32_t y = area.top; y < area.bottom; y++) {
        if (is_plain_copy)
            memcpy(gk_bitmap_at(page, area.left, y), gk_bitmap_at(s->from, 0, y - s->ink.top),
                   row_bytes);
        else
            for (int32_t x = area.left; x < area.right; x++)
                put_texel(c, s, nearest_texel(s, x, y), gk_bitmap_at(page, x, y), page->channels);
    }
}

static gk_status compose_band(void *context, size_t task, int worker)
{
    (void)worker;
    const composer *c = context;
    size_t number = task / c->bands_in_a_page;
    gk_bitmap *page = &c->pages[number];
    int32_t top = (int32_t)(task % c->bands_in_a_page) * BAND_ROWS;
    box band = {0, top, page->width, GK_MIN(top + BAND_ROWS, page->height)};
    for (int32_t y = band.top; page->channels == 4 && y < band.bottom; y++) {
        uint8_t *row = gk_bitmap_at(page, 0, y);
        gk_color background = c->background;
        for (size_t x = 0, width = (size_t)page->width; x < width; x++)
            memcpy(row + 4 * x, &background, 4);
    }
    /* All rings go first, so that none lands on a neighbour's ink. */
    for (int pass = c->has_fringe ? 0 : 1; pass < 2; pass++) {
        for (size_t i = c->page_starts[number]; i < c->page_starts[number + 1]; i++) {
            const gk_pack_rect *rect = &c->placed->rects[c->by_page[i]];
            if (rect->y > band.bottom || rect->y + GK_MAX(rect->width, rect->height) < band.top)
                continue;
            stamp s = stamp_of(c, c->by_page[i]);
            if (pass == 0)
                color_ring(&s, page, band);
            else
                copy_ink(c, &s, page, band);
        }
    }
    if (c->recipe->storage.colors && page->channels == 1)
        gk_reduce_levels(c->recipe->storage, page, band.top, band.bottom);
    return GK_OK;
}

static gk_status reduce_colors(void *context, size_t page, int worker)
{
    (void)worker;
    const composer *c = context;
    return gk_reduce_colors(c->recipe->storage, &c->pages[page]);
}

/* The color that sprites most likely have at their edge, which compresses best around them. */
static gk_color edge_color(const gk_style *style)
{
    gk_color color = gk_style_edge_color(style);
    color.alpha = 0;
    return color;
}

static gk_status make_pages(composer *c)
{
    const gk_recipe *recipe = c->recipe;
    int32_t channels = c->recipe->packing.layers;
    for (size_t i = 0; i < c->drawn->rects.count; i++)
        channels = GK_MAX(channels, gk_drawn_rect_bitmap(c->drawn, i)->channels);
    bool is_msdf = recipe->mode == GK_MODE_MSDF || recipe->mode == GK_MODE_MTSDF;
    c->has_fringe =
        channels == 4 && c->recipe->packing.layers == 1 && !is_msdf && !recipe->storage.premultiply;
    c->background = c->has_fringe ? edge_color(&recipe->style)
                                  : (gk_color){.alpha = recipe->mode == GK_MODE_MSDF ? 255 : 0};

    for (size_t i = 0; i < c->placed->pages.count; i++) {
        gk_size size = c->placed->pages.items[i];
        GK_TRY(gk_bitmap_init(&c->pages[i], size.width, size.height, channels));
        c->bands_in_a_page = GK_MAX(c->bands_in_a_page, (size_t)(size.height - 1) / BAND_ROWS + 1);
    }
    return GK_OK;
}

static void group_by_page(const composer *c)
{
    for (size_t i = 0; i < c->drawn->rects.count; i++)
        c->page_starts[c->placed->rects[i].page + 2]++;
    for (size_t page = 0; page < c->placed->pages.count; page++)
        c->page_starts[page + 2] += c->page_starts[page + 1];
    for (size_t i = 0; i < c->drawn->rects.count; i++)
        c->by_page[c->page_starts[c->placed->rects[i].page + 1]++] = i;
}

gk_status gk_compose_pages(const gk_drawn *drawn, const gk_placed *placed, gk_pool *pool,
                           gk_bitmap *pages)
{
    size_t page_count = placed->pages.count;
    composer c = {
        .recipe = drawn->content->recipe,
        .drawn = drawn,
        .placed = placed,
        .pages = pages,
        .by_page = gk_zeroed(drawn->rects.count, sizeof *c.by_page),
        .page_starts = gk_zeroed(page_count + 2, sizeof *c.page_starts),
    };
    gk_status status = c.by_page && c.page_starts ? make_pages(&c) : GK_NO_MEMORY;
    if (status == GK_OK) {
        group_by_page(&c);
        status = gk_pool_run(gk_pool_in_stage(pool, "composing"), page_count * c.bands_in_a_page,
                             compose_band, &c);
    }
    if (status == GK_OK && c.recipe->storage.colors && pages[0].channels == 4)
        status = gk_pool_run(pool, page_count, reduce_colors, &c);
    free(c.by_page);
    free(c.page_starts);
    return status;
}
