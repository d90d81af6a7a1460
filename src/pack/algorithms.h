/* The table of algorithms: which trials each of them searches by. */
#pragma once

#include "pack/search.h"

/* Fills a zeroed result by the job's algorithm, and leaves it without pages if nothing fits. Where
 * a huge or awkward job uses up the algorithm's steps, quicker methods take over. The caller frees
 * the spots either way. */
gk_status gk_run_algorithm(const gk_pack_job *job, gk_pool *pool, gk_result *result);
