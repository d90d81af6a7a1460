/* How a variable font's instance changes a GPOS value. */
#pragma once

#include "font/kerning/pairpos.h"

/* What a VariationIndex table adds at the pairpos's instance, in font units. */
int32_t gk_variation_delta(const gk_pairpos *pairpos, gk_table index);
