/* The copies of an atlas's string files, with the changes of every atlas that shares them. */
#pragma once

#include "api/handles.h"

/* Fills in `atlas->copies`. The atlas at `index` has just been baked. Its record gains the inputs
 * of the atlases that share a copy with it. */
gk_status gk_build_make_copies(gk_build *build, size_t index, gk_atlas *atlas);

/* Makes the build's plan of copies, unless this round has one. */
gk_status gk_build_plan_copies(gk_build *build);
