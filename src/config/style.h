/* The keys under `style`: paints, and the lists of outlines and shadows. */
#pragma once

#include "config/keys.h"
#include "config/values.h"

/* The keys of an entry of `outline` and of `shadow`, and of a stop of a gradient. */
extern const gk_key_table gk_ring_keys, gk_shadow_keys, gk_stop_keys;

/* Each is in the order of its enum, and ends with NULL. */
extern const char *const gk_span_names[], *const gk_join_names[];

gk_value_fn gk_read_paint;    /* gk_paint, from one color */
gk_value_fn gk_read_gradient; /* a list of gk_stop */
gk_value_fn gk_read_rings;    /* an array of GK_MAX_LISTED gk_ring */
gk_value_fn gk_read_shadows;  /* the same of gk_shadow */

/* Rows that several tables have. `under` goes before each name, and ends with a dot unless it is
 * empty. `at` is the offset of the struct that they fill. */
/* clang-format off */
#define GK_MEMBER(at, type, field)                                                                 \
    .offset = (at) + offsetof(type, field), .size = sizeof(((type *)0)->field)

#define GK_PAINT_KEYS(name, at)                                                                    \
    {name, gk_read_paint, at, sizeof(gk_paint), .is_section = true},                               \
    {name ".gradient", gk_read_gradient, GK_MEMBER(at, gk_paint, stops), .replaces = name ".image"}, \
    {name ".span", gk_read_choice, GK_MEMBER(at, gk_paint, span), .names = gk_span_names},         \
    {name ".angle", gk_read_decimal, GK_MEMBER(at, gk_paint, angle), -360, 360},                   \
    {name ".image", gk_read_path, GK_MEMBER(at, gk_paint, image), .replaces = name ".gradient"}

#define GK_RING_KEYS(under, at)                                                                    \
    {under "width", gk_read_decimal, GK_MEMBER(at, gk_ring, width), 0, GK_MAX_MARGIN},             \
    GK_PAINT_KEYS(under "color", (at) + offsetof(gk_ring, paint)),                                 \
    {under "join", gk_read_choice, GK_MEMBER(at, gk_ring, join), .names = gk_join_names},          \
    {under "inside", gk_read_bool, GK_MEMBER(at, gk_ring, inside)}

#define GK_OFFSET_KEY(under, at, type)                                                             \
    {under "offset", gk_read_pair, GK_MEMBER(at, type, offset), -GK_MAX_MARGIN, GK_MAX_MARGIN,     \
     .takes = "[right, down]"}

#define GK_INNER_SHADOW_KEYS(under, at)                                                            \
    GK_OFFSET_KEY(under, at, gk_shadow),                                                           \
    {under "blur", gk_read_decimal, GK_MEMBER(at, gk_shadow, blur), 0, GK_MAX_MARGIN},             \
    {under "color", gk_read_color, GK_MEMBER(at, gk_shadow, color)}

#define GK_SHADOW_KEYS(under, at)                                                                  \
    GK_INNER_SHADOW_KEYS(under, at),                                                               \
    {under "spread", gk_read_decimal, GK_MEMBER(at, gk_shadow, spread), 0, GK_MAX_MARGIN}
/* clang-format on */

/* Gives each layer of a draft's style the values that it has until a key says otherwise. */
void gk_draft_default_style(gk_draft *draft);

/* `node` is the last value that was given for the paint, or NULL. */
gk_status gk_config_check_paint(gk_config_reader *reader, const gk_yaml_node *node,
                                const gk_paint *paint);

/* With no offset, blur or spread a shadow would hide behind its glyph, so this moves it. */
void gk_drop_hidden_shadow(gk_shadow *shadow, bool has_offset);
