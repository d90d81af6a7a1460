/* The last stage: the descriptor. */
#include "bake/describe.h"

#include <math.h>
#include <string.h>

#include "bake/rules.h"
#include "base/path.h"

/* A face name this short leaves room on the `info` line for every engine that limits lines. */
enum { SHORT_FACE_BYTES = 64 };

static gk_status describe_face(const gk_content *content, gk_descriptor *out)
{
    const gk_recipe *recipe = content->recipe;
    gk_font_name name = recipe->fonts.count ? gk_font_name_of(content->chain.fonts.items[0].font)
                                            : (gk_font_name){.family = ""};
    const char *face = *name.family ? name.family : recipe->name;
    size_t size = strlen(face);
    GK_ENGINES_EACH (engine, recipe->engines)
        if (engine->line_bytes && size > SHORT_FACE_BYTES)
            size = gk_utf8_check(face, SHORT_FACE_BYTES);
    char *copy = gk_arena_copy(&out->arena, face, size);
    /* Such a loader would take the face "Common Pixel" for the `common` line, and "/>" for its end.
     */
    if (copy && gk_engine_with(recipe->engines, GK_ENGINE_NO_SPACES_IN_NAMES))
        for (char *at = strpbrk(copy, " /"); at; at = strpbrk(at, " /"))
            *at = '-';
    out->face = copy;
    out->bold = name.bold;
    out->italic = name.italic;
    return out->face ? GK_OK : GK_NO_MEMORY;
}

/* The glyph by which an engine finds the height of capitals: M, or else the first capital, or else
 * the first with ink. NULL when no font draws any. */
static const gk_drawn_item *find_capital(const gk_drawn *drawn)
{
    const gk_drawn_item *found = NULL;
    int best = 0;
    for (size_t i = 0; i < drawn->content->items.list.count; i++) {
        const gk_item *item = &drawn->content->items.list.items[i];
        int rank = item->id == 'M' ? 3 : item->id >= 'A' && item->id <= 'Z' ? 2 : 1;
        if (item->font != GK_NONE && drawn->items[i].rect != GK_NONE && rank > best) {
            found = &drawn->items[i];
            best = rank;
        }
    }
    return found;
}

/* An engine that subtracts the padding finds the letters' own size only if that includes all that
 * is drawn around them. A field reaches half of its range. */
static gk_sides declared_padding(const gk_drawn *drawn)
{
    const gk_recipe *recipe = drawn->content->recipe;
    gk_sides own = recipe->padding;
    const gk_drawn_item *capital =
        gk_engine_with(recipe->engines, GK_ENGINE_SUBTRACTS_PADDING) ? find_capital(drawn) : NULL;
    if (!capital)
        return own;
    int32_t half = (int32_t)(recipe->distance_range / 2);
    gk_sides reach =
        recipe->mode == GK_MODE_BITMAP ? capital->reach : (gk_sides){half, half, half, half};
    int32_t most = gk_recipe_writes(recipe, GK_FORMAT_BINARY) ? UINT8_MAX : INT32_MAX;
    return (gk_sides){
        GK_CLAMP(own.up + reach.up, 0, most), GK_CLAMP(own.right + reach.right, 0, most),
        GK_CLAMP(own.down + reach.down, 0, most), GK_CLAMP(own.left + reach.left, 0, most)};
}

static void describe_settings(const gk_recipe *recipe, gk_line line, int32_t channels,
                              gk_descriptor *out)
{
    out->size = line.size;
    out->smooth = recipe->antialias;
    out->spacing_x = recipe->packing.spacing_x;
    out->spacing_y = recipe->packing.spacing_y;
    out->outline = (int32_t)GK_MIN(
        ceil(gk_style_rings_width(&recipe->style, recipe->style.ring_count)), UINT8_MAX);
    out->line_height = line.height;
    out->base = line.base;
    out->packed = recipe->packing.layers > 1;
    out->mode = recipe->mode;
    out->distance_range = recipe->mode != GK_MODE_BITMAP ? recipe->distance_range : 0;
    out->names_wide_chars = gk_engine_with(recipe->engines, GK_ENGINE_NAMES_WIDE_CHARS) != NULL;
    if (channels == 4)
        return;
    if (recipe->storage.pixels == GK_PIXELS_GRAY)
        out->alpha_holds = GK_HOLDS_ONE;
    else if (!recipe->storage.premultiply)
        out->red_holds = out->green_holds = out->blue_holds = GK_HOLDS_ONE;
}

static gk_status describe_pages(const gk_page_sizes *pages, gk_descriptor *out)
{
    for (size_t i = 0; i < pages->count; i++) {
        gk_size size = pages->items[i];
        out->scale =
            (gk_size){GK_MAX(out->scale.width, size.width), GK_MAX(out->scale.height, size.height)};
        GK_TRY(GK_PUSH(&out->pages, (gk_page){NULL, size.width, size.height}));
    }
    return GK_OK;
}

static bool is_clear(const gk_recipe *recipe, const gk_bitmap *page, const uint8_t *texel)
{
    gk_mode mode = recipe->mode;
    if (page->channels == 1)
        return !texel[0];
    bool color_counts = recipe->packing.layers > 1 || mode == GK_MODE_MSDF || mode == GK_MODE_MTSDF;
    return !(color_counts && (texel[0] | texel[1] | texel[2])) &&
           (mode == GK_MODE_MSDF || !texel[3]);
}

