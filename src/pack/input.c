/* What is to be packed, and the page sizes that its rules allow. */
#include "pack/input.h"

static int32_t power_of_two_above(int32_t value)
{
    int32_t power = 1;
    while (power < value)
        power *= 2;
    return power;
}

gk_size gk_page_around(const gk_pack_rules *rules, gk_size reach)
{
    gk_size page = {GK_MAX(reach.width - rules->spacing_x, rules->min.width),
                    GK_MAX(reach.height - rules->spacing_y, rules->min.height)};
    if (rules->square)
        page.width = page.height = GK_MAX(page.width, page.height);
    if (rules->power_of_two)
        page = (gk_size){power_of_two_above(page.width), power_of_two_above(page.height)};
    else /* Block compression wants whole blocks. */
        page = gk_box_size(gk_cover(rules, 0, 0, page));
    return gk_least_sides(page, rules->max);
}

int gk_compare_pages(gk_size a, gk_size b)
{
    if (gk_area(a) != gk_area(b))
        return GK_COMPARE(gk_area(a), gk_area(b));
    if (a.width + a.height != b.width + b.height)
        return GK_COMPARE(a.width + a.height, b.width + b.height);
    return GK_COMPARE(b.width, a.width);
}

static gk_pack_rules normalize_rules(gk_pack_rules rules)
{
    if (rules.strip_width) {
        rules.min = (gk_size){rules.strip_width, 1};
        rules.max = (gk_size){rules.strip_width, GK_MAX_STRIP_HEIGHT};
        rules.max_pages = 1;
        rules.power_of_two = rules.square = false;
    }
    if (rules.square)
        rules.max = gk_least_sides(rules.max, gk_turn(rules.max));
    rules.min = gk_page_around(&rules, (gk_size){0, 0});
    return rules;
}

gk_pack_input gk_pack_input_of(const gk_pack_rules *rules, const gk_pack_rect *rects, size_t count,
                               gk_layout *layout)
{
    gk_pack_input input = {.rules = normalize_rules(*rules),
                           .rects = rects,
                           .count = count,
                           .step_limit = GK_MOST_STEPS};
    gk_size most = gk_least_sides(input.rules.max, (gk_size){GK_MAX_SIDE, GK_MAX_SIDE});
    *layout = (gk_layout){0};
    for (size_t i = 0; i < count; i++) {
        gk_size size = {rects[i].width, rects[i].height};
        if (!gk_takes_room(&rects[i]))
            continue;
        bool may_turn = rects[i].may_rotate && gk_fits(gk_turn(size), most);
        if (!may_turn && !gk_fits(size, most)) {
            *layout = (gk_layout){.fault = GK_PACK_RECT_TOO_LARGE, .culprit = i};
            break;
        }
        int64_t area = gk_area(gk_spaced(rules, size));
        input.area += may_turn ? GK_MIN(area, gk_area(gk_spaced(rules, gk_turn(size)))) : area;
        input.may_turn |= may_turn;
    }
    return input;
}

int64_t gk_pages_by_area(const gk_pack_input *input, gk_size page)
{
    int64_t room = gk_area(gk_spaced(&input->rules, page)) * input->rules.layers;
    return room > 0 ? GK_MAX((input->area + room - 1) / room, 1) : INT64_MAX;
}

gk_size gk_placed_size(const gk_pack_rules *rules, const gk_pack_rect *rect)
{
    gk_size size = {rect->width, rect->height};
    return gk_spaced(rules, rect->rotated ? gk_turn(size) : size);
}

void gk_put_rect(const gk_pack_rules *rules, gk_pack_rect *rect, gk_bin_placement placement)
{
    rect->page = placement.bin / rules->layers;
    rect->layer = placement.bin % rules->layers;
    rect->x = placement.x;
    rect->y = placement.y;
    rect->rotated = placement.turned;
}
