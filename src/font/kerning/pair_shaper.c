/* Measuring a pair of glyphs by shaping it.
 *
 * Glyphs go in as private-use characters, and the substitution tables are hidden. So nothing is
 * composed, mirrored or ligated, and a regional variant keeps its own kerning. */
#include "font/kerning/pair_shaper.h"

#include <stdlib.h>

#include "base/text.h"
#include "font/features.h"
#include "font/glyphs.h"

enum { FIRST_STAND_IN = 0xF0000 };

static hb_blob_t *table_unless_hidden(hb_face_t *face, hb_tag_t tag, void *whole_face)
{
    (void)face;
    bool hidden = tag == HB_OT_TAG_GSUB || tag == HB_TAG('m', 'o', 'r', 'x') ||
                  tag == HB_TAG('m', 'o', 'r', 't') || tag == HB_TAG('t', 'r', 'a', 'k');
    return hidden ? NULL : hb_face_reference_table(whole_face, tag);
}

static hb_bool_t glyph_of_stand_in(hb_font_t *font, void *font_data, hb_codepoint_t codepoint,
                                   hb_codepoint_t *glyph, void *user)
{
    (void)font, (void)font_data, (void)user;
    *glyph = codepoint - FIRST_STAND_IN;
    return codepoint >= FIRST_STAND_IN;
}

static gk_status switch_off_other_features(gk_pair_shaper *shaper, const gk_font *font)
{
    gk_tags tags = {0};
    gk_status status = gk_font_add_table_features(font, HB_OT_TAG_GPOS, &tags);
    for (size_t i = 0; i < tags.count && status == GK_OK; i++)
        if (!gk_equal(tags.items[i].text, "kern"))
            status = GK_PUSH(&shaper->features,
                             (hb_feature_t){hb_tag_from_string(tags.items[i].text, -1), 0,
                                            HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
    free(tags.items);
    return status;
}

gk_status gk_pair_shaper_init(gk_pair_shaper *shaper, const gk_font *font)
{
    *shaper = (gk_pair_shaper){.script.language = gk_font_language(font)};
    hb_face_t *face =
        hb_face_create_for_tables(table_unless_hidden, hb_font_get_face(font->shaper), NULL);
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, glyph_of_stand_in, NULL, NULL);
    shaper->font = hb_font_create_sub_font(font->shaper);
    hb_font_set_face(shaper->font, face);
    hb_font_set_funcs(shaper->font, functions, NULL, NULL);
    bool failed = face == hb_face_get_empty() || functions == hb_font_funcs_get_empty() ||
                  shaper->font == hb_font_get_empty();
    hb_font_funcs_destroy(functions);
    hb_face_destroy(face);
    return failed ? GK_NO_MEMORY : switch_off_other_features(shaper, font);
}

void gk_pair_shaper_free(gk_pair_shaper *shaper)
{
    hb_shape_plan_destroy(shaper->plan);
    hb_font_destroy(shaper->font);
    free(shaper->features.items);
}

gk_status gk_pair_shaper_set_script(gk_pair_shaper *shaper, hb_script_t script)
{
    bool is_backward = hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
    shaper->script.script = script;
    shaper->script.direction = is_backward ? HB_DIRECTION_RTL : HB_DIRECTION_LTR;
    unsigned axis_count;
    const int *coordinates = hb_font_get_var_coords_normalized(shaper->font, &axis_count);
    hb_shape_plan_destroy(shaper->plan);
    shaper->plan = hb_shape_plan_create2(hb_font_get_face(shaper->font), &shaper->script,
                                         shaper->features.items, (unsigned)shaper->features.count,
                                         coordinates, axis_count, (const char *[]){"ot", NULL});
    return shaper->plan == hb_shape_plan_get_empty() ? GK_NO_MEMORY : GK_OK;
}

/* The positions from left to right, or NULL when shaping failed. */
static const hb_glyph_position_t *shape(const gk_pair_shaper *shaper, hb_buffer_t *buffer,
                                        const uint32_t *glyphs, unsigned count)
{
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    hb_buffer_set_segment_properties(buffer, &shaper->script);
    for (unsigned i = 0; i < count; i++)
        hb_buffer_add(buffer, FIRST_STAND_IN + glyphs[i], i);
    bool shaped = hb_shape_plan_execute(shaper->plan, shaper->font, buffer, shaper->features.items,
                                        (unsigned)shaper->features.count);
    return shaped && hb_buffer_get_length(buffer) == count
               ? hb_buffer_get_glyph_positions(buffer, NULL)
               : NULL;
}

int32_t gk_pair_shaper_measure(const gk_pair_shaper *shaper, hb_buffer_t *buffer,
                               const uint32_t glyphs[2], gk_lone_metrics *lone[2])
{
    for (int i = 0; i < 2; i++) {
        if (lone[i]->known)
            continue;
        const hb_glyph_position_t *alone = shape(shaper, buffer, &glyphs[i], 1);
        if (!alone)
            return 0;
        *lone[i] = (gk_lone_metrics){true, alone->x_advance, alone->x_offset};
    }
    const hb_glyph_position_t *both = shape(shaper, buffer, glyphs, 2);
    if (!both)
        return 0;
    /* The legacy table's amount is split over the advance and the next offset. */
    bool is_backward = shaper->script.direction == HB_DIRECTION_RTL;
    const gk_lone_metrics *left = lone[is_backward], *right = lone[!is_backward];
    return (int32_t)(((int64_t)both[0].x_advance - left->advance) +
                     ((int64_t)both[1].x_offset - right->offset) -
                     ((int64_t)both[0].x_offset - left->offset));
}
