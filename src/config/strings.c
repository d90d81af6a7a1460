/* The values under `strings`: brackets, samples and boxes. */
#include "config/strings.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"
#include "config/map.h"
#include "config/values.h"

enum { MOST_BRACKETS = 16, MOST_LINES = 10000 };

static bool says_none(const gk_yaml_node *node)
{
    return node->plain && gk_equal(node->text, "none");
}

/* ---- Brackets ---- */

static gk_status read_pair(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                           void *field)
{
    gk_brackets *pair = field;
    const char *at = node->text, *end = at + node->size;
    char *halves[] = {pair->open, pair->close};
    for (size_t i = 0; i < GK_COUNT(halves) && at < end; i++) {
        uint32_t bracket;
        size_t size = gk_utf8_decode(at, end, &bracket);
        if (bracket <= ' ' || gk_is_letter((int)bracket) || gk_is_digit((int)bracket))
            break;
        memcpy(halves[i], at, size);
        at += size;
    }
    return at == end && pair->close[0] ? GK_OK : gk_config_expected(reader, key, node, key->takes);
}

static gk_status read_pair_or_printf(gk_config_reader *reader, const gk_key *key,
                                     const gk_yaml_node *node, void *field)
{
    if (!gk_equal(node->text, "%"))
        return read_pair(reader, key, node, field);
    *(gk_brackets *)field = (gk_brackets){"%", ""};
    return GK_OK;
}

static gk_status read_brackets(gk_config_reader *reader, const gk_key *key,
                               const gk_yaml_node *node, gk_value_fn *read, gk_bracket_list *list)
{
    *list = (gk_bracket_list){0};
    if (says_none(node))
        return GK_OK;
    if (gk_config_items_of(node).count > MOST_BRACKETS)
        return gk_config_error(reader, node, "limit", "`%s` has more than the limit of %d pairs",
                               key->name, MOST_BRACKETS);
    return gk_config_list(reader, key, node, read, GK_CONFIG_ITEM(gk_brackets), list);
}

gk_status gk_read_markup(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                         void *field)
{
    return read_brackets(reader, key, node, read_pair, field);
}

gk_status gk_read_placeholders(gk_config_reader *reader, const gk_key *key,
                               const gk_yaml_node *node, void *field)
{
    return read_brackets(reader, key, node, read_pair_or_printf, field);
}

/* ---- Samples and line breaks ---- */

static int compare_samples(const void *a, const void *b)
{
    return strcmp(((const gk_sample *)a)->name.text, ((const gk_sample *)b)->name.text);
}

gk_status gk_read_samples(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                          void *field)
{
    if (node->kind != GK_YAML_MAP)
        return gk_config_expected(reader, key, node, key->takes);
    void *items;
    GK_TRY(gk_config_alloc(reader, node->count, GK_CONFIG_ITEM(gk_sample), &items));
    gk_key empty_too = {key->name, .takes = "text for each name", .reads_null = true};
    for (size_t i = 0; i < node->count; i++) {
        gk_sample *sample = (gk_sample *)items + i;
        gk_located_text text;
        GK_TRY(gk_read_located_text(reader, key, gk_yaml_key(node, i), &sample->name));
        GK_TRY(gk_read_located_text(reader, &empty_too, gk_yaml_value(node, i), &text));
        if (strpbrk(text.text, "\r\n"))
            return gk_config_expected(reader, key, gk_yaml_value(node, i), "one line of text");
        sample->text = text.text;
    }
    gk_sort(items, node->count, sizeof(gk_sample), compare_samples);
    GK_LIST(void) view = {items, node->count};
    memcpy(field, &view, sizeof view);
    return GK_OK;
}

gk_status gk_read_newline(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                          void *field)
{
    gk_located_text read;
    GK_TRY(gk_read_located_text(reader, key, node, &read));
    if (strpbrk(read.text, "\r\n"))
        return gk_config_error(reader, node, "bad-value",
                               "`%s` contains a real line break, which always starts a new line; "
                               "to write a backslash and an n, use single quotes: '\\n'",
                               key->name);
    *(const char **)field = says_none(node) ? NULL : read.text;
    return GK_OK;
}

