/* The arguments that the raster loop and the stb baseline share: FONT CHARS SIZE. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"

typedef struct job {
    gk_mapping font;
    GK_ARRAY(int) codepoints;
    int size_px;
} job;

static inline void require(bool holds, const char *otherwise)
{
    if (holds)
        return;
    fprintf(stderr, "%s\n", otherwise);
    exit(EXIT_FAILURE);
}

static inline job job_read(int count, char **arguments)
{
    job read = {0};
    gk_diag diag = {0};
    gk_buffer text = {0};
    int64_t size;
    require(count == 4 && gk_parse_int(arguments[3], &size), "arguments: FONT CHARS SIZE");
    require(gk_file_map(arguments[1], true, &diag, GK_NOWHERE, &read.font) == GK_OK,
            "no such font");
    require(gk_file_read(arguments[2], GK_MAX_FILE_BYTES, &diag, GK_NOWHERE, &text) == GK_OK,
            "cannot read the characters");
    for (size_t at = 0, step; at < text.size; at += step) {
        uint32_t codepoint;
        step = gk_utf8_decode(text.bytes + at, text.bytes + text.size, &codepoint);
        require(step > 0, "the characters are not UTF-8");
        require(GK_PUSH(&read.codepoints, (int)codepoint) == GK_OK, "out of memory");
    }
    gk_buffer_free(&text);
    read.size_px = (int)size;
    return read;
}

static inline void job_free(job *done)
{
    free(done->codepoints.items);
    gk_file_unmap(&done->font);
}
