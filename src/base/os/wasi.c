/* The operating system: WebAssembly, in the JavaScript host of packaging/npm.
 *
 * WASI's file system has no absolute paths, drive letters, working folder or locks. So the C
 * library uses WASI only for its arguments, its standard streams and exit, and the host gives the
 * rest in functions that mirror os.h. There is one thread, and files are not mapped. */
#include "base/os/os.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/system.h"

/* ---- The host: packaging/npm/src/imports.js defines these ---- */

#define HOST(name) __attribute__((import_module("glyphkiln"), import_name(#name))) host_##name

typedef struct host_file_info {
    uint64_t kind, is_link, device, inode, size;
    int64_t changed_ns;
} host_file_info;

typedef enum host_open_mode { TO_READ, AS_NEW, TO_OVERWRITE } host_open_mode;

/* Each of these returns 0 or an errno value. */
int HOST(stat)(const char *path, host_file_info *info);
int HOST(stat_file)(gk_os_file file, host_file_info *info);
int HOST(open)(const char *path, host_open_mode mode, gk_os_file *file);
int HOST(close)(gk_os_file file);
int HOST(read)(gk_os_file file, void *bytes, size_t size, size_t *done);
int HOST(write)(gk_os_file file, const void *bytes, size_t size, size_t *done);
int HOST(rename)(const char *from, const char *to);
int HOST(link)(const char *path, const char *second_name);
int HOST(remove)(const char *path);
int HOST(wait_until_free)(const char *path);
int HOST(make_folder)(const char *path);
int HOST(lock_folder)(const char *path, bool exclusive, gk_os_file *lock);

/* These also set the size of their answer, which take_answer then copies. */
int HOST(list_folder)(const char *path, size_t *size);
int HOST(real_path)(const char *path, size_t *size);
int HOST(environment)(const char *name, size_t *size);
void HOST(take_answer)(char *room);

bool HOST(is_windows)(void);
bool HOST(is_terminal)(gk_os_file file);
long HOST(process_id)(void);
double HOST(now)(void);
int64_t HOST(wall_clock_ns)(void);
void HOST(sleep)(double seconds);
void HOST(diagnostic)(gk_severity severity, const char *code, const char *message, const char *file,
                      int line, int column);

static int append_answer(int (*ask)(const char *, size_t *), const char *question, gk_buffer *out)
{
    size_t size;
    int cause = ask(question, &size);
    char *room = cause ? NULL : gk_buffer_room(out, size);
    if (room) {
        host_take_answer(room);
        gk_buffer_resize(out, out->size + size);
    }
    return cause;
}

/* ---- Files ---- */

static gk_file_info info_of(const host_file_info *found)
{
    return (gk_file_info){
        .kind = (gk_file_kind)found->kind,
        .is_link = found->is_link,
        .device = found->device,
        .inode = found->inode,
        .size = found->size,
        .changed_ns = found->changed_ns,
    };
}

gk_file_info gk_os_stat(const char *path)
{
    host_file_info found;
    int cause = host_stat(path, &found);
    if (cause)
        return (gk_file_info){.error = cause == ENOENT || cause == ENOTDIR ? 0 : cause};
    return info_of(&found);
}

gk_file_info gk_os_stat_stream(FILE *stream)
{
    host_file_info found;
    return host_stat_file(fileno(stream), &found) == 0 ? info_of(&found) : (gk_file_info){0};
}

int gk_os_open_to_read(const char *path, gk_os_file *file, gk_file_info *info)
{
    int cause = host_open(path, TO_READ, file);
    if (cause)
        return cause;
    host_file_info found;
    cause = host_stat_file(*file, &found);
    if (cause)
        host_close(*file);
    else
        *info = info_of(&found);
    return cause;
}

int gk_os_open_new(const char *path, gk_os_file *file)
{
    return host_open(path, AS_NEW, file);
}

int gk_os_open_to_overwrite(const char *path, gk_os_file *file)
{
    return host_open(path, TO_OVERWRITE, file);
}

gk_os_file gk_os_standard_input(void)
{
    return STDIN_FILENO;
}

int gk_os_close(gk_os_file file)
{
    return host_close(file);
}

int gk_os_read(gk_os_file file, void *bytes, size_t size, size_t *done)
{
    *done = 0;
    return host_read(file, bytes, GK_MIN(size, INT32_MAX), done); /* Node refuses more */
}

int gk_os_write(gk_os_file file, const void *bytes, size_t size, size_t *done)
{
    *done = 0;
    return host_write(file, bytes, GK_MIN(size, INT32_MAX), done);
}

