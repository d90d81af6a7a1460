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
} search;

gk_status gk_inputs_add_file(gk_inputs *inputs, const char *path)
{
    const char *copy = gk_arena_text(&inputs->arena, path);
    return copy ? GK_PUSH(&inputs->files, copy) : GK_NO_MEMORY;
}

void gk_inputs_free(gk_inputs *inputs)
{
    free(inputs->files.items);
    free(inputs->folders.items);
    gk_arena_free(&inputs->arena);
    *inputs = (gk_inputs){0};
}

static bool has_wildcard(const char *pattern)
{
    return strpbrk(pattern, "*?[") != NULL;
}

static gk_status descend(search *s, const char *path, const char *pattern, int depth);

/* Follows each name in `folder` that `part` matches. `**` goes on as `pattern` in real folders,
 * but not through links, which may loop. */
static gk_status branch(search *s, const char *folder, const char *part, const char *pattern,
                        const char *rest, int depth)
{
    gk_inputs *inputs = s->finder->inputs;
    if (gk_file_stat(folder).kind != GK_FILE_FOLDER)
        return GK_OK;
    const char *searched = gk_arena_text(&inputs->arena, *folder ? folder : ".");
    GK_TRY(searched ? GK_PUSH(&inputs->folders, searched) : GK_NO_MEMORY);
    bool any_depth = gk_equal(part, "**");
    gk_paths names = {0};
    gk_status status = gk_folder_list(folder, &inputs->arena, s->finder->diag, s->asked, &names);
    for (size_t i = 0; i < names.count && status == GK_OK; i++) {
        if ((names.items[i][0] == '.' && part[0] != '.') || !gk_match(part, names.items[i]))
            continue;
        const char *path = gk_path_join(&inputs->arena, folder, names.items[i]);
        if (!path)
            status = GK_NO_MEMORY;
        else if (!any_depth)
            status = descend(s, path, rest, depth + 1);
        else if (!gk_file_stat(path).is_link)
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
        bool wanted = gk_file_stat(path).kind == GK_FILE_PLAIN &&
                      !(finder->skip && finder->skip(finder->context, path));
        return wanted ? GK_PUSH(&s->matches, path) : GK_OK;
    }
    if (depth > GK_MAX_FILE_DEPTH)
        return gk_error(finder->diag, s->asked, "limit",
                        "the pattern goes deeper than the limit of %d folders", GK_MAX_FILE_DEPTH);
    size_t length = strcspn(pattern, "/");
    const char *rest = pattern + length + strspn(pattern + length, "/");
    const char *part = gk_arena_copy(&finder->inputs->arena, pattern, length);
    const char *exact = part ? gk_path_join(&finder->inputs->arena, path, part) : NULL;
    if (!exact)
        return GK_NO_MEMORY;
    if (!has_wildcard(part) || (*rest && gk_file_stat(exact).kind == GK_FILE_FOLDER))
        return descend(s, exact, rest, depth + 1);
    if (gk_equal(part, "**")) {
        GK_TRY(descend(s, path, *rest ? rest : "*", depth + 1));
        if (gk_starts_with(rest, "**/") || gk_equal(rest, "**"))
            return GK_OK;
    }
    return branch(s, path, part, pattern, rest, depth);
}

/* The folder that is still to be made or filled counts as searched, so that a watcher sees it. */
static gk_status refuse_no_match(const gk_finder *finder, const char *pattern, gk_place asked)
{
    gk_arena *arena = &finder->inputs->arena;
    const char *fixed = gk_arena_copy(arena, pattern, strcspn(pattern, "*?["));
    const char *folder = fixed ? gk_path_folder(arena, fixed) : NULL;
    GK_TRY(folder ? GK_PUSH(&finder->inputs->folders, folder) : GK_NO_MEMORY);
    return gk_error(finder->diag, asked, "no-match", "no file matches %s", pattern);
}

gk_status gk_glob(const gk_finder *finder, const char *folder, const char *pattern, gk_place asked,
                  gk_paths *found)
{
    const char *whole = gk_path_join(&finder->inputs->arena, folder, pattern);
    if (!whole)
        return GK_NO_MEMORY;
    search s = {.finder = finder, .asked = asked};
    gk_status status;
    if (!has_wildcard(pattern) || gk_file_stat(whole).kind == GK_FILE_PLAIN)
        status = GK_PUSH(&s.matches, whole);
    else if (gk_path_is_absolute(pattern))
        status = descend(&s, "/", pattern + strspn(pattern, "/"), 0);
    else
        status = descend(&s, folder, pattern, 0);
    if (status == GK_OK && !s.matches.count)
        status = refuse_no_match(finder, whole, asked);

    gk_paths_sort(&s.matches);
    for (size_t i = 0; i < s.matches.count && status == GK_OK; i++) {
        status = GK_PUSH(found, s.matches.items[i]);
        if (status == GK_OK)
            status = GK_PUSH(&finder->inputs->files, s.matches.items[i]);
    }
    free(s.matches.items);
    return status;
}
