/* The names of an atlas's files. */
#include "bake/names.h"

#include <limits.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "descriptor/formats.h"

static const char preview_ending[] = ".html";
static const char *const staged_endings[] = {".gk-new", ".gk-old"};

char *gk_page_name(gk_arena *arena, const gk_recipe *recipe, size_t page, size_t page_count)
{
    int digits = page_count > 100 ? 3 : page_count > 10 ? 2 : 1;
    return gk_arena_printf(arena, "%s_%0*zu.png", recipe->name, digits, page);
}

char *gk_descriptor_name(gk_arena *arena, const gk_recipe *recipe, gk_format format, size_t page)
{
    const char *ending = gk_format_ending(format);
    return page ? gk_arena_printf(arena, "%s_%zu%s", recipe->name, page, ending)
                : gk_arena_printf(arena, "%s%s", recipe->name, ending);
}

char *gk_preview_name(gk_arena *arena, const gk_recipe *recipe)
{
    return gk_arena_printf(arena, "%s%s", recipe->name, preview_ending);
}

char *gk_output_path(gk_arena *arena, const gk_recipe *recipe, const char *name)
{
    return name ? gk_path_join(arena, recipe->output_dir, name) : NULL;
}

/* What follows the atlas's name and any number after it, or NULL for another name. */
static const char *after_number(const gk_recipe *recipe, const char *name, long *number)
{
    *number = -1;
    if (!gk_starts_with(name, recipe->name))
        return NULL;
    name += strlen(recipe->name);
    if (name[0] != '_' || !gk_is_digit(name[1]))
        return name;
    for (*number = 0, name++; gk_is_digit(*name); name++)
        *number = GK_MIN(*number, INT_MAX / 10 - 1) * 10 + (*name - '0');
    return name;
}

long gk_numbered_name(const gk_recipe *recipe, const char *name, const char *ending)
{
    long number;
    const char *rest = after_number(recipe, name, &number);
    return rest && gk_equal(rest, ending) ? number : -1;
}

char *gk_staged_name(gk_arena *arena, const char *name, gk_staging staging)
{
    return gk_arena_printf(arena, ".%s%s", name, staged_endings[staging]);
}

static bool is_staged_with(const char *rest, const char *ending)
{
    return gk_starts_with(rest, ending) && (gk_equal(rest + strlen(ending), staged_endings[0]) ||
                                            gk_equal(rest + strlen(ending), staged_endings[1]));
}

bool gk_is_staged_name(const gk_recipe *recipe, const char *name)
{
    long number;
    const char *rest = name[0] == '.' ? after_number(recipe, name + 1, &number) : NULL;
    if (!rest)
        return false;
    if (number >= 0)
        return is_staged_with(rest, ".png") ||
               is_staged_with(rest, gk_format_ending(GK_FORMAT_FRAMES));
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++)
        if (is_staged_with(rest, gk_format_ending(format)))
            return true;
    return is_staged_with(rest, preview_ending);
}
