/* The files that a baked atlas should be, beside those that are there. */
#include "output/files.h"

#include <stdlib.h>
#include <string.h>

#include "base/store.h"
#include "base/system.h"
#include "base/text.h"
#include "descriptor/formats.h"
#include "image/pages.h"
#include "model/engine.h"
#include "output/pages.h"
#include "web/preview.h"

/* ---- What should be there ---- */

/* The result stays valid until the next is added. NULL when memory runs out. */
static gk_output *add_output(gk_outputs *outputs, gk_output_kind kind, const char *name)
{
    gk_output output = {.kind = kind, .name = name, .state = GK_STATE_ABSENT};
    output.path = gk_output_path(&outputs->arena, outputs->task.recipe, name);
    bool added = output.path && GK_PUSH(&outputs->files, output) == GK_OK;
    return added ? &outputs->files.items[outputs->files.count - 1] : NULL;
}

static gk_status plan_pages(gk_outputs *outputs, bool encode)
{
    const gk_baked *baked = outputs->task.baked;
    for (size_t i = 0; i < baked->page_count; i++)
        if (!add_output(outputs, GK_OUTPUT_PAGE, baked->descriptor.pages.items[i].file))
            return GK_NO_MEMORY;
    return gk_outputs_plan_pages(outputs, encode);
}

static gk_status plan_preview(gk_outputs *outputs)
{
    const gk_baked *baked = outputs->task.baked;
    const gk_recipe *recipe = outputs->task.recipe;
    gk_output *file =
        add_output(outputs, GK_OUTPUT_PREVIEW, gk_preview_name(&outputs->arena, recipe));
    if (!file)
        return GK_NO_MEMORY;
    gk_html_atlas atlas = {.name = recipe->name,
                           .descriptor = &baked->descriptor,
                           .storage = recipe->storage,
                           .strings = baked->strings.laid,
                           .language = recipe->language};
    gk_pages decoded;
    gk_status status = gk_pages_as_decoded(baked->pages, baked->page_count, recipe->storage,
                                           outputs->task.pool, &decoded);
    atlas.pages = decoded.bitmaps;
    if (status == GK_OK)
        status = gk_html_write(&atlas, &file->content);
    gk_pages_free(&decoded);
    return status;
}

