/* Listing a font's OpenType features. */
#pragma once

#include "font/state.h"

/* An OpenType tag as text, without the spaces at its end. */
gk_tag gk_tag_of(uint32_t tag);

/* Adds the features of one table, GSUB or GPOS, to a sorted list without repeats. */
gk_status gk_font_add_table_features(const gk_font *font, hb_tag_t table, gk_tags *features);
