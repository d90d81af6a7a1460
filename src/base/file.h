/* Reading files and folders. An empty path is the working folder.
 *
 * Failures are reported at `asked`, the place that named the path, or at the path itself when
 * that place has no file. */
#pragma once

#include <stdio.h>

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/diag.h"
#include "base/file_info.h"

typedef GK_ARRAY(const char *) gk_paths;

gk_file_info gk_file_stat(const char *path);
bool gk_file_is_same(gk_file_info a, gk_file_info b);
/* False only when the name is surely free. A link to nothing takes it too. */
bool gk_file_exists(const char *path);
/* Standard output or standard error if `path` leads to the same file, or else NULL. */
FILE *gk_file_as_stream(const char *path);

/* What a cache knows of a file that it has read. Take it just before reading. */
typedef struct gk_file_stamp {
    gk_file_info info;
    bool is_recent; /* the file had only just changed */
} gk_file_stamp;

gk_file_stamp gk_file_stamp_of(const char *path);
/* Whether the file surely still has the content that it had at the stamp. File times are coarse, so
 * a file that had only just changed then could have changed again unseen: that gives false. */
bool gk_file_is_unchanged(const char *path, gk_file_stamp stamp);

/* Appends a file, or standard input, to `out`. More than `limit` bytes is an error. */
gk_status gk_file_read(const char *path, size_t limit, gk_diag *diag, gk_place asked,
                       gk_buffer *out);
gk_status gk_stdin_read(size_t limit, gk_diag *diag, gk_buffer *out);

/* The same for a plain file only. It never waits on a pipe or a device, which is an error. */
gk_status gk_plain_file_read(const char *path, size_t limit, gk_diag *diag, gk_place asked,
                             gk_buffer *out);
/* The same with no report. Gives GK_BAD_INPUT for every failure but GK_NO_MEMORY. */
gk_status gk_plain_file_try(const char *path, size_t limit, gk_buffer *out);

/* Copies the start of a plain file, ends it with a NUL, and returns how many bytes it read. Any
 * other file gives an empty string. */
size_t gk_file_peek(const char *path, char *start, size_t size);

/* The content of a plain file. A zeroed one is empty. */
typedef struct gk_mapping {
    const uint8_t *bytes;
    size_t size;
    gk_buffer copy; /* holds the bytes, unless they are mapped */
} gk_mapping;

/* Mapping is quicker than copying, but if the file is then cut short, touching it kills the
 * process. So only a command that has called gk_prepare_process may set `may_map`. */
gk_status gk_file_map(const char *path, bool may_map, gk_diag *diag, gk_place asked,
                      gk_mapping *out);
/* Gives back the memory of the parts that were read so far. They can still be read, by any thread
 * and at any time. */
void gk_mapping_rest(const gk_mapping *mapping);
void gk_file_unmap(gk_mapping *mapping);

/* Appends the names in a folder, sorted bytewise, without "." and "..". What is absent or not a
 * folder has none. */
gk_status gk_folder_list(const char *path, gk_arena *arena, gk_diag *diag, gk_place asked,
                         gk_paths *names);

/* Whether `a` and `A` are one file in this folder, as is usual on Windows and macOS. It tries a
 * name that is there, so an empty folder gives false. */
gk_status gk_folder_ignores_case(const char *path, bool *ignores_case);

/* An absolute path with links, "." and ".." resolved, as far as it exists. NULL when memory runs
 * out. */
char *gk_file_resolve(gk_arena *arena, const char *path);

/* Sorts paths bytewise and drops repeats. */
void gk_paths_sort(gk_paths *paths);
/* For sorted paths. */
bool gk_paths_have(const gk_paths *paths, const char *path);
