/* A ZIP archive in memory: its list of files, and each of them unpacked.
 *
 * Nothing here reports. After GK_BAD_INPUT, `fault` says what is wrong with the archive. */
#pragma once

#include "base/arena.h"

typedef struct gk_zip_file {
    const char *name; /* in lower case, with `/` between folders and none at the start */
    uint64_t size;    /* when unpacked, as the archive claims; gk_zip_unpack checks that */
    uint64_t packed_size, header_offset;
    uint32_t checksum, method;
    bool is_encrypted;
} gk_zip_file;

typedef struct gk_zip {
    const uint8_t *bytes;
    size_t size;
    gk_zip_file *files; /* sorted by name */
    size_t file_count;
    const char *fault;
} gk_zip;

/* Reads the list of files, which the arena then owns. `bytes` must outlive the result. */
gk_status gk_zip_open(const void *bytes, size_t size, gk_arena *arena, gk_zip *zip);

/* NULL when there is no such file. ASCII letter case does not count. */
const gk_zip_file *gk_zip_find(const gk_zip *zip, const char *name);

/* Fills the file's `size` bytes at `out`, and compares their checksum. */
gk_status gk_zip_unpack(gk_zip *zip, const gk_zip_file *file, void *out);
