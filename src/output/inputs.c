/* The files that recipes will read, found ahead, so that outputs and inputs can be kept apart. */
#include "output/inputs.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "image/image.h"
#include "output/ownership.h"

typedef struct surveyor {
    gk_survey *out;
    gk_recipe_list writers;
    gk_ownership ownership;
    gk_paths patterns; /* already searched, with their folders */
} surveyor;

/* Moves our own files out of the inputs from `first` on. */
static gk_status set_own_files_apart(surveyor *s, size_t first, const char *whole_pattern)
{
    gk_paths *files = &s->out->inputs.files;
    size_t kept = first;
    for (size_t i = first; i < files->count; i++) {
        const char *path = files->items[i];
        bool is_ours = false;
        /* A file that the config names in full is an input, whoever wrote it. */
        if (!gk_equal(path, whole_pattern)) {
            GK_TRY(gk_any_owns(s->writers, path, &s->ownership, &is_ours));
            is_ours = is_ours ||
                      (!gk_is_image_extension(gk_path_extension(path)) && gk_is_report_file(path));
        }
        if (is_ours)
            GK_TRY(GK_PUSH(&s->out->own_files, path));
        else
            files->items[kept++] = path;
    }
    files->count = kept;
    return GK_OK;
}

static gk_status survey_pattern(surveyor *s, const char *folder, const char *pattern)
{
    gk_inputs *inputs = &s->out->inputs;
    const char *whole = pattern ? gk_path_join(&inputs->arena, folder, pattern) : NULL;
    if (!whole)
        return GK_NO_MEMORY;
    if (!gk_has_wildcard(pattern))
        return GK_PUSH(&inputs->files, whole);
    for (size_t i = s->patterns.count; i-- > 0;)
        if (gk_equal(s->patterns.items[i], whole))
            return GK_OK;
    GK_TRY(GK_PUSH(&s->patterns, whole));
    size_t first = inputs->files.count;
    gk_paths unused = {0};
    gk_finder finder = {.inputs = inputs, .diag = &(gk_diag){0}};
    gk_status status = gk_glob(&finder, folder, pattern, GK_NOWHERE, &unused);
    free(unused.items);
    return status == GK_NO_MEMORY ? status : set_own_files_apart(s, first, whole);
}

static gk_status survey_entries(surveyor *s, const char *folder, gk_char_entries entries)
{
    for (size_t i = 0; i < entries.count; i++)
        if (entries.items[i].kind == GK_ENTRY_FILE)
            GK_TRY(survey_pattern(s, folder, entries.items[i].value.text));
    return GK_OK;
}

static gk_status survey_recipe(surveyor *s, const gk_recipe *recipe)
{
    gk_inputs *inputs = &s->out->inputs;
    if (recipe->config)
        GK_TRY(GK_PUSH(&inputs->files, recipe->config));
    GK_TRY(survey_entries(s, recipe->folder, recipe->chars));
    GK_TRY(survey_entries(s, recipe->folder, recipe->exclude));
    for (size_t i = 0; i < recipe->fonts.count; i++) {
        GK_TRY(GK_PUSH(&inputs->files, recipe->fonts.items[i].file.text));
        GK_TRY(survey_entries(s, recipe->folder, recipe->fonts.items[i].chars));
        GK_TRY(survey_entries(s, recipe->folder, recipe->fonts.items[i].exclude));
    }
    for (size_t i = 0; i < recipe->images.count; i++)
        GK_TRY(survey_pattern(s, recipe->folder,
                              gk_image_pattern(&inputs->arena, &recipe->images.items[i])));
    return GK_OK;
}

gk_status gk_survey_inputs(gk_recipe_list readers, gk_recipe_list writers, gk_survey *out)
{
    *out = (gk_survey){0};
    surveyor s = {.out = out, .writers = writers};
    gk_status status = GK_OK;
    for (size_t i = 0; i < readers.count && status == GK_OK; i++)
        status = survey_recipe(&s, readers.items[i]);
    gk_paths_sort(&out->inputs.files);
    gk_paths_sort(&out->inputs.folders);
    gk_paths_sort(&out->own_files);
    gk_ownership_free(&s.ownership);
    free(s.patterns.items);
    return status;
}

void gk_survey_free(gk_survey *survey)
{
    gk_inputs_free(&survey->inputs);
    free(survey->own_files.items);
    *survey = (gk_survey){0};
}

gk_status gk_find_input_files(gk_recipe_list recipes, gk_file_set *inputs)
{
    gk_survey survey;
    gk_status status = gk_survey_inputs(recipes, recipes, &survey);
    inputs->count = 0;
    for (size_t i = 0; i < survey.inputs.files.count && status == GK_OK; i++)
        status = GK_PUSH(inputs, gk_file_stat(survey.inputs.files.items[i]));
    gk_survey_free(&survey);
    return status;
}

gk_status gk_refuse_input(const gk_file_set *inputs, const char *path, gk_place place,
                          const char *advice, gk_diag *diag)
{
    gk_file_info target = gk_file_stat(path);
    for (size_t i = 0; target.kind == GK_FILE_PLAIN && i < inputs->count; i++)
        if (gk_file_is_same(target, inputs->items[i]))
            return gk_error(diag, place, "output-is-input",
                            "%s is an input, and an output would take its place; %s", path, advice);
    return GK_OK;
}
