/* Finding from outline bounds that an atlas is too large, before its memory is spent. */
#include <math.h>

#include "bake/draw/steps.h"
#include "bake/rules.h"

/* What a style surely adds to each glyph's bounds. The outer half of a blur may be too faint to
 * keep, and a ring's last texel may be one that the bounds have already. */
static gk_size least_growth(gk_style style, bool antialias)
{
    for (size_t i = 0; i < style.shadow_count && antialias; i++)
        style.shadows[i].blur /= 2;
    gk_sides reach = gk_style_reach(&style, antialias);
    return (gk_size){GK_MAX(reach.left + reach.right - 2, 0), GK_MAX(reach.up + reach.down - 2, 0)};
}

/* What the effects, the padding and the spacing surely add. */
static gk_size glyph_growth(const gk_recipe *recipe)
{
    int32_t range = (int32_t)recipe->distance_range;
    gk_size effects = recipe->mode == GK_MODE_BITMAP
                          ? least_growth(recipe->style, recipe->antialias)
                          : (gk_size){range, range};
    gk_size margins = gk_ink_margins(recipe);
    return (gk_size){margins.width + recipe->packing.spacing_x + effects.width,
                     margins.height + recipe->packing.spacing_y + effects.height};
}

double gk_generous_area(const gk_content *content, int32_t size)
{
    gk_size growth = glyph_growth(content->recipe);
    double area = 0;
    for (size_t i = 0; i < content->items.font_count; i++) {
        double side = 1.5 * size * content->recipe->fonts.items[i].scale;
        area += (double)(content->items.by_font[i].count + content->shaped.glyphs.count) *
                (side + growth.width) * (side + growth.height);
    }
    return area;
}

gk_status gk_estimate_room(const gk_content *content, int32_t size, gk_no_room *no_room)
{
    gk_size growth = glyph_growth(content->recipe);
    double most = fmax(gk_texel_budget(content->recipe), GK_SMALL_ATLAS_TEXELS), area = 0;
    if (gk_generous_area(content, size) <= most)
        return GK_OK;
    for (size_t i = 0; i < content->items.list.count && area <= most; i++) {
        const gk_item *item = &content->items.list.items[i];
        if (!gk_item_needs_drawing(item))
            continue;
        gk_drawing drawing;
        if (gk_font_draw(content->chain.fonts.items[item->font].font, 0,
                         gk_item_glyph(&content->items, item), &(gk_draw_request){0},
                         &drawing) == GK_NO_MEMORY)
            return GK_NO_MEMORY;
        /* Bounds are rounded, so subtract 1, and the sum is never too high. */
        if (drawing.extent.width > 0 && drawing.extent.height > 0)
            area += (double)(drawing.extent.width - 1 + growth.width) *
                    (drawing.extent.height - 1 + growth.height);
    }
    if (area > most)
        no_room->kind = GK_NO_ROOM_AREA;
    return GK_OK;
}
