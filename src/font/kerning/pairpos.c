/* GPOS pair adjustment lookups, read directly. */
#include "font/kerning/pairpos.h"

#include <stdlib.h>

#include "font/kerning/deltas.h"

enum { SINGLE = 1, PAIR = 2, CHAINED_CONTEXT = 8, EXTENSION = 9 }; /* lookup types */
enum { X_PLACEMENT = 0x01, X_ADVANCE = 0x04, DEVICE_SHIFT = 4 };   /* value formats */
enum { MOST_SUBTABLES = 1 << 14, MOST_CLASSED = 1 << 24, CLASSES_CACHED = 256 };

typedef struct gk_classed_member {
    uint32_t member, class;
} classed_member;

typedef struct gk_pair_subtable {
    gk_table table;
    unsigned lookup;
    size_t classed_start, classed_end; /* format 2: the second glyphs that are not of class 0 */
} pair_subtable;

/* Finds the record whose range of glyphs holds `glyph`, and returns its offset, or 0. The records
 * are `record_size` bytes each, and follow a count at `offset`. A record has its first glyph id at
 * byte 0, and its last at byte `last_at`. */
static size_t find_range(gk_table table, size_t offset, size_t record_size, size_t last_at,
                         uint32_t glyph)
{
    size_t low = 0, high = gk_table_count(table, offset, record_size);
    while (low < high) {
        size_t middle = (low + high) / 2, record = offset + 2 + middle * record_size;
        if (glyph < gk_u16(table, record))
            high = middle;
        else if (glyph > gk_u16(table, record + last_at))
            low = middle + 1;
        else
            return record;
    }
    return 0;
}

/* -1 when the glyph is not covered. */
static long coverage_index(gk_table coverage, uint32_t glyph)
{
    uint32_t format = gk_u16(coverage, 0);
    size_t record = format == 1   ? find_range(coverage, 2, 2, 0, glyph)
                    : format == 2 ? find_range(coverage, 2, 6, 2, glyph)
                                  : 0;
    if (!record)
        return -1;
    return format == 1 ? (long)(record - 4) / 2
                       : (long)(gk_u16(coverage, record + 4) + glyph - gk_u16(coverage, record));
}

static uint32_t class_of(gk_table classes, uint32_t glyph)
{
    if (gk_u16(classes, 0) == 1) {
        size_t index = glyph - gk_u16(classes, 2);
        return index < gk_u16(classes, 4) ? gk_u16(classes, 6 + 2 * index) : 0;
    }
    size_t record = gk_u16(classes, 0) == 2 ? find_range(classes, 2, 6, 2, glyph) : 0;
    return record ? gk_u16(classes, record + 4) : 0;
}

static gk_status add_classed(gk_pairpos *pairpos, uint32_t first, uint32_t last, uint32_t class)
{
    const gk_members *members = pairpos->members;
    for (uint32_t glyph = first; class && glyph <= last && glyph < members->glyph_end; glyph++)
        GK_EACH_MEMBER (member, members, glyph)
            GK_TRY(GK_PUSH(&pairpos->classed, (classed_member){(uint32_t)member, class}));
    return pairpos->classed.count > MOST_CLASSED ? GK_BAD_INPUT : GK_OK;
}

static gk_status list_classed(gk_pairpos *pairpos, gk_table classes)
{
    if (gk_u16(classes, 0) == 1) {
        for (size_t i = 0; i < gk_table_count(classes, 4, 2); i++) {
            uint32_t glyph = gk_u16(classes, 2) + (uint32_t)i;
            GK_TRY(add_classed(pairpos, glyph, glyph, gk_u16(classes, 6 + 2 * i)));
        }
    } else if (gk_u16(classes, 0) == 2) {
        /* In a valid font the ranges are sorted and do not overlap. Enforcing that here limits the
         * work for a damaged one. */
        uint32_t next = 0;
        for (size_t i = 0, at = 4; i < gk_table_count(classes, 2, 6); i++, at += 6) {
            uint32_t first = GK_MAX(gk_u16(classes, at), next), last = gk_u16(classes, at + 2);
            GK_TRY(add_classed(pairpos, first, last, gk_u16(classes, at + 4)));
            next = GK_MAX(next, last + 1);
        }
    }
    return GK_OK;
}

static gk_status add_subtable(gk_pairpos *pairpos, unsigned lookup, gk_table table)
{
    pair_subtable subtable = {table, lookup, pairpos->classed.count, 0};
    if (gk_u16(table, 0) == 2)
        GK_TRY(list_classed(pairpos, gk_subtable(table, gk_u16(table, 10))));
    subtable.classed_end = pairpos->classed.count;
    return pairpos->subtables.count < MOST_SUBTABLES ? GK_PUSH(&pairpos->subtables, subtable)
                                                     : GK_BAD_INPUT;
}

/* Whether a subtable that is not a pair adjustment can place two glyphs together differently than
 * it places each alone. */
static bool may_move_a_pair(uint32_t type, gk_table table)
{
    if (type != CHAINED_CONTEXT || gk_u16(table, 0) != 3)
        return type != SINGLE;
    size_t before = gk_u16(table, 2), input = gk_u16(table, 4 + 2 * before);
    return before + input + gk_u16(table, 6 + 2 * (before + input)) <= 2;
}

