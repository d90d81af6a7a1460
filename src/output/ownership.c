/* Which files are ours. docs/formats.md gives the rule. */
#include "output/ownership.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/store.h"
#include "base/text.h"
#include "descriptor/formats.h"
#include "image/image.h"
#include "output/names.h"

/* A descriptor that every build rewrites is current: the pages that it lists are ours, whatever
 * they hold now. Others may be far older than the files that now have their pages' names: those
 * that a killed build staged, and those that are no longer written. So they count only for an
 * image of the size that they give. So does a name that is listed in another letter case. */
typedef struct gk_listed_page {
    const char *name, *own_spelling;
    gk_size size;
    bool may_be_smaller; /* a descriptor gives one size for all pages, and the last may shrink */
    bool is_current;
} listed_page;

static bool starts_with_mark(const char *path, const char *mark, size_t within)
{
    char start[1024];
    gk_file_peek(path, start, GK_MIN(within, sizeof start));
    return strstr(start, mark) != NULL;
}

bool gk_is_report_file(const char *path)
{
    char start[128];
    gk_file_peek(path, start, sizeof start);
    const char *libraries = strstr(start, "\"libraries\": {");
    return libraries && strstr(libraries, "\"glyphkiln\": ");
}

gk_status gk_own_spelling(gk_ownership *ownership, const char *name, const char **spelled)
{
    const gk_recipe *recipe = ownership->recipe;
    const char *respelled;
    *spelled = name;
    GK_TRY(gk_respell_output_name(&ownership->arena, recipe, name, &respelled));
    if (!respelled || gk_equal(respelled, name))
        return GK_OK;
    if (!ownership->is_case_known)
        GK_TRY(gk_folder_ignores_case(recipe->output_dir, &ownership->ignores_case));
    ownership->is_case_known = true;
    if (ownership->ignores_case)
        *spelled = respelled;
    return GK_OK;
}

/* Reads a BMFont descriptor, or a frames file that glyphkiln wrote. GK_BAD_INPUT means any other
 * file, or none. The caller frees `out`, also on failure. */
static gk_status read_listing(const char *path, gk_format format, gk_descriptor *out)
{
    *out = (gk_descriptor){0};
    gk_buffer file = {0};
    gk_status status = path ? gk_plain_file_try(path, GK_MAX_FILE_BYTES, &file) : GK_NO_MEMORY;
    if (status == GK_OK && format == GK_FORMAT_FRAMES)
        status = gk_frames_parse_own(gk_buffer_text(&file), file.size, out);
    else if (status == GK_OK)
        status = gk_descriptor_parse(file.bytes, file.size, path, &(gk_diag){0}, out, NULL);
    gk_buffer_free(&file);
    return status == GK_OK && !out->pages.count ? GK_BAD_INPUT : status;
}

static gk_status add_pages(gk_ownership *ownership, const char *name, gk_format format,
                           bool is_current, bool *is_sound)
{
    gk_descriptor old;
    gk_status status =
        read_listing(gk_output_path(&ownership->arena, ownership->recipe, name), format, &old);
    *is_sound = status == GK_OK;
    for (size_t i = 0; i < old.pages.count && status == GK_OK; i++) {
        const gk_page *page = &old.pages.items[i];
        listed_page listed = {
            .name = gk_arena_text(&ownership->arena, page->file),
            .size = {page->width, page->height},
            .may_be_smaller = i > 0 && i + 1 == old.pages.count,
            .is_current = is_current,
        };
        status = listed.name ? gk_own_spelling(ownership, listed.name, &listed.own_spelling)
                             : GK_NO_MEMORY;
        if (status == GK_OK)
            status = GK_PUSH(&ownership->pages, listed);
    }
    gk_descriptor_free(&old);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

/* Reads one descriptor or frames file, and its staged copies. Sets *found if any is sound. */
static gk_status read_with_staged(gk_ownership *ownership, gk_format format, size_t page,
                                  bool *found)
{
    static const char *const endings[] = {GK_STAGED_NEW_ENDING, GK_STAGED_OLD_ENDING};
    const char *name = gk_descriptor_name(&ownership->arena, ownership->recipe, format, page);
    bool is_current = gk_recipe_writes(ownership->recipe, format) && page == 0;
    GK_TRY(add_pages(ownership, name, format, is_current, found));
    if (*found && page == 0)
        ownership->sound_formats |= 1U << format;
    for (size_t i = 0; i < GK_COUNT(endings); i++) {
        bool is_sound;
        GK_TRY(add_pages(ownership, gk_staged_name(&ownership->arena, name, endings[i]), format,
                         false, &is_sound));
        *found |= is_sound;
    }
    return GK_OK;
}

static gk_status read_once(gk_ownership *ownership)
{
    if (ownership->is_read)
        return GK_OK;
    bool found;
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++)
        GK_TRY(read_with_staged(ownership, format, 0, &found));
    found = true;
    for (size_t page = 1; found && page < GK_MAX_PAGES; page++)
        GK_TRY(read_with_staged(ownership, GK_FORMAT_FRAMES, page, &found));
    ownership->is_read = true;
    return GK_OK;
}

