/* Finding the files that a pattern names. */
#include "base/glob.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"

typedef struct search {
    const gk_finder *finder;
    gk_place asked;
    gk_paths matches;
    GK_ARRAY(gk_file_info) entered; /* by `**`, so that a link cannot lead it in circles */
} search;

const gk_expansion *gk_find_expansion(const gk_expansions *expansions, const char *pattern)
{
    for (size_t i = expansions ? expansions->count : 0; i-- > 0;)
        if (gk_equal(expansions->items[i].pattern, pattern))
            return &expansions->items[i];
    return NULL;
}

void gk_expansions_free(gk_expansions *expansions)
{
    for (size_t i = 0; i < expansions->count; i++)
        gk_inputs_free(&expansions->items[i].found);
    free(expansions->items);
    *expansions = (gk_expansions){0};
}

bool gk_has_wildcard(const char *pattern)
{
    return strpbrk(pattern, "*?[") != NULL;
}

bool gk_shell_left_wildcard(const char *argument)
{
    return GK_ON_WINDOWS && strpbrk(argument, "*?") != NULL;
}

static gk_status descend(search *s, const char *path, const char *pattern, int depth);

/* Whether a link in `folder` goes to a folder above it, or to one that was entered before. */
static bool leads_back(const search *s, const char *folder, const char *path)
{
    gk_file_info target = gk_file_stat(path);
    if (!target.is_link)
        return false;
    for (size_t i = 0; i < s->entered.count; i++)
        if (gk_file_is_same(target, s->entered.items[i]))
            return true;
    gk_buffer above = {0};
    gk_buffer_add_text(&above, *folder ? folder : ".");
    gk_file_info here = {0}, below;
    do {
        below = here;
        gk_buffer_add_text(&above, "/..");
        here = gk_file_stat(gk_buffer_text(&above));
    } while (here.kind == GK_FILE_FOLDER && !gk_file_is_same(here, below) &&
             !gk_file_is_same(here, target));
    gk_buffer_free(&above);
    return gk_file_is_same(here, target);
}

/* Microsoft Office keeps a hidden file named `~$NAME` beside each one that is open. */
static bool is_hidden_from(const char *name, const char *pattern)
{
    return (name[0] == '.' || gk_starts_with(name, "~$")) && pattern[0] != name[0];
}

/* Follows each name in `folder` that `part` matches. For `**`, the whole pattern is tried again in
 * each subfolder. */
static gk_status branch(search *s, const char *folder, const char *part, const char *pattern,
                        const char *rest, int depth)
{
    gk_inputs *inputs = s->finder->inputs;
    gk_file_info found = gk_file_stat(folder);
    if (found.kind != GK_FILE_FOLDER)
        return GK_OK;
    GK_TRY(gk_inputs_add_folder(inputs, folder));
    bool any_depth = gk_equal(part, "**");
    if (any_depth)
        GK_TRY(GK_PUSH(&s->entered, found));
    const char *wanted = gk_path_for_matching(&inputs->arena, part);
    if (!wanted)
        return GK_NO_MEMORY;
    gk_paths names = {0};
    gk_status status = gk_folder_list(folder, &inputs->arena, s->finder->diag, s->asked, &names);
    for (size_t i = 0; i < names.count && status == GK_OK; i++) {
        const char *name = gk_path_for_matching(&inputs->arena, names.items[i]);
        if (name && (is_hidden_from(name, part) || !gk_match(wanted, name)))
            continue;
        const char *path = name ? gk_path_join(&inputs->arena, folder, names.items[i]) : NULL;
        if (!path)
            status = GK_NO_MEMORY;
        else if (!any_depth)
            status = descend(s, path, rest, depth + 1);
        else if (!leads_back(s, folder, path))
            status = descend(s, path, pattern, depth + 1);
    }
    free(names.items);
    return status;
}

