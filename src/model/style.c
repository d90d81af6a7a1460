/* What follows from a style: its paints, its colors and its reach. */
#include "model/style.h"

#include "model/scale.h"

const char *const gk_mode_names[] = {"bitmap", "sdf", "msdf", "mtsdf", NULL};

const gk_paint *gk_style_paint(const gk_style *style, size_t number)
{
    static const gk_paint none = {0};
    if (number == GK_FILL_PAINT)
        return &style->fill;
    if (number == GK_DEPTH_PAINT)
        return style->has_depth ? &style->depth.paint : &none;
    size_t ring = number - GK_RING_PAINTS;
    return ring < style->ring_count ? &style->rings[ring].paint : &none;
}

bool gk_style_is_plain(const gk_style *style)
{
    for (size_t i = 0; i < style->fill.stops.count; i++) {
        gk_color color = style->fill.stops.items[i].color;
        if ((color.red & color.green & color.blue & color.alpha) != 255)
            return false;
    }
    return !style->fill.image.text && !style->ring_count && !style->shadow_count &&
           !style->has_inner_shadow && !style->has_bevel && !style->has_depth;
}

static bool is_gray(gk_color color)
{
    return color.red == color.green && color.green == color.blue;
}

bool gk_style_is_gray(const gk_style *style)
{
    bool gray = !style->has_inner_shadow || is_gray(style->inner_shadow.color);
    gray &= !style->has_bevel || (is_gray(style->bevel.highlight) && is_gray(style->bevel.shade));
    for (size_t i = 0; i < style->shadow_count; i++)
        gray &= is_gray(style->shadows[i].color);
    for (size_t number = 0; number < GK_PAINTS; number++) {
        const gk_paint *paint = gk_style_paint(style, number);
        for (size_t i = 0; i < paint->stops.count; i++)
            gray &= is_gray(paint->stops.items[i].color);
    }
    return gray;
}

bool gk_style_depends_on_position(const gk_style *style)
{
    for (size_t number = 0; number < GK_PAINTS; number++) {
        const gk_paint *paint = gk_style_paint(style, number);
        if (paint->image.text || paint->stops.count > 1)
            return true;
    }
    return false;
}

gk_color gk_style_body_color(const gk_style *style)
{
    const gk_paint *paint = style->ring_count  ? &style->rings[style->ring_count - 1].paint
                            : style->has_depth ? &style->depth.paint
                                               : &style->fill;
    return paint->stops.count ? paint->stops.items[0].color : (gk_color){255, 255, 255, 255};
}

gk_color gk_style_edge_color(const gk_style *style)
{
    const gk_shadow *widest = NULL;
    for (const gk_shadow *each = style->shadows; each < style->shadows + style->shadow_count;
         each++)
        if (!widest || each->spread + each->blur > widest->spread + widest->blur)
            widest = each;
    return widest ? widest->color : gk_style_body_color(style);
}

double gk_style_rings_width(const gk_style *style, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        if (!style->rings[i].inside)
            sum = sum > 0 ? gk_tidy_length(sum + style->rings[i].width) : style->rings[i].width;
    return sum;
}

/* How far the rings reach with a spread and a blur around them. */
static int32_t reach_around(const gk_style *style, double spread, double blur, bool antialias)
{
    if (antialias)
        return (int32_t)(ceil(gk_style_rings_width(style, style->ring_count) + spread) +
                         ceil(blur));
    int32_t sum = gk_whole_width(spread) + gk_whole_width(blur);
    for (size_t i = 0; i < style->ring_count; i++)
        sum += style->rings[i].inside ? 0 : gk_whole_width(style->rings[i].width);
    return sum;
}

/* Widens `sides` to hold a layer that reaches `around` on each side, and is then moved. */
static void hold(gk_sides *sides, int32_t around, gk_offset moved)
{
    sides->up = GK_MAX(sides->up, around - moved.down);
    sides->right = GK_MAX(sides->right, around + moved.right);
    sides->down = GK_MAX(sides->down, around + moved.down);
    sides->left = GK_MAX(sides->left, around - moved.right);
}

gk_sides gk_style_reach(const gk_style *style, bool antialias)
{
    gk_sides sides = {0}, side = {0};
    hold(&sides, reach_around(style, 0, 0, antialias), (gk_offset){0});
    for (size_t i = 0; i < style->shadow_count; i++) {
        const gk_shadow *shadow = &style->shadows[i];
        if (shadow->color.alpha)
            hold(&sides, reach_around(style, shadow->spread, shadow->blur, antialias),
                 shadow->offset);
    }
    /* The depth casts the shadows too, so it adds to all of them. */
    if (style->has_depth)
        hold(&side, 0, style->depth.offset);
    return (gk_sides){sides.up + side.up, sides.right + side.right, sides.down + side.down,
                      sides.left + side.left};
}
