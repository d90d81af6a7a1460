/* Writing files so that none is ever seen half written, on POSIX. */
#include "base/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

static gk_status report(gk_diag *diag, const char *action, const char *path, int cause)
{
    return gk_system_error(diag, GK_IN_FILE(path), "unwritable", "cannot %s: %s", action,
                           strerror(cause));
}

gk_status gk_folder_make(const char *path, gk_diag *diag)
{
    if (gk_file_stat(path).kind == GK_FILE_FOLDER)
        return GK_OK;
    gk_arena arena = {0};
    char *part = gk_arena_printf(&arena, "%s/", path);
    if (!part)
        return GK_NO_MEMORY;
    gk_status status = GK_OK;
    for (char *end = strchr(part + 1, '/'); end && status == GK_OK; end = strchr(end + 1, '/')) {
        *end = '\0';
        int cause = mkdir(part, 0777) == 0 ? 0 : errno;
        if (cause && gk_file_stat(part).kind != GK_FILE_FOLDER)
            status = report(diag, "make this folder", part, cause);
        *end = '/';
    }
    gk_arena_free(&arena);
    return status;
}

gk_lock gk_folder_lock(const char *path, bool exclusive)
{
    int handle = open(*path ? path : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (handle >= 0 && flock(handle, exclusive ? LOCK_EX : LOCK_SH) != 0 && errno == EINTR)
        continue;
    return (gk_lock){.handle = handle, .held = handle >= 0};
}

void gk_folder_unlock(gk_lock *lock)
{
    if (lock->held)
        close(lock->handle);
    lock->held = false;
}

/* Returns 0, or the cause of the failure. */
static int write_whole(const char *path, int flags, const char *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
    if (file < 0)
        return errno;
    int cause = 0;
    while (size && !cause) {
        ssize_t written = write(file, bytes, size);
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (written == 0 || errno != EINTR) {
            cause = written ? errno : EIO;
        }
    }
    return close(file) != 0 && !cause ? errno : cause;
}

gk_status gk_file_create(const char *path, const char *shown, const void *bytes, size_t size,
                         gk_diag *diag)
{
    unlink(path);
    int cause = write_whole(path, O_CREAT | O_EXCL, bytes, size);
    if (!cause)
        return GK_OK;
    unlink(path);
    return report(diag, "write this file", shown, cause);
}

gk_status gk_file_rename(const char *from, const char *to, gk_diag *diag)
{
    return rename(from, to) == 0 ? GK_OK : report(diag, "replace this file", to, errno);
}

bool gk_file_link(const char *path, const char *second)
{
    unlink(second);
    return link(path, second) == 0;
}

gk_status gk_file_remove(const char *path, gk_diag *diag)
{
    return unlink(path) == 0 || errno == ENOENT ? GK_OK
                                                : report(diag, "remove this file", path, errno);
}

static bool holds(const char *path, const void *bytes, size_t size)
{
    gk_mapping old;
    bool same = gk_file_map(path, &(gk_diag){0}, GK_NOWHERE, &old) == GK_OK && old.size == size &&
                (!size || memcmp(old.bytes, bytes, size) == 0);
    gk_file_unmap(&old);
    return same;
}

static gk_status replace(gk_arena *arena, const char *path, const void *bytes, size_t size,
                         gk_diag *diag)
{
    const char *folder = gk_path_folder(arena, path);
    const char *name = gk_arena_printf(arena, ".%s.%ld", gk_path_name(path), (long)getpid());
    const char *staged = folder && name ? gk_path_join(arena, folder, name) : NULL;
    if (!staged)
        return GK_NO_MEMORY;
    GK_TRY(gk_folder_make(folder, diag));
    GK_TRY(gk_file_create(staged, path, bytes, size, diag));
    gk_status status = gk_file_rename(staged, path, diag);
    if (status != GK_OK)
        unlink(staged);
    return status;
}

gk_status gk_file_save(const char *path, const void *bytes, size_t size, gk_diag *diag)
{
    gk_file_info old = gk_file_stat(path);
    if (old.kind == GK_FILE_OTHER || old.is_link) {
        int cause = write_whole(path, O_CREAT | O_TRUNC, bytes, size);
        return cause ? report(diag, "write this file", path, cause) : GK_OK;
    }
    if (old.kind == GK_FILE_PLAIN && holds(path, bytes, size))
        return GK_OK;
    gk_arena arena = {0};
    gk_status status = replace(&arena, path, bytes, size, diag);
    gk_arena_free(&arena);
    return status;
}
