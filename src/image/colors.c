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

struct gk_color_map {
    bool premultiplied;
    GK_ARRAY(entry) entries; /* as they first appear */
    uint32_t *slots;         /* a hash table of each entry's index plus one */
    int slot_bits;
    group groups[MOST_GROUPS];
    int group_count;
};

static int weight_of(const gk_color_map *map, gk_color color)
{
    return map->premultiplied ? 255 : GK_MAX(color.alpha, LEAST_WEIGHT);
}

/* Text may lie on black or on white, so colors are measured as they look on the gray between. */
static point point_of(const gk_color_map *map, gk_color color)
{
    const int parts[] = {color.red, color.green, color.blue};
    point found = {{[3] = color.alpha}};
    for (int i = 0; i < 3; i++)
        found.at[i] =
            (int16_t)(map->premultiplied ? parts[i] - color.alpha / 2
                                         : (parts[i] - 128) * weight_of(map, color) / 255);
    return found;
}

static group_kind kind_of(gk_color color)
{
    return color.alpha == 0 ? CLEAR : color.alpha == 255 ? SOLID : PARTLY_CLEAR;
}

/* ---- The page's colors ---- */

static inline uint32_t *slot_of(const gk_color_map *map, const void *color)
{
    uint32_t key, mask = (1U << map->slot_bits) - 1;
    memcpy(&key, color, sizeof key);
    uint32_t at = key * 0x9E3779B1U >> (32 - map->slot_bits);
    while (map->slots[at] && memcmp(&map->entries.items[map->slots[at] - 1].color, color, 4) != 0)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static gk_status grow_slots(gk_color_map *map)
{
    free(map->slots);
    map->slot_bits = GK_MAX(map->slot_bits + 1, 12);
    map->slots = gk_zeroed((size_t)1 << map->slot_bits, sizeof *map->slots);
    if (!map->slots)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < map->entries.count; i++)
        *slot_of(map, &map->entries.items[i].color) = (uint32_t)i + 1;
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

static gk_status list_colors(void *context, int32_t top, const gk_bitmap *band)
{
    (void)top;
    gk_color_map *map = context;
    const uint8_t *end = band->texels + gk_bitmap_bytes(band);
    size_t count;
    for (const uint8_t *at = band->texels; at < end; at += 4 * count) {
        count = run_at(at, end);
        uint32_t *slot = slot_of(map, at);
        if (*slot) {
            map->entries.items[*slot - 1].count += (uint32_t)count;
            continue;
        }
        gk_color color = {at[0], at[1], at[2], at[3]};
        GK_TRY(GK_PUSH(&map->entries, (entry){color, (uint32_t)count, point_of(map, color), 0}));
        *slot = (uint32_t)map->entries.count;
        if (map->entries.count >> (map->slot_bits - 1))
            GK_TRY(grow_slots(map));
    }
    return GK_OK;
}

static void replace_colors(const gk_color_map *map, gk_bitmap *band)
{
    uint8_t *end = band->texels + gk_bitmap_bytes(band);
    for (uint8_t *at = band->texels; at < end;) {
        gk_color color = map->groups[map->entries.items[*slot_of(map, at) - 1].group].color;
        for (size_t count = run_at(at, end); count > 0; count--, at += 4)
            memcpy(at, &color, 4);
    }
}

/* ---- Groups ---- */

typedef struct sums {
    int64_t count, alpha, weight, colors[3], at[AXES], squares[AXES];
    group_kind kind;
} sums;

static void add_entry(const gk_color_map *map, const entry *e, sums *to)
{
    int64_t count = e->count, weight = count * weight_of(map, e->color);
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

static void take_mean(const gk_color_map *map, const sums *of, group *g)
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
        parts[i] = map->premultiplied ? GK_MIN(parts[i], alpha) : parts[i];
    }
    g->color = (gk_color){parts[0], parts[1], parts[2], alpha};
    g->point = point_of(map, g->color);
    find_widest_axis(of, g);
}

