/* All that glyphkiln asks of the operating system. Each system has its source beside this.
 *
 * Only the files of base include it. Paths are UTF-8 and never empty. A function that can fail
 * returns 0, or the errno value that is nearest to the cause. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "base/file_info.h"

/* ---- Files ---- */

typedef intptr_t gk_os_file;

gk_file_info gk_os_stat(const char *path);
gk_file_info gk_os_stat_stream(FILE *stream);

/* Never waits: a pipe with no writer reads as empty. */
int gk_os_open_to_read(const char *path, gk_os_file *file, gk_file_info *info);
/* Fails if anything has this name, even a link to nothing. */
int gk_os_open_new(const char *path, gk_os_file *file);
/* Follows a link, and empties the file or makes it. */
int gk_os_open_to_overwrite(const char *path, gk_os_file *file);
gk_os_file gk_os_standard_input(void);
int gk_os_close(gk_os_file file);

/* Each may do less than `size`, and sets *done. Reading 0 bytes means the end. */
int gk_os_read(gk_os_file file, void *bytes, size_t size, size_t *done);
int gk_os_write(gk_os_file file, const void *bytes, size_t size, size_t *done);

/* The mapping outlives the open file. ENOTSUP where files are not mapped. */
int gk_os_map(gk_os_file file, size_t size, const void **bytes);
void gk_os_unmap(const void *bytes, size_t size);

/* Replaces `to` in one step. */
int gk_os_rename(const char *from, const char *to);
int gk_os_link(const char *path, const char *second_name);
int gk_os_remove(const char *path);
/* Waits briefly while another program keeps the file from being renamed or removed, as it can on
 * Windows. EBUSY is the only failure. */
int gk_os_wait_until_free(const char *path);

/* ---- Folders ---- */

int gk_os_make_folder(const char *path);
/* Appends each name, with a NUL after it, in any order. "." and ".." may be among them. */
int gk_os_list_folder(const char *path, gk_buffer *names);
/* Appends the absolute path, without links, of something that exists. */
int gk_os_real_path(const char *path, gk_buffer *real);

/* Waits for other holders. The system drops the lock if the process dies. */
int gk_os_lock_folder(const char *path, bool exclusive, gk_os_file *lock);
void gk_os_unlock_folder(gk_os_file lock);

/* ---- Threads ---- */

typedef struct gk_os_thread gk_os_thread;

/* NULL when the system gives no more threads. */
gk_os_thread *gk_os_thread_start(void (*run)(void *argument), void *argument);
/* Waits for it to end, and frees it. */
void gk_os_thread_join(gk_os_thread *thread);

/* A mutex with one condition variable. */
typedef struct gk_os_monitor gk_os_monitor;

gk_os_monitor *gk_os_monitor_new(void); /* NULL when memory runs out */
void gk_os_monitor_free(gk_os_monitor *monitor);
void gk_os_monitor_enter(gk_os_monitor *monitor);
void gk_os_monitor_leave(gk_os_monitor *monitor);
/* Unlocks the mutex, waits to be woken (perhaps for no reason), and locks it again. */
void gk_os_monitor_wait(gk_os_monitor *monitor);
void gk_os_monitor_wake_all(gk_os_monitor *monitor);

/* ---- Memory ---- */

/* Only advice, for memory that starts and ends at multiples of 2 MiB. */
void gk_os_prefer_large_pages(void *start, size_t size);
/* Only advice, for the whole of what gk_os_map gave: see gk_mapping_rest. */
void gk_os_release_mapped(const void *bytes, size_t size);

/* ---- The process ---- */

long gk_os_process_id(void);

/* The same source files also define the functions of base/system.h. */