/* ---- Boxes ---- */

#define BOX(field) GK_KEY_FIELD(gk_box, field)

static const gk_key box_keys[] = {
    {"keys", gk_read_located_texts, BOX(keys), .takes = "a pattern such as \"button.*\""},
    {"width", gk_read_int, BOX(width), 1, GK_MAX_BOX_WIDTH},
    {"lines", gk_read_int, BOX(lines), 1, MOST_LINES},
    {"size", gk_read_int, BOX(size), 1, GK_MAX_SIZE},
    {"case", gk_read_choice, BOX(letter_case), GK_CASE_UPPER, .names = gk_case_names},
    {0},
};

const gk_key_table gk_box_keys = {"box", "an entry of `strings.boxes`", box_keys};

static gk_status read_box(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                          void *field)
{
    gk_box *box = field;
    if (node->kind != GK_YAML_MAP)
        return gk_config_expected(reader, key, node, key->takes);
    *box = (gk_box){.lines = 1, .place = gk_config_place(reader, node)};
    GK_TRY(gk_config_entry(reader, &gk_box_keys, node, box));
    return box->width ? GK_OK
                      : gk_config_error(
                            reader, node, "missing-key",
                            "this box has no `width`; give one in pixels, such as `width: 180`");
}

gk_status gk_read_boxes(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                        void *field)
{
    gk_config_items boxes = gk_config_items_of(node);
    if (boxes.count > GK_MAX_BOXES)
        return gk_config_error(reader, &boxes.items[GK_MAX_BOXES], "limit",
                               "this box is over the limit of %d boxes in one atlas; use patterns "
                               "such as \"button.*\", which match several keys",
                               GK_MAX_BOXES);
    return gk_config_list(reader, key, node, read_box, GK_CONFIG_ITEM(gk_box), field);
}

/* The sizes at which one locale is baked with one list of boxes. */
typedef struct sizes_of_locale {
    bool has[GK_MAX_SIZE + 1];
    bool entry_has_several;
} sizes_of_locale;

static gk_status check_box_size(gk_config_reader *reader, const gk_recipe *recipe,
                                const gk_box *box, const sizes_of_locale *sizes)
{
    if (!box->size && sizes->entry_has_several)
        return gk_error(reader->diag, box->place, "missing-key",
                        "the atlas has several sizes, so this box needs a `size` that says which "
                        "of them draws it");
    if (!box->size || sizes->has[box->size])
        return GK_OK;
    return gk_error(reader->diag, box->place, "bad-value",
                    "this box is for size %d, but %s is not baked at that size; %s", box->size,
                    recipe->name,
                    recipe->fit_max ? "with `fit`, remove the box's `size`"
                                    : "correct `size`, or give that atlas its own `boxes`");
}

gk_status gk_config_check_box_sizes(gk_config_reader *reader, const gk_recipe *recipes,
                                    size_t count)
{
    for (const gk_recipe *recipe = recipes; recipe < recipes + count; recipe++) {
        gk_boxes boxes = recipe->strings.boxes;
        if (!boxes.count)
            continue;
        GK_TRY(gk_config_spend(reader, count + boxes.count));
        sizes_of_locale sizes = {0};
        for (const gk_recipe *other = recipes; other < recipes + count; other++) {
            if (!gk_share_boxes(recipe, other))
                continue;
            sizes.has[other->unscaled_size] = true;
            sizes.entry_has_several |=
                other->group == recipe->group && other->unscaled_size != recipe->unscaled_size;
        }
        for (size_t i = 0; i < boxes.count; i++)
            GK_TRY(check_box_size(reader, recipe, &boxes.items[i], &sizes));
    }
    return GK_OK;
}
