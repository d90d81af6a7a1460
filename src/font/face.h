/* What the files of this folder share. FreeType and HarfBuzz are seen no further than here. */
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

/* A FreeType face with a library of its own, so that it can serve any one thread. It does not move
 * while it is open. A zeroed one is closed. */
typedef struct gk_face {
    struct FT_MemoryRec_ memory;
    FT_Library library;
    FT_Face ft;
    bool out_of_memory; /* an allocation failed, which FreeType may have passed over in silence */
} gk_face;

/* These report nothing: GK_BAD_INPUT means that FreeType refused the data. */
gk_status gk_face_open(gk_face *face, gk_source source);
gk_status gk_face_status(const gk_face *face, FT_Error error);
void gk_face_close(gk_face *face);

/* Appends an entry of the `name` table, in English where there is a choice. */
void gk_face_add_name(const gk_face *face, unsigned name_id, gk_buffer *out);
void gk_face_add_family(const gk_face *face, gk_buffer *out);
/* Whether the face goes by this name, in any language, and ignoring case, spaces and hyphens. With
 * `whole`, only names that include the style count. */
bool gk_face_is_called(const gk_face *face, const char *name, bool whole);
bool gk_names_agree(const char *a, const char *b);
