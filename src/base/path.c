/* Paths as text. */
#include "base/path.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

/* ---- Roots ---- */

static bool has_drive(const char *path)
{
    return GK_ON_WINDOWS && gk_is_letter(path[0]) && path[1] == ':';
}

const char *gk_path_accept(gk_arena *arena, const char *path)
{
    bool changes = GK_ON_WINDOWS && (strchr(path, '\\') || gk_starts_with(path, "//?/"));
    return changes ? gk_path_from_windows(arena, path) : path;
}

char *gk_path_from_windows(gk_arena *arena, const char *path)
{
    char *own = gk_arena_text(arena, path);
    if (!own)
        return NULL;
    for (char *at = strchr(own, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    if (!GK_ON_WINDOWS || !gk_starts_with(own, "//?/"))
        return own;
    if (has_drive(own + 4))
        return own + 4;
    if (gk_path_starts_in_any_case(own + 4, "UNC/")) {
        own[6] = '/';
        return own + 6;
    }
    own[2] = '.'; /* names the same volume, and is no wildcard */
    return own;
}

size_t gk_path_root_length(const char *path)
{
    if (has_drive(path))
        return path[2] == '/' ? 3 : 2;
    if (!GK_ON_WINDOWS || !gk_starts_with(path, "//") || path[2] == '/')
        return path[0] == '/';
    size_t length = 2;
    for (int part = 0; part < 2; part++) {
        length += strcspn(path + length, "/");
        length += path[length] == '/';
    }
    return length;
}

char *gk_path_root(gk_arena *arena, const char *path)
{
    return gk_arena_copy(arena, path, gk_path_root_length(path));
}

bool gk_path_is_absolute(const char *path)
{
    return gk_path_root_length(path) > 0;
}

/* ---- Names that Windows does not allow ---- */

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && gk_path_starts_in_any_case(text, word);
}

/* Windows 10 takes `con.fnt` and `con .txt` for the device too. */
static bool names_a_device(const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    static const char *const small_digits[] = {"\u00B9", "\u00B2", "\u00B3"};
    size_t length = strcspn(name, "./");
    while (length && name[length - 1] == ' ')
        length--;
    for (size_t i = 0; i < GK_COUNT(devices); i++)
        if (is_word(name, length, devices[i]))
            return true;
    if (length < 4 || !(is_word(name, 3, "com") || is_word(name, 3, "lpt")))
        return false;
    for (size_t i = 0; i < GK_COUNT(small_digits); i++)
        if (is_word(name + 3, length - 3, small_digits[i]))
            return true;
    return length == 4 && name[3] >= '1' && name[3] <= '9';
}

/* It looks no further than the next separator. */
const char *gk_path_name_fault(const char *name)
{
    size_t length = strcspn(name, "/");
    if (!length || !GK_ON_WINDOWS)
        return NULL;
    if (strcspn(name, "<>:\"|?*") < length)
        return "contains one of < > : \" | ? *, which Windows does not allow in a file's name";
    if (name[length - 1] == '.' || name[length - 1] == ' ')
        return "ends in a dot or a space, which Windows does not allow in a file's name";
    return names_a_device(name) ? "is reserved for a device on Windows, so no file can have it"
                                : NULL;
}

bool gk_path_stays_below(const char *path)
{
    if (gk_path_is_absolute(path) || gk_starts_with(path, "../") || strstr(path, "/../"))
        return false;
    for (; *path; path += strcspn(path, "/"), path += strspn(path, "/"))
        if (!is_word(path, strcspn(path, "/"), ".") && gk_path_name_fault(path))
            return false;
    return true;
}

/* ---- Parts ---- */

const char *gk_path_name(const char *path)
{
    path += gk_path_root_length(path);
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
    return gk_arena_copy(arena, path, length > gk_path_root_length(path) ? length - 1 : length);
}

char *gk_path_stem(gk_arena *arena, const char *path)
{
    const char *name = gk_path_name(path);
    return gk_arena_copy(arena, name, (size_t)(gk_path_extension(path) - name));
}

bool gk_path_take_part(gk_arena *arena, const char **rest, const char **part)
{
    *rest += strspn(*rest, "/");
    size_t length = strcspn(*rest, "/");
    *part = length ? gk_arena_copy(arena, *rest, length) : NULL;
    *rest += length;
    return !length || *part;
}

const char *gk_path_after_separator(const char *path)
{
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

char *gk_path_tidy(gk_arena *arena, const char *path)
{
    char *tidy = gk_path_root(arena, path);
    path += gk_path_root_length(path);
    while (tidy) {
        const char *part, *last = gk_path_name(tidy);
        if (!gk_path_take_part(arena, &path, &part))
            return NULL;
        if (!part)
            break;
        bool goes_back = gk_equal(part, "..") && *last && !gk_equal(last, "..");
        tidy = goes_back ? gk_path_folder(arena, tidy) : gk_path_join(arena, tidy, part);
    }
    return tidy;
}

const char *gk_path_below(const char *folder, const char *path)
{
    if (!folder || !path)
        return NULL;
    size_t length = strlen(folder);
    bool starts =
        GK_ON_WINDOWS ? gk_path_starts_in_any_case(path, folder) : gk_starts_with(path, folder);
    /* Only a root ends in a separator. Below "/", an absolute path is the plainer one. */
    length -= length > 1 && folder[length - 1] == '/';
    return starts && path[length] == '/' ? path + length + 1 : NULL;
}

/* ---- Letter case ---- */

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

const char *gk_path_for_matching(gk_arena *arena, const char *path)
{
    return GK_ON_WINDOWS ? gk_path_fold(arena, path) : path;
}

bool gk_path_starts_in_any_case(const char *path, const char *prefix)
{
    while (*prefix) {
        uint32_t wanted, found;
        size_t size = gk_utf8_decode(prefix, prefix + strnlen(prefix, 4), &wanted);
        bool is_same = size ? gk_utf8_decode(path, path + strnlen(path, 4), &found) == size &&
                                  fold(found) == fold(wanted)
                            : *path == *prefix;
        if (!is_same)
            return false;
        path += GK_MAX(size, 1);
        prefix += GK_MAX(size, 1);
    }
    return true;
}

/* ---- Joining ---- */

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
    /* "C:" is the working folder of a drive, and "C:/" is its top. */
    bool needs_separator = !gk_ends_with(folder, "/") && !(has_drive(folder) && !folder[2]);
    return gk_arena_printf(arena, "%s%s%s", folder, needs_separator ? "/" : "", path);
}
