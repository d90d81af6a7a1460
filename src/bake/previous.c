/* What an earlier build of an atlas left in its output folder. */
#include "bake/previous.h"

#include "bake/names.h"
#include "base/file.h"
#include "base/limits.h"
#include "format/forms.h"

static gk_status read_quietly(const gk_recipe *recipe, gk_format format, size_t page,
                              gk_descriptor *out)
{
    gk_arena arena = {0};
    gk_diag quiet = {0};
    gk_mapping file = {0};
    const char *path =
        gk_output_path(&arena, recipe, gk_descriptor_name(&arena, recipe, format, page));
    gk_status status = path ? GK_BAD_INPUT : GK_NO_MEMORY;
    gk_file_info info = path ? gk_file_stat(path) : (gk_file_info){0};
    if (info.kind == GK_FILE_PLAIN && info.size > 0 && info.size <= GK_MAX_FILE_BYTES)
        status = gk_file_map(path, &quiet, GK_NOWHERE, &file);
    const char *bytes = (const char *)file.bytes;
    if (status == GK_OK && format == GK_FORMAT_FRAMES)
        status = gk_frames_parse(bytes, file.size, path, &quiet, out);
    else if (status == GK_OK)
        status = gk_descriptor_parse(bytes, file.size, path, &quiet, out, NULL);
    gk_file_unmap(&file);
    gk_arena_free(&arena);
    return status == GK_SYSTEM_ERROR ? GK_BAD_INPUT : status;
}

/* The frames files list the pages again. Without a descriptor, theirs are all that is known. */
static gk_status read_frames(const gk_recipe *recipe, gk_descriptor *out)
{
    size_t known_pages = out->pages.count, page = 0;
    gk_status status = GK_OK;
    for (; page < (known_pages ? known_pages : GK_MAX_PAGES) && status == GK_OK; page++) {
        out->pages.count = page;
        status = read_quietly(recipe, GK_FORMAT_FRAMES, page, out);
    }
    out->pages.count = known_pages ? known_pages : page - (status != GK_OK);
    return status == GK_NO_MEMORY ? status : out->pages.count ? GK_OK : GK_BAD_INPUT;
}

gk_status gk_previous_load(const gk_recipe *recipe, bool with_frames, gk_descriptor *out)
{
    *out = (gk_descriptor){0};
    gk_status status = GK_BAD_INPUT;
    for (gk_format format = 0; format < GK_FORMAT_FRAMES && status == GK_BAD_INPUT; format++) {
        if (gk_recipe_writes(recipe, format))
            status = read_quietly(recipe, format, 0, out);
        if (status != GK_OK)
            gk_descriptor_free(out);
    }
    if (status == GK_NO_MEMORY || !with_frames || !gk_recipe_writes(recipe, GK_FORMAT_FRAMES))
        return status;
    return read_frames(recipe, out);
}
