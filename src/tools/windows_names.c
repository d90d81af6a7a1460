/* Names and paths in a file that was saved on Windows, perhaps on another computer. */
#include "tools/windows_names.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/encoding.h"

/* Nothing in the file says which code page it is in. The right one finds the font or the file. */
static const char *const code_pages[] = {"UTF-8", "CP932",  "GBK",    "BIG5",
                                         "CP949", "CP1252", "CP1251", "CP1250"};

gk_status gk_decode_in_code_page(gk_arena *arena, const char *bytes, size_t index, char **text)
{
    gk_buffer buffer = {0};
    gk_buffer_add_text(&buffer, bytes);
    gk_status status = gk_buffer_status(&buffer);
    if (status == GK_OK)
        status = gk_text_decode(&buffer, code_pages[index], NULL, NULL, &(gk_diag){0});
    *text = status == GK_OK ? gk_arena_text(arena, gk_buffer_text(&buffer)) : NULL;
    gk_buffer_free(&buffer);
    return status == GK_NO_MEMORY || (status == GK_OK && !*text) ? GK_NO_MEMORY : GK_OK;
}

size_t gk_code_pages_to_try(const char *bytes)
{
    return gk_utf8_check(bytes, strlen(bytes)) == strlen(bytes) ? 1 : GK_COUNT(code_pages);
}

/* Where the system ignores case it finds any spelling, but the config must work elsewhere too. */
static gk_status take_stored_case(gk_arena *arena, const char *folder, const char *name,
                                  const char **path)
{
    gk_arena scratch = {0};
    const char *real = gk_file_resolve(&scratch, *path);
    if (real && gk_equal_nocase(gk_path_name(real), name))
        *path = gk_path_join(arena, folder, gk_path_name(real));
    gk_status status = real && *path ? GK_OK : GK_NO_MEMORY;
    gk_arena_free(&scratch);
    return status;
}

/* Moves *path into its entry called `name`, in any letter case, or sets it to NULL. */
static gk_status step_into(gk_arena *arena, const char *name, const char **path)
{
    const char *folder = *path;
    *path = gk_path_join(arena, folder, name);
    if (!*path)
        return GK_NO_MEMORY;
    gk_file_info found = gk_file_stat(*path);
    if (found.kind != GK_FILE_ABSENT)
        return found.is_link ? GK_OK : take_stored_case(arena, folder, name, path);
    *path = NULL;
    gk_arena scratch = {0};
    gk_paths names = {0};
    gk_status status = gk_folder_list(folder, &scratch, &(gk_diag){0}, GK_NOWHERE, &names);
    for (size_t i = 0; i < names.count && !*path && status == GK_OK; i++) {
        if (gk_equal_nocase(names.items[i], name)) {
            *path = gk_path_join(arena, folder, names.items[i]);
            status = *path ? GK_OK : GK_NO_MEMORY;
        }
    }
    free(names.items);
    gk_arena_free(&scratch);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static gk_status follow(gk_arena *arena, const char *folder, const char *path, const char **found)
{
    *found = gk_path_is_absolute(path) ? gk_path_root(arena, path) : folder;
    if (!*found)
        return GK_NO_MEMORY;
    for (path += gk_path_root_length(path); *found;) {
        const char *name;
        if (!gk_path_take_part(arena, &path, &name))
            return GK_NO_MEMORY;
        if (!name)
            break;
        GK_TRY(step_into(arena, name, found));
    }
    if (*found && gk_file_stat(*found).kind != GK_FILE_PLAIN)
        *found = NULL;
    return GK_OK;
}

/* Tries a relative path from `folder`, and then from those above it. A name with
 * no folder says little, so it is tried only one level up. */
static gk_status follow_upward(gk_arena *arena, const char *folder, const char *path,
                               const char **found)
{
    enum { MOST_LEVELS = 3 };
    int levels = gk_path_is_absolute(path) ? 0 : strchr(path, '/') ? MOST_LEVELS : 1;
    GK_TRY(follow(arena, folder, path, found));
    for (; levels && !*found; levels--) {
        const char *above = gk_path_join(arena, folder, "..");
        const char *tidy = above ? gk_path_tidy(arena, above) : NULL;
        if (!tidy)
            return GK_NO_MEMORY;
        /* They differ where the folder is a link. */
        folder =
            gk_file_is_same(gk_file_stat(above), gk_file_stat(*tidy ? tidy : ".")) ? tidy : above;
        GK_TRY(follow(arena, folder, path, found));
    }
    return GK_OK;
}

gk_status gk_find_windows_path(gk_arena *arena, const char *folder, const char *written,
                               const char **path)
{
    enum { LONGEST_PATH = 1024 };
    const char *found = NULL, *guess = NULL;
    for (size_t i = 0; i < gk_code_pages_to_try(written) && !found; i++) {
        char *text;
        GK_TRY(gk_decode_in_code_page(arena, written, i, &text));
        if (!text)
            continue;
        if (!(text = gk_path_from_windows(arena, text)))
            return GK_NO_MEMORY;
        guess = guess ? guess : text;
        for (const char *tail = text; tail && !found && strlen(text) <= LONGEST_PATH;) {
            GK_TRY(follow_upward(arena, folder, tail, &found));
            tail = gk_path_after_separator(tail);
        }
    }
    guess = guess ? guess : written;
    bool has_drive = guess[0] && guess[1] == ':';
    *path = found ? found : has_drive ? guess : gk_path_join(arena, folder, guess);
    return *path ? GK_OK : GK_NO_MEMORY;
}
