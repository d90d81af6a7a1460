/* Files in the output folder that an earlier build left, and that this one does not write. */
#include <stdlib.h>

#include "base/text.h"
#include "output/files.h"

static bool lists_page(const gk_descriptor *descriptor, const char *name)
{
    for (size_t i = 0; i < descriptor->pages.count; i++)
        if (gk_equal(descriptor->pages.items[i].file, name))
            return true;
    return false;
}

/* A descriptor that is no longer written is not removed. But it soon points at the wrong texels,
 * and an engine may still load it. */
static gk_status note_unused_descriptor(gk_outputs *outputs, const gk_descriptor *listed,
                                        const char *name, gk_parsed_name parsed)
{
    const gk_recipe *recipe = outputs->task.recipe;
    if (parsed.is_written ? parsed.number < (int32_t)listed->pages.count : parsed.number >= 0)
        return GK_OK;
    bool is_listing;
    GK_TRY(gk_is_listing(&outputs->ownership, name, parsed.format, &is_listing));
    if (is_listing)
        gk_note(outputs->task.diag, gk_recipe_place(recipe, "output.formats"), "left-over",
                "%s is no longer written, and will not match the pages; delete it", name);
    return GK_OK;
}

static gk_status refuse_input(const gk_outputs *outputs, const char *path)
{
    return gk_refuse_input(outputs->task.inputs, path,
                           gk_recipe_place(outputs->task.recipe, "name"),
                           "choose another `name` or `output.dir`, or delete it if a build left it",
                           outputs->task.diag);
}

static gk_status note_other_case(gk_outputs *outputs, const char *name, const char *stored)
{
    for (size_t i = 0; i < outputs->files.count; i++) {
        gk_output *file = &outputs->files.items[i];
        if (file->kind != GK_OUTPUT_COPY && gk_equal(file->name, name) &&
            !(file->other_case = gk_output_path(&outputs->arena, outputs->task.recipe, stored)))
            return GK_NO_MEMORY;
    }
    return GK_OK;
}

/* `stored` is a name as the folder lists it. */
static gk_status add_if_left_over(gk_outputs *outputs, const gk_descriptor *listed,
                                  const char *stored)
{
    const char *name;
    GK_TRY(gk_own_spelling(&outputs->ownership, stored, &name));
    if (name != stored)
        GK_TRY(note_other_case(outputs, name, stored));
    gk_parsed_name parsed = gk_parse_output_name(outputs->task.recipe, name);
    if (parsed.kind == GK_OUTPUT_DESCRIPTOR || parsed.kind == GK_OUTPUT_FRAMES)
        return note_unused_descriptor(outputs, listed, name, parsed);
    bool is_left_over = parsed.kind == GK_OUTPUT_STAGED;
    if (parsed.kind == GK_OUTPUT_PAGE && !lists_page(listed, name) && !lists_page(listed, stored))
        GK_TRY(gk_owns(&outputs->ownership, stored, &is_left_over));
    if (!is_left_over)
        return GK_OK;
    const char *path = gk_output_path(&outputs->arena, outputs->task.recipe, stored);
    GK_TRY(path ? refuse_input(outputs, path) : GK_NO_MEMORY);
    gk_paths *list = parsed.kind == GK_OUTPUT_PAGE ? &outputs->old_pages : &outputs->staged_files;
    return gk_file_stat(path).kind == GK_FILE_FOLDER ? GK_OK : GK_PUSH(list, path);
}

gk_status gk_outputs_find_left_overs(gk_outputs *outputs, const gk_descriptor *listed)
{
    const gk_output_task *task = &outputs->task;
    gk_ownership *ownership = &outputs->ownership;
    free(ownership->names.items);
    GK_TRY(gk_list_output_folder(task->folders, task->recipe, &ownership->arena, task->diag,
                                 &ownership->names));
    ownership->is_listed = true;
    for (size_t i = 0; i < ownership->names.count; i++)
        GK_TRY(add_if_left_over(outputs, listed, ownership->names.items[i]));
    for (size_t i = 0; i < outputs->files.count; i++)
        GK_TRY(refuse_input(outputs, outputs->files.items[i].path));
    return GK_OK;
}

void gk_outputs_note_written(const gk_outputs *outputs, gk_status status)
{
    /* A failure may leave any file behind. Where case is ignored, an old spelling still exists. */
    bool is_known = status == GK_OK;
    for (size_t i = 0; i < outputs->files.count; i++)
        is_known &= !outputs->files.items[i].other_case;
    if (!is_known)
        gk_listed_folders_free(outputs->task.folders);
    for (size_t i = 0; i < outputs->files.count; i++)
        if (outputs->files.items[i].state != GK_STATE_CURRENT)
            gk_note_written(outputs->task.folders, outputs->task.recipe,
                            outputs->files.items[i].name);
}