typedef struct blank_search {
    const gk_recipe *recipe;
    gk_glyph *blank;
} blank_search;

/* Gives GK_DIFFERENT when it has found one. */
static gk_status find_clear_texel(void *context, int32_t top, const gk_bitmap *band)
{
    const blank_search *search = context;
    for (int32_t y = 0; y < band->height; y++) {
        for (int32_t x = 0; x < band->width; x++) {
            if (is_clear(search->recipe, band, gk_bitmap_at(band, x, y))) {
                search->blank->x = x;
                search->blank->y = top + y;
                return GK_DIFFERENT;
            }
        }
    }
    return GK_OK;
}

/* Some engines draw a blank glyph's one texel, and some refuse one that is outside its page. */
static gk_status find_blank_glyph(const gk_recipe *recipe, const gk_page_source *pages,
                                  size_t page_count, gk_glyph *blank)
{
    *blank = (gk_glyph){.channels = recipe->packing.layers > 1 ? 1 : GK_ALL_CHANNELS};
    if (gk_engine_with(recipe->engines, GK_ENGINE_NO_EMPTY_GLYPHS))
        blank->width = blank->height = 1;
    for (size_t i = 0; i < page_count; i++) {
        gk_status status =
            gk_visit_bands(&pages[i], find_clear_texel, &(blank_search){recipe, blank});
        if (status == GK_DIFFERENT) {
            blank->page = (int32_t)i;
            return GK_OK;
        }
        GK_TRY(status);
    }
    /* The loader that needs a texel takes any that lies past the page's edge to be clear. */
    blank->x = blank->width ? pages[0].size.width : 0;
    return GK_OK;
}

/* `glyph` is the blank one. */
static gk_glyph glyph_of(const gk_drawn *drawn, const gk_placed *placed, size_t index,
                         gk_glyph glyph)
{
    const gk_recipe *recipe = drawn->content->recipe;
    const gk_drawn_item *item = &drawn->items[index];
    glyph.id = drawn->content->items.list.items[index].id;
    glyph.xadvance = gk_drawn_advance(drawn, index);
    if (item->rect == GK_NONE)
        return glyph;
    const gk_pack_rect *rect = &placed->rects[item->rect];
    gk_sides padding = recipe->padding;
    glyph.page = rect->page;
    glyph.channels = recipe->packing.layers > 1 ? 1 << rect->layer : GK_ALL_CHANNELS;
    glyph.x = rect->x + gk_rect_inset(recipe);
    glyph.y = rect->y + gk_rect_inset(recipe);
    glyph.width = padding.left + item->sprite.bitmap.width + padding.right;
    glyph.height = padding.up + item->sprite.bitmap.height + padding.down;
    glyph.xoffset = item->sprite.left - padding.left;
    glyph.yoffset = drawn->line.base + item->sprite.top - padding.up;
    return glyph;
}

static gk_status add_frame(const gk_drawn *drawn, const gk_placed *placed, size_t index,
                           gk_glyph blank, gk_descriptor *out)
{
    const gk_content *content = drawn->content;
    const gk_drawn_item *item = &drawn->items[index];
    int32_t number = content->items.list.items[index].image;
    const gk_drawn_image *image = &drawn->images[number];
    gk_frame frame = {
        .name = gk_arena_text(&out->arena, gk_path_name(content->images.items[number].path)),
        .page = blank.page,
        .x = blank.x,
        .y = blank.y,
        /* Engines take a frame of no size for the whole page, so an empty one has one texel. */
        .width = GK_MAX(image->sprite.bitmap.width, 1),
        .height = GK_MAX(image->sprite.bitmap.height, 1),
        .left = image->sprite.left,
        .top = image->sprite.top,
        .source = image->source,
    };
    if (item->rect != GK_NONE) {
        const gk_pack_rect *rect = &placed->rects[item->rect];
        gk_size inset = gk_ink_inset(content->recipe, rect->rotated);
        frame.page = rect->page;
        frame.x = rect->x + inset.width;
        frame.y = rect->y + inset.height;
        frame.rotated = rect->rotated;
    }
    return frame.name ? GK_PUSH(&out->frames, frame) : GK_NO_MEMORY;
}

gk_status gk_describe(const gk_drawn *drawn, const gk_placed *placed, const gk_page_source *pages,
                      gk_descriptor *out)
{
    const gk_content *content = drawn->content;
    describe_settings(content->recipe, drawn->line, pages[0].channels, out);
    out->padding = declared_padding(drawn);
    GK_TRY(describe_face(content, out));
    GK_TRY(describe_pages(&placed->pages, out));
    gk_glyph blank;
    GK_TRY(find_blank_glyph(content->recipe, pages, placed->pages.count, &blank));
    for (size_t i = 0; i < content->items.list.count; i++)
        GK_TRY(content->items.list.items[i].id != GK_FRAME_ID
                   ? GK_PUSH(&out->glyphs, glyph_of(drawn, placed, i, blank))
                   : add_frame(drawn, placed, i, blank, out));
    return GK_OK;
}

double gk_covered_texels(const gk_drawn *drawn)
{
    int32_t margin = gk_rect_margin(drawn->content->recipe);
    double covered = 0;
    for (size_t i = 0; i < drawn->rects.count; i++) {
        const gk_pack_rect *rect = &drawn->rects.items[i];
        covered += (double)(rect->width - margin) * (rect->height - margin);
    }
    return covered;
}
