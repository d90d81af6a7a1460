/* The files that a baked atlas should be, beside those that are there. */
#include "bake/outputs.h"

#include <stdlib.h>
#include <string.h>

#include "bake/names.h"
#include "bake/previous.h"
#include "base/system.h"
#include "base/text.h"
#include "descriptor/formats.h"
#include "image/png/png.h"
#include "model/engine.h"
#include "web/preview.h"

static const gk_recipe *recipe_of(const gk_outputs *outputs)
{
    return &outputs->atlas->record->recipe;
}

gk_status gk_outputs_init(gk_outputs *outputs, gk_build *build, gk_atlas *atlas)
{
    *outputs = (gk_outputs){.build = build, .atlas = atlas};
    return atlas->record ? GK_OK
                         : gk_error(&build->diag, GK_NOWHERE, "usage",
                                    "an atlas that was read has no pages to write or check");
}

/* The result stays valid until the next is added. NULL when memory runs out. */
static gk_output *add_output(gk_outputs *outputs, gk_output_kind kind, const char *name)
{
    gk_output output = {.kind = kind, .name = name, .state = GK_STATE_ABSENT};
    output.path = gk_output_path(&outputs->arena, recipe_of(outputs), name);
    bool added = output.path && GK_PUSH(&outputs->files, output) == GK_OK;
    return added ? &outputs->files.items[outputs->files.count - 1] : NULL;
}

static gk_status plan_pages(gk_outputs *outputs, bool encode)
{
    const gk_atlas *atlas = outputs->atlas;
    const gk_recipe *recipe = recipe_of(outputs);
    size_t count = atlas->descriptor.pages.count;
    for (size_t i = 0; i < count; i++)
        if (!add_output(outputs, GK_OUTPUT_PAGE, atlas->descriptor.pages.items[i].file))
            return GK_NO_MEMORY;
    /* Only encoding tells whether colors fit a narrow pixel format, so that is tried quickly. */
    gk_storage storage = recipe->storage;
    if (!encode && (atlas->pages[0].channels == 1 || storage.pixels == GK_PIXELS_RGBA))
        return GK_OK;
    storage.compression = encode ? storage.compression : GK_COMPRESSION_FAST;
    gk_buffer *files = gk_arena_alloc(&outputs->arena, count, sizeof *files);
    gk_pool *pool = gk_build_pool(outputs->build, "compressing");
    if (!files || !pool)
        return GK_NO_MEMORY;
    gk_status status = gk_png_encode(atlas->pages, count, storage, pool, &outputs->build->diag,
                                     gk_recipe_place(recipe, "texture.pixels"), files);
    for (size_t i = 0; i < count; i++) {
        if (!encode)
            gk_buffer_free(&files[i]);
        outputs->files.items[i].content = files[i];
    }
    return status;
}

static gk_status plan_frames(gk_outputs *outputs)
{
    const gk_descriptor *descriptor = &outputs->atlas->descriptor;
    const char **sheets = gk_arena_alloc(&outputs->arena, descriptor->pages.count, sizeof(char *));
    for (size_t i = 0; i < descriptor->pages.count; i++)
        if (!sheets || !(sheets[i] = gk_descriptor_name(&outputs->arena, recipe_of(outputs),
                                                        GK_FORMAT_FRAMES, i)))
            return GK_NO_MEMORY;
    for (size_t i = descriptor->pages.count; i-- > 0;) {
        gk_output *sheet = add_output(outputs, GK_OUTPUT_FRAMES, sheets[i]);
        GK_TRY(sheet ? gk_frames_write(descriptor, i, sheets, &sheet->content) : GK_NO_MEMORY);
    }
    return GK_OK;
}

static gk_status check_line_lengths(const gk_outputs *outputs, const char *text)
{
    const gk_recipe *recipe = recipe_of(outputs);
    for (size_t i = 0; gk_engines[i].name; i++) {
        if (!(recipe->engines >> i & 1) || !gk_engines[i].line_bytes)
            continue;
        /* The loaders' buffers hold the line break and a NUL as well. */
        for (const char *line = text; *line; line += strcspn(line, "\n") + 1)
            if (strcspn(line, "\n") + 2 > gk_engines[i].line_bytes)
                return gk_error(&outputs->build->diag, gk_recipe_place(recipe, "name"),
                                "engine-limit",
                                "%s reads only lines under %zu bytes, and the name of the page "
                                "makes one longer; shorten `name`",
                                gk_engines[i].title, gk_engines[i].line_bytes);
    }
    return GK_OK;
}

