/* The first half of the tiling method: rows that waste no room. */
#pragma once

#include "pack/best/state.h"

/* Lays rows of one height that fill the width exactly, and moves the floors down. */
gk_status gk_lay_rows(gk_tiling *tiling);
