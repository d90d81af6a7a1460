/* Filling in the descriptor of a composed atlas. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bake/job.h"
#include "bake/names.h"
#include "base/path.h"
#include "model/engine.h"

/* A face name this short leaves room on the `info` line for every engine that limits lines. */
enum { SHORT_FACE_BYTES = 64 };
enum { SHORT_PAGE_NAME_BYTES = 128 };

static gk_status describe_face(const gk_job *job, gk_descriptor *out)
{
    gk_font_name name =
        job->links.count ? gk_font_name_of(job->links.items[0].font) : (gk_font_name){.family = ""};
    const char *face = *name.family ? name.family : job->recipe->name;
    size_t size = strlen(face);
    for (size_t i = 0; gk_engines[i].name; i++)
        if ((job->recipe->engines >> i & 1) && gk_engines[i].line_bytes && size > SHORT_FACE_BYTES)
            size = gk_utf8_check(face, SHORT_FACE_BYTES);
    out->face = gk_arena_copy(&out->arena, face, size);
    out->bold = name.bold;
    out->italic = name.italic;
    return out->face ? GK_OK : GK_NO_MEMORY;
}

static void describe_settings(const gk_job *job, const gk_atlas *atlas, gk_descriptor *out)
{
    const gk_recipe *recipe = job->recipe;
    out->size = job->size;
    out->smooth = recipe->antialias;
    if (!gk_engine_with(recipe->engines, GK_ENGINE_PADDING_MOVES_TEXT))
        out->padding = recipe->padding;
    out->spacing_x = job->rules.spacing_x;
    out->spacing_y = job->rules.spacing_y;
    out->outline = (int32_t)ceil(recipe->style.outline_width);
    out->line_height = job->line_height;
    out->base = job->base;
    out->packed = job->rules.layers > 1;
    out->mode = recipe->mode;
    out->distance_range = recipe->mode != GK_MODE_BITMAP ? recipe->distance_range : 0;
    out->names_wide_chars = gk_engine_with(recipe->engines, GK_ENGINE_NAMES_WIDE_CHARS) != NULL;
    if (atlas->pages[0].channels == 4)
        return;
    if (recipe->storage.pixels == GK_PIXELS_GRAY)
        out->alpha_holds = GK_HOLDS_ONE;
    else if (!recipe->storage.premultiply)
        out->red_holds = out->green_holds = out->blue_holds = GK_HOLDS_ONE;
}

static gk_status describe_pages(const gk_job *job, gk_descriptor *out)
{
    for (size_t i = 0; i < out->pages.count; i++) {
        gk_page *page = &out->pages.items[i];
        out->scale = (gk_size){GK_MAX(out->scale.width, page->width),
                               GK_MAX(out->scale.height, page->height)};
        page->file = gk_page_name(&out->arena, job->recipe, i, out->pages.count);
        if (!page->file)
            return GK_NO_MEMORY;
    }
    const gk_engine *engine = gk_engine_with(job->recipe->engines, GK_ENGINE_SHORT_PAGE_NAMES);
    if (engine && strlen(out->pages.items[0].file) >= SHORT_PAGE_NAME_BYTES)
        return gk_error(job->diag, gk_recipe_place(job->recipe, "name"), "engine-limit",
                        "%s reads only page names under %d bytes; shorten `name`", engine->title,
                        SHORT_PAGE_NAME_BYTES);
    return GK_OK;
}

static bool is_clear(const gk_job *job, const gk_bitmap *page, const uint8_t *texel)
{
    gk_mode mode = job->recipe->mode;
    if (page->channels == 1)
        return !texel[0];
    bool color_counts = job->rules.layers > 1 || mode == GK_MODE_MSDF || mode == GK_MODE_MTSDF;
    return !(color_counts && (texel[0] | texel[1] | texel[2])) &&
           (mode == GK_MODE_MSDF || !texel[3]);
}

