/* Knowing our own files, which globs pass over. */
#include <string.h>

#include "bake/build.h"
#include "bake/names.h"
#include "bake/previous.h"
#include "base/path.h"
#include "base/text.h"
#include "descriptor/formats.h"

static bool opens_with(const char *path, const char *mark, size_t within)
{
    char start[1024];
    gk_file_peek(path, start, GK_MIN(within, sizeof start));
    return strstr(start, mark) != NULL;
}

bool gk_is_run_report(const char *path)
{
    return opens_with(path, "\"libraries\": {\n    \"glyphkiln\": ", 128);
}

/* A build that is killed between its renames leaves pages that only a staged descriptor lists. */
static bool has_staged_descriptor(const gk_recipe *recipe)
{
    gk_arena arena = {0};
    bool found = false;
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++) {
        const char *name = gk_descriptor_name(&arena, recipe, format, 0);
        const char *path =
            name ? gk_output_path(&arena, recipe, gk_staged_name(&arena, name, GK_STAGED_NEW))
                 : NULL;
        found |= path && gk_file_stat(path).kind == GK_FILE_PLAIN;
    }
    gk_arena_free(&arena);
    return found;
}

/* A name is not enough: a translator's `ja.json` must not be passed over, and then overwritten. */
static bool recipe_wrote(const gk_recipe *recipe, const char *path)
{
    const char *name = gk_path_name(path), *ending = name + strlen(recipe->name);
    if (recipe->preview && gk_equal(ending, ".html"))
        return opens_with(path, "name=\"generator\" content=\"glyphkiln", SIZE_MAX);
    gk_recipe reader = *recipe;
    long page = GK_MAX(gk_numbered_name(recipe, name, ".png"),
                       gk_numbered_name(recipe, name, gk_format_ending(GK_FORMAT_FRAMES)));
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++) {
        if (gk_recipe_writes(recipe, format) && gk_equal(ending, gk_format_ending(format))) {
            reader.formats = 1U << format;
            page = 0;
        }
    }
    if (page < 0)
        return false;
    gk_descriptor previous;
    bool is_listed =
        gk_previous_load(&reader, &previous) == GK_OK && (size_t)page < previous.pages.count;
    gk_descriptor_free(&previous);
    return is_listed || (gk_ends_with(name, ".png") && has_staged_descriptor(recipe));
}

bool gk_build_wrote(const gk_build *build, const char *path)
{
    gk_arena arena = {0};
    bool wrote = false;
    for (size_t i = 0; i < build->records.count && !wrote; i++) {
        const gk_recipe *recipe = &build->records.items[i]->recipe;
        if (!gk_starts_with(gk_path_name(path), recipe->name))
            continue;
        const char *output = gk_output_path(&arena, recipe, gk_path_name(path));
        wrote = output && gk_file_is_same(gk_file_stat(output), gk_file_stat(path)) &&
                recipe_wrote(recipe, path);
    }
    gk_arena_free(&arena);
    return wrote;
}

bool gk_build_passes_over(void *build, const char *path)
{
    return gk_build_wrote(build, path) || (!gk_ends_with(path, ".png") && gk_is_run_report(path));
}
