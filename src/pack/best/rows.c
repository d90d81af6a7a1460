/* Rows with no waste: rectangles of one height whose widths add up to the bin's.
 *
 * Glyph sets have thousands of rectangles in a few heights, so most of them can go in such rows.
 * Choosing widths for a row, and rows for a bin, are both subset-sum problems. */
#include "pack/best/rows.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_PARTS = 256,    /* the sizes that one sum chooses from */
    MOST_TOTAL = 1 << 15 /* more than any page's side */
};

typedef struct part {
    size_t source;
    int32_t length, available, taken;
} part;

typedef struct row {
    size_t first, count; /* of the planned parts */
    int32_t height, copies;
} row;

typedef struct planner {
    gk_tiling *tiling;
    part parts[MOST_PARTS];
    size_t part_count;
    uint64_t *sums; /* set n has a bit for each total that the first n parts can make */
    size_t words;   /* in each set */
    GK_ARRAY(part) planned;
    GK_ARRAY(row) rows;
} planner;

static bool can_make(const planner *self, size_t parts, int32_t total)
{
    return self->sums[parts * self->words + (size_t)total / 64] >> total % 64 & 1;
}

/* Adds `length` to every total in the set, and keeps the totals as they were too. */
static void add_to_sums(uint64_t *sums, size_t words, int32_t length)
{
    size_t skip = (size_t)length / 64;
    int shift = length % 64;
    for (size_t i = words; i-- > skip;) {
        uint64_t carried = shift && i > skip ? sums[i - skip - 1] >> (64 - shift) : 0;
        sums[i] |= sums[i - skip] << shift | carried;
    }
}

/* Takes parts whose sum is as near to `total` as possible without passing it, and returns the sum.
 * It takes as few as it can of the later parts, which are small and so the most useful for other
 * sums. */
static int32_t choose_parts(planner *self, int32_t total)
{
    self->words = (size_t)total / 64 + 1;
    memset(self->sums, 0, self->words * sizeof *self->sums);
    self->sums[0] = 1;
    size_t used = 0;
    for (; used < self->part_count && !can_make(self, used, total); used++) {
        uint64_t *sums = &self->sums[(used + 1) * self->words];
        memcpy(sums, sums - self->words, self->words * sizeof *sums);
        const part *next = &self->parts[used];
        int32_t left = GK_MIN(next->available, total / next->length);
        for (int32_t batch = 1; left > 0; left -= batch, batch *= 2) {
            add_to_sums(sums, self->words, GK_MIN(batch, left) * next->length);
            self->tiling->pass->steps += (int64_t)self->words;
        }
    }
    while (!can_make(self, used, total))
        total--;
    for (int32_t rest = total; used-- > 0;)
        for (; !can_make(self, used, rest); rest -= self->parts[used].length)
            self->parts[used].taken++;
    return total;
}

/* Plans one kind of row from the groups in a range, with as many copies as their rectangles can
 * make. */
static gk_status plan_row(planner *self, size_t first, size_t end, bool *planned)
{
    gk_tiling *tiling = self->tiling;
    int64_t width = 0;
    self->part_count = 0;
    for (size_t i = first; i < end; i++) {
        const gk_tiling_group *group = &tiling->groups[i];
        width += (int64_t)group->size.width * group->left;
        if (group->left > 0 && self->part_count < MOST_PARTS)
            self->parts[self->part_count++] = (part){i, group->size.width, group->left, 0};
    }
    tiling->pass->steps += (int64_t)(end - first);
    int64_t copies = width / tiling->bin.width;
    *planned = copies > 0 && choose_parts(self, tiling->bin.width) == tiling->bin.width;
    if (!*planned)
        return GK_OK;
    row made = {.first = self->planned.count, .height = tiling->groups[first].size.height};
    for (size_t i = 0; i < self->part_count; i++)
        if (self->parts[i].taken > 0) {
            copies = GK_MIN(copies, self->parts[i].available / self->parts[i].taken);
            GK_TRY(GK_PUSH(&self->planned, self->parts[i]));
            made.count++;
        }
    made.copies = (int32_t)copies;
    for (size_t i = made.first; i < self->planned.count; i++)
        tiling->groups[self->planned.items[i].source].left -=
            self->planned.items[i].taken * made.copies;
    return GK_PUSH(&self->rows, made);
}

