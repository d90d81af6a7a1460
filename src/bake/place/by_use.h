/* Putting the most used glyphs on the first pages, by the content's `counts`. */
#pragma once

#include "bake/place/placed.h"

/* Packs again what gk_place_afresh has placed, on no more pages. Like that, it reports nothing. */
gk_status gk_place_by_use(const gk_drawn *drawn, const gk_pack_rules *rules, gk_pool *pool,
                          gk_placed *placed);

/* Gives a note if the pages do not follow the counts: when that needs another page, or when stable
 * packing has kept much used glyphs off the first page. */
gk_status gk_note_if_not_by_use(const gk_drawn *drawn, const gk_placed *placed, gk_diag *diag);
