/* Refusing an output that is also an input. */
#include <stdlib.h>

#include "bake/job.h"
#include "base/path.h"
#include "base/text.h"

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
    gk_finder finder = {gk_build_passes_over, s->build, &s->found, &(gk_diag){0}};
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

gk_status gk_build_refuse_input(gk_build *build, const char *path, gk_place place,
                                const char *advice)
{
    if (!build->knows_inputs)
        GK_TRY(find_inputs(build));
    gk_file_info target = gk_file_stat(path);
    for (size_t i = 0; target.kind == GK_FILE_PLAIN && i < build->inputs.count; i++)
        if (gk_file_is_same(target, build->inputs.items[i]))
            return gk_error(&build->diag, place, "output-is-input",
                            "%s is an input, and an output would take its place; %s", path, advice);
    return GK_OK;
}
