/* Opening the face that a font entry names. */
#pragma once

#include "font/face.h"
#include "font/font.h"

/* Finds the face that an entry names, and opens it. */
gk_status gk_source_open(gk_font_cache *cache, const gk_font_entry *entry, gk_diag *diag,
                         gk_source *source, gk_face *face);
