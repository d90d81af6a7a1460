/* Keeping outputs apart from one another, and from the inputs. */
#include <stdlib.h>
#include <string.h>

#include "bake/job.h"
#include "bake/names.h"
#include "bake/previous.h"
#include "base/path.h"
#include "base/text.h"
#include "format/forms.h"

/* ---- Two atlases, one file ---- */

typedef struct claim {
    const char *key; /* the resolved path, in one case */
    const char *name;
    size_t record;
} claim;

typedef struct claims {
    gk_arena arena;
    GK_ARRAY(claim) all;
    const char *dir, *resolved_dir; /* the latest output folder */
} claims;

static int compare_claims(const void *a, const void *b)
{
    const claim *left = a, *right = b;
    int order = strcmp(left->key, right->key);
    return order ? order : GK_COMPARE(left->record, right->record);
}

static gk_status add_claim(claims *c, const char *name, size_t record)
{
    const char *path = name ? gk_path_join(&c->arena, c->resolved_dir, name) : NULL;
    const char *key = path ? gk_path_fold(&c->arena, path) : NULL;
    return key ? GK_PUSH(&c->all, (claim){key, name, record}) : GK_NO_MEMORY;
}

/* The first page stands for them all. `a` also claims the frames file of an atlas `a_1`. */
static gk_status claim_files(claims *c, const gk_build *build, size_t index)
{
    const gk_recipe *recipe = &build->records.items[index]->recipe;
    if (!c->dir || !gk_equal(c->dir, recipe->output_dir)) {
        c->dir = recipe->output_dir;
        if (!(c->resolved_dir = gk_file_resolve(&c->arena, c->dir)))
            return GK_NO_MEMORY;
    }
    GK_TRY(add_claim(c, gk_page_name(&c->arena, recipe, 0, 1), index));
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++)
        if (gk_recipe_writes(recipe, format))
            GK_TRY(add_claim(c, gk_descriptor_name(&c->arena, recipe, format, 0), index));
    for (size_t i = 0; gk_recipe_writes(recipe, GK_FORMAT_FRAMES) && i < build->records.count;
         i++) {
        long page = gk_numbered_name(recipe, build->records.items[i]->recipe.name, "");
        if (page > 0 && page < recipe->packing.max_pages)
            GK_TRY(add_claim(
                c, gk_descriptor_name(&c->arena, recipe, GK_FORMAT_FRAMES, (size_t)page), index));
    }
    return GK_OK;
}

gk_status gk_build_refuse_clashes(gk_build *build)
{
    claims c = {0};
    gk_status status = GK_OK;
    for (size_t i = 0; i < build->records.count && status == GK_OK; i++)
        status = claim_files(&c, build, i);
    gk_sort(c.all.items, c.all.count, sizeof *c.all.items, compare_claims);
    for (size_t i = 1; i < c.all.count && status == GK_OK; i++) {
        const claim *earlier = &c.all.items[i - 1], *later = &c.all.items[i];
        if (earlier->record == later->record || !gk_equal(earlier->key, later->key))
            continue;
        const gk_recipe *first = &build->records.items[earlier->record]->recipe;
        const gk_recipe *second = &build->records.items[later->record]->recipe;
        status = gk_error(&build->diag, gk_recipe_place(second, "name"), "output-clash",
                          "the atlas %s would write %s, and so would the atlas %s (%s:%d)%s; give "
                          "each its own `name` or `output.dir`",
                          second->name, later->name, first->name,
                          first->config ? first->config : "line", first->place.line,
                          gk_equal(earlier->name, later->name) ? "" : " where case is ignored");
    }
    free(c.all.items);
    gk_arena_free(&c.arena);
    return status;
}

/* ---- Our own files, which globs pass over ---- */

static bool is_our_preview(const char *path)
{
    static const char mark[] = "name=\"generator\" content=\"glyphkiln";
    char start[1024] = "";
    gk_mapping file;
    if (gk_file_map(path, &(gk_diag){0}, GK_NOWHERE, &file) == GK_OK && file.size)
        memcpy(start, file.bytes, GK_MIN(file.size, sizeof start - 1));
    gk_file_unmap(&file);
    return strstr(start, mark) != NULL;
}

