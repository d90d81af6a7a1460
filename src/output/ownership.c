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

static gk_status is_named_as_page(gk_ownership *ownership, const char *name, bool *is_page)
{
    GK_TRY(gk_own_spelling(ownership, name, &name));
    *is_page = gk_parse_output_name(ownership->recipe, name).kind == GK_OUTPUT_PAGE;
    return GK_OK;
}

/* ---- Listings: the descriptors and frames files, which name the pages ---- */

/* The first frames file stands for them all. The other pages are numbered after its own. */
static gk_status add_other_pages(const gk_recipe *recipe, size_t count, gk_descriptor *sheet)
{
    gk_page first = sheet->pages.items[0];
    const char *extension = gk_path_extension(first.file);
    int name_bytes = (int)strlen(recipe->name);
    int digits = (int)(extension - first.file) - name_bytes - 1;
    for (size_t i = 1; i < GK_MIN(count, GK_MAX_PAGES); i++) {
        gk_page page = first;
        page.file = gk_arena_printf(&sheet->arena, "%.*s_%0*zu%s", name_bytes, first.file, digits,
                                    i, extension);
        GK_TRY(page.file ? GK_PUSH(&sheet->pages, page) : GK_NO_MEMORY);
    }
    return GK_OK;
}

/* `a_1.frames.json` could also be the first frames file of an atlas `a_1`. Its page tells which. */
static gk_status parse_frames(gk_ownership *ownership, const gk_buffer *file, gk_descriptor *out)
{
    size_t count;
    GK_TRY(gk_frames_parse_own(gk_buffer_text(file), file->size, out, &count));
    bool is_page;
    GK_TRY(is_named_as_page(ownership, out->pages.items[0].file, &is_page));
    return is_page ? add_other_pages(ownership->recipe, count, out) : GK_BAD_INPUT;
}

/* Reads a BMFont descriptor, or this atlas's own frames file. GK_BAD_INPUT means any other file, or
 * none. The caller frees `out`, also on failure. */
static gk_status read_listing(gk_ownership *ownership, const char *name, gk_format format,
                              bool with_sizes, gk_descriptor *out)
{
    *out = (gk_descriptor){0};
    gk_buffer file = {0};
    const char *path = gk_output_path(&ownership->arena, ownership->recipe, name);
    gk_status status = path ? gk_plain_file_try(path, GK_MAX_FILE_BYTES, &file) : GK_NO_MEMORY;
    if (status == GK_OK && format == GK_FORMAT_FRAMES)
        status = parse_frames(ownership, &file, out);
    else if (status == GK_OK && with_sizes)
        status = gk_descriptor_parse_own(file.bytes, file.size, path, &(gk_diag){0}, out, NULL);
    else if (status == GK_OK)
        status = gk_descriptor_parse_pages(file.bytes, file.size, out);
    gk_buffer_free(&file);
    return status == GK_OK && !out->pages.count ? GK_BAD_INPUT : status;
}

/* Which listings to read, and what they must prove. A listing that was not rewritten lately may
 * name a page that is gone, and a file of the user's may have taken that name. */
typedef struct search {
    uint32_t formats;          /* one bit for each gk_format */
    const char *staged_ending; /* or NULL for the files in place */
    bool needs_sizes;          /* a page counts only if it has the listed size */
    bool needs_all;            /* no page of a listing counts unless all do */
} search;

/* A listing gives one size for all pages, and the last may be smaller. */
static bool has_listed_size(const gk_descriptor *listing, size_t index, const char *path)
{
    const gk_page *page = &listing->pages.items[index];
    gk_size size;
    if (!gk_image_file_size(path, &size))
        return false;
    return index > 0 && index + 1 == listing->pages.count
               ? size.width <= page->width && size.height <= page->height
               : size.width == page->width && size.height == page->height;
}

static gk_status add_pages(gk_ownership *ownership, const gk_descriptor *listing, search how)
{
    size_t first = ownership->pages.count;
    for (size_t i = 0; i < listing->pages.count; i++) {
        const char *name = listing->pages.items[i].file;
        bool is_page;
        GK_TRY(is_named_as_page(ownership, name, &is_page));
        if (!is_page)
            continue;
        const char *path = gk_output_path(&ownership->arena, ownership->recipe, name);
        if (!path)
            return GK_NO_MEMORY;
        if (how.needs_sizes ? has_listed_size(listing, i, path) : gk_file_exists(path)) {
            GK_TRY(GK_PUSH(&ownership->pages, gk_path_name(path)));
        } else if (how.needs_all) {
            ownership->pages.count = first;
            break;
        }
    }
    return GK_OK;
}

static gk_status add_listing(gk_ownership *ownership, const char *name, gk_format format,
                             search how)
{
    gk_descriptor listing;
    gk_status status = read_listing(ownership, name, format, how.needs_sizes, &listing);
    if (status == GK_OK)
        status = add_pages(ownership, &listing, how);
    gk_descriptor_free(&listing);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static gk_status add_listings(gk_ownership *ownership, search how)
{
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++) {
        if (!(how.formats >> format & 1))
            continue;
        const char *name = gk_descriptor_name(&ownership->arena, ownership->recipe, format, 0);
        if (how.staged_ending)
            name = gk_staged_name(&ownership->arena, name, how.staged_ending);
        GK_TRY(add_listing(ownership, name, format, how));
    }
    return GK_OK;
}

