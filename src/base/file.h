/* Reading files and folders. An empty path is the working folder.
 *
 * Failures are reported at `asked`, the place that named the path, or at the path itself when
 * that place has no file. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/diag.h"

typedef GK_ARRAY(const char *) gk_paths;

typedef enum gk_file_kind {
    GK_FILE_ABSENT,
    GK_FILE_PLAIN,
    GK_FILE_FOLDER,
    GK_FILE_OTHER
} gk_file_kind;

typedef struct gk_file_info {
    gk_file_kind kind; /* of what a link points to */
    bool is_link;
    uint64_t device, inode, size;
    int64_t changed_ns;
} gk_file_info;

gk_file_info gk_file_stat(const char *path);
bool gk_file_is_same(gk_file_info a, gk_file_info b);

/* What a cache knows of a file that it has read. Take it just before reading. */
typedef struct gk_file_stamp {
    gk_file_info info;
    int64_t taken_ns;
} gk_file_stamp;

gk_file_stamp gk_file_stamp_of(const char *path);
/* Whether the file surely still has the content that it had at the stamp. A file's clock is coarse,
 * so one that had only just changed then could have changed again unseen: that gives false. */
bool gk_file_is_unchanged(const char *path, gk_file_stamp stamp);

/* Appends a file, or standard input, to `out`. More than `limit` bytes is an error. */
gk_status gk_file_read(const char *path, size_t limit, gk_diag *diag, gk_place asked,
                       gk_buffer *out);
gk_status gk_stdin_read(size_t limit, gk_diag *diag, gk_buffer *out);

/* Copies the start of a plain file, and ends it with a NUL. Any other gives an empty string. */
void gk_file_peek(const char *path, char *start, size_t size);

/* A plain file mapped into memory. If it is cut short meanwhile, reading it kills the process. A
 * zeroed one is empty. */
typedef struct gk_mapping {
    const uint8_t *bytes;
    size_t size;
} gk_mapping;

gk_status gk_file_map(const char *path, gk_diag *diag, gk_place asked, gk_mapping *out);
void gk_file_unmap(gk_mapping *mapping);

/* Appends the names in a folder, sorted bytewise, less "." and "..". What is absent or not a
 * folder has none. */
gk_status gk_folder_list(const char *path, gk_arena *arena, gk_diag *diag, gk_place asked,
                         gk_paths *names);

/* An absolute path with links, "." and ".." resolved, as far as it exists. NULL when memory runs
 * out. */
char *gk_file_resolve(gk_arena *arena, const char *path);

/* Sorts paths bytewise and drops repeats. */
void gk_paths_sort(gk_paths *paths);
