/* Putting each line in the order in which it is drawn: rule L2 of Unicode Standard Annex #9. */
#include "text/reorder.h"

#include <stdlib.h>

typedef struct gk_moved_unit {
    uint32_t start, end; /* in the symbols; the same for a pair of tags with nothing inside */
    int32_t inside;      /* the opening tag of the innermost pair around it, or GK_NO_PART */
    uint8_t level;
} unit;

static gk_status list_units(const gk_symbols *symbols, const gk_parts *parts, gk_reordering *r)
{
    int32_t inside = GK_NO_PART;
    r->units.count = 0;
    if (!GK_RESERVE(&r->units, symbols->count))
        return GK_NO_MEMORY;
    for (uint32_t i = 0; i < symbols->count; i++) {
        gk_symbol symbol = symbols->items[i];
        unit *next = &r->units.items[r->units.count];
        if (symbol.role == GK_ROLE_OPEN) {
            inside = symbol.id;
        } else if (symbol.role == GK_ROLE_CLOSE) {
            if (symbols->items[i - 1].role == GK_ROLE_OPEN)
                r->units.items[r->units.count++] = (unit){i, i, inside, symbol.level};
            inside = parts->list.items[inside].parent;
        } else if (!gk_starts_unit(symbol) && r->units.count && next[-1].end == i) {
            next[-1].end++;
        } else {
            *next = (unit){i, i + 1, inside, symbol.level};
            r->units.count++;
        }
    }
    return GK_OK;
}

static void reverse(unit *units, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        unit kept = units[i];
        units[i] = units[count - 1 - i];
        units[count - 1 - i] = kept;
    }
}

/* A break has level 0, so nothing moves across it. */
static void reverse_runs(unit *units, size_t count)
{
    unsigned highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = GK_MAX(highest, units[i].level);
    for (unsigned level = highest; level > 0; level--) {
        for (size_t start = 0, end; start < count; start = end + 1) {
            for (end = start; end < count && units[end].level >= level;)
                end++;
            reverse(units + start, end - start);
        }
    }
}

/* Closes and opens tags to get from inside one pair to inside another. An outer pair opens at a
 * lower index than an inner one. */
static gk_status move_between(const gk_parts *parts, int32_t from, int32_t to, gk_reordering *r,
                              gk_symbols *out)
{
    const gk_part *list = parts->list.items;
    r->tags_to_open.count = 0;
    while (from != to) {
        if (from > to) {
            GK_TRY(GK_PUSH(out, (gk_symbol){.id = list[from].partner, .role = GK_ROLE_CLOSE}));
            from = list[from].parent;
        } else {
            GK_TRY(GK_PUSH(&r->tags_to_open, to));
            to = list[to].parent;
        }
    }
    for (size_t i = r->tags_to_open.count; i-- > 0;)
        GK_TRY(GK_PUSH(out, (gk_symbol){.id = r->tags_to_open.items[i], .role = GK_ROLE_OPEN}));
    return GK_OK;
}

gk_status gk_reorder(const gk_symbols *symbols, const gk_parts *parts, gk_reordering *scratch,
                     gk_symbols *out)
{
    GK_TRY(list_units(symbols, parts, scratch));
    reverse_runs(scratch->units.items, scratch->units.count);
    int32_t inside = GK_NO_PART;
    out->count = 0;
    for (size_t i = 0; i < scratch->units.count; i++) {
        unit next = scratch->units.items[i];
        GK_TRY(move_between(parts, inside, next.inside, scratch, out));
        inside = next.inside;
        for (uint32_t k = next.start; k < next.end; k++) {
            GK_TRY(GK_PUSH(out, symbols->items[k]));
            out->items[out->count - 1].level = 0;
        }
    }
    return move_between(parts, inside, GK_NO_PART, scratch, out);
}

void gk_reordering_free(gk_reordering *scratch)
{
    free(scratch->units.items);
    free(scratch->tags_to_open.items);
}

const gk_part *gk_reordered_placeholder(const gk_symbols *reordered, const gk_parts *parts)
{
    const gk_part *previous = NULL;
    for (size_t i = 0; i < reordered->count; i++) {
        gk_symbol symbol = reordered->items[i];
        const gk_part *part = symbol.role == GK_ROLE_PART ? &parts->list.items[symbol.id] : NULL;
        if (!part || !part->is_unnumbered)
            continue;
        if (previous && part < previous)
            return previous;
        previous = part;
    }
    return NULL;
}
