/* A temporary folder for a test that writes files. */
#pragma once

#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

#include "unit.h"

typedef struct scratch {
    char folder[32], path[128];
} scratch;

static inline scratch scratch_make(void)
{
    scratch made = {.folder = "/tmp/glyphkiln-XXXXXX"};
    assert_non_null(mkdtemp(made.folder));
    return made;
}

/* The result lasts until the next call. */
static inline const char *scratch_path(scratch *s, const char *name)
{
    snprintf(s->path, sizeof s->path, "%s/%s", s->folder, name);
    return s->path;
}

static inline const char *scratch_write(scratch *s, const char *name, const void *bytes,
                                        size_t size)
{
    FILE *file = fopen(scratch_path(s, name), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return s->path;
}

/* Gives a folder of the project a name in this one. */
static inline void scratch_link(scratch *s, const char *folder, const char *name)
{
    char *real = realpath(folder, NULL);
    assert_int_equal(symlink(real, scratch_path(s, name)), 0);
    free(real);
}

static inline int remove_entry(const char *path, const struct stat *info, int kind,
                               struct FTW *walk)
{
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static inline void scratch_remove(const scratch *s)
{
    assert_int_equal(nftw(s->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}
