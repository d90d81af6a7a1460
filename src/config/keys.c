/* The keys of an atlas. Those of the entries in its lists are in entries.c. docs/config.md and
 * docs/glyphkiln.schema.json describe each key. */
#include "config/keys.h"

#include "base/limits.h"
#include "config/scales.h"
#include "config/strings.h"
#include "config/style.h"
#include "config/values.h"

/* Each list is in the order of its enum. */
static const char *const size_modes[] = {"em", "cell", NULL};
static const char *const hintings[] = {"light", "none", "full", NULL};
static const char *const metrics[] = {"auto", "hhea", "typo", "win", NULL};
static const char *const compressions[] = {"fast", "best", NULL};

enum { MARGIN = GK_MAX_MARGIN, MOST_MIPMAPS = 4 };

#define DRAFT(field) GK_KEY_FIELD(gk_draft, field)
#define RECIPE(field) GK_KEY_FIELD(gk_draft, recipe.field)
#define STYLE(layer) offsetof(gk_draft, recipe.style.layer)

static const gk_key atlas_keys[] = {
    {"version", gk_read_version, DRAFT(version), .not_in = GK_LEVEL_ENTRY | GK_LEVEL_LOCALE},
    {"atlases", gk_read_node, DRAFT(atlases), .not_in = GK_LEVEL_ENTRY | GK_LEVEL_LOCALE},
    {"locales", gk_read_node, DRAFT(locales), .not_in = GK_LEVEL_LOCALE},
    {"id", gk_read_path, DRAFT(id), .not_in = GK_LEVEL_TOP | GK_LEVEL_ENTRY},
    {"name", gk_read_path, DRAFT(name), .takes = "a name"},
    {"allow", gk_read_codes, RECIPE(allowed)},

    {"fonts", gk_read_fonts, RECIPE(fonts)},
    {"images", gk_read_images, RECIPE(images)},
    {"size", gk_read_sizes, DRAFT(sizes), 1, GK_MAX_SIZE, .replaces = "fit"},
    {"fit", gk_read_pair, DRAFT(fit), 1, GK_MAX_SIZE, .takes = "[MIN, MAX]", .replaces = "size"},
    {"scales", gk_read_scales, DRAFT(scales), 0.25, 8},
    {"size_mode", gk_read_choice, RECIPE(size_mode), .names = size_modes},

    {"chars", gk_read_chars, RECIPE(chars)},
    {"extra_chars", gk_read_extra_chars, DRAFT(extra_chars)},
    {"exclude", gk_read_chars, RECIPE(exclude)},
    {"missing", gk_read_choice, RECIPE(missing), GK_MISSING_IGNORE, .names = gk_missing_rule_names},
    {"aliases", gk_read_aliases, DRAFT(aliases)},
    {"language", gk_read_language, RECIPE(language)},
    {"features", gk_read_features, RECIPE(features)},

    {"strings", .takes = "a map such as {boxes: [{keys: \"button.*\", width: 180}]}"},
    {"strings.markup", gk_read_markup, RECIPE(strings.markup),
     .takes = "pairs of brackets in quotes, such as [\"<>\", \"[]\"]"},
    {"strings.placeholders", gk_read_placeholders, RECIPE(strings.placeholders),
     .takes = "pairs of brackets in quotes, and \"%\" for printf, such as [\"{}\", \"%\"]"},
    {"strings.samples", gk_read_samples, RECIPE(strings.samples),
     .takes = "a map such as {\"{name}\": Alexandria}"},
    {"strings.newline", gk_read_newline, RECIPE(strings.newline), .takes = "text such as <br>"},
    {"strings.boxes", gk_read_boxes, RECIPE(strings.boxes),
     .takes = "a list of maps such as {keys: \"button.*\", width: 180}"},
    {"strings.wrap", gk_read_choice, RECIPE(strings.wrap), .names = gk_wrap_names},
    {"strings.overflow", gk_read_choice, RECIPE(strings.overflow), .names = gk_on_overflow_names},
    {"strings.break_lines", gk_read_bool, RECIPE(strings.break_lines)},
    {"strings.shape", gk_read_choice, RECIPE(strings.shape), .names = gk_shaping_names},
    {"strings.dir", gk_read_path, DRAFT(copies_dir)},

    {"kerning", gk_read_bool, RECIPE(kerning)},
    {"hinting", gk_read_choice, RECIPE(hinting), .names = hintings},
    {"antialias", gk_read_bool, RECIPE(antialias)},
    {"embedded_bitmaps", gk_read_bool, RECIPE(embedded_bitmaps)},
    {"gamma", gk_read_decimal, RECIPE(gamma), 0.1, 10},
    {"metrics", gk_read_choice, RECIPE(metrics), .names = metrics},
    {"line_height", gk_read_int, RECIPE(line_height), 1, INT16_MAX},
    {"base", gk_read_int, RECIPE(base), 0, INT16_MAX},
    {"letter_spacing", gk_read_int, RECIPE(letter_spacing), -GK_MAX_SIZE, GK_MAX_SIZE},
    {"padding", gk_read_ints, RECIPE(padding), 0, MARGIN,
     .takes = "a number or [up, right, down, left]"},
    {"spacing", gk_read_ints, DRAFT(spacing), 0, MARGIN,
     .takes = "a number or [horizontal, vertical]"},
    {"extrude", gk_read_int, RECIPE(extrude), 0, MARGIN},
    {"align", gk_read_int, RECIPE(packing.align), 1, GK_MAX_ALIGN},
    {"mode", gk_read_choice, RECIPE(mode), .names = gk_mode_names},
    {"distance_range", gk_read_decimal, RECIPE(distance_range), 0.5, MARGIN},

    {"style", .takes = "a map such as {outline: {width: 2}}"},
    GK_PAINT_KEYS("style.fill", STYLE(fill)),
    {"style.outline", gk_read_rings, RECIPE(style.rings), .is_section = true, .lists_maps = true,
     .takes = "a map such as {width: 2, color: \"#000000\"}, or a list of such maps"},
    GK_RING_KEYS("style.outline.", offsetof(gk_draft, ring)),
    {"style.shadow", gk_read_shadows, RECIPE(style.shadows), .is_section = true, .lists_maps = true,
     .takes = "a map such as {offset: [2, 2], blur: 1}, or a list of such maps"},
    GK_SHADOW_KEYS("style.shadow.", offsetof(gk_draft, shadow)),
    {"style.inner_shadow", .takes = "a map such as {offset: [0, 2], blur: 1}"},
    GK_INNER_SHADOW_KEYS("style.inner_shadow.", STYLE(inner_shadow)),
    {"style.bevel", .takes = "a map such as {width: 2}"},
    {"style.bevel.width", gk_read_decimal, RECIPE(style.bevel.width), 0, MARGIN},
    {"style.bevel.angle", gk_read_decimal, RECIPE(style.bevel.angle), -360, 360},
    {"style.bevel.highlight", gk_read_color, RECIPE(style.bevel.highlight)},
    {"style.bevel.shade", gk_read_color, RECIPE(style.bevel.shade)},
    {"style.depth", .takes = "a map such as {offset: [0, 4], color: \"#000000\"}"},
    GK_OFFSET_KEY("style.depth.", STYLE(depth), gk_depth),
    GK_PAINT_KEYS("style.depth.color", STYLE(depth.paint)),

    {"texture", .takes = "a map such as {max: 2048}"},
    {"texture.max", gk_read_ints, RECIPE(packing.max), 1, GK_MAX_SIDE,
     .takes = "a number or [width, height]"},
    {"texture.min", gk_read_ints, RECIPE(packing.min), 1, GK_MAX_SIDE,
     .takes = "a number or [width, height]"},
    {"texture.max_pages", gk_read_int, RECIPE(packing.max_pages), 1, GK_MAX_PAGES},
    {"texture.power_of_two", gk_read_bool, RECIPE(packing.power_of_two)},
    {"texture.square", gk_read_bool, RECIPE(packing.square)},
    {"texture.equal_pages", gk_read_bool, RECIPE(packing.equal_pages)},
    {"texture.pixels", gk_read_choice, RECIPE(storage.pixels), .names = gk_pixels_names},
    {"texture.premultiply", gk_read_bool, RECIPE(storage.premultiply)},
    {"texture.channel_packing", gk_read_bool, DRAFT(channel_packing)},
    {"texture.compression", gk_read_choice, RECIPE(storage.compression), .names = compressions},
    {"texture.format", gk_read_choice, RECIPE(storage.format), .names = gk_image_format_names},
    {"texture.blocks", gk_read_choice, RECIPE(storage.blocks), .names = gk_blocks_names},
    {"texture.mipmaps", gk_read_int, RECIPE(storage.mipmaps), 0, MOST_MIPMAPS},
    {"texture.colors", gk_read_int, RECIPE(storage.colors), 2, 256},

    {"packing", .takes = "a map such as {algorithm: best}"},
    {"packing.algorithm", gk_read_choice, RECIPE(packing.algorithm), .names = gk_algorithm_names},
    {"packing.order", gk_read_choice, RECIPE(packing.order), .names = gk_order_names},
    {"packing.heuristic", gk_read_choice, RECIPE(packing.heuristic), .names = gk_heuristic_names},
    {"packing.discard_step", gk_read_int, RECIPE(packing.discard_step), 1, GK_MAX_SIDE},
    {"packing.rotate", gk_read_bool, RECIPE(rotate)},
    {"packing.by_use", gk_read_bool, RECIPE(by_use)},
    {"packing.stable", gk_read_bool, RECIPE(stable)},

    {"output", .takes = "a map such as {dir: out}"},
    {"output.dir", gk_read_path, DRAFT(dir)},
    {"output.formats", gk_read_choices, RECIPE(formats), .names = gk_format_names},
    {"output.engine", gk_read_engines, RECIPE(engines)},
    {"output.endings", .takes = "a map such as {binary: .bin}"},
    {"output.endings.text", gk_read_ending, RECIPE(endings[GK_FORMAT_TEXT])},
    {"output.endings.xml", gk_read_ending, RECIPE(endings[GK_FORMAT_XML])},
    {"output.endings.binary", gk_read_ending, RECIPE(endings[GK_FORMAT_BINARY])},
    {"output.endings.json", gk_read_ending, RECIPE(endings[GK_FORMAT_JSON])},
    {"output.endings.frames", gk_read_ending, RECIPE(endings[GK_FORMAT_FRAMES])},
    {"output.endings.msdf-atlas", gk_read_ending, RECIPE(endings[GK_FORMAT_MSDF_ATLAS])},
    {"output.preview", gk_read_bool, RECIPE(preview)},
    {0},
};

