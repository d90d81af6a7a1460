/* The fourth stage: pages that draw their rows from the sprites, when somebody asks for them. */
#pragma once

#include "bake/place/placed.h"

/* Sets the pages of `baked` and their composer, which the caller frees, also on failure. The
 * sprites stay where they are, and must outlive the composer. */
gk_status gk_compose_pages(const gk_drawn *drawn, const gk_placed *placed, gk_pool *pool,
                           gk_baked *baked);
/* Makes the composer the owner of the sprites' texels. */
gk_status gk_composer_take_sprites(gk_composer *composer, gk_drawn *drawn, gk_images *images);
void gk_composer_free(gk_composer *composer);
