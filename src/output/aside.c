/* Moving a file that is not ours out of an output's way, so that it is not lost. */
#include "output/aside.h"

#include "base/file.h"
#include "base/path.h"
#include "base/store.h"

bool gk_file_has_content(const char *path)
{
    /* A link to nothing is content too: it may lead to a drive that is not mounted. */
    gk_file_info found = gk_file_stat(path);
    return found.kind == GK_FILE_PLAIN ? found.size > 0
                                       : found.kind == GK_FILE_ABSENT && found.is_link;
}

gk_status gk_move_aside(const char *path, gk_arena *arena, gk_diag *diag, const char **moved_to)
{
    if (diag->strict)
        return gk_error(diag, GK_IN_FILE(path), "moved-aside",
                        "this file is in the way of an output, and is not known to come from "
                        "glyphkiln; move it, or give the output another name");
    const char *free_name = gk_arena_printf(arena, "%s.bak", path);
    for (unsigned number = 2; free_name && gk_file_exists(free_name); number++)
        free_name = gk_arena_printf(arena, "%s.%u.bak", path, number);
    GK_TRY(free_name ? gk_file_rename(path, free_name, path, diag) : GK_NO_MEMORY);
    *moved_to = free_name;
    return GK_OK;
}

void gk_warn_moved_aside(const char *path, const char *moved_to, gk_diag *diag)
{
    gk_warning(diag, GK_IN_FILE(path), "moved-aside",
               "a file that is not known to come from glyphkiln had this name; it is now %s",
               gk_path_name(moved_to));
}

gk_status gk_make_way(const char *path, gk_diag *diag)
{
    /* A single output is written through a link, so only what the link leads to can be lost. */
    gk_file_info found = gk_file_stat(path);
    if (found.kind != GK_FILE_PLAIN || !found.size || gk_file_as_stream(path))
        return GK_OK;
    gk_arena arena = {0};
    const char *moved_to;
    gk_status status = gk_move_aside(path, &arena, diag, &moved_to);
    if (status == GK_OK)
        gk_warn_moved_aside(path, moved_to, diag);
    gk_arena_free(&arena);
    return status;
}
