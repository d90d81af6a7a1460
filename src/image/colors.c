/* Reducing a page to a few colors, in integers alone.
 *
 * The page's colors start in two groups: the clear ones and the rest. The group that is spread the
 * most is cut in two, until there are enough. Then, a few times, each color moves to the group with
 * the nearest mean (Lloyd's method). */
#include "image/colors.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum {
    AXES = 4,
    MOST_GROUPS = 256,
    MOST_ROUNDS = 4,
    MOST_STEPS = 1 << 25, /* comparisons of a color with a group, in all rounds but the first */
    /* Filtering shows a little of a clear texel's color, so it counts as if it had this alpha. */
    LEAST_WEIGHT = 16,
};

void gk_reduce_levels(gk_storage storage, gk_bitmap *page, int32_t top, int32_t bottom)
{
    uint8_t rounded[256];
    for (int i = 0; i < 256; i++)
        rounded[i] = gk_value_of_level(gk_level_near((uint8_t)i, storage.colors), storage.colors);
    for (int32_t y = top; y < bottom; y++) {
        uint8_t *row = gk_bitmap_at(page, 0, y);
        for (size_t x = 0, width = (size_t)page->width; x < width; x++)
            row[x] = rounded[row[x]];
    }
}

/* Where a color lies, such that distances say how different two colors look. */
typedef struct point {
    int16_t at[AXES];
} point;

/* One of the page's colors. */
typedef struct entry {
    gk_color color;
    uint32_t count; /* of its texels */
    point point;
    uint8_t group;
} entry;

/* A group with any clear color is clear, and one with any solid color is solid. None has both. */
typedef enum group_kind { PARTLY_CLEAR, CLEAR, SOLID } group_kind;

typedef struct group {
    group_kind kind;
    gk_color color; /* the mean */
    point point;    /* of that */
    int widest_axis;
    int64_t spread; /* along that axis: the sum of the squared distances from `middle` */
    int middle;
} group;

typedef struct reducer {
    bool premultiplied;
    GK_ARRAY(entry) entries; /* as they first appear */
    uint32_t *slots;         /* a hash table of each entry's index plus one */
    int slot_bits;
    group groups[MOST_GROUPS];
    int group_count;
} reducer;

static int weight_of(const reducer *r, gk_color color)
{
    return r->premultiplied ? 255 : GK_MAX(color.alpha, LEAST_WEIGHT);
}

/* Text may lie on black or on white, so colors are measured as they look on the gray between. */
static point point_of(const reducer *r, gk_color color)
{
    const int parts[] = {color.red, color.green, color.blue};
    point found = {{[3] = color.alpha}};
    for (int i = 0; i < 3; i++)
        found.at[i] = (int16_t)(r->premultiplied ? parts[i] - color.alpha / 2
                                                 : (parts[i] - 128) * weight_of(r, color) / 255);
    return found;
}

static group_kind kind_of(gk_color color)
{
    return color.alpha == 0 ? CLEAR : color.alpha == 255 ? SOLID : PARTLY_CLEAR;
}

/* ---- The page's colors ---- */

static inline uint32_t *slot_of(const reducer *r, const void *color)
{
    uint32_t key, mask = (1U << r->slot_bits) - 1;
    memcpy(&key, color, sizeof key);
    uint32_t at = key * 0x9E3779B1U >> (32 - r->slot_bits);
    while (r->slots[at] && memcmp(&r->entries.items[r->slots[at] - 1].color, color, 4) != 0)
        at = (at + 1) & mask;
    return &r->slots[at];
}

static gk_status grow_slots(reducer *r)
{
    free(r->slots);
    r->slot_bits = GK_MAX(r->slot_bits + 1, 12);
    r->slots = gk_zeroed((size_t)1 << r->slot_bits, sizeof *r->slots);
    if (!r->slots)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < r->entries.count; i++)
        *slot_of(r, &r->entries.items[i].color) = (uint32_t)i + 1;
    return GK_OK;
}

/* How many texels from `at` on equal that one. */
static inline size_t run_at(const uint8_t *at, const uint8_t *end)
{
    size_t count = 1;
    while (at + 4 * count < end && memcmp(at, at + 4 * count, 4) == 0)
        count++;
    return count;
}

static gk_status list_colors(reducer *r, const gk_bitmap *page)
{
    const uint8_t *end = page->texels + gk_bitmap_bytes(page);
    r->entries.capacity = MOST_GROUPS;
    r->entries.items = gk_zeroed(MOST_GROUPS, sizeof(entry));
    GK_TRY(r->entries.items ? grow_slots(r) : GK_NO_MEMORY);
    size_t count;
    for (const uint8_t *at = page->texels; at < end; at += 4 * count) {
        count = run_at(at, end);
        uint32_t *slot = slot_of(r, at);
        if (*slot) {
            r->entries.items[*slot - 1].count += (uint32_t)count;
            continue;
        }
        gk_color color = {at[0], at[1], at[2], at[3]};
        GK_TRY(GK_PUSH(&r->entries, (entry){color, (uint32_t)count, point_of(r, color), 0}));
        *slot = (uint32_t)r->entries.count;
        if (r->entries.count >> (r->slot_bits - 1))
            GK_TRY(grow_slots(r));
    }
    return GK_OK;
}

static void replace_colors(const reducer *r, gk_bitmap *page)
{
    uint8_t *end = page->texels + gk_bitmap_bytes(page);
    for (uint8_t *at = page->texels; at < end;) {
        gk_color color = r->groups[r->entries.items[*slot_of(r, at) - 1].group].color;
        for (size_t count = run_at(at, end); count > 0; count--, at += 4)
            memcpy(at, &color, 4);
    }
}

