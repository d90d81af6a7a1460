/* The last stage: the descriptor. */
#pragma once

#include "bake/place/placed.h"

/* Fills in all but the kerning pairs and the pages' file names. */
gk_status gk_describe(const gk_drawn *drawn, const gk_placed *placed, const gk_page_source *pages,
                      gk_descriptor *out);
/* The texels inside the descriptor's rectangles, each counted once. */
double gk_covered_texels(const gk_drawn *drawn);