static void take_means(gk_color_map *map)
{
    sums all[MOST_GROUPS] = {{0}};
    for (size_t i = 0; i < map->entries.count; i++)
        add_entry(map, &map->entries.items[i], &all[map->entries.items[i].group]);
    for (int i = 0; i < map->group_count; i++)
        take_mean(map, &all[i], &map->groups[i]);
}

static void start_groups(gk_color_map *map)
{
    bool is_first_clear = !map->entries.items[0].color.alpha;
    map->group_count = 1;
    for (entry *e = map->entries.items; e < map->entries.items + map->entries.count; e++) {
        e->group = (e->color.alpha == 0) != is_first_clear;
        map->group_count = GK_MAX(map->group_count, e->group + 1);
    }
    take_means(map);
}

/* False when no group can be cut. */
static bool cut_widest_group(gk_color_map *map)
{
    int widest = 0, fresh = map->group_count;
    for (int i = 1; i < map->group_count; i++)
        widest = map->groups[i].spread > map->groups[widest].spread ? i : widest;
    group *g = &map->groups[widest];
    if (!g->spread)
        return false;
    sums halves[2] = {{0}};
    for (entry *e = map->entries.items; e < map->entries.items + map->entries.count; e++) {
        if (e->group != widest)
            continue;
        bool moves = e->point.at[g->widest_axis] > g->middle;
        e->group = (uint8_t)(moves ? fresh : widest);
        add_entry(map, e, &halves[moves]);
    }
    map->group_count++;
    take_mean(map, &halves[0], g);
    take_mean(map, &halves[1], &map->groups[fresh]);
    return true;
}

static void move_to_nearest_groups(gk_color_map *map)
{
    for (entry *e = map->entries.items; e < map->entries.items + map->entries.count; e++) {
        group_kind kind = kind_of(e->color);
        int32_t least = INT32_MAX;
        for (int i = 0; i < map->group_count; i++) {
            const group *g = &map->groups[i];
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

static void choose_colors(gk_color_map *map, int most)
{
    start_groups(map);
    while (map->group_count < most && cut_widest_group(map))
        ;
    move_to_nearest_groups(map);
    uint64_t steps_in_a_round = (uint64_t)map->entries.count * (uint64_t)map->group_count;
    for (uint64_t round = 1; round <= MOST_ROUNDS && round * steps_in_a_round <= MOST_STEPS;
         round++) {
        take_means(map);
        move_to_nearest_groups(map);
    }
}

static gk_status list_all_colors(gk_color_map *map, const gk_page_source *page)
{
    map->entries.capacity = MOST_GROUPS;
    map->entries.items = gk_zeroed(MOST_GROUPS, sizeof(entry));
    GK_TRY(map->entries.items ? grow_slots(map) : GK_NO_MEMORY);
    return gk_visit_bands(page, list_colors, map);
}

gk_status gk_color_map_new(gk_storage storage, const gk_page_source *page, gk_color_map **map)
{
    *map = NULL;
    if (page->channels != 4)
        return GK_OK;
    gk_color_map *made = calloc(1, sizeof *made);
    if (!made)
        return GK_NO_MEMORY;
    made->premultiplied = storage.premultiply;
    gk_status status = list_all_colors(made, page);
    if (status == GK_OK && made->entries.count > (size_t)storage.colors) {
        choose_colors(made, storage.colors);
        *map = made;
    } else {
        gk_color_map_free(made);
    }
    return status;
}

void gk_color_map_free(gk_color_map *map)
{
    if (!map)
        return;
    free(map->entries.items);
    free(map->slots);
    free(map);
}

static void round_to_levels(int32_t levels, gk_bitmap *band)
{
    uint8_t rounded[256], *texels = band->texels;
    for (int i = 0; i < 256; i++)
        rounded[i] = gk_value_of_level(gk_level_near((uint8_t)i, levels), levels);
    for (size_t i = 0, count = gk_bitmap_bytes(band); i < count; i++)
        texels[i] = rounded[texels[i]];
}

void gk_reduce_colors(gk_storage storage, const gk_color_map *map, gk_bitmap *band)
{
    if (band->channels == 1)
        round_to_levels(storage.colors, band);
    else if (map)
        replace_colors(map, band);
}