static bool has_listed_size(const listed_page *listed, const char *path)
{
    gk_size size;
    if (!gk_image_file_size(path, &size))
        return false;
    return listed->may_be_smaller
               ? size.width <= listed->size.width && size.height <= listed->size.height
               : size.width == listed->size.width && size.height == listed->size.height;
}

static bool lists_page(const gk_ownership *ownership, const char *name, const char *stored,
                       const char *path)
{
    for (size_t i = 0; i < ownership->pages.count; i++) {
        const listed_page *listed = &ownership->pages.items[i];
        bool is_sure = listed->is_current && gk_equal(listed->name, stored);
        if (is_sure || (gk_equal(listed->own_spelling, name) && has_listed_size(listed, path)))
            return true;
    }
    return false;
}

/* `a_1.frames.json` could also be the first frames file of an atlas `a_1`. Its page tells which. */
static gk_status owns_frames(gk_ownership *ownership, const char *path, bool *is_ours)
{
    gk_descriptor sheet;
    gk_status status = read_listing(path, GK_FORMAT_FRAMES, &sheet);
    const char *page = NULL;
    if (status == GK_OK)
        status = gk_own_spelling(ownership, sheet.pages.items[0].file, &page);
    *is_ours =
        status == GK_OK && gk_parse_output_name(ownership->recipe, page).kind == GK_OUTPUT_PAGE;
    gk_descriptor_free(&sheet);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

gk_status gk_owns(gk_ownership *ownership, const char *stored, bool *is_ours)
{
    const gk_recipe *recipe = ownership->recipe;
    const char *name;
    *is_ours = false;
    GK_TRY(gk_own_spelling(ownership, stored, &name));
    gk_parsed_name parsed = gk_parse_output_name(recipe, name);
    *is_ours = parsed.kind == GK_OUTPUT_STAGED;
    if (parsed.kind == GK_OUTPUT_NONE || *is_ours)
        return GK_OK;
    const char *path = gk_output_path(&ownership->arena, recipe, name);
    if (!path)
        return GK_NO_MEMORY;
    if (parsed.kind == GK_OUTPUT_PREVIEW) {
        *is_ours = recipe->preview &&
                   starts_with_mark(path, "name=\"generator\" content=\"glyphkiln", SIZE_MAX);
        return GK_OK;
    }
    if (parsed.kind != GK_OUTPUT_PAGE && !gk_recipe_writes(recipe, parsed.format))
        return GK_OK;
    if (parsed.kind == GK_OUTPUT_FRAMES)
        return owns_frames(ownership, path, is_ours);
    GK_TRY(read_once(ownership));
    *is_ours = parsed.kind == GK_OUTPUT_PAGE ? lists_page(ownership, name, stored, path)
                                             : ownership->sound_formats >> parsed.format & 1;
    return GK_OK;
}

void gk_ownership_free(gk_ownership *ownership)
{
    free(ownership->pages.items);
    gk_arena_free(&ownership->arena);
    *ownership = (gk_ownership){0};
}

/* Whether a file is in the atlas's output folder, and named like one of its files in any case. */
static gk_status may_be_output(const gk_recipe *recipe, const char *path, bool *may_be)
{
    gk_arena arena = {0};
    const char *respelled;
    gk_status status = gk_respell_output_name(&arena, recipe, gk_path_name(path), &respelled);
    const char *output = gk_output_path(&arena, recipe, respelled);
    *may_be = output && gk_file_is_same(gk_file_stat(output), gk_file_stat(path));
    gk_arena_free(&arena);
    return respelled && !output ? GK_NO_MEMORY : status;
}

gk_status gk_any_owns(gk_recipe_list recipes, const char *path, gk_ownership *last, bool *is_ours)
{
    *is_ours = false;
    for (size_t i = 0; i < recipes.count && !*is_ours; i++) {
        const gk_recipe *recipe = recipes.items[i];
        bool may_be;
        GK_TRY(may_be_output(recipe, path, &may_be));
        if (!may_be)
            continue;
        if (last->recipe != recipe) {
            gk_ownership_free(last);
            last->recipe = recipe;
        }
        GK_TRY(gk_owns(last, gk_path_name(path), is_ours));
    }
    return GK_OK;
}
