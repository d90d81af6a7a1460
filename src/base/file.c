/* Reading files and folders. */
#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/os.h"
#include "base/path.h"
#include "base/suggest.h"
#include "base/system.h"
#include "base/text.h"

enum { NEIGHBORS_LISTED = 8, READ_STEP = 1 << 16 };

static const char *or_here(const char *path)
{
    return *path ? path : ".";
}

gk_file_info gk_file_stat(const char *path)
{
    return gk_os_stat(or_here(path));
}

bool gk_file_is_same(gk_file_info a, gk_file_info b)
{
    return a.kind != GK_FILE_ABSENT && a.kind == b.kind && a.device == b.device &&
           a.inode == b.inode;
}

bool gk_file_exists(const char *path)
{
    gk_file_info found = gk_file_stat(path);
    return found.kind != GK_FILE_ABSENT || found.is_link || found.error;
}

FILE *gk_file_as_stream(const char *path)
{
    gk_file_info found = gk_file_stat(path);
    return gk_file_is_same(found, gk_os_stat_stream(stdout))   ? stdout
           : gk_file_is_same(found, gk_os_stat_stream(stderr)) ? stderr
                                                               : NULL;
}

gk_file_stamp gk_file_stamp_of(const char *path)
{
    gk_file_info info = gk_file_stat(path);
    /* FAT counts in steps of two seconds, and other file systems in the ticks of a clock. */
    int64_t step_ns = info.changed_ns % 1000000000 ? 20000000 : 2000000000;
    int64_t age_ns = gk_wall_clock_ns() - info.changed_ns;
    return (gk_file_stamp){info, .is_recent = age_ns > -step_ns && age_ns < step_ns};
}

bool gk_file_is_unchanged(const char *path, gk_file_stamp stamp)
{
    gk_file_info now = gk_file_stat(path);
    return !stamp.is_recent && gk_file_is_same(now, stamp.info) && now.size == stamp.info.size &&
           now.changed_ns == stamp.info.changed_ns;
}

/* Says what is in the folder of an absent file, and which name there was probably meant. */
static gk_status describe_neighbors(const char *path, gk_arena *arena, gk_paths *names,
                                    gk_buffer *out)
{
    const char *folder = gk_path_folder(arena, path);
    if (!folder)
        return GK_NO_MEMORY;
    if (gk_file_stat(folder).kind != GK_FILE_FOLDER) {
        gk_buffer_printf(out, ", and there is no folder %s", folder);
        return GK_OK;
    }
    GK_TRY(gk_folder_list(folder, arena, &(gk_diag){0}, GK_NOWHERE, names));
    gk_suggestion suggestion = {.word = gk_path_name(path)};
    size_t shown = 0;
    for (size_t i = 0; i < names->count; i++) {
        if (names->items[i][0] == '.')
            continue;
        gk_suggest(&suggestion, names->items[i]);
        if (shown++ < NEIGHBORS_LISTED)
            gk_buffer_printf(out, "%s%s", shown > 1 ? ", " : "; its folder holds ",
                             names->items[i]);
    }
    gk_buffer_end_list(out, shown, NEIGHBORS_LISTED);
    if (suggestion.nearest && suggestion.distance <= 3)
        gk_buffer_printf(out, "; did you mean %s?", suggestion.nearest);
    return GK_OK;
}

static gk_status report_absent(const char *path, gk_diag *diag, gk_place place)
{
    gk_arena arena = {0};
    gk_paths names = {0};
    gk_buffer nearby = {0};
    gk_status status = describe_neighbors(path, &arena, &names, &nearby);
    if (status != GK_NO_MEMORY)
        status = gk_error(diag, place, "no-such-file", "there is no file %s%s", path,
                          gk_buffer_text(&nearby));
    gk_buffer_free(&nearby);
    free(names.items);
    gk_arena_free(&arena);
    return status;
}

/* A wrong path is the user's to fix; anything else is the system's failure. */
static gk_status report_unreadable(const char *path, int cause, gk_diag *diag, gk_place asked)
{
    path = or_here(path);
    gk_place place = asked.file ? asked : GK_IN_FILE(path);
    if (cause == ENOMEM)
        return GK_NO_MEMORY;
    if (cause == ENOENT)
        return report_absent(path, diag, place);
    gk_report(diag, GK_ERROR, place, "unreadable", "cannot read %s: %s", path,
              gk_error_text(cause));
    bool wrong_path =
        cause == EISDIR || cause == ENOTDIR || cause == ENAMETOOLONG || cause == ELOOP;
    return wrong_path ? GK_BAD_INPUT : GK_SYSTEM_ERROR;
}

