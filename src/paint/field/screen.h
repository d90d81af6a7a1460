/* Passing over the cells of a field that are surely drawn right. */
#pragma once

#include "paint/field/cell.h"

#define gk_cells_in_doubt GK_THIS_FORM(gk_cells_in_doubt)

/* Lists the x of each cell of a row that may have a cost, and returns how many there are. The list
 * has room for a row of the field. */
size_t gk_cells_in_doubt(const gk_cells *cells, int32_t y, uint32_t *list);
