/* EAC: a base, a multiplier, one of 16 tables, and a three-bit index for each texel.
 *
 * A level is the base plus the multiplier times a step of the table, clamped to a byte. R11 adds
 * half a unit before it clamps, so there only a level below 0 is clear, and one above 255 solid. */
#include "image/blocks/parts.h"
#include "image/bytes.h"

enum { TABLES = 16, LEVELS = 8, LOWEST = 3, HIGHEST = 7, MOST_MULTIPLIER = 15 };

/* A table is a column, so that all of them can be tried at once. */
static const int16_t steps[LEVELS][TABLES] = {
    {-3, -3, -2, -2, -3, -3, -4, -3, -2, -2, -2, -2, -3, -1, -4, -3},
    {-6, -7, -5, -4, -6, -7, -7, -5, -6, -5, -4, -5, -4, -2, -6, -5},
    {-9, -10, -8, -6, -8, -9, -8, -8, -8, -8, -8, -7, -7, -3, -8, -7},
    {-15, -13, -13, -13, -12, -11, -11, -11, -10, -10, -10, -10, -10, -10, -9, -9},
    {2, 2, 1, 1, 2, 2, 3, 2, 1, 1, 1, 1, 2, 0, 3, 2},
    {5, 6, 4, 3, 5, 6, 6, 4, 5, 4, 3, 4, 3, 1, 5, 4},
    {8, 9, 7, 5, 7, 8, 7, 7, 7, 7, 7, 6, 6, 2, 7, 6},
    {14, 12, 12, 12, 11, 10, 10, 10, 9, 9, 9, 9, 9, 9, 8, 8},
};

typedef struct choice {
    int base, multiplier, table;
} choice;

typedef struct search {
    int16_t least, most;             /* of the values, with -1 for clear and 256 for solid */
    uint8_t others[GK_BLOCK_TEXELS]; /* the values that are neither */
    int other_count;
    choice best;
    uint32_t error; /* of the best: the sum of the squares */
} search;

static inline uint8_t level_of(int16_t base, int16_t multiplier, int16_t step)
{
    int16_t level = (int16_t)(base + multiplier * step);
    level = GK_MAX(level, (int16_t)0);
    return (uint8_t)GK_MIN(level, (int16_t)255);
}

static inline void measure_tables(const search *s, const int16_t *multipliers, const int16_t *bases,
                                  uint32_t *restrict errors)
{
    uint8_t levels[LEVELS][TABLES];
    for (int level = 0; level < LEVELS; level++)
        for (int table = 0; table < TABLES; table++)
            levels[level][table] = level_of(bases[table], multipliers[table], steps[level][table]);
    for (int i = 0; i < s->other_count; i++) {
        for (int table = 0; table < TABLES; table++) {
            uint8_t nearest = 255;
            for (int level = 0; level < LEVELS; level++) {
                uint8_t distance = gk_value_distance(s->others[i], levels[level][table]);
                nearest = GK_MIN(nearest, distance);
            }
            errors[table] += (uint16_t)(nearest * nearest);
        }
    }
}

/* Tries each table, with its lowest level at the least value or its highest at the greatest. The
 * base then moves as far as is needed to keep clear and solid texels so, if that can be done. */
static void try_tables(search *s, const int16_t *multipliers, bool from_least)
{
    enum { UNUSABLE = 1 << 24 }; /* more than any real error */
    int16_t bases[TABLES];
    uint32_t errors[TABLES];
    int16_t has_clear = s->least < 0 ? -1 : 0, has_solid = s->most > 255 ? -1 : 0;
    for (int table = 0; table < TABLES; table++) {
        int16_t for_least = (int16_t)(s->least - multipliers[table] * steps[LOWEST][table]);
        int16_t for_most = (int16_t)(s->most - multipliers[table] * steps[HIGHEST][table]);
        int16_t lower = for_most & has_solid, upper = (for_least & has_clear) | (255 & ~has_clear);
        int16_t base = from_least ? for_least : for_most;
        base = GK_MAX(base, lower);
        bases[table] = GK_MIN(base, upper);
        errors[table] = lower > upper ? UNUSABLE : 0;
    }
    measure_tables(s, multipliers, bases, errors);
    uint32_t least = UINT32_MAX;
    for (uint32_t table = 0; table < TABLES; table++)
        least = GK_MIN(least, errors[table] * TABLES + table);
    if (least / TABLES < s->error) {
        int table = (int)(least % TABLES);
        s->best = (choice){bases[table], multipliers[table], table};
        s->error = least / TABLES;
    }
}

static choice choose(const uint8_t *values)
{
    gk_value_range all = gk_range_inside(values, 0);
    search s = {.least = (int16_t)(all.least ? all.least : -1),
                .most = (int16_t)(all.most < 255 ? all.most : 256),
                .error = UINT32_MAX};
    for (int i = 0; i < GK_BLOCK_TEXELS; i++) {
        s.others[s.other_count] = values[i];
        s.other_count += values[i] != 0 && values[i] != 255;
    }
    /* Each table takes the least multiplier with which its levels reach over all the values. */
    int16_t multipliers[TABLES];
    for (int table = 0; table < TABLES; table++) {
        int width = steps[HIGHEST][table] - steps[LOWEST][table];
        multipliers[table] = (int16_t)GK_MIN((s.most - s.least - 1) / width + 1, MOST_MULTIPLIER);
    }
    try_tables(&s, multipliers, true);
    try_tables(&s, multipliers, false);
    return s.best;
}

static inline void list_levels(choice of, uint8_t *levels)
{
    for (int i = 0; i < LEVELS; i++)
        levels[i] = level_of((int16_t)of.base, (int16_t)of.multiplier, steps[i][of.table]);
}

/* The indices run column by column, from the highest of 48 bits. */
static inline int index_shift(int texel)
{
    return 45 - 3 * (texel % 4 * 4 + texel / 4);
}

void gk_eac_encode(const uint8_t *values, uint8_t *part)
{
    choice best = choose(values);
    uint8_t levels[LEVELS], indices[GK_BLOCK_TEXELS];
    list_levels(best, levels);
    for (int i = 0; i < GK_BLOCK_TEXELS; i++) {
        uint8_t nearest = 255, index = 0;
        for (int level = 0; level < LEVELS; level++) {
            uint8_t distance = gk_value_distance(values[i], levels[level]);
            index = distance < nearest ? (uint8_t)level : index;
            nearest = GK_MIN(nearest, distance);
        }
        index = values[i] == 0 ? LOWEST : index;
        indices[i] = values[i] == 255 ? HIGHEST : index;
    }
    uint64_t bits = (uint64_t)(best.base << 8 | best.multiplier << 4 | best.table) << 48;
    for (int i = 0; i < GK_BLOCK_TEXELS; i++)
        bits |= (uint64_t)indices[i] << index_shift(i);
    gk_store_word(part, __builtin_bswap64(bits));
}

void gk_eac_decode(const uint8_t *part, uint8_t *values)
{
    uint8_t levels[LEVELS];
    list_levels((choice){part[0], part[1] >> 4, part[1] & 15}, levels);
    uint64_t bits = __builtin_bswap64(gk_load_word(part));
    for (int i = 0; i < GK_BLOCK_TEXELS; i++)
        values[i] = levels[bits >> index_shift(i) & 7];
}
