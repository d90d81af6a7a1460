/* Paths as text. */
#include "base/path.h"

#include <string.h>

#include "base/text.h"

bool gk_path_is_absolute(const char *path)
{
    return path[0] == '/';
}

const char *gk_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *gk_path_ending(const char *path)
{
    const char *name = gk_path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *gk_path_folder(gk_arena *arena, const char *path)
{
    size_t length = (size_t)(gk_path_name(path) - path);
    return gk_arena_copy(arena, path, length > 1 ? length - 1 : length);
}

char *gk_path_stem(gk_arena *arena, const char *path)
{
    const char *name = gk_path_name(path);
    return gk_arena_copy(arena, name, (size_t)(gk_path_ending(path) - name));
}

char *gk_path_join(gk_arena *arena, const char *folder, const char *path)
{
    if (gk_path_is_absolute(path))
        return gk_arena_text(arena, path);
    while (gk_starts_with(path, "./"))
        path += 1 + strspn(path + 1, "/");
    if (!*path || gk_equal(path, "."))
        return gk_arena_text(arena, folder);
    if (!*folder || gk_equal(folder, "."))
        return gk_arena_text(arena, path);
    return gk_arena_printf(arena, "%s%s%s", folder, gk_ends_with(folder, "/") ? "" : "/", path);
}