static gk_status read_all(gk_os_file file, const char *name, uint64_t expected, size_t limit,
                          gk_diag *diag, gk_place asked, gk_buffer *out)
{
    size_t total = 0;
    while (GK_MAX(total, expected) <= limit) {
        size_t step = total <= expected && expected ? (size_t)expected - total + 1 : READ_STEP;
        char *room = gk_buffer_room(out, step);
        if (!room)
            return GK_NO_MEMORY;
        size_t got;
        int cause = gk_os_read(file, room, step, &got);
        if (cause)
            return report_unreadable(name, cause, diag, asked);
        if (!got)
            return GK_OK;
        gk_buffer_resize(out, out->size + got);
        total += got;
    }
    return gk_error(diag, asked.file ? asked : GK_IN_FILE(name), "limit",
                    "%s is larger than the limit of %zu MiB", name, limit >> 20);
}

gk_status gk_file_read(const char *path, size_t limit, gk_diag *diag, gk_place asked,
                       gk_buffer *out)
{
    gk_os_file file;
    gk_file_info found;
    int cause = gk_os_open_to_read(or_here(path), &file, &found);
    if (cause)
        return report_unreadable(path, cause, diag, asked);
    uint64_t expected = found.kind == GK_FILE_PLAIN ? found.size : 0;
    gk_status status = read_all(file, path, expected, limit, diag, asked, out);
    gk_os_close(file);
    return status;
}

gk_status gk_stdin_read(size_t limit, gk_diag *diag, gk_buffer *out)
{
    return read_all(gk_os_standard_input(), "<stdin>", 0, limit, diag, GK_NOWHERE, out);
}

gk_status gk_plain_file_read(const char *path, size_t limit, gk_diag *diag, gk_place asked,
                             gk_buffer *out)
{
    gk_file_kind kind = gk_file_stat(path).kind;
    if (kind == GK_FILE_PLAIN || kind == GK_FILE_ABSENT)
        return gk_file_read(path, limit, diag, asked, out);
    return gk_error(diag, asked.file ? asked : GK_IN_FILE(path), "unreadable",
                    "%s is %s, not a file", or_here(path),
                    kind == GK_FILE_FOLDER ? "a folder" : "a device or a pipe");
}

gk_status gk_plain_file_try(const char *path, size_t limit, gk_buffer *out)
{
    if (gk_file_stat(path).kind != GK_FILE_PLAIN)
        return GK_BAD_INPUT;
    gk_status status = gk_file_read(path, limit, &(gk_diag){0}, GK_NOWHERE, out);
    return status == GK_SYSTEM_ERROR ? GK_BAD_INPUT : status;
}

static bool open_plain(const char *path, gk_os_file *file, gk_file_info *found)
{
    return gk_file_stat(path).kind == GK_FILE_PLAIN && gk_os_open_to_read(path, file, found) == 0;
}

size_t gk_file_peek(const char *path, char *start, size_t size)
{
    gk_os_file file;
    gk_file_info found;
    size_t got = 0;
    if (open_plain(path, &file, &found)) {
        if (gk_os_read(file, start, size - 1, &got) != 0)
            got = 0;
        gk_os_close(file);
    }
    start[got] = '\0';
    return got;
}

static bool try_to_map(const char *path, gk_mapping *out)
{
    gk_os_file file;
    gk_file_info found;
    if (!open_plain(path, &file, &found))
        return false;
    const void *bytes;
    if (found.size && found.size <= INT32_MAX && gk_os_map(file, (size_t)found.size, &bytes) == 0)
        *out = (gk_mapping){.bytes = bytes, .size = (size_t)found.size};
    gk_os_close(file);
    return out->bytes != NULL;
}

gk_status gk_file_map(const char *path, bool may_map, gk_diag *diag, gk_place asked,
                      gk_mapping *out)
{
    *out = (gk_mapping){0};
    if (may_map && try_to_map(path, out))
        return GK_OK;
    gk_buffer copy = {0};
    gk_status status = gk_plain_file_read(path, INT32_MAX, diag, asked, &copy);
    if (status == GK_OK)
        *out = (gk_mapping){(const uint8_t *)copy.bytes, copy.size, copy};
    else
        gk_buffer_free(&copy);
    return status;
}

static bool is_mapped(const gk_mapping *mapping)
{
    return mapping->bytes && !mapping->copy.bytes;
}

