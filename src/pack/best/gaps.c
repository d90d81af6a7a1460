/* A search for a way to fit the rectangles that made no exact row.
 *
 * A move fills one gap with the most preferred shape that suits it, or wastes a gap that nothing
 * fits. A plan is a list of moves. The search keeps the first moves of its current plan, changes
 * some preferences at random, and chooses the remaining moves (the tail) again. It repeats this
 * until no rectangle is left over, or its steps are spent. */
#include "pack/best/gaps.h"

#include <stdlib.h>
#include <string.h>

#include "pack/best/shapes.h"
#include "pack/best/skyline.h"

enum {
    NO_SHAPE = -1,
    MOVE_STEPS = 32,
    SHORTEST_TAIL = 128, /* moves; choosing a shorter tail again seldom helps */
    PLANS_PER_TAIL = 6,  /* each tail gets as many steps as this many whole plans take */
    /* A new plan may be kept even if it leaves up to this much more area unplaced. */
    SETBACK_PERCENT = 30,
};

typedef struct move {
    int32_t shape; /* NO_SHAPE wastes the gap, as deep as its shallower wall */
    bool at_right;
} move;

typedef GK_ARRAY(move) moves;

/* The state after some moves of a plan. */
typedef struct board {
    int32_t bin;
    gk_skyline skyline;
    /* Rectangles of each group, at the index of its unturned shape. */
    int32_t *left;
    uint64_t remaining[GK_SHAPE_WORDS]; /* a bit for each shape that is left, by rank */
    int32_t width_level, height_level;  /* no shape that is left is below these levels */
    int64_t left_area, wasted_area;
} board;

typedef struct filler {
    gk_tiling *tiling;
    gk_shapes shapes;
    int64_t area, spare_area; /* of the rectangles, and of the free room that they do not need */
    moves current, tail;
    int64_t current_left_area;
    board start, now; /* before the tail, and within it */
    uint64_t seed;
} filler;

typedef enum width_fit { FILLS_WIDTH, LEAVES_WIDTH, WIDTH_FITS } width_fit;
typedef enum height_fit {
    MEETS_DEEP_WALL,
    MEETS_SHALLOW_WALL,
    FILLS_HEIGHT,
    LEAVES_HEIGHT,
    ANY_HEIGHT,
    HEIGHT_FITS
} height_fit;

/* The ways in which a shape can suit a gap, best first. LEAVES means that it leaves enough width or
 * height for some other shape. */
static const struct way {
    width_fit width;
    height_fit height;
    int32_t penalty; /* added to the rank, in twentieths of all ranks; found by experiment */
} ways[] = {
    {FILLS_WIDTH, MEETS_DEEP_WALL, 0},     {FILLS_WIDTH, MEETS_SHALLOW_WALL, 1},
    {FILLS_WIDTH, FILLS_HEIGHT, 2},        {LEAVES_WIDTH, FILLS_HEIGHT, 2},
    {LEAVES_WIDTH, MEETS_DEEP_WALL, 3},    {FILLS_WIDTH, LEAVES_HEIGHT, 4},
    {LEAVES_WIDTH, MEETS_SHALLOW_WALL, 8}, {LEAVES_WIDTH, LEAVES_HEIGHT, 15},
    {FILLS_WIDTH, ANY_HEIGHT, 100},        {LEAVES_WIDTH, ANY_HEIGHT, 200},
};

/* Knuth's MMIX generator. The seed is fixed, so the result is the same every time. */
static size_t random_below(filler *self, size_t limit)
{
    self->seed = self->seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)((self->seed >> 32) * limit >> 32);
}

static bool has_steps(const filler *self)
{
    return self->tiling->pass->steps <= self->tiling->pass->step_limit;
}

static bool find_gap(const filler *self, board *on, gk_gap *gap)
{
    gk_tiling *tiling = self->tiling;
    tiling->pass->steps += MOVE_STEPS + on->skyline.count / 2 + 2 * (int64_t)self->shapes.words;
    while (!gk_skyline_find_gap(&on->skyline, gap)) {
        if (on->bin + 1 == tiling->pass->bin_limit)
            return false;
        gk_skyline_reset(&on->skyline, tiling->bin, tiling->floors[++on->bin]);
    }
    return true;
}

static void make_move(const filler *self, board *on, const gk_gap *gap, move made)
{
    if (made.shape == NO_SHAPE) {
        gk_size waste = {gap->room.width, GK_MIN(gap->left_wall, gap->right_wall)};
        on->wasted_area += gk_area(waste);
        gk_skyline_fill(&on->skyline, gap, waste, false);
        return;
    }
    const gk_group_shape *all = self->shapes.all.items, *shape = &all[made.shape];
    gk_skyline_fill(&on->skyline, gap, shape->size, made.at_right);
    int32_t unturned = made.shape - shape->turned;
    on->left_area -= gk_area(all[unturned].size);
    if (--on->left[unturned] > 0)
        return;
    gk_flip_bit(on->remaining, shape->rank);
    if (shape->twin != made.shape)
        gk_flip_bit(on->remaining, all[shape->twin].rank);
}