/* ---- Groups ---- */

typedef struct sums {
    int64_t count, alpha, weight, colors[3], at[AXES], squares[AXES];
    group_kind kind;
} sums;

static void add_entry(const reducer *r, const entry *e, sums *to)
{
    int64_t count = e->count, weight = count * weight_of(r, e->color);
    to->kind = GK_MAX(to->kind, kind_of(e->color));
    to->count += count;
    to->alpha += count * e->color.alpha;
    to->weight += weight;
    to->colors[0] += weight * e->color.red;
    to->colors[1] += weight * e->color.green;
    to->colors[2] += weight * e->color.blue;
    for (int i = 0; i < AXES; i++) {
        to->at[i] += count * e->point.at[i];
        to->squares[i] += count * e->point.at[i] * e->point.at[i];
    }
}

/* The mean is rounded down, so both sides of it have a color unless all are equal. */
static void find_widest_axis(const sums *of, group *g)
{
    g->spread = 0;
    for (int i = 0; i < AXES; i++) {
        int64_t middle = (of->at[i] + 256 * of->count) / of->count - 256;
        int64_t spread = of->squares[i] - 2 * middle * of->at[i] + middle * middle * of->count;
        if (spread > g->spread) {
            g->widest_axis = i;
            g->spread = spread;
            g->middle = (int)middle;
        }
    }
}

static void take_mean(const reducer *r, const sums *of, group *g)
{
    if (!of->count)
        return;
    g->kind = of->kind;
    uint8_t parts[3];
    uint8_t alpha = g->kind == CLEAR   ? 0
                    : g->kind == SOLID ? 255
                                       : (uint8_t)((of->alpha + of->count / 2) / of->count);
    for (int i = 0; i < 3; i++) {
        parts[i] = (uint8_t)((of->colors[i] + of->weight / 2) / of->weight);
        parts[i] = r->premultiplied ? GK_MIN(parts[i], alpha) : parts[i];
    }
    g->color = (gk_color){parts[0], parts[1], parts[2], alpha};
    g->point = point_of(r, g->color);
    find_widest_axis(of, g);
}

static void take_means(reducer *r)
{
    sums all[MOST_GROUPS] = {{0}};
    for (size_t i = 0; i < r->entries.count; i++)
        add_entry(r, &r->entries.items[i], &all[r->entries.items[i].group]);
    for (int i = 0; i < r->group_count; i++)
        take_mean(r, &all[i], &r->groups[i]);
}

static void start_groups(reducer *r)
{
    bool is_first_clear = !r->entries.items[0].color.alpha;
    r->group_count = 1;
    for (entry *e = r->entries.items; e < r->entries.items + r->entries.count; e++) {
        e->group = (e->color.alpha == 0) != is_first_clear;
        r->group_count = GK_MAX(r->group_count, e->group + 1);
    }
    take_means(r);
}

/* False when no group can be cut. */
static bool cut_widest_group(reducer *r)
{
    int widest = 0, fresh = r->group_count;
    for (int i = 1; i < r->group_count; i++)
        widest = r->groups[i].spread > r->groups[widest].spread ? i : widest;
    group *g = &r->groups[widest];
    if (!g->spread)
        return false;
    sums halves[2] = {{0}};
    for (entry *e = r->entries.items; e < r->entries.items + r->entries.count; e++) {
        if (e->group != widest)
            continue;
        bool moves = e->point.at[g->widest_axis] > g->middle;
        e->group = (uint8_t)(moves ? fresh : widest);
        add_entry(r, e, &halves[moves]);
    }
    r->group_count++;
    take_mean(r, &halves[0], g);
    take_mean(r, &halves[1], &r->groups[fresh]);
    return true;
}

static void move_to_nearest_groups(reducer *r)
{
    for (entry *e = r->entries.items; e < r->entries.items + r->entries.count; e++) {
        group_kind kind = kind_of(e->color);
        int32_t least = INT32_MAX;
        for (int i = 0; i < r->group_count; i++) {
            const group *g = &r->groups[i];
            int32_t distance = 0;
            for (int axis = 0; axis < AXES; axis++) {
                int32_t apart = e->point.at[axis] - g->point.at[axis];
                distance += apart * apart;
            }
            if (distance < least && (kind == PARTLY_CLEAR || kind == g->kind)) {
                least = distance;
                e->group = (uint8_t)i;
            }
        }
    }
}

static void choose_colors(reducer *r, int most)
{
    start_groups(r);
    while (r->group_count < most && cut_widest_group(r))
        ;
    move_to_nearest_groups(r);
    uint64_t steps_in_a_round = (uint64_t)r->entries.count * (uint64_t)r->group_count;
    for (uint64_t round = 1; round <= MOST_ROUNDS && round * steps_in_a_round <= MOST_STEPS;
         round++) {
        take_means(r);
        move_to_nearest_groups(r);
    }
}

gk_status gk_reduce_colors(gk_storage storage, gk_bitmap *page)
{
    reducer r = {.premultiplied = storage.premultiply};
    gk_status status = list_colors(&r, page);
    if (status == GK_OK && r.entries.count > (size_t)storage.colors) {
        choose_colors(&r, storage.colors);
        replace_colors(&r, page);
    }
    free(r.entries.items);
    free(r.slots);
    return status;
}