void gk_mapping_rest(const gk_mapping *mapping)
{
    if (is_mapped(mapping))
        gk_os_release_mapped(mapping->bytes, mapping->size);
}

void gk_file_unmap(gk_mapping *mapping)
{
    if (is_mapped(mapping))
        gk_os_unmap(mapping->bytes, mapping->size);
    gk_buffer_free(&mapping->copy);
    *mapping = (gk_mapping){0};
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void gk_paths_sort(gk_paths *paths)
{
    paths->count = gk_sort_unique(paths->items, paths->count, sizeof *paths->items, compare_paths);
}

bool gk_paths_have(const gk_paths *paths, const char *path)
{
    return paths->count &&
           bsearch(&path, paths->items, paths->count, sizeof *paths->items, compare_paths);
}

static gk_status add_names(const gk_buffer *listing, gk_arena *arena, gk_paths *names)
{
    GK_TRY(gk_buffer_status(listing));
    const char *all = gk_arena_copy(arena, listing->bytes, listing->size);
    if (!all)
        return GK_NO_MEMORY;
    size_t first = names->count;
    for (const char *name = all; name < all + listing->size; name += strlen(name) + 1)
        if (!gk_equal(name, ".") && !gk_equal(name, ".."))
            GK_TRY(GK_PUSH(names, name));
    if (names->count > first)
        gk_sort(names->items + first, names->count - first, sizeof *names->items, compare_paths);
    return GK_OK;
}

gk_status gk_folder_list(const char *path, gk_arena *arena, gk_diag *diag, gk_place asked,
                         gk_paths *names)
{
    gk_buffer listing = {0};
    int cause = gk_os_list_folder(or_here(path), &listing);
    gk_status status = GK_OK;
    if (!cause)
        status = add_names(&listing, arena, names);
    else if (cause != ENOENT && cause != ENOTDIR)
        status = report_unreadable(path, cause, diag, asked);
    gk_buffer_free(&listing);
    return status;
}

/* Asks for the first name that has a letter, with that letter in the other case. */
static gk_status try_other_case(const char *folder, const gk_paths *names, gk_arena *arena,
                                bool *is_found)
{
    for (size_t i = 0; i < names->count; i++) {
        char *name = gk_arena_text(arena, names->items[i]), *letter = name;
        if (!name)
            return GK_NO_MEMORY;
        while (*letter && !gk_is_letter(*letter))
            letter++;
        if (!*letter)
            continue;
        *letter ^= 'a' ^ 'A';
        const char *path = gk_path_join(arena, folder, name);
        *is_found = path && !gk_paths_have(names, name) && gk_file_exists(path);
        return path ? GK_OK : GK_NO_MEMORY;
    }
    return GK_OK;
}

gk_status gk_folder_ignores_case(const char *path, bool *ignores_case)
{
    gk_arena arena = {0};
    gk_paths names = {0};
    *ignores_case = false;
    gk_status status = gk_folder_list(path, &arena, &(gk_diag){0}, GK_NOWHERE, &names);
    if (status == GK_OK)
        status = try_other_case(path, &names, &arena, ignores_case);
    free(names.items);
    gk_arena_free(&arena);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

/* The real path if it exists, and otherwise `path` itself. NULL when memory runs out. */
static char *real_if_there(gk_arena *arena, char *path)
{
    gk_buffer real = {0};
    int cause = gk_os_real_path(or_here(path), &real);
    if (cause == ENOMEM || real.failed)
        path = NULL;
    else if (!cause)
        path = GK_ON_WINDOWS ? gk_path_from_windows(arena, gk_buffer_text(&real))
                             : gk_arena_text(arena, gk_buffer_text(&real));
    gk_buffer_free(&real);
    return path;
}

char *gk_file_resolve(gk_arena *arena, const char *path)
{
    /* Windows takes away each "folder/.." before it follows any link. */
    if (GK_ON_WINDOWS && !(path = gk_path_tidy(arena, path)))
        return NULL;
    char *resolved = gk_path_root(arena, path);
    for (const char *rest = path + gk_path_root_length(path); resolved;) {
        resolved = real_if_there(arena, resolved);
        const char *part;
        if (!resolved || !gk_path_take_part(arena, &rest, &part))
            return NULL;
        if (!part)
            break;
        resolved = gk_equal(part, "..") ? gk_path_folder(arena, resolved)
                                        : gk_path_join(arena, resolved, part);
    }
    return resolved;
}
