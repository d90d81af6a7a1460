/* Measuring a pair of glyphs by shaping it, for the pairs where reading the tables may be wrong. */
#pragma once

#include "font/state.h"

/* A view of a font that takes glyphs, not characters, and applies nothing but `kern`. */
typedef struct gk_pair_shaper {
    hb_font_t *font;
    GK_ARRAY(hb_feature_t) features;
    hb_segment_properties_t script;
    hb_shape_plan_t *plan;
} gk_pair_shaper;

/* The caller frees the shaper, also on failure. */
gk_status gk_pair_shaper_init(gk_pair_shaper *shaper, const gk_font *font);
void gk_pair_shaper_free(gk_pair_shaper *shaper);
gk_status gk_pair_shaper_set_script(gk_pair_shaper *shaper, hb_script_t script);

/* A glyph's advance and offset when it is shaped alone. Zeroed until it is first needed. */
typedef struct gk_lone_metrics {
    bool known;
    int32_t advance, offset;
} gk_lone_metrics;

/* The kerning between two glyphs, which are given in reading order, in font units. It does not
 * report failed allocations, so call gk_unless_out_of_memory afterwards. */
int32_t gk_pair_shaper_measure(const gk_pair_shaper *shaper, hb_buffer_t *buffer,
                               const uint32_t glyphs[2], gk_lone_metrics *lone[2]);
