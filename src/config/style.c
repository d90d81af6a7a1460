/* The keys under `style`: paints, and the lists of outlines and shadows. */
#include "config/style.h"

#include <string.h>

const char *const gk_span_names[] = {"caps", "line", NULL};
const char *const gk_join_names[] = {"round", "square", NULL};

/* ---- Paints ---- */

static const gk_key stop_keys[] = {
    {"at", gk_read_decimal, GK_KEY_FIELD(gk_stop, at), 0, 1},
    {"color", gk_read_color, GK_KEY_FIELD(gk_stop, color)},
    {0},
};

const gk_key_table gk_stop_keys = {"stop", "a stop of a gradient", stop_keys};

enum { UNPLACED = -1 };

static gk_status read_stop(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                           void *field)
{
    gk_stop *stop = field;
    stop->at = UNPLACED;
    if (node->kind != GK_YAML_MAP)
        return gk_read_color(reader, key, node, &stop->color);
    GK_TRY(gk_config_entry(reader, &gk_stop_keys, node, stop));
    return gk_config_gives(node, "color")
               ? GK_OK
               : gk_config_error(reader, node, "missing-key", "%s needs a `color`",
                                 gk_stop_keys.title);
}

/* Stops with no `at` go to the ends, or evenly between their neighbours, as in CSS. */
static gk_status place_stops(gk_config_reader *reader, const gk_yaml_node *list, gk_stop *stops)
{
    if (stops[0].at == UNPLACED)
        stops[0].at = 0;
    if (stops[list->count - 1].at == UNPLACED)
        stops[list->count - 1].at = 1;
    for (size_t last = 0, next = 1; next < list->count; next++) {
        if (stops[next].at == UNPLACED)
            continue;
        double from = stops[last].at, rise = stops[next].at - from;
        if (rise < 0)
            return gk_config_error(
                reader, &list->items[next], "bad-value",
                "this stop has a smaller `at` than the one before it; list the stops from "
                "top (at: 0) to bottom (at: 1)");
        for (size_t i = last + 1; i < next; i++)
            stops[i].at = from + rise * (double)(i - last) / (double)(next - last);
        last = next;
    }
    return GK_OK;
}

gk_status gk_read_gradient(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                           void *field)
{
    if (node->kind != GK_YAML_LIST || node->count < 2)
        return gk_config_expected(reader, key, node,
                                  "two or more stops, such as [\"#ffffff\", \"#ffcc00\"]");
    GK_LIST(gk_stop) stops;
    GK_TRY(gk_config_list(reader, key, node, read_stop, GK_CONFIG_ITEM(gk_stop), &stops));
    memcpy(field, &stops, sizeof stops);
    return place_stops(reader, node, (gk_stop *)stops.items);
}

static gk_status read_solid(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                            void *field)
{
    return gk_read_color(reader, key, node, &((gk_stop *)field)->color);
}

gk_status gk_read_paint(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                        void *field)
{
    if (node->kind == GK_YAML_LIST)
        return gk_config_expected(reader, key, node,
                                  "a colour, {gradient: [top, bottom]} or {image: FILE}");
    return gk_config_list(reader, key, node, read_solid, GK_CONFIG_ITEM(gk_stop),
                          &((gk_paint *)field)->stops);
}

gk_status gk_config_check_paint(gk_config_reader *reader, const gk_yaml_node *node,
                                const gk_paint *paint)
{
    static const char *const of_gradients[] = {"span", "angle"};
    for (size_t i = 0; node && i < GK_COUNT(of_gradients) && paint->stops.count < 2; i++)
        if (gk_config_gives(node, of_gradients[i]))
            return gk_config_error(reader, gk_yaml_find(node, of_gradients[i]), "missing-key",
                                   "`%s` applies only to a gradient, but there is no `gradient`; "
                                   "add one, or remove this key",
                                   of_gradients[i]);
    if (paint->angle != 0 && paint->stops.count > GK_MAX_TURNED_STOPS)
        return gk_config_error(reader, node, "limit",
                               "a gradient with an `angle` has a limit of %d stops; remove some "
                               "stops, or remove `angle`",
                               GK_MAX_TURNED_STOPS);
    return GK_OK;
}

/* ---- Lists of layers ---- */

static const gk_key ring_keys[] = {GK_RING_KEYS("", 0), {0}};
static const gk_key shadow_keys[] = {GK_SHADOW_KEYS("", 0), {0}};

const gk_key_table gk_ring_keys = {"outline", "an entry of `outline`", ring_keys};
const gk_key_table gk_shadow_keys = {"shadow", "an entry of `shadow`", shadow_keys};

static const gk_stop black = {.color.alpha = 255};
static const gk_ring default_ring = {.width = 1, .paint.stops = {&black, 1}};
static const gk_shadow default_shadow = {.color.alpha = 255};

static gk_status check_list(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node)
{
    if (node->kind != GK_YAML_LIST)
        return gk_config_expected(reader, key, node, key->takes);
    if (!node->count)
        return gk_config_error(reader, node, "bad-value",
                               "`%s` is an empty list; give it an entry, or write null for none",
                               key->name);
    if (node->count > GK_MAX_LISTED)
        return gk_config_error(reader, &node->items[GK_MAX_LISTED], "limit",
                               "`%s` lists %zu entries, but the limit is %d", key->name,
                               node->count, GK_MAX_LISTED);
    for (size_t i = 0; i < node->count; i++)
        if (node->items[i].kind != GK_YAML_MAP)
            return gk_config_expected(reader, key, &node->items[i], key->takes);
    return GK_OK;
}

gk_status gk_read_rings(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                        void *field)
{
    GK_TRY(check_list(reader, key, node));
    for (size_t i = 0; i < node->count; i++) {
        const gk_yaml_node *map = &node->items[i];
        gk_ring *ring = (gk_ring *)field + i;
        *ring = default_ring;
        GK_TRY(gk_config_entry(reader, &gk_ring_keys, map, ring));
        GK_TRY(gk_config_check_paint(reader, gk_yaml_find(map, "color"), &ring->paint));
        if (ring->inside && i > 0)
            return gk_config_error(reader, gk_yaml_find(map, "inside"), "conflict",
                                   "only the first outline can be `inside`; list them from the "
                                   "inner one to the outer one");
    }
    return GK_OK;
}

void gk_drop_hidden_shadow(gk_shadow *shadow, bool has_offset)
{
    if (!has_offset && shadow->blur <= 0 && shadow->spread <= 0)
        shadow->offset = (gk_offset){1, 1};
}

gk_status gk_read_shadows(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                          void *field)
{
    GK_TRY(check_list(reader, key, node));
    for (size_t i = 0; i < node->count; i++) {
        gk_shadow *shadow = (gk_shadow *)field + i;
        *shadow = default_shadow;
        GK_TRY(gk_config_entry(reader, &gk_shadow_keys, &node->items[i], shadow));
        gk_drop_hidden_shadow(shadow, gk_config_gives(&node->items[i], "offset"));
    }
    return GK_OK;
}

void gk_draft_default_style(gk_draft *draft)
{
    gk_style *style = &draft->recipe.style;
    draft->ring = default_ring;
    draft->shadow = default_shadow;
    style->inner_shadow = (gk_shadow){.offset = {0, 2}, .color.alpha = 0x80};
    style->bevel = (gk_bevel){2, 315, .highlight = {255, 255, 255, 0xC0}, .shade.alpha = 0xA0};
    style->depth = (gk_depth){.offset = {0, 4}, .paint = default_ring.paint};
}