/* Some engines draw a blank glyph's one texel, and some refuse one that is outside its page. */
static gk_glyph blank_glyph(const gk_job *job, const gk_atlas *atlas)
{
    gk_glyph blank = {.channels = job->rules.layers > 1 ? 1 : GK_ALL_CHANNELS};
    for (int32_t number = 0; number < (int32_t)atlas->descriptor.pages.count; number++) {
        const gk_bitmap *page = &atlas->pages[number];
        for (int32_t y = 0; y < page->height; y++)
            for (int32_t x = 0; x < page->width; x++)
                if (is_clear(job, page, gk_bitmap_at(page, x, y)))
                    return (gk_glyph){.x = x, .y = y, .page = number, .channels = blank.channels};
    }
    return blank;
}

static gk_glyph glyph_of(const gk_job *job, const gk_item *item, gk_glyph glyph)
{
    glyph.id = item->id;
    glyph.xadvance = item->advance ? item->advance + job->recipe->letter_spacing : 0;
    if (item->rect == GK_NONE)
        return glyph;
    const gk_pack_rect *rect = &job->rects.items[item->rect];
    gk_sides padding = job->recipe->padding;
    glyph.page = rect->page;
    glyph.channels = job->rules.layers > 1 ? 1 << rect->layer : GK_ALL_CHANNELS;
    glyph.x = rect->x + gk_job_lead(job);
    glyph.y = rect->y + gk_job_lead(job);
    glyph.width = padding.left + item->sprite.bitmap.width + padding.right;
    glyph.height = padding.up + item->sprite.bitmap.height + padding.down;
    glyph.xoffset = item->sprite.left - padding.left;
    glyph.yoffset = job->base + item->sprite.top - padding.up;
    return glyph;
}

static gk_status add_frame(const gk_job *job, const gk_item *item, gk_glyph blank,
                           gk_descriptor *out)
{
    const gk_image *image = &job->images.items[item->image];
    gk_frame frame = {
        .name = gk_arena_text(&out->arena, gk_path_name(image->path)),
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
        const gk_pack_rect *rect = &job->rects.items[item->rect];
        gk_size inset = gk_job_ink_inset(job, rect->rotated);
        frame.page = rect->page;
        frame.x = rect->x + inset.width;
        frame.y = rect->y + inset.height;
        frame.rotated = rect->rotated;
    }
    return frame.name ? GK_PUSH(&out->frames, frame) : GK_NO_MEMORY;
}

static gk_status check_pairs(const gk_job *job, const gk_pairs *pairs)
{
    const gk_engine *engine = gk_engine_with(job->recipe->engines, GK_ENGINE_BYTE_KERNING);
    for (size_t i = 0; engine && i < pairs->count; i++) {
        gk_pair pair = pairs->items[i];
        if (pair.amount < INT8_MIN || pair.amount > INT8_MAX)
            return gk_error(job->diag, gk_recipe_place(job->recipe, "output.engine"),
                            "engine-limit",
                            "%s and %s kern by %d px, and %s holds only -128 to 127; lower `size`, "
                            "or set `kerning: false`",
                            gk_char_label(pair.first).text, gk_char_label(pair.second).text,
                            pair.amount, engine->title);
    }
    return GK_OK;
}

static double covered_texels(const gk_job *job)
{
    int32_t around = gk_job_lead(job) + job->recipe->extrude;
    double covered = 0;
    for (size_t i = 0; i < job->rects.count; i++)
        covered +=
            (double)(job->rects.items[i].width - around) * (job->rects.items[i].height - around);
    return covered;
}

gk_status gk_job_describe(gk_job *job, gk_atlas *atlas)
{
    gk_descriptor *out = &atlas->descriptor;
    describe_settings(job, atlas, out);
    GK_TRY(describe_face(job, out));
    GK_TRY(describe_pages(job, out));
    gk_glyph blank = blank_glyph(job, atlas);
    for (size_t i = 0; i < job->items.count; i++) {
        const gk_item *item = &job->items.items[i];
        GK_TRY(item->id ? GK_PUSH(&out->glyphs, glyph_of(job, item, blank))
                        : add_frame(job, item, blank, out));
    }
    out->pairs = job->pairs;
    job->pairs = (gk_pairs){0};
    gk_atlas_summarize(atlas, covered_texels(job));
    return check_pairs(job, &out->pairs);
}
