/* A FreeType face: opening it, and reading its names. Only this folder may include it, so that no
 * other folder sees FreeType. */
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MULTIPLE_MASTERS_H

#include "base/buffer.h"
#include "base/out_of_memory.h"
#include "font/table.h"

enum { GK_FIXED_ONE = 0x10000, GK_MOST_FACES = 1024 };

/* The bytes of one face. They are a plain SFNT even when the file is WOFF. */
typedef struct gk_source {
    gk_table bytes;
    long index;
} gk_source;

/* A FreeType face with a library of its own, so that any one thread can use it. The struct must not
 * move in memory while it is open. A zeroed struct is closed. */
typedef struct gk_face {
    struct FT_MemoryRec_ memory;
    FT_Library library;
    FT_Face ft;
    bool out_of_memory; /* an allocation failed; FreeType does not always report that */
} gk_face;

/* These report nothing: GK_BAD_INPUT means that FreeType refused the data. */
gk_status gk_face_open(gk_face *face, gk_source source);
gk_status gk_face_status(const gk_face *face, FT_Error error);
void gk_face_close(gk_face *face);

/* Appends an entry of the `name` table, in English where there is a choice. */
void gk_face_add_name(const gk_face *face, unsigned name_id, gk_buffer *out);
void gk_face_add_family(const gk_face *face, gk_buffer *out);
/* Whether the face has this name, in any language, ignoring case, spaces and hyphens. With `whole`,
 * only names that include the style count. */
bool gk_face_is_called(const gk_face *face, const char *name, bool whole);
