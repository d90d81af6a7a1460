/* Text drawn from baked files alone: load them, measure the text, draw it, save it. */
#include "tools/preview.h"

#include <math.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "descriptor/formats.h"
#include "image/pages.h"
#include "text/measure.h"
#include "text/wrap.h"
#include "tools/picture.h"
#include "tools/shader.h"

enum {
    DEFAULT_RANGE = 4, /* as in a config */
    MAX_NAMED = 12,    /* missing characters that the warning names */
};

typedef struct preview {
    const gk_preview_request *request;
    gk_diag *diag;
    gk_descriptor font;
    gk_measured_text text;
    gk_pages pages;
    gk_bitmap picture;
} preview;

static gk_status measure(preview *job)
{
    const char *text = job->request->text;
    size_t size = strlen(text), valid = gk_utf8_check(text, size);
    if (valid < size)
        return gk_error(job->diag, GK_NOWHERE, "bad-encoding",
                        "the text is not UTF-8 at byte %zu; set the terminal to UTF-8", valid);
    const gk_preview_request *request = job->request;
    if (!request->width)
        return gk_text_measure(&job->font, text, &job->text);
    gk_buffer wrapped = {0};
    gk_status status = gk_wrap_text(&job->font, text, request->width, request->wrap, &wrapped);
    if (status == GK_OK)
        status = gk_text_measure(&job->font, gk_buffer_text(&wrapped), &job->text);
    gk_buffer_free(&wrapped);
    return status;
}

static gk_status warn_of_missing(const preview *job)
{
    gk_buffer names = {0};
    size_t count = 0;
    GK_CPSET_EACH (id, job->text.missing)
        if (++count <= MAX_NAMED)
            gk_buffer_add_listed(&names, gk_char_label(id).text);
    gk_buffer_end_list(&names, count, MAX_NAMED);
    gk_status status = gk_buffer_status(&names);
    if (status == GK_OK && count)
        gk_warning(job->diag, GK_IN_FILE(job->request->descriptor), "missing-character",
                   "the atlas does not have %s, so the picture %s", gk_buffer_text(&names),
                   gk_descriptor_glyph(&job->font, 0) ? "shows the glyph with id 0"
                   : count == 1                       ? "leaves it out"
                                                      : "leaves them out");
    gk_buffer_free(&names);
    return status;
}

static gk_status make_picture(preview *job)
{
    double scale = job->request->scale;
    int64_t across = job->text.right - job->text.left, down = job->text.bottom - job->text.top;
    /* Allow for rounding error, so that 10 * 1.1 gives 11 pixels and not 12. */
    double width = fmax(ceil((double)across * scale - 1e-6), 1);
    double height = fmax(ceil((double)down * scale - 1e-6), 1);
    if (width > GK_MAX_SIDE || height > GK_MAX_SIDE || GK_MAX(across, down) > INT32_MAX)
        return gk_error(
            job->diag, GK_NOWHERE, "limit",
            "the picture would be %lldx%lld pixels, but the limit is %d for each side; use "
            "shorter or fewer lines, or a smaller --scale",
            (long long)width, (long long)height, GK_MAX_SIDE);
    GK_TRY(gk_bitmap_init(&job->picture, (int32_t)width, (int32_t)height, 4));
    gk_color color = job->request->background;
    const uint8_t background[] = {color.red, color.green, color.blue, color.alpha};
    for (size_t at = 0; at < gk_bitmap_bytes(&job->picture); at += sizeof background)
        memcpy(job->picture.texels + at, background, sizeof background);
    return GK_OK;
}

