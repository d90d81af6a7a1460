/* Arithmetic on sizes and boxes. */
#pragma once

#include "pack/pack.h"

/* `right` and `bottom` are the first column and row outside the box. */
typedef struct gk_pack_box {
    int32_t left, top, right, bottom;
} gk_pack_box;

static inline bool gk_takes_room(const gk_pack_rect *rect)
{
    return rect->width > 0 && rect->height > 0;
}

static inline bool gk_fits(gk_size size, gk_size room)
{
    return size.width <= room.width && size.height <= room.height;
}

static inline gk_size gk_turn(gk_size size)
{
    return (gk_size){size.height, size.width};
}

static inline gk_size gk_least_sides(gk_size a, gk_size b)
{
    return (gk_size){GK_MIN(a.width, b.width), GK_MIN(a.height, b.height)};
}

static inline gk_size gk_most_sides(gk_size a, gk_size b)
{
    return (gk_size){GK_MAX(a.width, b.width), GK_MAX(a.height, b.height)};
}

static inline int64_t gk_area(gk_size size)
{
    return (int64_t)size.width * size.height;
}

/* A rectangle or a page with the spacing added. Since it is added to both, a rectangle can touch
 * the page's edge. */
static inline gk_size gk_spaced(const gk_pack_rules *rules, gk_size size)
{
    return (gk_size){size.width + rules->spacing_x, size.height + rules->spacing_y};
}

static inline int32_t gk_round_up(int32_t value, int32_t step)
{
    return step == 1 ? value : (value + step - 1) / step * step;
}

static inline gk_size gk_box_size(gk_pack_box box)
{
    return (gk_size){box.right - box.left, box.bottom - box.top};
}

static inline bool gk_boxes_meet(gk_pack_box a, gk_pack_box b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/* The box that a rectangle covers at this corner: its size rounded up to the alignment. */
static inline gk_pack_box gk_cover(const gk_pack_rules *rules, int32_t x, int32_t y, gk_size size)
{
    return (gk_pack_box){x, y, x + gk_round_up(size.width, rules->align),
                         y + gk_round_up(size.height, rules->align)};
}