static gk_status plan_descriptor(gk_outputs *outputs, gk_format format)
{
    const gk_recipe *recipe = recipe_of(outputs);
    gk_output *file = add_output(outputs, GK_OUTPUT_DESCRIPTOR,
                                 gk_descriptor_name(&outputs->arena, recipe, format, 0));
    if (!file)
        return GK_NO_MEMORY;
    file->format = format;
    GK_TRY(gk_descriptor_write(&outputs->atlas->descriptor, format, &outputs->build->diag,
                               recipe->place, &file->content));
    return format == GK_FORMAT_TEXT ? check_line_lengths(outputs, file->content.bytes) : GK_OK;
}

gk_status gk_outputs_plan(gk_outputs *outputs, bool encode_pages)
{
    gk_atlas *atlas = outputs->atlas;
    double start = gk_now();
    const gk_recipe *recipe = recipe_of(outputs);
    GK_TRY(plan_pages(outputs, encode_pages));
    if (recipe->preview) {
        gk_output *page =
            add_output(outputs, GK_OUTPUT_PREVIEW, gk_preview_name(&outputs->arena, recipe));
        GK_TRY(page ? gk_html_write(recipe->name, &atlas->descriptor, atlas->pages, recipe->storage,
                                    &page->content)
                    : GK_NO_MEMORY);
    }
    if (gk_recipe_writes(recipe, GK_FORMAT_FRAMES))
        GK_TRY(plan_frames(outputs));
    /* The very last to be replaced is the one that stable packing reads. */
    for (gk_format format = GK_FORMAT_FRAMES; format-- > 0;)
        if (gk_recipe_writes(recipe, format))
            GK_TRY(plan_descriptor(outputs, format));
    atlas->record->seconds[GK_STAGE_ENCODE] = gk_now() - start;
    return GK_OK;
}

static bool is_left_over(const gk_recipe *recipe, const gk_descriptor *listed, const char *name)
{
    if (gk_numbered_name(recipe, name, ".png") < 0)
        return gk_is_staged_name(recipe, name);
    for (size_t i = 0; i < listed->pages.count; i++)
        if (listed->pages.items[i].file && gk_equal(listed->pages.items[i].file, name))
            return false;
    return true;
}

/* Nothing but pages is ever removed. But a descriptor that is no longer written soon points at the
 * wrong texels, and an engine may still load it. */
static gk_status note_if_forsaken(gk_outputs *outputs, const gk_descriptor *listed,
                                  const char *name)
{
    const gk_recipe *recipe = recipe_of(outputs);
    if (!gk_starts_with(name, recipe->name))
        return GK_OK;
    long sheet = gk_numbered_name(recipe, name, gk_format_ending(GK_FORMAT_FRAMES));
    gk_recipe reader = *recipe;
    reader.formats = 0;
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++)
        if (!gk_recipe_writes(recipe, format) &&
            gk_equal(name + strlen(recipe->name), gk_format_ending(format)))
            reader.formats = 1U << format;
    gk_descriptor old;
    gk_status status = gk_previous_load(&reader, &old);
    gk_descriptor_free(&old);
    if (status == GK_OK ||
        (gk_recipe_writes(recipe, GK_FORMAT_FRAMES) && sheet >= (long)listed->pages.count))
        gk_note(&outputs->build->diag, gk_recipe_place(recipe, "output.formats"), "left-over",
                "%s is no longer written, and will not match the pages; delete it", name);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