/* A name is not enough: a translator's `ja.json` must not be passed over, and then overwritten. */
static bool recipe_wrote(const gk_recipe *recipe, const char *path)
{
    const char *name = gk_path_name(path), *ending = name + strlen(recipe->name);
    if (recipe->preview && gk_equal(ending, ".html"))
        return is_our_preview(path);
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
        gk_previous_load(&reader, true, &previous) == GK_OK && (size_t)page < previous.pages.count;
    gk_descriptor_free(&previous);
    return is_listed;
}

bool gk_build_wrote(void *build, const char *path)
{
    const gk_build *own = build;
    gk_arena arena = {0};
    bool wrote = false;
    for (size_t i = 0; i < own->records.count && !wrote; i++) {
        const gk_recipe *recipe = &own->records.items[i]->recipe;
        if (!gk_starts_with(gk_path_name(path), recipe->name))
            continue;
        const char *output = gk_output_path(&arena, recipe, gk_path_name(path));
        wrote = output && gk_file_is_same(gk_file_stat(output), gk_file_stat(path)) &&
                recipe_wrote(recipe, path);
    }
    gk_arena_free(&arena);
    return wrote;
}

/* ---- Outputs that are inputs ---- */

typedef struct survey {
    gk_build *build;
    gk_inputs found;
    gk_paths patterns; /* already searched, with their folders */
} survey;

/* Faults are left for the atlas's own bake to report. */
static gk_status survey_pattern(survey *s, const char *folder, const char *pattern)
{
    const char *whole = pattern ? gk_path_join(&s->found.arena, folder, pattern) : NULL;
    if (!whole)
        return GK_NO_MEMORY;
    for (size_t i = s->patterns.count; i-- > 0;)
        if (gk_equal(s->patterns.items[i], whole))
            return GK_OK;
    GK_TRY(GK_PUSH(&s->patterns, whole));
    gk_paths unused = {0};
    gk_finder finder = {gk_build_wrote, s->build, &s->found, &(gk_diag){0}};
    gk_status status = gk_glob(&finder, folder, pattern, GK_NOWHERE, &unused);
    free(unused.items);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static gk_status survey_entries(survey *s, const char *folder, gk_char_entries entries)
{
    for (size_t i = 0; i < entries.count; i++)
        if (entries.items[i].kind == GK_ENTRY_FILE)
            GK_TRY(survey_pattern(s, folder, entries.items[i].value.text));
    return GK_OK;
}

static gk_status survey_recipe(survey *s, const gk_recipe *recipe)
{
    if (recipe->config)
        GK_TRY(GK_PUSH(&s->found.files, recipe->config));
    GK_TRY(survey_entries(s, recipe->folder, recipe->chars));
    GK_TRY(survey_entries(s, recipe->folder, recipe->exclude));
    for (size_t i = 0; i < recipe->fonts.count; i++) {
        GK_TRY(GK_PUSH(&s->found.files, recipe->fonts.items[i].file.text));
        GK_TRY(survey_entries(s, recipe->folder, recipe->fonts.items[i].chars));
        GK_TRY(survey_entries(s, recipe->folder, recipe->fonts.items[i].exclude));
    }
    for (size_t i = 0; i < recipe->images.count; i++)
        GK_TRY(survey_pattern(s, recipe->folder,
                              gk_image_pattern(&s->found.arena, &recipe->images.items[i])));
    return GK_OK;
}

/* One atlas may be written before another has read its inputs, so all are found first. */
static gk_status find_inputs(gk_build *build)
{
    survey s = {.build = build};
    gk_status status = GK_OK;
    for (size_t i = 0; i < build->records.count && status == GK_OK; i++)
        status = survey_recipe(&s, &build->records.items[i]->recipe);
    gk_paths_sort(&s.found.files);
    build->inputs.count = 0;
    for (size_t i = 0; i < s.found.files.count && status == GK_OK; i++)
        status = GK_PUSH(&build->inputs, gk_file_stat(s.found.files.items[i]));
    build->knows_inputs = status == GK_OK;
    free(s.patterns.items);
    gk_inputs_free(&s.found);
    return status;
}

gk_status gk_build_refuse_input(gk_build *build, const char *path, gk_place place, const char *mend)
{
    if (!build->knows_inputs)
        GK_TRY(find_inputs(build));
    gk_file_info target = gk_file_stat(path);
    for (size_t i = 0; target.kind == GK_FILE_PLAIN && i < build->inputs.count; i++)
        if (gk_file_is_same(target, build->inputs.items[i]))
            return gk_error(&build->diag, place, "output-is-input",
                            "%s is an input, and an output would take its place; %s", path, mend);
    return GK_OK;
}
