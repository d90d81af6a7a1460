/* Corrects a three-channel field where filtering it would draw specks, holes or dents.
 *
 * Between texels that took their channels from different edges, the median of the filtered channels
 * can be far from any real distance. Chlumský's remedy is to level such a texel: to give it one
 * value in all three channels. But that rounds any corner that the texel helped to draw.
 *
 * Here the cells around each texel are drawn as a shader would draw them, and compared with the
 * shape itself. The texel is changed only if the cells then match the shape better. It is either
 * levelled, or gets another value in the channel that its median ignores. */
#include "paint/field/correct.h"

#include "paint/field/screen.h"
#include "paint/painter.h"

enum {
    BAND_CELLS = 8192, /* sampled at one time */
    PASSES = 3,
    /* Smaller costs and gains than these may be only errors of sampling. */
    TOLERATED_COST = 48,
    LEAST_GAIN = 8,
};

typedef struct corrector {
    gk_cells cells;
    int32_t top, bottom; /* the rows of texels whose cells are all in the band */
    int32_t *costs;      /* by gk_cell_index */
    uint8_t *settled;    /* for each texel, true if there is no reason to try changing it */
} corrector;

typedef struct place {
    int32_t x, y;
} place;

/* A texel and the cells that it is a corner of, the worst first. */
typedef struct patch {
    uint8_t *texel;
    int count;
    place cells[4];
    int32_t worst, total;
} patch;

/* Other channels for a texel, and what its cells would then cost. */
typedef struct change {
    uint8_t channels[3];
    int32_t costs[4], total;
} change;

static inline void find_patch(const corrector *c, int32_t x, int32_t y, patch *p)
{
    const gk_cells *cells = &c->cells;
    int count = 0;
    int32_t worst = 0, total = 0, right = GK_MIN(x, cells->field->width - 2);
    p->cells[0] = (place){0};
    for (int32_t row = GK_MAX(y - 1, cells->top); row < GK_MIN(y + 1, cells->bottom); row++)
        for (int32_t column = GK_MAX(x - 1, 0); column <= right; column++, count++) {
            int32_t cost = c->costs[gk_cell_index(cells, column, row)];
            p->cells[count] = p->cells[0];
            p->cells[cost > worst ? 0 : count] = (place){column, row};
            worst = GK_MAX(worst, cost);
            total += cost;
        }
    p->texel = gk_bitmap_at(cells->field, x, y);
    p->count = count;
    p->worst = worst;
    p->total = total;
}

/* Tries these channels in the texel. If its cells then cost less in total than *best, and the first
 * cell costs less than `first_limit`, this replaces *best and returns true. */
static bool try_change(const corrector *c, const patch *p, const uint8_t channels[3],
                       int32_t first_limit, change *best)
{
    uint8_t before[3];
    change tried = {{channels[0], channels[1], channels[2]}, {0}, 0};
    memcpy(before, p->texel, 3);
    memcpy(p->texel, channels, 3);
    bool better = true;
    for (int i = 0; i < p->count && better; i++) {
        int32_t limit = i == 0 ? GK_MIN(first_limit, best->total) : best->total - tried.total;
        tried.costs[i] = gk_cell_cost(&c->cells, p->cells[i].x, p->cells[i].y, limit);
        tried.total += tried.costs[i];
        better = tried.costs[i] < limit;
    }
    memcpy(p->texel, before, 3);
    if (better)
        *best = tried;
    return better;
}

static bool try_levelling(const corrector *c, const patch *p, int32_t first_limit, change *best)
{
    return try_change(c, p, (uint8_t[3]){p->texel[3], p->texel[3], p->texel[3]}, first_limit, best);
}

/* Tries three other values for the channel that is furthest from the median: on the other side of
 * the median, nearer to it, and further from it. None of them changes the median. */
static bool try_moving(const corrector *c, const patch *p, int32_t first_limit, change *best)
{
    const uint8_t *texel = p->texel;
    int low = 0, high = 0;
    for (int i = 1; i < 3; i++) {
        low = texel[i] < texel[low] ? i : low;
        high = texel[i] > texel[high] ? i : high;
    }
    if (low == high)
        return false;
    int median = texel[3 - low - high];
    int spare = median - texel[low] > texel[high] - median ? low : high;
    int offset = texel[spare] - median, offsets[] = {-offset, offset / 2, offset * 3 / 2};
    bool found = false, can_cross = texel[low + high - spare] == median;
    for (size_t i = can_cross ? 0 : 1; i < GK_COUNT(offsets); i++) {
        uint8_t channels[3] = {texel[0], texel[1], texel[2]};
        channels[spare] = (uint8_t)GK_CLAMP(median + offsets[i], 0, 255);
        if (channels[spare] != texel[spare])
            found |= try_change(c, p, channels, first_limit, best);
    }
    return found;
}

/* Records a cell's cost. With `unsettle`, its corners will be tried again. */
static void set_cost(const corrector *c, int32_t x, int32_t y, int32_t cost, bool unsettle)
{
    size_t index = gk_cell_index(&c->cells, x, y);
    c->costs[index] = cost;
    if (unsettle) {
        memset(&c->settled[index], false, 2);
        memset(&c->settled[index + (size_t)c->cells.field->width], false, 2);
    }
}

static void make_change(const corrector *c, const patch *p, const change *chosen)
{
    memcpy(p->texel, chosen->channels, 3);
    for (int i = 0; i < p->count; i++)
        set_cost(c, p->cells[i].x, p->cells[i].y, chosen->costs[i], true);
}