int gk_os_map(gk_os_file file, size_t size, const void **bytes)
{
    (void)file, (void)size, (void)bytes;
    return ENOTSUP;
}

void gk_os_unmap(const void *bytes, size_t size)
{
    (void)bytes, (void)size;
}

int gk_os_rename(const char *from, const char *to)
{
    return host_rename(from, to);
}

int gk_os_link(const char *path, const char *second_name)
{
    return host_link(path, second_name);
}

int gk_os_remove(const char *path)
{
    return host_remove(path);
}

int gk_os_wait_until_free(const char *path)
{
    return host_wait_until_free(path) == EBUSY ? EBUSY : 0;
}

/* ---- Folders ---- */

int gk_os_make_folder(const char *path)
{
    return host_make_folder(path);
}

int gk_os_list_folder(const char *path, gk_buffer *names)
{
    return append_answer(host_list_folder, path, names);
}

int gk_os_real_path(const char *path, gk_buffer *real)
{
    return append_answer(host_real_path, path, real);
}

int gk_os_lock_folder(const char *path, bool exclusive, gk_os_file *lock)
{
    return host_lock_folder(path, exclusive, lock);
}

void gk_os_unlock_folder(gk_os_file lock)
{
    host_close(lock);
}

/* ---- Threads: none starts, so a monitor has nothing to guard and nobody to wait for ---- */

gk_os_thread *gk_os_thread_start(void (*run)(void *argument), void *argument)
{
    (void)run, (void)argument;
    return NULL;
}

void gk_os_thread_join(gk_os_thread *thread)
{
    (void)thread;
}

gk_os_monitor *gk_os_monitor_new(void)
{
    return malloc(1);
}

void gk_os_monitor_free(gk_os_monitor *monitor)
{
    free(monitor);
}

void gk_os_monitor_enter(gk_os_monitor *monitor)
{
    (void)monitor;
}

void gk_os_monitor_leave(gk_os_monitor *monitor)
{
    (void)monitor;
}

void gk_os_monitor_wait(gk_os_monitor *monitor)
{
    (void)monitor;
}

void gk_os_monitor_wake_all(gk_os_monitor *monitor)
{
    (void)monitor;
}

/* ---- Memory ----
 *
 * These replace the C library's own, which stop the program when they are asked for 2 GB, and let
 * calloc's product wrap. The blocks still come from the library's allocator. */

enum { LARGEST_BLOCK = INT32_MAX - (1 << 17) }; /* the allocator adds to a size and rounds it up */

static void *allocate(uint64_t size)
{
    void *block;
    if (size <= LARGEST_BLOCK && posix_memalign(&block, _Alignof(max_align_t), (size_t)size) == 0)
        return block;
    errno = ENOMEM;
    return NULL;
}

void *malloc(size_t size)
{
    return allocate(size);
}

void *calloc(size_t count, size_t size)
{
    void *block = allocate((uint64_t)count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *realloc(void *block, size_t size)
{
    void *moved = allocate(size);
    if (moved && block) {
        memcpy(moved, block, GK_MIN(size, malloc_usable_size(block)));
        free(block);
    }
    return moved;
}

/* ---- The process ---- */

bool gk_host_is_windows(void)
{
    return host_is_windows();
}

long gk_os_process_id(void)
{
    return host_process_id();
}

double gk_now(void)
{
    return host_now();
}

int64_t gk_wall_clock_ns(void)
{
    return host_wall_clock_ns();
}

void gk_sleep(double seconds)
{
    host_sleep(seconds);
}

int gk_core_count(void)
{
    return 1;
}

bool gk_is_terminal(FILE *stream)
{
    return host_is_terminal(fileno(stream));
}

const char *gk_environment(gk_arena *arena, const char *name)
{
    gk_buffer value = {0};
    append_answer(host_environment, name, &value);
    const char *copy = value.size ? gk_arena_text(arena, value.bytes) : NULL;
    gk_buffer_free(&value);
    return copy;
}

const char *gk_error_text(int cause)
{
    bool is_held = cause == EBUSY && GK_ON_WINDOWS;
    return is_held ? "another program has it open; close it there and try again" : strerror(cause);
}

void gk_tell_host(const gk_diagnostic *diagnostic)
{
    host_diagnostic(diagnostic->severity, diagnostic->code, diagnostic->message, diagnostic->file,
                    diagnostic->line, diagnostic->column);
}

/* Node ignores SIGXFSZ by itself, and no file is mapped. */
void gk_prepare_process(void)
{
}
