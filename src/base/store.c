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

/* An open file as a sink. */
typedef struct file_sink {
    gk_os_file file;
    int cause; /* of the first failure, or 0 */
} file_sink;

static gk_status write_all(void *context, const void *bytes, size_t size)
{
    file_sink *to = context;
    for (size_t at = 0, written = 0; at < size && !to->cause; at += written) {
        to->cause = gk_os_write(to->file, (const char *)bytes + at, size - at, &written);
        if (!to->cause && !written)
            to->cause = EIO;
    }
    return to->cause ? GK_SYSTEM_ERROR : GK_OK;
}

/* Returns 0, or the cause of the first failure. */
static int close_sink(const file_sink *to)
{
    int closing = gk_os_close(to->file);
    return to->cause ? to->cause : closing;
}

gk_status gk_file_create_from(const char *path, const char *shown, gk_sender content, gk_diag *diag)
{
    gk_os_remove(path);
    file_sink to = {0};
    gk_status status = GK_OK;
    int cause = gk_os_open_new(path, &to.file);
    if (!cause) {
        status = content.send(content.context, (gk_sink){write_all, &to});
        cause = close_sink(&to);
    }
    if (cause || status != GK_OK)
        gk_os_remove(path);
    return cause ? report(diag, "write this file", shown, cause) : status;
}

typedef struct block {
    const void *bytes;
    size_t size;
} block;

static gk_status send_block(void *context, gk_sink sink)
{
    const block *all = context;
    return gk_sink_add(sink, all->bytes, all->size);
}

gk_status gk_file_create(const char *path, const char *shown, const void *bytes, size_t size,
                         gk_diag *diag)
{
    return gk_file_create_from(path, shown, (gk_sender){send_block, &(block){bytes, size}}, diag);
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

enum { COMPARE_STEP = 1 << 15 };

/* A sink that gives GK_DIFFERENT unless the open file goes on with the same bytes. */
static gk_status compare_next(void *file, const void *bytes, size_t size)
{
    char old[COMPARE_STEP];
    for (size_t at = 0, got = 0; at < size; at += got)
        if (gk_os_read(*(gk_os_file *)file, old, GK_MIN(size - at, sizeof old), &got) || !got ||
            memcmp(old, (const char *)bytes + at, got) != 0)
            return GK_DIFFERENT;
    return GK_OK;
}

gk_status gk_file_holds(const char *path, gk_sender content, bool *holds)
{
    gk_os_file file;
    gk_file_info found;
    *holds = false;
    if (gk_file_stat(path).kind != GK_FILE_PLAIN || gk_os_open_to_read(path, &file, &found))
        return GK_OK;
    gk_status status = content.send(content.context, (gk_sink){compare_next, &file});
    char more;
    size_t got;
    *holds = status == GK_OK && !gk_os_read(file, &more, 1, &got) && !got;
    gk_os_close(file);
    return status == GK_DIFFERENT ? GK_OK : status;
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
    file_sink to = {0};
    int cause = gk_os_open_to_overwrite(path, &to.file);
    if (cause)
        return cause;
    (void)write_all(&to, bytes, size);
    return close_sink(&to);
}

gk_status gk_file_save(const char *path, const void *bytes, size_t size, gk_diag *diag)
{
    gk_file_info old = gk_file_stat(path);
    if (old.kind == GK_FILE_OTHER || old.is_link) {
        int cause = write_in_place(path, bytes, size);
        return cause ? report(diag, "write this file", path, cause) : GK_OK;
    }
    bool is_current;
    GK_TRY(gk_file_holds(path, (gk_sender){send_block, &(block){bytes, size}}, &is_current));
    if (is_current)
        return GK_OK;
    gk_arena arena = {0};
    gk_status status = replace(&arena, path, bytes, size, diag);
    gk_arena_free(&arena);
    return status;
}