static bool is_level(const uint8_t *texel)
{
    return (texel[0] == texel[3]) & (texel[1] == texel[3]) & (texel[2] == texel[3]);
}

static bool improve_texel(const corrector *c, int32_t x, int32_t y)
{
    patch p;
    find_patch(c, x, y, &p);
    if (p.worst <= TOLERATED_COST)
        return false;
    change best = {.total = p.total - LEAST_GAIN};
    bool found = try_levelling(c, &p, p.worst - LEAST_GAIN, &best);
    found |= try_moving(c, &p, p.worst - LEAST_GAIN, &best);
    if (found)
        make_change(c, &p, &best);
    return found;
}

static bool improve_texels(const corrector *c)
{
    bool improved = false;
    size_t width = (size_t)c->cells.field->width;
    for (int32_t y = c->top; y < c->bottom; y++) {
        uint8_t *row = &c->settled[gk_cell_index(&c->cells, 0, y)];
        for (uint8_t *at = row; (at = memchr(at, false, width - (size_t)(at - row))); at++) {
            int32_t x = (int32_t)(at - row);
            *at = true;
            if (!is_level(gk_bitmap_at(c->cells.field, x, y)))
                improved |= improve_texel(c, x, y);
        }
    }
    return improved;
}

/* Levels the one corner of a cell whose levelling costs least. False if no corner is left to
 * level. */
static bool level_a_corner(const corrector *c, int32_t x, int32_t y)
{
    patch chosen = {0};
    change best = {0};
    for (int corner = 0; corner < 4; corner++) {
        int32_t column = x + corner % 2, row = y + corner / 2;
        if (row < c->top || row >= c->bottom || is_level(gk_bitmap_at(c->cells.field, column, row)))
            continue;
        patch p;
        find_patch(c, column, row, &p);
        change tried = {.total = chosen.texel ? best.total - chosen.total + p.total : INT32_MAX};
        if (try_levelling(c, &p, INT32_MAX, &tried)) {
            chosen = p;
            best = tried;
        }
    }
    if (chosen.texel)
        make_change(c, &chosen, &best);
    return chosen.texel != NULL;
}

static int32_t worst_in_row(const corrector *c, int32_t y)
{
    const int32_t *costs = &c->costs[gk_cell_index(&c->cells, 0, y)];
    int32_t worst = 0;
    for (int32_t x = 0; x < c->cells.field->width; x++)
        worst = GK_MAX(worst, costs[x]);
    return worst;
}

/* A cell whose corners are all level has no speck, so repeating this removes every speck. */
static bool remove_specks(const corrector *c)
{
    bool levelled = false;
    for (int32_t y = c->cells.top; y < c->cells.bottom; y++) {
        if (worst_in_row(c, y) < GK_SPECK_COST)
            continue;
        for (int32_t x = 0; x < c->cells.field->width - 1; x++)
            while (c->costs[gk_cell_index(&c->cells, x, y)] >= GK_SPECK_COST &&
                   gk_cell_has_speck(&c->cells, x, y) && level_a_corner(c, x, y))
                levelled = true;
    }
    return levelled;
}

/* `list` is room for a number for each cell of the row. */
static void find_costs(const corrector *c, int32_t y, uint32_t *list)
{
    size_t count = gk_cells_in_doubt(&c->cells, y, list);
    for (size_t i = 0; i < count; i++) {
        int32_t x = (int32_t)list[i], cost = gk_cell_cost(&c->cells, x, y, INT32_MAX);
        set_cost(c, x, y, cost, cost > TOLERATED_COST);
    }
}

static gk_status correct_band(gk_painter *painter, const gk_sprite *field, corrector *c)
{
    gk_cells *cells = &c->cells;
    cells->top = GK_MAX(c->top - 1, 0);
    cells->bottom = GK_MIN(c->bottom, field->bitmap.height - 1);
    gk_point origin = {(float)field->left + 0.5F, (float)(field->top + cells->top) + 0.5F};
    gk_size size = {field->bitmap.width - 1, cells->bottom - cells->top};
    GK_TRY(gk_scan_samples(painter, &painter->shape, origin, size));
    size_t count = gk_cell_index(cells, 0, cells->bottom + 1);
    if (!GK_SCRATCH(&painter->sums, count) || !GK_SCRATCH(&painter->visited, count) ||
        !GK_SCRATCH(&painter->candidates, (size_t)field->bitmap.width))
        return GK_NO_MEMORY;
    cells->outside = painter->samples.items;
    c->costs = memset(painter->sums.items, 0, count * sizeof *c->costs);
    c->settled = memset(painter->visited.items, true, count);
    for (int32_t y = cells->top; y < cells->bottom; y++)
        find_costs(c, y, painter->candidates.items);
    bool changed = true;
    for (int pass = 0; changed && pass < PASSES; pass++)
        changed = improve_texels(c);
    do
        changed = remove_specks(c);
    while (changed);
    return GK_OK;
}

gk_status GK_THIS_FORM(gk_field_correct)(gk_painter *painter, gk_sprite *field, float range)
{
    corrector c = {0};
    gk_cells_init(&c.cells, &field->bitmap, range);
    int32_t rows = GK_MAX(BAND_CELLS / field->bitmap.width, 16);
    /* Bands overlap, so that every cell has its four corners in one of them. */
    for (; c.bottom < field->bitmap.height; c.top = c.bottom - 2) {
        c.bottom = GK_MIN(c.top + rows, field->bitmap.height);
        GK_TRY(correct_band(painter, field, &c));
    }
    return GK_OK;
}
