/* The second half of the tiling method: placing the rectangles that made no exact row. */
#pragma once

#include "pack/best/state.h"

/* Searches for a way to put all the rest below the floors, and places all of them or none. */
gk_status gk_fill_gaps(gk_tiling *tiling);
