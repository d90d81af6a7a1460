/* Moving a file that is not ours out of an output's way, so that it is not lost. */
#include "output/aside.h"

#include "base/file.h"
#include "base/path.h"
#include "base/store.h"

bool gk_has_content(gk_file_info file)
{
    /* A link to nothing is content too: it may lead to a drive that is not mounted. */
    return file.kind == GK_FILE_PLAIN ? file.size > 0 : file.kind == GK_FILE_ABSENT && file.is_link;
}

gk_status gk_refuse_if_strict(const char *path, gk_diag *diag)
{
    if (gk_warning_severity(diag, "moved-aside") != GK_ERROR)
        return GK_OK;
    return gk_error(diag, GK_IN_FILE(path), "moved-aside",
                    "this file is in the way of an output, and is not known to come from "
                    "glyphkiln; move it, or give the output another name");
}

static gk_status find_free_name(const char *path, gk_arena *arena, gk_diag *diag, const char **name)
{
    for (unsigned number = 1;; number++) {
        *name = number == 1 ? gk_arena_printf(arena, "%s.bak", path)
                            : gk_arena_printf(arena, "%s.%u.bak", path, number);
        gk_file_info found;
        GK_TRY(*name ? gk_file_look(*name, diag, &found) : GK_NO_MEMORY);
        if (found.kind == GK_FILE_ABSENT && !found.is_link)
            return GK_OK;
    }
}

gk_status gk_move_aside(const char *path, gk_arena *arena, gk_diag *diag, const char **moved_to)
{
    const char *free_name;
    GK_TRY(gk_refuse_if_strict(path, diag));
    GK_TRY(find_free_name(path, arena, diag, &free_name));
    GK_TRY(gk_file_rename(path, free_name, path, diag));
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
    gk_file_info found;
    GK_TRY(gk_file_look(path, diag, &found));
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
