/* The keys of a config. docs/config.md and docs/glyphkiln.schema.json describe each. */
#include "config/keys.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "config/reader.h"

/* Each list is in the order of its enum. */
static const char *const size_modes[] = {"em", "cell", NULL};
static const char *const missing_rules[] = {"ignore", "warn", "error", NULL};
static const char *const hintings[] = {"light", "none", "full", NULL};
static const char *const metrics[] = {"auto", "hhea", "typo", "win", NULL};
static const char *const spans[] = {"caps", "line", NULL};
static const char *const joins[] = {"round", "square", NULL};
static const char *const pixels[] = {"rgba", "indexed", "gray", "gray-alpha", NULL};
static const char *const compressions[] = {"fast", "best", NULL};

enum { MARGIN = GK_MAX_MARGIN, MOST_ALIGN = 256 };

#define FIELD(type, field) .offset = offsetof(type, field), .size = sizeof(((type *)0)->field)
#define DRAFT(field) FIELD(gk_draft, field)
#define RECIPE(field) FIELD(gk_draft, recipe.field)

static const gk_key atlas_keys[] = {
    {"version", gk_read_version, DRAFT(version), .not_in = GK_LAYER_ENTRY | GK_LAYER_LOCALE},
    {"atlases", gk_read_node, DRAFT(atlases), .not_in = GK_LAYER_ENTRY | GK_LAYER_LOCALE},
    {"locales", gk_read_node, DRAFT(locales), .not_in = GK_LAYER_LOCALE},
    {"id", gk_read_path, DRAFT(id), .not_in = GK_LAYER_TOP | GK_LAYER_ENTRY},
    {"name", gk_read_path, DRAFT(name), .form = "a name"},

    {"fonts", gk_read_fonts, RECIPE(fonts)},
    {"images", gk_read_images, RECIPE(images)},
    {"size", gk_read_sizes, DRAFT(sizes), 1, GK_MAX_SIZE, .replaces = "fit"},
    {"fit", gk_read_pair, DRAFT(fit), 1, GK_MAX_SIZE, .form = "[MIN, MAX]", .replaces = "size"},
    {"size_mode", gk_read_choice, RECIPE(size_mode), .names = size_modes},

    {"chars", gk_read_chars, RECIPE(chars)},
    {"extra_chars", gk_read_extra_chars, DRAFT(extra_chars)},
    {"exclude", gk_read_chars, RECIPE(exclude)},
    {"missing", gk_read_choice, RECIPE(missing), GK_MISSING_IGNORE, .names = missing_rules},
    {"aliases", gk_read_aliases, DRAFT(aliases)},
    {"language", gk_read_language, RECIPE(language)},
    {"features", gk_read_features, RECIPE(features)},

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
     .form = "a number or [up, right, down, left]"},
    {"spacing", gk_read_ints, DRAFT(spacing), 0, MARGIN,
     .form = "a number or [horizontal, vertical]"},
    {"extrude", gk_read_int, RECIPE(extrude), 0, MARGIN},
    {"align", gk_read_int, RECIPE(packing.align), 1, MOST_ALIGN},
    {"mode", gk_read_choice, RECIPE(mode), .names = gk_mode_names},
    {"distance_range", gk_read_decimal, RECIPE(distance_range), 0.5, MARGIN},

    {"style", .form = "a map such as {outline: {width: 2}}"},
    {"style.fill", gk_read_fill, RECIPE(style.fill), .is_section = true},
    {"style.fill.gradient", gk_read_gradient, RECIPE(style.fill)},
    {"style.fill.span", gk_read_choice, RECIPE(style.span), .names = spans},
    {"style.outline", .form = "a map such as {width: 2, color: \"#000000\"}"},
    {"style.outline.width", gk_read_decimal, RECIPE(style.outline_width), 0, MARGIN},
    {"style.outline.color", gk_read_color, RECIPE(style.outline_color)},
    {"style.outline.join", gk_read_choice, RECIPE(style.outline_join), .names = joins},
    {"style.shadow", .form = "a map such as {offset: [2, 2], blur: 1}"},
    {"style.shadow.offset", gk_read_pair, DRAFT(shadow_offset), -MARGIN, MARGIN,
     .form = "[right, down]"},
    {"style.shadow.blur", gk_read_decimal, RECIPE(style.shadow_blur), 0, MARGIN},
    {"style.shadow.color", gk_read_color, RECIPE(style.shadow_color)},

    {"texture", .form = "a map such as {max: 2048}"},
    {"texture.max", gk_read_ints, RECIPE(packing.max), 1, GK_MAX_SIDE,
     .form = "a number or [width, height]"},
    {"texture.min", gk_read_ints, RECIPE(packing.min), 1, GK_MAX_SIDE,
     .form = "a number or [width, height]"},
    {"texture.max_pages", gk_read_int, RECIPE(packing.max_pages), 1, GK_MAX_PAGES},
    {"texture.power_of_two", gk_read_bool, RECIPE(packing.power_of_two)},
    {"texture.square", gk_read_bool, RECIPE(packing.square)},
    {"texture.equal_pages", gk_read_bool, RECIPE(packing.equal_pages)},
    {"texture.pixels", gk_read_choice, RECIPE(storage.pixels), .names = pixels},
    {"texture.premultiply", gk_read_bool, RECIPE(storage.premultiply)},
    {"texture.channel_packing", gk_read_bool, DRAFT(channel_packing)},
    {"texture.compression", gk_read_choice, RECIPE(storage.compression), .names = compressions},

    {"packing", .form = "a map such as {algorithm: best}"},
    {"packing.algorithm", gk_read_choice, RECIPE(packing.algorithm), .names = gk_algorithm_names},
    {"packing.order", gk_read_choice, RECIPE(packing.order), .names = gk_order_names},
    {"packing.heuristic", gk_read_choice, RECIPE(packing.heuristic), .names = gk_heuristic_names},
    {"packing.discard_step", gk_read_int, RECIPE(packing.discard_step), 1, GK_MAX_SIDE},
    {"packing.rotate", gk_read_bool, RECIPE(rotate)},
    {"packing.stable", gk_read_bool, RECIPE(stable)},

    {"output", .form = "a map such as {dir: out}"},
    {"output.dir", gk_read_path, DRAFT(dir)},
    {"output.formats", gk_read_choices, RECIPE(formats), .names = gk_format_names},
    {"output.engine", gk_read_engines, RECIPE(engines)},
    {"output.preview", gk_read_bool, RECIPE(preview)},
    {0},
};