gk_status gk_outputs_survey(gk_outputs *outputs, const gk_descriptor *listed)
{
    static const char advice[] =
        "choose another `name` or `output.dir`, or delete it if a build left it";
    const gk_recipe *recipe = recipe_of(outputs);
    gk_place place = gk_recipe_place(recipe, "name");
    gk_paths *found = &outputs->left_over;
    GK_TRY(gk_folder_list(recipe->output_dir, &outputs->arena, &outputs->build->diag,
                          gk_recipe_place(recipe, "output.dir"), found));
    size_t name_count = found->count;
    found->count = 0;
    for (size_t i = 0; i < name_count; i++) {
        GK_TRY(note_if_forsaken(outputs, listed, found->items[i]));
        if (!is_left_over(recipe, listed, found->items[i]))
            continue;
        const char *path = gk_output_path(&outputs->arena, recipe, found->items[i]);
        GK_TRY(path ? gk_build_refuse_input(outputs->build, path, place, advice) : GK_NO_MEMORY);
        if (gk_file_stat(path).kind != GK_FILE_FOLDER)
            found->items[found->count++] = path;
    }
    for (size_t i = 0; i < outputs->files.count; i++)
        GK_TRY(gk_build_refuse_input(outputs->build, outputs->files.items[i].path, place, advice));
    return GK_OK;
}

/* Bytes that differ may still be the same picture, from an optimizer or another libdeflate. */
static gk_status compare_pixels(const gk_outputs *outputs, size_t page, gk_mapping old)
{
    gk_output *file = &outputs->files.items[page];
    gk_storage storage = recipe_of(outputs)->storage;
    if (outputs->atlas->page_gained[page] && file->content.size)
        return GK_OK;
    gk_png_match match;
    GK_TRY(gk_png_compare(old.bytes, old.size, &outputs->atlas->pages[page], storage, &match));
    bool would_shrink = storage.compression == GK_COMPRESSION_BEST && file->content.size &&
                        file->content.size < old.size;
    if (match == GK_PNG_SAME && !would_shrink)
        file->state = GK_STATE_CURRENT;
    file->differs_only_in_storage = match == GK_PNG_SAME_PIXELS;
    return GK_OK;
}

static gk_status compare_file(void *context, size_t index, int worker)
{
    (void)worker;
    const gk_outputs *outputs = context;
    gk_output *file = &outputs->files.items[index];
    file->bytes = file->content.size;
    if (gk_file_stat(file->path).kind == GK_FILE_ABSENT)
        return GK_OK;
    file->state = GK_STATE_STALE;
    gk_mapping old;
    gk_status status = gk_file_map(file->path, &(gk_diag){0}, GK_NOWHERE, &old);
    if (status != GK_OK || !old.size)
        return status == GK_NO_MEMORY ? status : GK_OK;
    if (old.size == file->content.size && memcmp(old.bytes, file->content.bytes, old.size) == 0)
        file->state = GK_STATE_CURRENT;
    else if (file->kind == GK_OUTPUT_PAGE)
        status = compare_pixels(outputs, index, old);
    if (file->state == GK_STATE_CURRENT)
        file->bytes = old.size;
    gk_file_unmap(&old);
    return status;
}

gk_status gk_outputs_compare(gk_outputs *outputs)
{
    return gk_pool_run(gk_build_pool(outputs->build, "comparing"), outputs->files.count,
                       compare_file, outputs);
}

static gk_status record_file(gk_record *record, const char *path, uint64_t bytes,
                             gk_file_state state)
{
    const char *copy = gk_arena_text(&record->inputs.arena, path);
    return copy ? GK_PUSH(&record->files, (gk_file_record){copy, bytes, state}) : GK_NO_MEMORY;
}

gk_status gk_outputs_record(gk_outputs *outputs, gk_file_state left_over_state, double start)
{
    gk_record *record = outputs->atlas->record;
    double seconds = gk_now() - start;
    record->seconds[GK_STAGE_FILES] = seconds - record->seconds[GK_STAGE_ENCODE];
    record->seconds[GK_STAGE_TOTAL] += seconds;
    record->files.count = 0;
    record->info.bytes = 0;
    for (size_t i = 0; i < outputs->files.count; i++) {
        const gk_output *file = &outputs->files.items[i];
        GK_TRY(record_file(record, file->path, file->bytes, file->state));
        record->info.bytes += file->bytes;
    }
    outputs->atlas->info.bytes = record->info.bytes;
    for (size_t i = 0; i < outputs->left_over.count; i++)
        GK_TRY(record_file(record, outputs->left_over.items[i], 0, left_over_state));
    return GK_OK;
}

void gk_outputs_free(gk_outputs *outputs)
{
    for (size_t i = 0; i < outputs->files.count; i++)
        gk_buffer_free(&outputs->files.items[i].content);
    free(outputs->files.items);
    free(outputs->left_over.items);
    gk_arena_free(&outputs->arena);
}
