/* `scales`: one atlas for each factor, with its lengths multiplied. */
#include "config/scales.h"

#include "base/text.h"
#include "config/values.h"
#include "model/scale.h"

gk_status gk_read_scales(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                         void *field)
{
    gk_config_items nodes = gk_config_items_of(node);
    if (!nodes.count)
        return gk_config_expected(reader, key, node, "at least one factor, such as [1, 2]");
    if (nodes.count > GK_MAX_SCALES)
        return gk_config_error(reader, &nodes.items[GK_MAX_SCALES], "limit",
                               "`scales` lists %zu factors, but the limit is %d", nodes.count,
                               GK_MAX_SCALES);
    double scales[GK_MAX_SCALES];
    for (size_t i = 0; i < nodes.count; i++) {
        GK_TRY(gk_read_decimal(reader, key, &nodes.items[i], &scales[i]));
        for (size_t j = 0; j < i; j++)
            if (gk_tidy_length(scales[j]) == gk_tidy_length(scales[i]))
                return gk_config_error(reader, &nodes.items[i], "bad-value",
                                       "scale %.40s is listed twice; keep one",
                                       nodes.items[i].text);
    }
    return gk_read_node(reader, key, node, field);
}

typedef struct scaler {
    double scale;
    /* The first length that is over its limit. */
    const char *key;
    double length;
    int32_t most;
} scaler;

static void check_length(scaler *s, const char *key, double length, int32_t most)
{
    if (!s->key && fabs(length) > most)
        *s = (scaler){s->scale, key, length, most};
}

static void scale_whole(scaler *s, const char *key, int32_t *length, int32_t most)
{
    *length = gk_scale_whole(*length, s->scale);
    check_length(s, key, *length, most);
}

/* A size above 0 stays at least 1. A size of 0 means that none was given. */
static void scale_size(scaler *s, const char *key, int32_t *length, int32_t most)
{
    bool is_given = *length > 0;
    scale_whole(s, key, length, most);
    *length = GK_MAX(*length, is_given);
}

static void scale_width(scaler *s, const char *key, double *length)
{
    *length = gk_scale_length(*length, s->scale);
    check_length(s, key, *length, GK_MAX_MARGIN);
}

static void scale_offset(scaler *s, gk_offset *offset)
{
    scale_whole(s, "offset", &offset->right, GK_MAX_MARGIN);
    scale_whole(s, "offset", &offset->down, GK_MAX_MARGIN);
}

static void scale_shadow(scaler *s, gk_shadow *shadow)
{
    scale_offset(s, &shadow->offset);
    scale_width(s, "blur", &shadow->blur);
    scale_width(s, "spread", &shadow->spread);
}

static void scale_style(scaler *s, gk_style *style)
{
    for (size_t i = 0; i < style->ring_count; i++)
        scale_width(s, "width", &style->rings[i].width);
    for (size_t i = 0; i < style->shadow_count; i++)
        scale_shadow(s, &style->shadows[i]);
    scale_shadow(s, &style->inner_shadow);
    scale_width(s, "width", &style->bevel.width);
    scale_offset(s, &style->depth.offset);
}

static void scale_image(scaler *s, gk_image_entry *image)
{
    scale_whole(s, "offset", &image->offset_x, GK_MAX_SIDE);
    scale_whole(s, "offset", &image->offset_y, GK_MAX_SIDE);
    scale_whole(s, "advance", &image->advance, INT16_MAX);
    if (image->height.is_in_ems)
        return;
    int32_t pixels = (int32_t)image->height.value;
    scale_size(s, "height", &pixels, GK_MAX_SIDE);
    image->height.value = pixels;
}

static gk_status scale_recipe(gk_config_reader *reader, scaler *s, gk_recipe *recipe)
{
    scale_size(s, "size", &recipe->size, GK_MAX_SIZE);
    scale_size(s, "line_height", &recipe->line_height, INT16_MAX);
    scale_whole(s, "base", &recipe->base, INT16_MAX);
    scale_whole(s, "letter_spacing", &recipe->letter_spacing, GK_MAX_SIZE);
    gk_sides *padding = &recipe->padding;
    int32_t *sides[] = {&padding->up, &padding->right, &padding->down, &padding->left};
    for (size_t i = 0; i < GK_COUNT(sides); i++)
        scale_whole(s, "padding", sides[i], GK_MAX_MARGIN);
    scale_style(s, &recipe->style);

    void *fonts, *images;
    GK_TRY(gk_config_unshare(reader, recipe->fonts.items, recipe->fonts.count,
                             GK_CONFIG_ITEM(gk_font_entry), &fonts));
    GK_TRY(gk_config_unshare(reader, recipe->images.items, recipe->images.count,
                             GK_CONFIG_ITEM(gk_image_entry), &images));
    recipe->fonts.items = fonts;
    recipe->images.items = images;
    for (size_t i = 0; i < recipe->fonts.count; i++)
        scale_whole(s, "shift_y", &((gk_font_entry *)fonts)[i].shift_y, GK_MAX_SIZE);
    for (size_t i = 0; i < recipe->images.count; i++)
        scale_image(s, (gk_image_entry *)images + i);
    return GK_OK;
}

static gk_status refuse_length(gk_config_reader *reader, const gk_yaml_node *scale, const scaler *s)
{
    gk_buffer length = {0};
    gk_buffer_add_decimal(&length, s->length, 6);
    gk_status status = gk_config_error(
        reader, scale, "limit",
        "at scale %.40s `%s` becomes %s, but the limit is %d px; use a smaller value or scale",
        scale->text, s->key, gk_buffer_text(&length), s->most);
    gk_buffer_free(&length);
    return status;
}

static gk_status check_reach(gk_config_reader *reader, const gk_yaml_node *scale,
                             const gk_recipe *recipe)
{
    gk_sides sides = gk_style_reach(&recipe->style, recipe->antialias);
    int32_t reach = GK_MAX(GK_MAX(sides.up, sides.down), GK_MAX(sides.left, sides.right));
    if (reach <= GK_MAX_REACH)
        return GK_OK;
    return gk_error(reader->diag, gk_recipe_place(recipe, "style"), "limit",
                    "together the layers of this style reach %d px from the letter%s%.40s, but the "
                    "limit is %d px; use smaller widths, blurs or offsets",
                    reach, scale ? " at scale " : "", scale ? scale->text : "", GK_MAX_REACH);
}

gk_status gk_config_scale(gk_config_reader *reader, const gk_yaml_node *scale, gk_recipe *recipe)
{
    scaler s = {0};
    if (scale && gk_parse_decimal(scale->text, &s.scale)) {
        recipe->scale = s.scale = gk_tidy_length(s.scale);
        GK_TRY(scale_recipe(reader, &s, recipe));
        if (s.key)
            return refuse_length(reader, scale, &s);
    }
    return check_reach(reader, scale, recipe);
}