_Static_assert(GK_COUNT(atlas_keys) <= GK_MOST_KEYS, "a draft records each key");

const gk_key_table gk_atlas_keys = {"atlas", "an atlas", atlas_keys};
const gk_key_table *const gk_key_tables[] = {&gk_atlas_keys,  &gk_font_keys, &gk_char_keys,
                                             &gk_image_keys,  &gk_stop_keys, &gk_ring_keys,
                                             &gk_shadow_keys, &gk_box_keys,  NULL};

gk_draft gk_draft_default(void)
{
    gk_pack_rules packing = gk_pack_rules_default();
    gk_draft draft = {
        .recipe =
            {
                .missing = GK_MISSING_ERROR,
                .strings = gk_string_rules_default(),
                .kerning = true,
                .antialias = true,
                .gamma = 1,
                .distance_range = 4,
                .scale = 1,
                .packing = packing,
            },
        .version = 1,
        .dir = {.text = "out"},
        .spacing = {packing.spacing_x, packing.spacing_y},
    };
    gk_draft_default_style(&draft);
    return draft;
}

gk_status gk_draft_merge(gk_config_reader *reader, const gk_yaml_node *map, gk_config_level level,
                         gk_draft *draft)
{
    const gk_draft defaults = gk_draft_default();
    gk_map_target to = {&gk_atlas_keys, (char *)draft, (const char *)&defaults, draft->given,
                        level};
    return gk_config_map(reader, &to, map);
}

gk_given gk_draft_given(const gk_draft *draft, const char *name)
{
    int row = gk_key_index(&gk_atlas_keys, "", name);
    return row < 0 ? (gk_given){0} : draft->given[row];
}
