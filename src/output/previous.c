/* What an earlier build of an atlas left in its output folder. */
#include "output/previous.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/store.h"
#include "descriptor/formats.h"
#include "image/image.h"
#include "output/names.h"
#include "output/output.h"

static gk_status read_quietly(const gk_recipe *recipe, gk_format format, size_t page,
                              gk_descriptor *out)
{
    gk_arena arena = {0};
    gk_diag quiet = {0};
    gk_buffer file = {0};
    const char *path =
        gk_output_path(&arena, recipe, gk_descriptor_name(&arena, recipe, format, page));
    gk_status status = path ? gk_plain_file_try(path, GK_MAX_FILE_BYTES, &file) : GK_NO_MEMORY;
    if (status == GK_OK && format == GK_FORMAT_FRAMES)
        status = gk_frames_parse(gk_buffer_text(&file), file.size, path, &quiet, out);
    else if (status == GK_OK)
        status = gk_descriptor_parse_own(file.bytes, file.size, path, &quiet, out, NULL);
    gk_buffer_free(&file);
    gk_arena_free(&arena);
    return status;
}

/* Sets *path to NULL if there is none. The previous build may have written another format. */
static gk_status find_page(const gk_recipe *recipe, gk_arena *arena, size_t page, size_t page_count,
                           const char **path)
{
    gk_recipe earlier = *recipe;
    for (int i = 0; i < GK_IMAGE_FORMAT_COUNT; i++) {
        earlier.storage.format = (recipe->storage.format + i) % GK_IMAGE_FORMAT_COUNT;
        *path = gk_output_path(arena, recipe, gk_page_name(arena, &earlier, page, page_count));
        if (!*path || gk_file_stat(*path).kind == GK_FILE_PLAIN)
            return *path ? GK_OK : GK_NO_MEMORY;
    }
    *path = NULL;
    return GK_OK;
}

static gk_status has_page(const gk_recipe *recipe, gk_arena *arena, size_t page, bool *found)
{
    const char *path = NULL;
    for (size_t page_count = 1; page_count <= 100 && !path; page_count *= 10)
        GK_TRY(find_page(recipe, arena, page, page_count + 1, &path));
    *found = path != NULL;
    return GK_OK;
}

/* With no descriptor to list the pages, there is one for each frames file. Those files are never
 * removed, so one whose page is gone does not count. */
static gk_status read_frames_alone(const gk_recipe *recipe, gk_descriptor *out)
{
    gk_status status = GK_OK;
    for (bool found = true; status == GK_OK && found && out->pages.count < GK_MAX_PAGES;) {
        status = read_quietly(recipe, GK_FORMAT_FRAMES, out->pages.count, out);
        if (status == GK_OK)
            status = has_page(recipe, &out->arena, out->pages.count, &found);
    }
    for (size_t i = 0; i < out->pages.count && status != GK_NO_MEMORY; i++)
        if (!(out->pages.items[i].file = gk_page_name(&out->arena, recipe, i, out->pages.count)))
            status = GK_NO_MEMORY;
    return status == GK_NO_MEMORY ? status : out->pages.count ? GK_OK : GK_BAD_INPUT;
}

/* Reading a frames file appends a page, so the page count is lowered for a while. */
static gk_status add_frames(const gk_recipe *recipe, gk_descriptor *out)
{
    size_t page_count = out->pages.count;
    gk_status status = GK_OK;
    for (size_t page = 0; page < page_count && status == GK_OK; page++) {
        gk_page listed = out->pages.items[page];
        out->pages.count = page;
        status = read_quietly(recipe, GK_FORMAT_FRAMES, page, out);
        out->pages.items[page] = listed;
    }
    out->pages.count = page_count;
    return status == GK_NO_MEMORY ? status : GK_OK;
}

gk_status gk_previous_load(const gk_recipe *recipe, gk_descriptor *out)
{
    *out = (gk_descriptor){0};
    gk_status status = GK_BAD_INPUT;
    for (gk_format format = 0; format < GK_FORMAT_COUNT && status == GK_BAD_INPUT; format++) {
        if (format != GK_FORMAT_FRAMES && gk_recipe_writes(recipe, format))
            status = read_quietly(recipe, format, 0, out);
        if (status != GK_OK)
            gk_descriptor_free(out);
    }
    if (status == GK_NO_MEMORY || !gk_recipe_writes(recipe, GK_FORMAT_FRAMES))
        return status;
    status = status == GK_OK ? add_frames(recipe, out) : read_frames_alone(recipe, out);
    gk_sort(out->frames.items, out->frames.count, sizeof(gk_frame), gk_frame_compare);
    return status;
}

/* A descriptor gives one size for all pages, so unequal ones are measured. */
static gk_status measure_pages(const gk_recipe *recipe, gk_previous_layout *layout)
{
    gk_descriptor *old = &layout->descriptor;
    size_t count = old->pages.count;
    for (size_t i = 0; i < count; i++) {
        gk_size size = {old->pages.items[i].width, old->pages.items[i].height}, measured;
        const char *path = NULL;
        if (count > 1 && !recipe->packing.equal_pages)
            GK_TRY(find_page(recipe, &old->arena, i, count, &path));
        if (path && gk_image_file_size(path, &measured))
            size = measured;
        GK_TRY(GK_PUSH(&layout->pages, size));
    }
    return GK_OK;
}

/* An atlas that has just been given an ending keeps the places that it had under the usual one. */
static gk_status load_under_any_ending(const gk_recipe *recipe, gk_descriptor *out)
{
    gk_recipe usual = *recipe;
    bool has_ending = false;
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++) {
        has_ending |= usual.endings[format] != NULL;
        usual.endings[format] = NULL;
    }
    gk_status status = gk_previous_load(recipe, out);
    if (status != GK_BAD_INPUT || !has_ending)
        return status;
    gk_descriptor_free(out);
    return gk_previous_load(&usual, out);
}

gk_status gk_output_read_layout(const gk_recipe *recipe, gk_previous_layout *out)
{
    *out = (gk_previous_layout){0};
    gk_lock lock = gk_folder_lock(recipe->output_dir, false);
    gk_status status = load_under_any_ending(recipe, &out->descriptor);
    if (status == GK_OK)
        status = measure_pages(recipe, out);
    gk_folder_unlock(&lock);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

void gk_previous_layout_free(gk_previous_layout *layout)
{
    gk_descriptor_free(&layout->descriptor);
    free(layout->pages.items);
}
