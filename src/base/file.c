/* Reading files and folders, on POSIX. */
#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/system.h"
#include "base/text.h"

enum { NEIGHBOURS_LISTED = 8, READ_STEP = 1 << 16 };

static const char *or_here(const char *path)
{
    return *path ? path : ".";
}

gk_file_info gk_file_stat(const char *path)
{
    struct stat found;
    gk_file_info info = {0};
    if (lstat(or_here(path), &found) != 0)
        return info;
    info.is_link = S_ISLNK(found.st_mode);
    if (info.is_link && stat(path, &found) != 0)
        return info;
    info.kind = S_ISREG(found.st_mode)   ? GK_FILE_PLAIN
                : S_ISDIR(found.st_mode) ? GK_FILE_FOLDER
                                         : GK_FILE_OTHER;
    info.device = found.st_dev;
    info.inode = found.st_ino;
    info.size = (uint64_t)found.st_size;
    info.changed_ns = (int64_t)found.st_ctim.tv_sec * 1000000000 + found.st_ctim.tv_nsec;
    return info;
}

bool gk_file_is_same(gk_file_info a, gk_file_info b)
{
    return a.kind != GK_FILE_ABSENT && a.kind == b.kind && a.device == b.device &&
           a.inode == b.inode;
}

gk_file_stamp gk_file_stamp_of(const char *path)
{
    int64_t now_ns = gk_wall_clock_ns();
    return (gk_file_stamp){gk_file_stat(path), now_ns};
}

bool gk_file_is_unchanged(const char *path, gk_file_stamp stamp)
{
    /* FAT counts in steps of two seconds, and others in the ticks of the system's clock. */
    int64_t changed_ns = stamp.info.changed_ns;
    int64_t step_ns = changed_ns % 1000000000 ? 20000000 : 2000000000;
    gk_file_info now = gk_file_stat(path);
    return gk_file_is_same(now, stamp.info) && now.size == stamp.info.size &&
           now.changed_ns == changed_ns &&
           (changed_ns < stamp.taken_ns - step_ns || changed_ns > stamp.taken_ns + step_ns);
}

/* Says what stands near an absent file: the likeliest name, or the files with its ending. */
static gk_status describe_neighbours(const char *path, gk_arena *arena, gk_paths *names,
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
        if (shown++ < NEIGHBOURS_LISTED)
            gk_buffer_printf(out, "%s%s", shown > 1 ? ", " : "; its folder holds ",
                             names->items[i]);
    }
    gk_buffer_end_list(out, shown, NEIGHBOURS_LISTED);
    if (suggestion.nearest && suggestion.distance <= 3)
        gk_buffer_printf(out, "; did you mean %s?", suggestion.nearest);
    return GK_OK;
}

static gk_status report_absent(const char *path, gk_diag *diag, gk_place place)
{
    gk_arena arena = {0};
    gk_paths names = {0};
    gk_buffer near = {0};
    gk_status status = describe_neighbours(path, &arena, &names, &near);
    if (status != GK_NO_MEMORY)
        status = gk_error(diag, place, "no-such-file", "there is no file %s%s", path,
                          gk_buffer_text(&near));
    gk_buffer_free(&near);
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
    gk_report(diag, GK_ERROR, place, "unreadable", "cannot read %s: %s", path, strerror(cause));
    bool wrong_path =
        cause == EISDIR || cause == ENOTDIR || cause == ENAMETOOLONG || cause == ELOOP;
    return wrong_path ? GK_BAD_INPUT : GK_SYSTEM_ERROR;
}

/* Opens without waiting, so that a pipe with no writer reads as empty and never hangs. */
static int open_to_read(const char *path, struct stat *found)
{
    int file = open(or_here(path), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file >= 0 && (fcntl(file, F_SETFL, 0) != 0 || fstat(file, found) != 0)) {
        close(file);
        return -1;
    }
    return file;
}

static gk_status read_all(int file, const char *name, size_t expected, size_t limit, gk_diag *diag,
                          gk_place asked, gk_buffer *out)
{
    size_t total = 0;
    while (GK_MAX(total, expected) <= limit) {
        size_t step = total <= expected && expected ? expected - total + 1 : READ_STEP;
        char *room = gk_buffer_room(out, step);
        if (!room)
            return GK_NO_MEMORY;
        ssize_t got = read(file, room, step);
        if (got == 0)
            return GK_OK;
        if (got < 0 && errno != EINTR)
            return report_unreadable(name, errno, diag, asked);
        if (got > 0) {
            gk_buffer_resize(out, out->size + (size_t)got);
            total += (size_t)got;
        }
    }
    return gk_error(diag, asked.file ? asked : GK_IN_FILE(name), "limit",
                    "%s is larger than the limit of %zu MiB", name, limit >> 20);
}

