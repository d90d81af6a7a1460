/* Paths as text. */
#include "base/path.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

bool gk_path_is_absolute(const char *path)
{
    return path[0] == '/';
}

const char *gk_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *gk_path_extension(const char *path)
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
    return gk_arena_copy(arena, name, (size_t)(gk_path_extension(path) - name));
}

char *gk_path_tidy(gk_arena *arena, const char *path)
{
    char *tidy = gk_arena_text(arena, gk_path_is_absolute(path) ? "/" : "");
    while (tidy && *(path += strspn(path, "/"))) {
        size_t length = strcspn(path, "/");
        const char *part = gk_arena_copy(arena, path, length), *last = gk_path_name(tidy);
        if (!part)
            return NULL;
        bool goes_back = gk_equal(part, "..") && *last && !gk_equal(last, "..");
        tidy = goes_back ? gk_path_folder(arena, tidy) : gk_path_join(arena, tidy, part);
        path += length;
    }
    return tidy;
}

/* Covers the Latin, Greek, Cyrillic and full-width alphabets. No result changes its length. */
static uint32_t fold(uint32_t c)
{
    bool is_32_below = (c >= 'A' && c <= 'Z') || (c >= 0xC0 && c <= 0xDE && c != 0xD7) ||
                       (c >= 0x391 && c <= 0x3AB) || (c >= 0x410 && c <= 0x42F) ||
                       (c >= 0xFF21 && c <= 0xFF3A);
    if (is_32_below)
        return c + 0x20;
    if (c >= 0x400 && c <= 0x40F)
        return c + 0x50;
    if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E))
        return c + c % 2;
    bool is_even_capital = (c >= 0x100 && c <= 0x177 && c != 0x130) || (c >= 0x1EA0 && c <= 0x1EFF);
    return is_even_capital ? c | 1 : c;
}

char *gk_path_fold(gk_arena *arena, const char *path)
{
    size_t length = strlen(path);
    char *folded = gk_arena_copy(arena, path, length);
    for (size_t at = 0; folded && at < length;) {
        uint32_t codepoint;
        bool is_valid = gk_utf8_decode(path + at, path + length, &codepoint) != 0;
        at += is_valid ? gk_utf8_encode(fold(codepoint), folded + at) : 1;
    }
    return folded;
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