/* When the config has changed an ending, nothing but the folder tells what that was before. */
static gk_status add_listings_of_any_ending(gk_ownership *ownership)
{
    const gk_recipe *recipe = ownership->recipe;
    const search how = {.needs_sizes = true, .needs_all = true};
    gk_paths *names = &ownership->names;
    if (!ownership->is_listed && gk_folder_list(recipe->output_dir, &ownership->arena,
                                                &(gk_diag){0}, GK_NOWHERE, names) == GK_NO_MEMORY)
        return GK_NO_MEMORY;
    ownership->is_listed = true;
    for (size_t i = 0; i < names->count && !ownership->pages.count; i++) {
        const char *name = names->items[i];
        const char *ending = gk_starts_with(name, recipe->name) ? name + strlen(recipe->name) : "";
        if (ending[0] != '.' || gk_is_reserved_ending(ending))
            continue;
        GK_TRY(add_listing(ownership, name, GK_FORMAT_TEXT, how)); /* or any other BMFont form */
        if (!ownership->pages.count)
            GK_TRY(add_listing(ownership, name, GK_FORMAT_FRAMES, how));
    }
    return GK_OK;
}

static gk_status find_pages_once(gk_ownership *ownership)
{
    if (ownership->is_read)
        return GK_OK;
    uint32_t written = ownership->recipe->formats;
    /* The first of these that finds pages has found the latest build. */
    const search latest[] = {
        {written, .needs_all = true},
        {~written, .needs_sizes = true, .needs_all = true}, /* the config changed its formats */
        {written, .needs_all = false},                      /* a page was deleted */
    };
    for (size_t i = 0; i < GK_COUNT(latest) && !ownership->pages.count; i++)
        GK_TRY(add_listings(ownership, latest[i]));
    if (!ownership->pages.count)
        GK_TRY(add_listings_of_any_ending(ownership));
    /* A killed build leaves these. */
    GK_TRY(add_listings(ownership, (search){~0U, GK_STAGED_NEW_ENDING, .needs_sizes = true}));
    GK_TRY(add_listings(ownership, (search){~0U, GK_STAGED_OLD_ENDING, .needs_sizes = true}));
    gk_paths_sort(&ownership->pages);
    ownership->is_read = true;
    return GK_OK;
}

/* ---- Asking about one file ---- */

gk_status gk_is_listing(gk_ownership *ownership, const char *name, gk_format format, bool *is_one)
{
    gk_descriptor listing;
    gk_status status = read_listing(ownership, name, format, false, &listing);
    gk_descriptor_free(&listing);
    *is_one = status == GK_OK;
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static gk_status is_preview(gk_ownership *ownership, const char *name, bool *is_one)
{
    const char *path = gk_output_path(&ownership->arena, ownership->recipe, name);
    if (!path)
        return GK_NO_MEMORY;
    char start[1024];
    gk_file_peek(path, start, sizeof start);
    *is_one = strstr(start, "name=\"generator\" content=\"glyphkiln") != NULL;
    return GK_OK;
}

static bool has_in_any_case(const gk_paths *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (strlen(names->items[i]) == strlen(name) &&
            gk_path_starts_in_any_case(name, names->items[i]))
            return true;
    return false;
}

/* A page that is listed in another letter case must also have the listed size. */
static gk_status owns_page(gk_ownership *ownership, const char *stored, bool *is_ours)
{
    GK_TRY(find_pages_once(ownership));
    *is_ours = gk_paths_have(&ownership->pages, stored);
    if (*is_ours || !ownership->ignores_case || !has_in_any_case(&ownership->pages, stored))
        return GK_OK;
    gk_ownership sized = {ownership->recipe, .is_case_known = true, .ignores_case = true};
    gk_status status = add_listings(&sized, (search){~0U, .needs_sizes = true});
    *is_ours = has_in_any_case(&sized.pages, stored);
    gk_ownership_free(&sized);
    return status;
}

gk_status gk_owns(gk_ownership *ownership, const char *stored, bool *is_ours)
{
    const gk_recipe *recipe = ownership->recipe;
    const char *name;
    *is_ours = false;
    GK_TRY(gk_own_spelling(ownership, stored, &name));
    gk_parsed_name parsed = gk_parse_output_name(recipe, name);
    switch (parsed.kind) {
    case GK_OUTPUT_NONE:
    case GK_OUTPUT_COPY:
        break;
    case GK_OUTPUT_STAGED:
        *is_ours = true;
        break;
    case GK_OUTPUT_PREVIEW:
        return recipe->preview ? is_preview(ownership, name, is_ours) : GK_OK;
    case GK_OUTPUT_DESCRIPTOR:
    case GK_OUTPUT_FRAMES:
        return parsed.is_written ? gk_is_listing(ownership, name, parsed.format, is_ours) : GK_OK;
    case GK_OUTPUT_PAGE:
        return owns_page(ownership, stored, is_ours);
    }
    return GK_OK;
}

void gk_ownership_free(gk_ownership *ownership)
{
    free(ownership->names.items);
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

static gk_status ask_atlas(const gk_recipe *recipe, const char *path, gk_ownership *last,
                           bool *is_ours)
{
    bool may_be;
    GK_TRY(may_be_output(recipe, path, &may_be));
    if (!may_be)
        return GK_OK;
    if (last->recipe != recipe) {
        gk_ownership_free(last);
        last->recipe = recipe;
    }
    return gk_owns(last, gk_path_name(path), is_ours);
}

gk_status gk_any_owns(gk_writers writers, const char *path, gk_ownership *last, bool *is_ours)
{
    *is_ours = false;
    const char *name = gk_path_name(path);
    gk_name_numbers atlases = {0};
    gk_status status = gk_stems_of_name(writers.names, name, &atlases);
    if (status == GK_OK && name[0] == '.') /* it may be staged */
        status = gk_stems_of_name(writers.names, name + 1, &atlases);
    for (size_t i = 0; i < atlases.count && status == GK_OK && !*is_ours; i++)
        status = ask_atlas(writers.recipes.items[atlases.items[i]], path, last, is_ours);
    free(atlases.items);
    return status;
}