static gk_status plan_frames(gk_outputs *outputs)
{
    const gk_descriptor *descriptor = &outputs->task.baked->descriptor;
    const char **sheets = gk_arena_alloc(&outputs->arena, descriptor->pages.count, sizeof(char *));
    for (size_t i = 0; i < descriptor->pages.count; i++)
        if (!sheets || !(sheets[i] = gk_descriptor_name(&outputs->arena, outputs->task.recipe,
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
    const gk_recipe *recipe = outputs->task.recipe;
    GK_ENGINES_EACH (engine, recipe->engines) {
        if (!engine->line_bytes)
            continue;
        /* The loaders' buffers hold the line break and a NUL as well. */
        for (const char *line = text; *line; line += strcspn(line, "\n") + 1)
            if (strcspn(line, "\n") + 2 > engine->line_bytes)
                return gk_error(outputs->task.diag, gk_recipe_place(recipe, "name"), "engine-limit",
                                "%s reads only lines under %zu bytes, and the name of the page "
                                "makes one longer; shorten `name`",
                                engine->title, engine->line_bytes);
    }
    return GK_OK;
}

static gk_status plan_descriptor(gk_outputs *outputs, gk_format format)
{
    const gk_recipe *recipe = outputs->task.recipe;
    gk_output *file = add_output(outputs, GK_OUTPUT_DESCRIPTOR,
                                 gk_descriptor_name(&outputs->arena, recipe, format, 0));
    if (!file)
        return GK_NO_MEMORY;
    file->format = format;
    GK_TRY(gk_descriptor_write(&outputs->task.baked->descriptor, format, outputs->task.diag,
                               recipe->place, &file->content));
    return format == GK_FORMAT_TEXT ? check_line_lengths(outputs, file->content.bytes) : GK_OK;
}

gk_status gk_outputs_plan(const gk_output_task *task, bool encode_pages, gk_outputs *outputs)
{
    const gk_recipe *recipe = task->recipe;
    double start = gk_now();
    *outputs = (gk_outputs){.task = *task, .ownership.recipe = recipe};
    GK_TRY(plan_pages(outputs, encode_pages));
    if (recipe->preview)
        GK_TRY(plan_preview(outputs));
    if (gk_recipe_writes(recipe, GK_FORMAT_FRAMES))
        GK_TRY(plan_frames(outputs));
    /* The very last to be replaced is the one that stable packing reads. */
    for (gk_format format = GK_FORMAT_COUNT; format-- > 0;)
        if (format != GK_FORMAT_FRAMES && gk_recipe_writes(recipe, format))
            GK_TRY(plan_descriptor(outputs, format));
    outputs->encode_seconds = gk_now() - start;
    return GK_OK;
}

/* ---- What is there ---- */

static gk_status compare_file(void *context, size_t index, int worker)
{
    (void)worker;
    const gk_outputs *outputs = context;
    gk_output *file = &outputs->files.items[index];
    if (file->state == GK_STATE_CURRENT)
        return GK_OK;
    file->bytes = file->content.size;
    if (gk_file_stat(file->path).kind == GK_FILE_ABSENT)
        return GK_OK;
    file->state = GK_STATE_STALE;
    if (file->other_case)
        return GK_OK;
    gk_buffer old = {0};
    gk_status status = gk_plain_file_try(file->path, INT32_MAX, &old);
    if (status != GK_OK || !old.size) {
        if (status == GK_OK && file->kind == GK_OUTPUT_COPY && !file->content.size)
            file->state = GK_STATE_CURRENT;
        gk_buffer_free(&old);
        return status == GK_NO_MEMORY ? status : GK_OK;
    }
    if (old.size == file->content.size && memcmp(old.bytes, file->content.bytes, old.size) == 0)
        file->state = GK_STATE_CURRENT;
    else if (file->kind == GK_OUTPUT_PAGE)
        status = gk_page_compare_pixels(outputs, file, &old);
    if (file->state == GK_STATE_CURRENT)
        file->bytes = old.size;
    gk_buffer_free(&old);
    return status;
}

gk_status gk_outputs_compare(gk_outputs *outputs)
{
    /* Encoding takes the whole pool, so these go one after another. */
    for (size_t i = 0; i < outputs->files.count; i++) {
        gk_output *file = &outputs->files.items[i];
        bool is_current = false;
        if (file->is_streamed && !file->other_case)
            GK_TRY(gk_file_holds(file->path, gk_page_sender(&(gk_page_stream){outputs, file}),
                                 &is_current));
        file->state = is_current ? GK_STATE_CURRENT : GK_STATE_ABSENT;
    }
    return gk_pool_run(gk_pool_in_stage(outputs->task.pool, "comparing"), outputs->files.count,
                       compare_file, outputs);
}

/* ---- The result ---- */

static gk_status log_file(gk_output_log *log, const char *path, uint64_t bytes, gk_file_state state)
{
    const char *copy = gk_arena_text(&log->arena, path);
    log->bytes += bytes;
    return copy ? GK_PUSH(&log->files, (gk_file_record){copy, bytes, state}) : GK_NO_MEMORY;
}

gk_status gk_outputs_log(const gk_outputs *outputs, gk_file_state left_over_state,
                         gk_output_log *log)
{
    log->encode_seconds = outputs->encode_seconds;
    for (size_t i = 0; i < outputs->files.count; i++) {
        const gk_output *file = &outputs->files.items[i];
        GK_TRY(log_file(log, file->path, file->bytes, file->state));
    }
    for (size_t i = 0; i < outputs->staged_files.count; i++)
        GK_TRY(log_file(log, outputs->staged_files.items[i], 0, left_over_state));
    for (size_t i = 0; i < outputs->old_pages.count; i++)
        GK_TRY(log_file(log, outputs->old_pages.items[i], 0, left_over_state));
    for (size_t i = 0; i < outputs->old_copies.count; i++)
        GK_TRY(log_file(log, outputs->old_copies.items[i], 0, left_over_state));
    return GK_OK;
}

void gk_output_log_free(gk_output_log *log)
{
    free(log->files.items);
    gk_arena_free(&log->arena);
    *log = (gk_output_log){0};
}

void gk_outputs_free(gk_outputs *outputs)
{
    for (size_t i = 0; i < outputs->files.count; i++)
        gk_buffer_free(&outputs->files.items[i].content);
    free(outputs->files.items);
    free(outputs->old_pages.items);
    free(outputs->old_copies.items);
    free(outputs->staged_files.items);
    gk_ownership_free(&outputs->ownership);
    gk_arena_free(&outputs->arena);
}
