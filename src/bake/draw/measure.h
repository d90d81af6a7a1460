/* Finding the room that glyphs need, with as little drawing as possible.
 *
 * All of these leave the content's fonts set to the size. */
#pragma once

#include "bake/draw/drawn.h"

/* The rectangles that gk_draw would give, and no sprites. The caller frees `drawn`, also on
 * failure. */
gk_status gk_measure(const gk_bake_context *context, const gk_content *content, int32_t size,
                     gk_drawn *drawn);
/* False where gk_measure has to draw every glyph. */
bool gk_can_measure_undrawn(const gk_content *content, int32_t size);
/* Whether it takes well under half the time of drawing, of which loading the glyphs is a part. */
bool gk_measuring_saves_much(const gk_content *content, int32_t size);

typedef GK_ARRAY(size_t) gk_item_indices;

/* Lists the items that have an image or need drawing, or an even share of them, from 0 to 1. */
gk_status gk_list_inked_items(const gk_content *content, double share, gk_item_indices *items);

/* gk_measure for some of those items only. The indices ascend. */
gk_status gk_measure_some(const gk_bake_context *context, const gk_content *content, int32_t size,
                          const gk_item_indices *items, gk_drawn *drawn);

/* Sets one of `bounds` for each index: the rounded size of the glyph's outline or bitmap. It is 0
 * for an image, and for a glyph that is blank or damaged. */
gk_status gk_measure_bounds(const gk_bake_context *context, const gk_content *content, int32_t size,
                            const gk_item_indices *items, gk_size *bounds);