/* The widest shape that fits, for a gap whose rest must go to waste. */
static int32_t widest_rank(const filler *self, const board *on, int32_t width, gk_band heights)
{
    const gk_shapes *shapes = &self->shapes;
    int32_t rank = -1;
    for (int32_t level = gk_level(&shapes->widths, width); rank < 0 && level >= on->width_level;
         level--) {
        gk_band widths = gk_band_of(shapes, &shapes->widths, shapes->widths.lengths[level], width);
        rank = gk_first_rank(shapes, on->remaining, widths, heights);
        self->tiling->pass->steps += (int64_t)shapes->words;
    }
    return rank;
}

/* Chooses the move for a gap. `fit_weight` scales the penalties, in quarters. With a high one, a
 * good fit matters more than the order of preference. */
static move choose(const filler *self, board *on, const gk_gap *gap, int32_t fit_weight)
{
    const gk_shapes *shapes = &self->shapes;
    const gk_side_index *across = &shapes->widths, *down = &shapes->heights;
    gk_size room = gap->room,
            least = {gk_least_side(shapes, across, on->remaining, &on->width_level),
                     gk_least_side(shapes, down, on->remaining, &on->height_level)};
    if (!gk_fits(least, room))
        return (move){NO_SHAPE, false};
    int32_t deep = GK_MAX(gap->left_wall, gap->right_wall);
    int32_t shallow = GK_MIN(gap->left_wall, gap->right_wall);
    const gk_band widths[WIDTH_FITS] = {
        [FILLS_WIDTH] = gk_band_of(shapes, across, room.width, room.width),
        [LEAVES_WIDTH] = gk_band_of(shapes, across, 1, room.width - least.width),
    };
    const gk_band heights[HEIGHT_FITS] = {
        [MEETS_DEEP_WALL] = gk_band_of(shapes, down, deep, deep),
        [MEETS_SHALLOW_WALL] = gk_band_of(shapes, down, shallow, shallow),
        [FILLS_HEIGHT] = gk_band_of(shapes, down, room.height, room.height),
        [LEAVES_HEIGHT] = gk_band_of(shapes, down, 1, room.height - least.height),
        [ANY_HEIGHT] = gk_band_of(shapes, down, 1, room.height),
    };
    int32_t chosen = -1, best_score = INT32_MAX;
    bool by_shallow_wall = false;
    for (const struct way *way = ways; way < ways + GK_COUNT(ways); way++) {
        int32_t penalty = way->penalty * (int32_t)shapes->all.count * fit_weight / 80;
        if (penalty >= best_score)
            break;
        int32_t rank =
            gk_first_rank(shapes, on->remaining, widths[way->width], heights[way->height]);
        if (rank >= 0 && rank + penalty < best_score) {
            chosen = rank;
            best_score = rank + penalty;
            by_shallow_wall = way->height == MEETS_SHALLOW_WALL;
        }
    }
    if (chosen < 0)
        chosen = widest_rank(self, on, room.width, heights[ANY_HEIGHT]);
    return (move){chosen < 0 ? NO_SHAPE : shapes->ranked[chosen],
                  (gap->right_wall > gap->left_wall) != by_shallow_wall};
}

/* Makes the current plan's first `count` moves on the start board. With `commit`, it also places
 * their rectangles in the bins. */
static void replay(filler *self, size_t count, bool commit)
{
    gk_tiling *tiling = self->tiling;
    board *on = &self->start;
    *on = (board){.skyline = on->skyline, .left = on->left, .left_area = self->area};
    gk_skyline_reset(&on->skyline, tiling->bin, tiling->floors[0]);
    for (size_t i = 0; i < self->shapes.all.count; i++) {
        on->left[i] = tiling->groups[self->shapes.all.items[i].group].left;
        gk_flip_bit(on->remaining, (int32_t)i);
    }
    tiling->pass->steps += MOVE_STEPS + (int64_t)self->shapes.all.count;
    gk_gap gap;
    for (size_t i = 0; i < count && find_gap(self, on, &gap); i++) {
        move made = self->current.items[i];
        if (commit && made.shape != NO_SHAPE) {
            const gk_group_shape *shape = &self->shapes.all.items[made.shape];
            gk_ledge at = on->skyline.ledges[gap.index];
            at.x += made.at_right ? gap.room.width - shape->size.width : 0;
            gk_tiling_put(tiling, (size_t)shape->group,
                          (gk_bin_placement){at.x, at.y, (int16_t)on->bin, shape->turned});
        }
        make_move(self, on, &gap, made);
    }
}

/* Chooses new moves from the start board on. If they leave no more area than `bar` unplaced, they
 * replace the moves after the first `kept` of the current plan. */