static gk_status plan_rows(planner *self)
{
    gk_tiling *tiling = self->tiling;
    const gk_pass *pass = tiling->pass;
    for (size_t first = 0, end = 0; first < tiling->group_count; first = end) {
        while (end < tiling->group_count &&
               tiling->groups[end].size.height == tiling->groups[first].size.height)
            end++;
        for (bool planned = true; planned && pass->steps <= pass->step_limit;)
            GK_TRY(plan_row(self, first, end, &planned));
    }
    /* Planning only reserved the rectangles. Restore the counts, since placing a rectangle lowers
     * them again. */
    for (size_t i = 0; i < tiling->group_count; i++)
        tiling->groups[i].left = pass->queue->groups.items[i].count;
    return GK_OK;
}

static void lay_row(planner *self, row *laid, int16_t bin)
{
    gk_bin_placement placement = {.y = self->tiling->floors[bin], .bin = bin};
    for (size_t i = laid->first; i < laid->first + laid->count; i++)
        for (int32_t n = 0; n < self->planned.items[i].taken; n++) {
            gk_tiling_put(self->tiling, self->planned.items[i].source, placement);
            placement.x += self->planned.items[i].length;
        }
    self->tiling->floors[bin] += laid->height;
    laid->copies--;
}

/* Fills a bin with rows, to its very bottom if their heights allow. */
static void stack_rows(planner *self, int16_t bin)
{
    gk_tiling *tiling = self->tiling;
    row *rows = self->rows.items;
    if (!rows)
        return;
    self->part_count = 0;
    tiling->pass->steps += (int64_t)self->rows.count;
    for (size_t i = 0; i < self->rows.count; i++) {
        part *last = &self->parts[GK_MAX(self->part_count, 1) - 1];
        if (self->part_count > 0 && last->length == rows[i].height)
            last->available += rows[i].copies;
        else if (rows[i].copies > 0 && self->part_count < MOST_PARTS)
            self->parts[self->part_count++] = (part){i, rows[i].height, rows[i].copies, 0};
    }
    if (bin + 1 < tiling->pass->bin_limit && tiling->bin.height <= MOST_TOTAL)
        choose_parts(self, tiling->bin.height);
    for (size_t i = 0; i < self->part_count; i++)
        for (row *next = &rows[self->parts[i].source]; self->parts[i].taken-- > 0;) {
            while (next->copies == 0)
                next++;
            lay_row(self, next, bin);
        }
    for (size_t i = 0; i < self->rows.count; i++)
        while (rows[i].copies > 0 && tiling->floors[bin] + rows[i].height <= tiling->bin.height)
            lay_row(self, &rows[i], bin);
}

gk_status gk_lay_rows(gk_tiling *tiling)
{
    if (tiling->bin.width == 0 || tiling->bin.width > MOST_TOTAL)
        return GK_OK;
    size_t longest = (size_t)GK_MIN(GK_MAX(tiling->bin.width, tiling->bin.height), MOST_TOTAL);
    planner self = {.tiling = tiling};
    self.sums = malloc((MOST_PARTS + 1) * (longest / 64 + 1) * sizeof *self.sums);
    gk_status status = self.sums ? plan_rows(&self) : GK_NO_MEMORY;
    for (int16_t bin = 0; status == GK_OK && bin < tiling->pass->bin_limit; bin++)
        stack_rows(&self, bin);
    free(self.sums);
    free(self.planned.items);
    free(self.rows.items);
    return status;
}