/* Matches what is left of the pattern below `path`. */
static gk_status descend(search *s, const char *path, const char *pattern, int depth)
{
    const gk_finder *finder = s->finder;
    if (!*pattern) {
        /* A link to nothing matches, so that reading it gives an error. */
        gk_file_info found = gk_file_stat(path);
        bool wanted =
            found.kind == GK_FILE_PLAIN || (found.is_link && found.kind == GK_FILE_ABSENT);
        return wanted ? GK_PUSH(&s->matches, path) : GK_OK;
    }
    if (depth > GK_MAX_FILE_DEPTH)
        return gk_error(finder->diag, s->asked, "limit",
                        "this pattern goes deeper than the limit of %d folders; move the files to "
                        "a higher folder",
                        GK_MAX_FILE_DEPTH);
    size_t length = strcspn(pattern, "/");
    const char *rest = pattern + length + strspn(pattern + length, "/");
    const char *part = gk_arena_copy(&finder->inputs->arena, pattern, length);
    const char *exact = part ? gk_path_join(&finder->inputs->arena, path, part) : NULL;
    if (!exact)
        return GK_NO_MEMORY;
    gk_file_info found = gk_file_stat(exact);
    if (!gk_has_wildcard(part) && found.kind == GK_FILE_ABSENT && !found.is_link)
        return gk_file_stat(path).kind == GK_FILE_FOLDER
                   ? gk_inputs_add_folder(finder->inputs, path)
                   : GK_OK;
    if (!gk_has_wildcard(part) || (*rest && found.kind == GK_FILE_FOLDER))
        return descend(s, exact, rest, depth + 1);
    if (gk_equal(part, "**")) {
        GK_TRY(descend(s, path, *rest ? rest : "*", depth + 1));
        if (gk_starts_with(rest, "**/") || gk_equal(rest, "**"))
            return GK_OK;
    }
    return branch(s, path, part, pattern, rest, depth);
}

static gk_status take_expansion(search *s, const gk_inputs *found)
{
    gk_inputs *inputs = s->finder->inputs;
    for (size_t i = 0; i < found->folders.count; i++)
        GK_TRY(gk_inputs_add_folder(inputs, found->folders.items[i]));
    for (size_t i = 0; i < found->files.count; i++) {
        const char *copy = gk_arena_text(&inputs->arena, found->files.items[i]);
        GK_TRY(copy ? GK_PUSH(&s->matches, copy) : GK_NO_MEMORY);
    }
    return GK_OK;
}

gk_status gk_glob(const gk_finder *finder, const char *folder, const char *pattern, gk_place asked,
                  gk_paths *found)
{
    const char *whole = gk_path_join(&finder->inputs->arena, folder, pattern);
    const char *root = gk_path_root(&finder->inputs->arena, pattern);
    if (!whole || !root)
        return GK_NO_MEMORY;
    const char *after_root = pattern + strlen(root);
    search s = {.finder = finder, .asked = asked};
    const gk_expansion *expansion = gk_find_expansion(finder->expanded, whole);
    gk_status status;
    if (expansion)
        status = take_expansion(&s, &expansion->found);
    else if (!gk_has_wildcard(pattern) || gk_file_stat(whole).kind == GK_FILE_PLAIN)
        status = GK_PUSH(&s.matches, whole);
    else
        status = descend(&s, *root ? root : folder, after_root + strspn(after_root, "/"), 0);
    if (status == GK_OK && !s.matches.count)
        status = gk_error(finder->diag, asked, "no-match",
                          "no file matches %s; check the folder and the spelling", whole);

    gk_paths_sort(&s.matches);
    for (size_t i = 0; i < s.matches.count && status == GK_OK; i++) {
        status = GK_PUSH(found, s.matches.items[i]);
        if (status == GK_OK)
            status = GK_PUSH(&finder->inputs->files, s.matches.items[i]);
    }
    free(s.matches.items);
    free(s.entered.items);
    return status;
}
