/* Finding a font file by the name of a face in it. */
#pragma once

#include "base/arena.h"
#include "base/diag.h"

typedef struct gk_font_match {
    const char *path; /* NULL when nothing matches */
    int face;
    bool bold, italic; /* the style that the face was designed in */
    int face_count;    /* of its file */
} gk_font_match;

bool gk_has_font_extension(const char *path);

/* Searches `folder` and its subfolders for the faces that have this family or full name, in any
 * language, and picks the one nearest to the style. `folder` may be one font file instead, and a
 * NULL name matches any face. */
gk_status gk_font_find(const char *folder, const char *name, bool bold, bool italic,
                       gk_arena *arena, gk_diag *diag, gk_font_match *match);
