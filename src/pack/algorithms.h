/* The table of algorithms: which strategies each of them uses. */
#pragma once

#include "pack/search.h"

/* Fills a zeroed result with the input's algorithm. The result has no pages if the rectangles do
 * not fit. If a huge or difficult input uses up the algorithm's steps, faster methods take over.
 * The caller frees the placements in every case. */
gk_status gk_run_algorithm(const gk_pack_input *input, gk_pool *pool, gk_result *result);
