/* The lower edge of what is placed in a bin that fills from the top, and the gaps in it. */
#include "pack/best/skyline.h"

#include <string.h>

void gk_skyline_reset(gk_skyline *skyline, gk_size bin, int32_t floor)
{
    skyline->count = 1;
    skyline->ledges[0] = (gk_ledge){0, floor};
    skyline->ledges[1] = (gk_ledge){bin.width, bin.height};
}

bool gk_skyline_find_gap(const gk_skyline *skyline, gk_gap *gap)
{
    const gk_ledge *ledges = skyline->ledges;
    int32_t bottom = ledges[skyline->count].y, at = -1, narrowest = INT32_MAX;
    for (int32_t i = 0, before = bottom; i < skyline->count; before = ledges[i++].y) {
        bool is_gap = ledges[i].y < GK_MIN(before, ledges[i + 1].y);
        int32_t width = is_gap ? ledges[i + 1].x - ledges[i].x : INT32_MAX;
        at = width < narrowest ? i : at;
        narrowest = GK_MIN(narrowest, width);
    }
    if (at < 0)
        return false;
    int32_t y = ledges[at].y;
    *gap = (gk_gap){.index = at,
                    .room = {narrowest, bottom - y},
                    .left_wall = (at > 0 ? ledges[at - 1].y : bottom) - y,
                    .right_wall = ledges[at + 1].y - y};
    return true;
}

static void join_if_level(gk_skyline *skyline, int32_t at)
{
    gk_ledge *ledges = skyline->ledges;
    if (at > 0 && at < skyline->count && ledges[at - 1].y == ledges[at].y)
        memmove(&ledges[at], &ledges[at + 1], (size_t)(skyline->count-- - at) * sizeof *ledges);
}

void gk_skyline_fill(gk_skyline *skyline, const gk_gap *gap, gk_size size, bool at_right)
{
    gk_ledge *ledges = skyline->ledges;
    int32_t at = gap->index;
    if (size.width < gap->room.width) {
        memmove(&ledges[at + 1], &ledges[at], (size_t)(++skyline->count - at) * sizeof *ledges);
        ledges[at + 1].x += at_right ? gap->room.width - size.width : size.width;
        at += at_right;
    }
    ledges[at].y += size.height;
    join_if_level(skyline, at + 1);
    join_if_level(skyline, at);
}
