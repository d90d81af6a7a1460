/* Copying a sprite into a band of its page. */
#include "bake/stamp.h"

#include <string.h>

#include "bake/rules.h"

gk_stamp gk_stamp_of(const gk_drawn *drawn, const gk_placed *placed, size_t rect)
{
    static const int8_t channel_of_layer[] = {2, 1, 0, 3}; /* blue, green, red, alpha */
    const gk_recipe *recipe = drawn->content->recipe;
    const gk_pack_rect *room = &placed->rects[rect];
    bool turned = room->rotated;
    gk_stamp s = {.from = *gk_drawn_rect_bitmap(drawn, rect),
                  .channel = GK_NONE,
                  .rotated = turned,
                  .premultiply = recipe->storage.premultiply};
    if (recipe->packing.layers > 1)
        s.channel = channel_of_layer[room->layer];
    gk_size inset = gk_ink_inset(recipe, turned);
    s.ink.left = room->x + inset.width;
    s.ink.top = room->y + inset.height;
    s.ink.right = s.ink.left + (turned ? s.from.height : s.from.width);
    s.ink.bottom = s.ink.top + (turned ? s.from.width : s.from.height);

    /* Where a side has padding, the edge that is repeated outward is already clear. */
    gk_sides padding = recipe->padding;
    if (turned)
        padding = (gk_sides){padding.left, padding.up, padding.right, padding.down};
    int32_t by = recipe->extrude;
    s.extruded = (gk_page_area){
        s.ink.left - (padding.left ? 0 : by), s.ink.top - (padding.up ? 0 : by),
        s.ink.right + (padding.right ? 0 : by), s.ink.bottom + (padding.down ? 0 : by)};
    return s;
}

/* The sprite's texel that is nearest to a texel of the page. */
static inline const uint8_t *nearest_texel(const gk_stamp *s, int32_t x, int32_t y)
{
    x = GK_CLAMP(x, s->ink.left, s->ink.right - 1) - s->ink.left;
    y = GK_CLAMP(y, s->ink.top, s->ink.bottom - 1) - s->ink.top;
    return s->rotated ? gk_bitmap_at(&s->from, y, s->from.height - 1 - x)
                      : gk_bitmap_at(&s->from, x, y);
}

static gk_page_area part_in_band(gk_page_area area, int32_t top, const gk_bitmap *band)
{
    return (gk_page_area){GK_MAX(area.left, 0), GK_MAX(area.top, top),
                          GK_MIN(area.right, band->width), GK_MIN(area.bottom, top + band->height)};
}

void gk_stamp_color_ring(const gk_stamp *stamp, int32_t top, gk_bitmap *band)
{
    static const uint8_t white[3] = {255, 255, 255};
    const gk_stamp s = *stamp; /* a local, which no byte that is written can alias */
    const gk_bitmap to = *band;
    gk_page_area outer = {s.extruded.left - 1, s.extruded.top - 1, s.extruded.right + 1,
                          s.extruded.bottom + 1};
    gk_page_area area = part_in_band(outer, top, band);
    for (int32_t y = area.top; y < area.bottom; y++) {
        bool is_whole_row = y == outer.top || y == outer.bottom - 1;
        int32_t step = is_whole_row ? 1 : outer.right - 1 - outer.left;
        for (int32_t x = outer.left; x < area.right; x += step)
            if (x >= area.left)
                memcpy(gk_bitmap_at(&to, x, y - top),
                       s.from.channels == 4 ? nearest_texel(&s, x, y) : white, 3);
    }
}

static void put_texel(const gk_stamp *s, const uint8_t *from, uint8_t *to, int32_t channels)
{
    if (channels == 1 || s->channel != GK_NONE) {
        to[channels == 1 ? 0 : s->channel] = *from;
        return;
    }
    bool is_coverage = s->from.channels == 1;
    to[3] = from[is_coverage ? 0 : 3];
    for (int i = 0; i < 3; i++) {
        to[i] = is_coverage ? 255 : from[i];
        if (s->premultiply)
            to[i] = gk_scale_by_alpha(to[i], to[3]);
    }
}

void gk_stamp_copy_ink(const gk_stamp *stamp, int32_t top, gk_bitmap *band)
{
    const gk_stamp s = *stamp;
    const gk_bitmap to = *band;
    gk_page_area area = part_in_band(s.extruded, top, band);
    bool is_plain_copy = s.from.channels == to.channels && !s.rotated &&
                         memcmp(&s.ink, &s.extruded, sizeof s.ink) == 0 &&
                         !(to.channels == 4 && s.premultiply);
    size_t row_bytes = (size_t)s.from.width * (size_t)s.from.channels;
    for (int32_t y = area.top; y < area.bottom; y++) {
        if (is_plain_copy)
            memcpy(gk_bitmap_at(&to, area.left, y - top), gk_bitmap_at(&s.from, 0, y - s.ink.top),
                   row_bytes);
        else
            for (int32_t x = area.left; x < area.right; x++)
                put_texel(&s, nearest_texel(&s, x, y), gk_bitmap_at(&to, x, y - top), to.channels);
    }
}