static gk_status refuse_to_replace_input(preview *job)
{
    gk_file_info output = gk_file_stat(job->request->output);
    if (output.kind != GK_FILE_PLAIN)
        return GK_OK;
    gk_arena *arena = &job->font.arena;
    const char *folder = gk_path_folder(arena, job->request->descriptor);
    if (!folder)
        return GK_NO_MEMORY;
    for (size_t i = 0; i <= job->font.pages.count; i++) {
        const char *page = i ? gk_path_from_windows(arena, job->font.pages.items[i - 1].file) : "";
        if (!page)
            return GK_NO_MEMORY;
        /* Loading refuses such a page. Even to look at it could contact another computer. */
        if (!gk_path_stays_below(page))
            continue;
        const char *input = i ? gk_path_join(arena, folder, page) : job->request->descriptor;
        if (!input)
            return GK_NO_MEMORY;
        if (gk_file_is_same(output, gk_file_stat(input)))
            return gk_error(job->diag, GK_IN_FILE(job->request->output), "output-is-input",
                            "this file is part of the atlas; give the picture another name");
    }
    return GK_OK;
}

static gk_status check_inside(const preview *job, const gk_glyph *glyph, const gk_bitmap *page)
{
    if (glyph->x >= 0 && glyph->y >= 0 && glyph->width <= page->width - glyph->x &&
        glyph->height <= page->height - glyph->y)
        return GK_OK;
    return gk_error(job->diag, GK_IN_FILE(job->request->descriptor), "bad-descriptor",
                    "the rectangle of %s lies outside %s, which is %dx%d; the descriptor and the "
                    "page may come from different builds",
                    gk_char_label(glyph->id).text, job->font.pages.items[glyph->page].file,
                    page->width, page->height);
}

static gk_status choose_shader(const preview *job, gk_shader *shader)
{
    const gk_preview_request *request = job->request;
    const gk_descriptor *font = &job->font;
    gk_mode mode = request->has_mode ? request->mode : font->mode;
    if (mode == GK_MODE_BITMAP && request->distance_range > 0)
        return gk_error(job->diag, GK_NOWHERE, "usage",
                        "--range is for distance fields; add --mode sdf, msdf or mtsdf");
    double range = request->distance_range > 0 ? request->distance_range : font->distance_range;
    *shader = (gk_shader){
        .mode = mode,
        .distance_range = range > 0 ? range : DEFAULT_RANGE,
        .scale = request->scale,
        .bilinear =
            mode != GK_MODE_BITMAP || (font->smooth && request->scale != floor(request->scale)),
        .premultiplied = request->premultiplied,
        .packed = font->packed,
        .gray = job->pages.stored.pixels == GK_PIXELS_GRAY,
    };
    return GK_OK;
}

static gk_status draw(preview *job, const gk_shader *shader)
{
    for (size_t i = 0; i < job->text.quads.count; i++) {
        const gk_quad *placed = &job->text.quads.items[i];
        const gk_bitmap *page = &job->pages.bitmaps[placed->glyph->page];
        GK_TRY(check_inside(job, placed->glyph, page));
        gk_shader_draw(shader, page, placed->glyph, (int32_t)(placed->x - job->text.left),
                       (int32_t)(placed->y - job->text.top), &job->picture);
    }
    return GK_OK;
}

static gk_status run(preview *job)
{
    const char *path = job->request->descriptor;
    gk_shader shader;
    GK_TRY(gk_descriptor_load(path, job->diag, &job->font, NULL));
    GK_TRY(refuse_to_replace_input(job));
    GK_TRY(gk_pages_load(&job->font, path, GK_PAGES_BELOW, NULL, job->diag, &job->pages));
    GK_TRY(choose_shader(job, &shader));
    GK_TRY(measure(job));
    GK_TRY(warn_of_missing(job));
    GK_TRY(make_picture(job));
    GK_TRY(draw(job, &shader));
    return gk_picture_save(&job->picture, job->request->output, job->diag);
}

gk_status gk_preview_write(const gk_preview_request *request, gk_diag *diag,
                           gk_preview_result *result)
{
    preview job = {.request = request, .diag = diag};
    gk_status status = run(&job);
    *result = (gk_preview_result){
        .picture = {job.picture.width, job.picture.height},
        .text = {(int32_t)job.text.width, (int32_t)job.text.height},
        .origin_x = (int32_t)-job.text.left,
        .origin_y = (int32_t)-job.text.top,
    };
    gk_pages_free(&job.pages);
    gk_measured_text_free(&job.text);
    gk_bitmap_free(&job.picture);
    gk_descriptor_free(&job.font);
    return status;
}
