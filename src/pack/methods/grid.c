/* The boxes placed in one bin, indexed by the cells that they touch. */
#include "pack/methods/grid.h"

#include <stdlib.h>

static int log2_above(int64_t value)
{
    int shift = 0;
    while ((int64_t)1 << shift < value)
        shift++;
    return shift;
}

gk_grid gk_grid_plan(gk_pass *pass)
{
    int64_t widths = 0, heights = 0, area = 0, count = GK_MAX(pass->queue->count, 1);
    for (size_t i = 0; i < pass->queue->groups.count; i++) {
        const gk_rect_group *group = &pass->queue->groups.items[i];
        gk_size size = gk_box_size(gk_cover(pass->rules, 0, 0, group->size));
        widths += (int64_t)size.width * group->count;
        heights += (int64_t)size.height * group->count;
        area += gk_area(size) * group->count;
    }
    gk_grid grid = {.shift_x = log2_above(widths / count),
                    .shift_y = log2_above(heights / count),
                    .steps = &pass->steps};
    /* A few large rectangles among many small ones must not touch too many cells. */
    while (count << (grid.shift_x + grid.shift_y + 1) < area)
        ++*(grid.shift_x < grid.shift_y ? &grid.shift_x : &grid.shift_y);
    int64_t columns = (pass->bin.width >> grid.shift_x) + 1;
    int64_t cells = columns * ((pass->bin.height >> grid.shift_y) + 1);
    int64_t lists = (int64_t)1 << log2_above(GK_MIN(cells, 4 * count));
    grid.mask = (uint32_t)lists - 1;
    /* Where rows must share lists, the golden ratio keeps near rows apart. */
    bool rows_fit = cells <= lists || !pass->grows;
    grid.stride = (uint32_t)(rows_fit ? columns : lists * 618 / 1000 | 1);
    return grid;
}

gk_status gk_grid_open(gk_grid *grid)
{
    grid->heads = gk_zeroed((size_t)grid->mask + 1, sizeof *grid->heads);
    return grid->heads ? GK_PUSH(&grid->links, (gk_grid_link){0}) : GK_NO_MEMORY;
}

void gk_grid_free(gk_grid *grid)
{
    free(grid->heads);
    free(grid->links.items);
    free(grid->boxes.items);
}

static uint32_t *head_of(const gk_grid *grid, int32_t column, int32_t row)
{
    return &grid->heads[((uint32_t)row * grid->stride + (uint32_t)column) & grid->mask];
}

/* The columns and rows that a box touches. */
static gk_pack_box cells_of(const gk_grid *grid, gk_pack_box box)
{
    return (gk_pack_box){box.left >> grid->shift_x, box.top >> grid->shift_y,
                         ((box.right - 1) >> grid->shift_x) + 1,
                         ((box.bottom - 1) >> grid->shift_y) + 1};
}

gk_status gk_grid_add(gk_grid *grid, gk_pack_box box)
{
    gk_pack_box cells = cells_of(grid, box);
    if (!GK_RESERVE(&grid->links, (size_t)gk_area(gk_box_size(cells))))
        return GK_NO_MEMORY;
    uint32_t id = (uint32_t)grid->boxes.count;
    GK_TRY(GK_PUSH(&grid->boxes, box));
    for (int32_t row = cells.top; row < cells.bottom; row++)
        for (int32_t column = cells.left; column < cells.right; column++) {
            uint32_t *head = head_of(grid, column, row);
            grid->links.items[grid->links.count] = (gk_grid_link){id, *head};
            *head = (uint32_t)grid->links.count++;
        }
    return GK_OK;
}

/* The next box in a cell's list that meets `box`, or NULL. Moves *link past it. */
static inline const gk_pack_box *meet_in_cell(const gk_grid *grid, uint32_t *link, gk_pack_box box)
{
    const gk_pack_box *met = NULL;
    int64_t steps = 1;
    for (; *link && !met; *link = grid->links.items[*link].next, steps++) {
        const gk_pack_box *other = &grid->boxes.items[grid->links.items[*link].box];
        if (gk_boxes_meet(*other, box))
            met = other;
    }
    *grid->steps += steps;
    return met;
}

bool gk_grid_hits(const gk_grid *grid, gk_pack_box box, gk_blockage *blockage)
{
    gk_pack_box cells = cells_of(grid, box);
    for (int32_t row = cells.top; row < cells.bottom; row++)
        for (int32_t column = cells.left; column < cells.right; column++) {
            uint32_t link = *head_of(grid, column, row);
            const gk_pack_box *other = meet_in_cell(grid, &link, box);
            if (!other)
                continue;
            gk_size away = {GK_MAX(other->left - box.left, 0), GK_MAX(other->top - box.top, 0)};
            if (away.height == 0)
                blockage->room.width = GK_MIN(blockage->room.width, away.width);
            else if (away.width == 0)
                blockage->room.height = GK_MIN(blockage->room.height, away.height);
            else
                blockage->corner = away;
            return true;
        }
    return false;
}

/* Both functions follow the lane that the box would slide along, and shorten it at each box that is
 * in it. */

int32_t gk_grid_slack_left(const gk_grid *grid, gk_pack_box box)
{
    gk_pack_box lane = {0, box.top, box.left, box.bottom}, cells = cells_of(grid, box);
    for (int32_t x = box.left; x > lane.left; x = (x - 1) >> grid->shift_x << grid->shift_x)
        for (int32_t row = cells.top; row < cells.bottom; row++) {
            uint32_t link = *head_of(grid, (x - 1) >> grid->shift_x, row);
            for (const gk_pack_box *other; (other = meet_in_cell(grid, &link, lane));)
                if ((lane.left = other->right) == box.left)
                    return 0;
        }
    return box.left - lane.left;
}

int32_t gk_grid_slack_up(const gk_grid *grid, gk_pack_box box)
{
    gk_pack_box lane = {box.left, 0, box.right, box.top}, cells = cells_of(grid, box);
    for (int32_t y = box.top; y > lane.top; y = (y - 1) >> grid->shift_y << grid->shift_y)
        for (int32_t column = cells.left; column < cells.right; column++) {
            uint32_t link = *head_of(grid, column, (y - 1) >> grid->shift_y);
            for (const gk_pack_box *other; (other = meet_in_cell(grid, &link, lane));)
                if ((lane.top = other->bottom) == box.top)
                    return 0;
        }
    return box.top - lane.top;
}