static gk_status try_tail(filler *self, size_t kept, int64_t bar)
{
    board *on = &self->now;
    int32_t *left = on->left;
    gk_ledge *ledges = on->skyline.ledges;
    *on = self->start;
    on->left = memcpy(left, on->left, self->shapes.all.count * sizeof *left);
    on->skyline.ledges =
        memcpy(ledges, on->skyline.ledges, ((size_t)on->skyline.count + 1) * sizeof *ledges);
    self->tiling->pass->steps += 2 * (int64_t)MOVE_STEPS + (int64_t)self->shapes.all.count / 16;
    self->tail.count = 0;
    int32_t fit_weight = 1 << random_below(self, 6);
    gk_gap gap;
    while (on->left_area > 0 && on->wasted_area - self->spare_area <= bar && has_steps(self) &&
           find_gap(self, on, &gap)) {
        move made = choose(self, on, &gap, fit_weight);
        GK_TRY(GK_PUSH(&self->tail, made));
        make_move(self, on, &gap, made);
    }
    if (on->left_area > bar)
        return GK_OK;
    self->current.count = kept;
    self->current_left_area = on->left_area;
    for (size_t i = 0; i < self->tail.count; i++)
        GK_TRY(GK_PUSH(&self->current, self->tail.items[i]));
    return GK_OK;
}

/* Tries the tail again, with the ranks of two of the remaining shapes swapped. */
static gk_status try_swap(filler *self, size_t kept, const int32_t *remaining, size_t count)
{
    int32_t a = remaining[random_below(self, count)], b = remaining[random_below(self, count)];
    int64_t setback = self->current_left_area / 100 * (int64_t)random_below(self, SETBACK_PERCENT);
    self->tiling->pass->steps += 2 * gk_shapes_swap_ranks(&self->shapes, a, b);
    gk_status status = try_tail(self, kept, self->current_left_area + setback);
    gk_shapes_swap_ranks(&self->shapes, a, b);
    return status;
}

/* Chooses where the tail starts: short tails are cheap, so they are chosen more often. */
static size_t choose_kept(filler *self)
{
    size_t halvings = 0;
    while (self->current.count >> halvings > SHORTEST_TAIL)
        halvings++;
    size_t tail = self->current.count >> random_below(self, halvings + 1);
    return self->current.count - (tail - random_below(self, tail / 2 + 1));
}

static gk_status search(filler *self)
{
    const gk_pass *pass = self->tiling->pass;
    replay(self, 0, false);
    GK_TRY(try_tail(self, 0, self->area));
    while (self->current_left_area > 0 && has_steps(self)) {
        size_t kept = choose_kept(self), count = 0;
        replay(self, kept, false);
        int32_t remaining[GK_MOST_SHAPES];
        for (int32_t i = 0; (size_t)i < self->shapes.all.count; i++)
            if (self->start.left[i - self->shapes.all.items[i].turned] > 0)
                remaining[count++] = i;
        int64_t until = pass->steps + (int64_t)self->current.count * MOVE_STEPS * PLANS_PER_TAIL;
        while (count > 0 && self->current_left_area > 0 && pass->steps < until && has_steps(self))
            GK_TRY(try_swap(self, kept, remaining, count));
    }
    if (self->current_left_area == 0)
        replay(self, self->current.count, true);
    return GK_OK;
}

gk_status gk_fill_gaps(gk_tiling *tiling)
{
    const gk_pass *pass = tiling->pass;
    filler self = {.tiling = tiling};
    for (size_t i = 0; i < tiling->group_count; i++)
        self.area += gk_area(tiling->groups[i].size) * tiling->groups[i].left;
    self.spare_area = -self.area;
    for (int32_t bin = 0; bin < pass->bin_limit; bin++)
        self.spare_area += (int64_t)tiling->bin.width * (tiling->bin.height - tiling->floors[bin]);
    gk_status status = gk_shapes_init(&self.shapes, tiling);
    board *boards[] = {&self.start, &self.now};
    for (size_t i = 0; i < GK_COUNT(boards); i++) {
        size_t rects = (size_t)(pass->queue->count - pass->placed);
        boards[i]->left = gk_zeroed(self.shapes.all.count, sizeof *boards[i]->left);
        boards[i]->skyline.ledges = gk_zeroed(rects + 2, sizeof(gk_ledge));
        if (!boards[i]->left || !boards[i]->skyline.ledges)
            status = GK_NO_MEMORY;
    }
    if (status == GK_OK && self.shapes.all.count > 0 && self.spare_area >= 0)
        status = search(&self);
    for (size_t i = 0; i < GK_COUNT(boards); i++) {
        free(boards[i]->left);
        free(boards[i]->skyline.ledges);
    }
    free(self.current.items);
    free(self.tail.items);
    gk_shapes_free(&self.shapes);
    return status;
}
