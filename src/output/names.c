/* The names of an atlas's files. */
#include "output/names.h"

#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/store.h"
#include "base/text.h"
#include "descriptor/formats.h"
#include "image/image.h"
#include "model/engine.h"
#include "output/output.h"

enum { SHORT_PAGE_NAME_BYTES = 128 };

static const char preview_ending[] = ".html";

char *gk_page_name(gk_arena *arena, const gk_recipe *recipe, size_t page, size_t page_count)
{
    int digits = page_count > 100 ? 3 : page_count > 10 ? 2 : 1;
    return gk_arena_printf(arena, "%s_%0*zu%s", recipe->name, digits, page,
                           gk_image_extension(recipe->storage.format));
}

gk_status gk_output_name_pages(const gk_recipe *recipe, gk_descriptor *descriptor, gk_diag *diag)
{
    gk_page *pages = descriptor->pages.items;
    for (size_t i = 0; i < descriptor->pages.count; i++) {
        pages[i].file = gk_page_name(&descriptor->arena, recipe, i, descriptor->pages.count);
        if (!pages[i].file)
            return GK_NO_MEMORY;
    }
    const gk_engine *engine = gk_engine_with(recipe->engines, GK_ENGINE_SHORT_PAGE_NAMES);
    if (engine && strlen(pages[0].file) >= SHORT_PAGE_NAME_BYTES)
        return gk_error(diag, gk_recipe_place(recipe, "name"), "engine-limit",
                        "%s reads only page names under %d bytes; shorten `name`", engine->title,
                        SHORT_PAGE_NAME_BYTES);
    engine = gk_engine_with(recipe->engines, GK_ENGINE_NO_SPACES_IN_NAMES);
    if (engine && strchr(pages[0].file, ' '))
        return gk_error(diag, gk_recipe_place(recipe, "name"), "engine-limit",
                        "%s reads a page's name only up to a space, so it would not find \"%s\"; "
                        "choose a `name` without spaces",
                        engine->title, pages[0].file);
    return GK_OK;
}

const char *gk_descriptor_ending(const gk_recipe *recipe, gk_format format)
{
    return recipe->endings[format] ? recipe->endings[format] : gk_format_ending(format);
}

bool gk_is_reserved_ending(const char *ending)
{
    static const char *const reserved[] = {preview_ending, ".bak", GK_STAGED_NEW_ENDING,
                                           GK_STAGED_OLD_ENDING, NULL};
    const char *last = strrchr(ending, '.');
    return gk_is_image_extension(last) || gk_name_index(reserved, last) >= 0;
}

char *gk_descriptor_name(gk_arena *arena, const gk_recipe *recipe, gk_format format, size_t page)
{
    const char *ending = gk_descriptor_ending(recipe, format);
    return page ? gk_arena_printf(arena, "%s_%zu%s", recipe->name, page, ending)
                : gk_arena_printf(arena, "%s%s", recipe->name, ending);
}

char *gk_preview_name(gk_arena *arena, const gk_recipe *recipe)
{
    return gk_arena_printf(arena, "%s%s", recipe->name, preview_ending);
}

char *gk_staged_name(gk_arena *arena, const char *name, const char *ending)
{
    return name ? gk_arena_printf(arena, ".%s%s", name, ending) : NULL;
}

char *gk_staged_path(gk_arena *arena, const char *path, const char *ending)
{
    const char *name = gk_path_name(path);
    return gk_arena_printf(arena, "%.*s.%s%s", (int)(name - path), path, name, ending);
}

char *gk_output_path(gk_arena *arena, const gk_recipe *recipe, const char *name)
{
    return name ? gk_path_join(arena, recipe->output_dir, name) : NULL;
}

/* What follows the atlas's name and any number after it, or NULL for another name. */
static const char *after_number(const gk_recipe *recipe, const char *name, int32_t *number)
{
    *number = -1;
    if (!gk_starts_with(name, recipe->name))
        return NULL;
    name += strlen(recipe->name);
    if (name[0] != '_' || !gk_is_digit(name[1]))
        return name;
    for (*number = 0, name++; gk_is_digit(*name); name++)
        *number = GK_MIN(*number, INT32_MAX / 10 - 1) * 10 + (*name - '0');
    return name;
}

int32_t gk_number_in_name(const gk_recipe *recipe, const char *name)
{
    int32_t number;
    const char *rest = after_number(recipe, name, &number);
    return rest && !*rest ? number : -1;
}

/* The formats that are written come first, since one may have taken another's usual ending. */
static gk_parsed_name find_format(const gk_recipe *recipe, const char *ending)
{
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++)
        if (gk_recipe_writes(recipe, format) &&
            gk_equal(ending, gk_descriptor_ending(recipe, format)))
            return (gk_parsed_name){.format = format, .is_written = true};
    gk_format format = 0;
    while (format < GK_FORMAT_COUNT && !gk_equal(ending, gk_format_ending(format)))
        format++;
    return (gk_parsed_name){.format = format};
}

static gk_parsed_name parse_ending(const gk_recipe *recipe, const char *ending, int32_t number)
{
    gk_parsed_name parsed = find_format(recipe, ending);
    parsed.number = number;
    if (parsed.format == GK_FORMAT_FRAMES)
        parsed.kind = GK_OUTPUT_FRAMES;
    else if (number >= 0)
        parsed.kind = gk_is_image_extension(ending) ? GK_OUTPUT_PAGE : GK_OUTPUT_NONE;
    else if (parsed.format < GK_FORMAT_COUNT)
        parsed.kind = GK_OUTPUT_DESCRIPTOR;
    else if (gk_equal(ending, preview_ending))
        parsed.kind = GK_OUTPUT_PREVIEW;
    return parsed;
}

static bool is_staged(const gk_recipe *recipe, const char *name)
{
    int32_t number;
    const char *rest = name[0] == '.' ? after_number(recipe, name + 1, &number) : NULL;
    const char *mark = rest ? strrchr(rest, '.') : NULL;
    if (!mark || mark - rest > GK_MAX_ENDING_BYTES ||
        !(gk_equal(mark, GK_STAGED_NEW_ENDING) || gk_equal(mark, GK_STAGED_OLD_ENDING)))
        return false;
    char ending[GK_MAX_ENDING_BYTES + 1] = {0};
    memcpy(ending, rest, (size_t)(mark - rest));
    return parse_ending(recipe, ending, number).kind != GK_OUTPUT_NONE;
}

gk_parsed_name gk_parse_output_name(const gk_recipe *recipe, const char *name)
{
    if (is_staged(recipe, name))
        return (gk_parsed_name){.kind = GK_OUTPUT_STAGED, .number = -1};
    int32_t number;
    const char *ending = after_number(recipe, name, &number);
    return parse_ending(recipe, ending ? ending : "", number);
}

gk_status gk_respell_output_name(gk_arena *arena, const gk_recipe *recipe, const char *name,
                                 const char **respelled)
{
    *respelled = NULL;
    /* A staged name has a dot before the atlas's name. Every ending is in lower case. */
    for (size_t dots = 0; dots <= (name[0] == '.') && !*respelled; dots++) {
        if (!gk_path_starts_in_any_case(name + dots, recipe->name))
            continue;
        char *own = gk_path_fold(arena, name);
        if (!own)
            return GK_NO_MEMORY;
        for (size_t i = 0; recipe->name[i]; i++)
            own[dots + i] = recipe->name[i];
        if (gk_parse_output_name(recipe, own).kind != GK_OUTPUT_NONE)
            *respelled = own;
    }
    return GK_OK;
}