gk_status gk_file_read(const char *path, size_t limit, gk_diag *diag, gk_place asked,
                       gk_buffer *out)
{
    struct stat found;
    int file = open_to_read(path, &found);
    if (file < 0)
        return report_unreadable(path, errno, diag, asked);
    size_t expected = S_ISREG(found.st_mode) ? (size_t)found.st_size : 0;
    gk_status status = read_all(file, path, expected, limit, diag, asked, out);
    close(file);
    return status;
}

gk_status gk_stdin_read(size_t limit, gk_diag *diag, gk_buffer *out)
{
    return read_all(STDIN_FILENO, "<stdin>", 0, limit, diag, GK_NOWHERE, out);
}

void gk_file_peek(const char *path, char *start, size_t size)
{
    struct stat found;
    int file = gk_file_stat(path).kind == GK_FILE_PLAIN ? open_to_read(path, &found) : -1;
    ssize_t got = file >= 0 ? read(file, start, size - 1) : 0;
    start[GK_MAX(got, 0)] = '\0';
    if (file >= 0)
        close(file);
}

gk_status gk_file_map(const char *path, gk_diag *diag, gk_place asked, gk_mapping *out)
{
    *out = (gk_mapping){0};
    struct stat found;
    int file = open_to_read(path, &found);
    if (file < 0)
        return report_unreadable(path, errno, diag, asked);
    gk_status status = GK_OK;
    if (!S_ISREG(found.st_mode)) {
        status = gk_error(diag, asked.file ? asked : GK_IN_FILE(path), "unreadable",
                          "%s is %s, not a file", or_here(path),
                          S_ISDIR(found.st_mode) ? "a folder" : "a device or a pipe");
    } else if (found.st_size > 0) {
        void *bytes = mmap(NULL, (size_t)found.st_size, PROT_READ, MAP_PRIVATE, file, 0);
        if (bytes == MAP_FAILED)
            status = report_unreadable(path, errno, diag, asked);
        else
            *out = (gk_mapping){bytes, (size_t)found.st_size};
    }
    close(file);
    return status;
}

void gk_file_unmap(gk_mapping *mapping)
{
    if (mapping->bytes)
        munmap((void *)mapping->bytes, mapping->size);
    *mapping = (gk_mapping){0};
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void gk_paths_sort(gk_paths *paths)
{
    gk_sort(paths->items, paths->count, sizeof *paths->items, compare_paths);
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++)
        if (!kept || !gk_equal(paths->items[kept - 1], paths->items[i]))
            paths->items[kept++] = paths->items[i];
    paths->count = kept;
}

gk_status gk_folder_list(const char *path, gk_arena *arena, gk_diag *diag, gk_place asked,
                         gk_paths *names)
{
    DIR *folder = opendir(or_here(path));
    if (!folder)
        return errno == ENOENT || errno == ENOTDIR ? GK_OK
                                                   : report_unreadable(path, errno, diag, asked);
    size_t first = names->count;
    gk_status status = GK_OK;
    while (status == GK_OK) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            status = errno ? report_unreadable(path, errno, diag, asked) : GK_OK;
            break;
        }
        if (gk_equal(entry->d_name, ".") || gk_equal(entry->d_name, ".."))
            continue;
        const char *name = gk_arena_text(arena, entry->d_name);
        status = name ? GK_PUSH(names, name) : GK_NO_MEMORY;
    }
    closedir(folder);
    if (names->count > first)
        gk_sort(names->items + first, names->count - first, sizeof *names->items, compare_paths);
    return status;
}

char *gk_file_resolve(gk_arena *arena, const char *path)
{
    char *resolved = gk_arena_text(arena, gk_path_is_absolute(path) ? "/" : "");
    for (const char *rest = path; resolved;) {
        char *real = realpath(or_here(resolved), NULL);
        if (real || errno == ENOMEM)
            resolved = real ? gk_arena_text(arena, real) : NULL;
        free(real);
        rest += strspn(rest, "/");
        if (!*rest || !resolved)
            break;
        size_t length = strcspn(rest, "/");
        const char *part = gk_arena_copy(arena, rest, length);
        if (!part)
            return NULL;
        resolved = gk_equal(part, "..") ? gk_path_folder(arena, resolved)
                                        : gk_path_join(arena, resolved, part);
        rest += length;
    }
    return resolved;
}
