/* Writing files so that none is ever seen half written. */
#include "base/store.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/os/os.h"
#include "base/path.h"
#include "base/system.h"

static gk_status report(gk_diag *diag, const char *action, const char *path, int cause)
{
    return gk_system_error(diag, GK_IN_FILE(path), "unwritable", "cannot %s: %s", action,
                           gk_error_text(cause));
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
    /* A root cannot be made. If it is not there, the first folder below it fails. */
    size_t root = GK_MIN(gk_path_root_length(path), strlen(path) - 1);
    char *end = strchr(part + GK_MAX(root, 1), '/');
    for (; end && status == GK_OK; end = strchr(end + 1, '/')) {
        *end = '\0';
        int cause = gk_os_make_folder(part);
        if (cause && gk_file_stat(part).kind != GK_FILE_FOLDER)
            status = report(diag, "make this folder", part, cause);
        *end = '/';
    }
    gk_arena_free(&arena);
    return status;
}

gk_lock gk_folder_lock(const char *path, bool exclusive)
{
    gk_lock lock = {0};
    lock.held = gk_os_lock_folder(*path ? path : ".", exclusive, &lock.handle) == 0;
    return lock;
}

void gk_folder_unlock(gk_lock *lock)
{
    if (lock->held)
        gk_os_unlock_folder(lock->handle);
    lock->held = false;
}

gk_status gk_file_look(const char *path, gk_diag *diag, gk_file_info *found)
{
    *found = gk_file_stat(path);
    return found->error ? report(diag, "write this file", path, found->error) : GK_OK;
}

/* Returns 0, or the cause of the failure. */
static int write_and_close(gk_os_file file, const char *bytes, size_t size)
{
    int cause = 0;
    for (size_t at = 0, written = 0; at < size && !cause; at += written) {
        cause = gk_os_write(file, bytes + at, size - at, &written);
        if (!cause && !written)
            cause = EIO;
    }
    int closing = gk_os_close(file);
    return cause ? cause : closing;
}

gk_status gk_file_create(const char *path, const char *shown, const void *bytes, size_t size,
                         gk_diag *diag)
{
    gk_os_remove(path);
    gk_os_file file;
    int cause = gk_os_open_new(path, &file);
    if (!cause)
        cause = write_and_close(file, bytes, size);
    if (!cause)
        return GK_OK;
    gk_os_remove(path);
    return report(diag, "write this file", shown, cause);
}

gk_status gk_file_wait_until_free(const char *path, const char *action, gk_diag *diag)
{
    int cause = gk_os_wait_until_free(path);
    return cause ? report(diag, action, path, cause) : GK_OK;
}

gk_status gk_file_rename(const char *from, const char *to, const char *shown, gk_diag *diag)
{
    int cause = gk_os_rename(from, to);
    return cause ? report(diag, "replace this file", shown, cause) : GK_OK;
}

bool gk_file_link(const char *path, const char *second_name)
{
    gk_os_remove(second_name);
    return gk_os_link(path, second_name) == 0;
}

gk_status gk_file_remove(const char *path, gk_diag *diag)
{
    int cause = gk_os_remove(path);
    return cause && cause != ENOENT ? report(diag, "remove this file", path, cause) : GK_OK;
}

static bool holds(const char *path, const void *bytes, size_t size)
{
    gk_buffer old = {0};
    bool same = gk_plain_file_try(path, size, &old) == GK_OK && old.size == size &&
                (!size || memcmp(old.bytes, bytes, size) == 0);
    gk_buffer_free(&old);
    return same;
}

static gk_status replace(gk_arena *arena, const char *path, const void *bytes, size_t size,
                         gk_diag *diag)
{
    const char *folder = gk_path_folder(arena, path);
    const char *name = gk_arena_printf(arena, ".%s.%ld" GK_STAGED_NEW_ENDING, gk_path_name(path),
                                       gk_os_process_id());
    const char *staged = folder && name ? gk_path_join(arena, folder, name) : NULL;
    if (!staged)
        return GK_NO_MEMORY;
    GK_TRY(gk_folder_make(folder, diag));
    GK_TRY(gk_file_create(staged, path, bytes, size, diag));
    gk_status status = gk_file_rename(staged, path, path, diag);
    if (status != GK_OK)
        gk_os_remove(staged);
    return status;
}

/* Opening the file again would empty it, and lose what was printed or appended before. */
static int write_to_stream(FILE *stream, const void *bytes, size_t size)
{
    int cause = gk_stream_write(stream, bytes, size);
    return cause || fflush(stream) == 0 ? cause : errno;
}

static int write_in_place(const char *path, const void *bytes, size_t size)
{
    FILE *stream = gk_file_as_stream(path);
    if (stream)
        return write_to_stream(stream, bytes, size);
    gk_os_file file;
    int cause = gk_os_open_to_overwrite(path, &file);
    return cause ? cause : write_and_close(file, bytes, size);
}

gk_status gk_file_save(const char *path, const void *bytes, size_t size, gk_diag *diag)
{
    gk_file_info old = gk_file_stat(path);
    if (old.kind == GK_FILE_OTHER || old.is_link) {
        int cause = write_in_place(path, bytes, size);
        return cause ? report(diag, "write this file", path, cause) : GK_OK;
    }
    if (old.kind == GK_FILE_PLAIN && holds(path, bytes, size))
        return GK_OK;
    gk_arena arena = {0};
    gk_status status = replace(&arena, path, bytes, size, diag);
    gk_arena_free(&arena);
    return status;
}