_Static_assert(GK_COUNT(atlas_keys) <= GK_MOST_KEYS, "a draft records each key");

#define FONT(field) FIELD(gk_font_entry, field)

static const gk_key font_keys[] = {
    {"file", gk_read_path, FONT(file)},
    {"face", gk_read_word, FONT(face), .form = "an index or a name"},
    {"axes", gk_read_axes, FONT(axes)},
    {"instance", gk_read_word, FONT(instance), .form = "a name"},
    {"chars", gk_read_chars, FONT(chars)},
    {"exclude", gk_read_chars, FONT(exclude)},
    {"scale", gk_read_decimal, FONT(scale), 0.01, GK_MAX_FONT_SCALE},
    {"shift_y", gk_read_int, FONT(shift_y), -GK_MAX_SIZE, GK_MAX_SIZE},
    {"bold", gk_read_bool, FONT(bold)},
    {"italic", gk_read_bool, FONT(italic)},
    {0},
};

#define CHARS(field) FIELD(gk_char_draft, field)

static const gk_key char_keys[] = {
    {"range", gk_read_word, CHARS(range), .form = "code points such as U+3040-U+30FF"},
    {"set", gk_read_word, CHARS(set), .form = "the name of a set"},
    {"text", gk_read_word, CHARS(text), .reads_null = true},
    {"file", gk_read_path, CHARS(file)},
    {"missing", gk_read_choice, CHARS(entry.missing), GK_MISSING_IGNORE, .names = missing_rules},
    {"format", gk_read_word, CHARS(entry.format), .form = "the name of a format"},
    {"encoding", gk_read_word, CHARS(entry.encoding), .form = "the name of an encoding"},
    {"column", gk_read_words, CHARS(entry.columns), .form = "a column's name or number"},
    {"keys", gk_read_words, CHARS(entry.keys), .form = "a pattern such as \"menu.*\""},
    {0},
};

#define IMAGE(field) FIELD(gk_image_entry, field)

static const gk_key image_keys[] = {
    {"file", gk_read_path, IMAGE(file)},
    {"char", gk_read_char, IMAGE(codepoint), .reads_null = true},
    {"offset", gk_read_pair, offsetof(gk_image_entry, offset_x), 2 * sizeof(int32_t), -GK_MAX_SIDE,
     GK_MAX_SIDE, .form = "[right, down]"},
    {"advance", gk_read_int, IMAGE(advance), 0, INT16_MAX},
    {"trim", gk_read_bool, IMAGE(trim)},
    {0},
};

_Static_assert(offsetof(gk_image_entry, offset_y) ==
                   offsetof(gk_image_entry, offset_x) + sizeof(int32_t),
               "`offset` fills both");

static const gk_key stop_keys[] = {
    {"at", gk_read_decimal, FIELD(gk_stop, at), 0, 1},
    {"color", gk_read_color, FIELD(gk_stop, color)},
    {0},
};

const gk_key_table gk_atlas_keys = {"atlas", "an atlas", atlas_keys};
const gk_key_table gk_font_keys = {"font", "an entry of `fonts`", font_keys};
const gk_key_table gk_char_keys = {"characters", "an entry of `chars`", char_keys};
const gk_key_table gk_image_keys = {"image", "an entry of `images`", image_keys};
const gk_key_table gk_stop_keys = {"stop", "a stop of a gradient", stop_keys};

const gk_key_table *const gk_key_tables[] = {&gk_atlas_keys, &gk_font_keys, &gk_char_keys,
                                             &gk_image_keys, &gk_stop_keys, NULL};

gk_draft gk_draft_default(void)
{
    const gk_color black = {.alpha = 255};
    gk_pack_rules packing = gk_pack_rules_default();
    return (gk_draft){
        .recipe =
            {
                .missing = GK_MISSING_ERROR,
                .kerning = true,
                .antialias = true,
                .gamma = 1,
                .distance_range = 4,
                .style = {.outline_color = black, .shadow_color = black},
                .packing = packing,
            },
        .version = 1,
        .dir = {"out"},
        .spacing = {packing.spacing_x, packing.spacing_y},
    };
}

const char *gk_key_within(const gk_key *key, const char *section)
{
    size_t length = strlen(section);
    if (!length)
        return key->name;
    bool inside = gk_starts_with(key->name, section) && key->name[length] == '.';
    return inside ? key->name + length + 1 : NULL;
}

int gk_key_index(const gk_key_table *table, const char *section, const char *name)
{
    for (int i = 0; table->keys[i].name; i++) {
        const char *rest = gk_key_within(&table->keys[i], section);
        if (rest && gk_equal(rest, name))
            return i;
    }
    return -1;
}

gk_given gk_draft_given(const gk_draft *draft, const char *name)
{
    int row = gk_key_index(&gk_atlas_keys, "", name);
    return row < 0 ? (gk_given){0} : draft->given[row];
}
