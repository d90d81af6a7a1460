/* The fourth stage: the pages' texels. */
#pragma once

#include "bake/place/placed.h"

/* Fills in one zeroed bitmap for each placed page. The caller frees them, also on failure. */
gk_status gk_compose_pages(const gk_drawn *drawn, const gk_placed *placed, gk_pool *pool,
                           gk_bitmap *pages);