gk_status gk_pairpos_add_lookup(gk_pairpos *pairpos, unsigned index, bool *needs_shaping)
{
    gk_table list = gk_subtable(pairpos->gpos, gk_u16(pairpos->gpos, 8));
    gk_table lookup = gk_subtable(list, gk_u16(list, 2 + 2 * (size_t)index));
    *needs_shaping = false;
    for (size_t i = 0; i < gk_table_count(lookup, 4, 2); i++) {
        gk_table table = gk_subtable(lookup, gk_u16(lookup, 6 + 2 * i));
        uint32_t type = gk_u16(lookup, 0);
        if (type == EXTENSION) {
            type = gk_u16(table, 2);
            table = gk_subtable(table, gk_u32(table, 4));
        }
        if (type == PAIR) {
            pairpos->flags |= gk_u16(lookup, 2);
            GK_TRY(add_subtable(pairpos, index, table));
        } else {
            *needs_shaping |= may_move_a_pair(type, table);
        }
    }
    return GK_OK;
}

/* The two value records of a pair. Their device offsets count from the start of `table`. */
typedef struct values {
    const gk_pairpos *pairpos;
    gk_table table;
    uint32_t formats[2];
    size_t sizes[2];
} values;

static size_t record_size(uint32_t format)
{
    size_t size = 0;
    for (; format; format &= format - 1)
        size += 2;
    return size;
}

static values values_of(const gk_pairpos *pairpos, gk_table subtable, gk_table holder)
{
    uint32_t first = gk_u16(subtable, 4), second = gk_u16(subtable, 6);
    return (values){pairpos, holder, {first, second}, {record_size(first), record_size(second)}};
}

static int32_t read_field(const values *v, size_t record, int glyph, uint32_t field)
{
    uint32_t format = v->formats[glyph], device = field << DEVICE_SHIFT;
    record += glyph ? v->sizes[0] : 0;
    int32_t units =
        format & field ? gk_i16(v->table, record + record_size(format & (field - 1))) : 0;
    if ((format & device) && v->pairpos->axis_count) {
        size_t offset = gk_u16(v->table, record + record_size(format & (device - 1)));
        units += gk_variation_delta(v->pairpos, gk_subtable(v->table, offset));
    }
    return units;
}

static int32_t read_amount(const values *v, size_t record)
{
    int left = v->pairpos->right_to_left, right = !left;
    return read_field(v, record, left, X_ADVANCE) + read_field(v, record, right, X_PLACEMENT) -
           read_field(v, record, left, X_PLACEMENT);
}

/* Within a lookup only the first subtable that matches counts, even if its amount is zero. */
static void apply_match(gk_kern_row *row, size_t member, int32_t units)
{
    if (row->matched_in[member] == row->turn)
        return;
    row->matched_in[member] = row->turn;
    if (units) {
        row->units[member] = (int32_t)((uint32_t)row->units[member] + (uint32_t)units);
        gk_kern_row_touch(row, member);
    }
}

static void read_listed(const gk_pairpos *pairpos, gk_table table, size_t covered, gk_kern_row *row)
{
    if (covered >= gk_u16(table, 8))
        return;
    gk_table set = gk_subtable(table, gk_u16(table, 10 + 2 * covered));
    values v = values_of(pairpos, table, set);
    size_t stride = 2 + v.sizes[0] + v.sizes[1], end = 2 + gk_table_count(set, 0, stride) * stride;
    for (size_t record = 2; record < end; record += stride) {
        uint32_t glyph = gk_u16(set, record);
        GK_EACH_MEMBER (member, pairpos->members, glyph)
            apply_match(row, (size_t)member, read_amount(&v, record + 2));
    }
}

/* Returns whether the subtable matched, which it does for every second glyph or for none. */
static bool read_classes(const gk_pairpos *pairpos, const pair_subtable *subtable, uint32_t glyph,
                         gk_kern_row *row)
{
    gk_table table = subtable->table;
    size_t first_class = class_of(gk_subtable(table, gk_u16(table, 8)), glyph);
    size_t classes = gk_u16(table, 14);
    if (first_class >= gk_u16(table, 12) || !classes)
        return false;
    values v = values_of(pairpos, table, table);
    size_t stride = v.sizes[0] + v.sizes[1];
    size_t records = gk_table_offset(table, 16 + (uint64_t)first_class * classes * stride);

    /* Many glyphs share a class, and in a variable font an amount is slow to compute. */
    struct {
        uint32_t class;
        int32_t amount;
    } recent[CLASSES_CACHED] = {{0}};
    for (size_t i = subtable->classed_start; i < subtable->classed_end; i++) {
        classed_member second = pairpos->classed.items[i];
        size_t slot = second.class % CLASSES_CACHED;
        if (second.class >= classes)
            continue;
        if (recent[slot].class != second.class) {
            recent[slot].class = second.class;
            recent[slot].amount = read_amount(&v, records + second.class * stride);
        }
        apply_match(row, second.member, recent[slot].amount);
    }
    int32_t for_the_rest = read_amount(&v, records);
    for (size_t member = 0; for_the_rest && member < pairpos->members->count; member++)
        apply_match(row, member, for_the_rest);
    return true;
}

void gk_pairpos_read_row(const gk_pairpos *pairpos, size_t first, gk_kern_row *row)
{
    uint32_t glyph = pairpos->members->glyphs[first];
    bool lookup_done = false;
    for (size_t i = 0; i < pairpos->subtables.count; i++) {
        const pair_subtable *subtable = &pairpos->subtables.items[i];
        if (i == 0 || subtable->lookup != subtable[-1].lookup) {
            row->turn++;
            lookup_done = false;
        }
        gk_table table = subtable->table;
        long covered =
            lookup_done ? -1 : coverage_index(gk_subtable(table, gk_u16(table, 2)), glyph);
        if (covered >= 0 && gk_u16(table, 0) == 1)
            read_listed(pairpos, table, (size_t)covered, row);
        else if (covered >= 0 && gk_u16(table, 0) == 2)
            lookup_done = read_classes(pairpos, subtable, glyph, row);
    }
}

void gk_pairpos_free(gk_pairpos *pairpos)
{
    free(pairpos->subtables.items);
    free(pairpos->classed.items);
}
