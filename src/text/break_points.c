/* Where a line may break, by Unicode Standard Annex #14 as libunibreak gives it. */
#include "text/break_points.h"

#include <linebreak.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/cluster_tables.h"

/* Older versions of libunibreak build an index in a global, which only one thread may do. That
 * takes a microsecond, so the others just wait. */
static void start_library(void)
{
    enum { NOT_STARTED, STARTING, READY };
    static atomic_int state;
    int expected = NOT_STARTED;
    if (atomic_load(&state) != READY &&
        atomic_compare_exchange_strong(&state, &expected, STARTING)) {
        init_linebreak();
        atomic_store(&state, READY);
    }
    while (atomic_load(&state) != READY)
        continue;
}

/* A character that breaks as this one should in every version of libunibreak. Version 1.1 stops the
 * program at a flag, and knows few emoji. It also lets a line start with a small kana or a wide
 * space, which Japanese rules forbid. */
static uint32_t stand_in_for(uint32_t letter)
{
    enum { A_KANJI = 0x4E00, REPEAT_MARK = 0x3005, WIDE_SPACE = 0x3000, EM_SPACE = 0x2003 };
    if (letter <= WIDE_SPACE)
        return letter == WIDE_SPACE ? EM_SPACE : letter;
    if (letter > 0xFFFF && (gk_is_flag_letter(letter) || gk_ranges_have(gk_picture_table, letter)))
        return A_KANJI;
    return gk_ranges_have(gk_small_kana_table, letter) ? REPEAT_MARK : letter;
}

static bool is_inside_unit(const gk_symbol *symbols, size_t index, bool as_written)
{
    return symbols[index].joined || (as_written && symbols[index].role == GK_ROLE_SAMPLE &&
                                     symbols[index - 1].role == GK_ROLE_SAMPLE);
}

gk_status gk_find_break_points(const gk_symbols *symbols, bool as_written, const char *language,
                               gk_break_points *points)
{
    size_t count = symbols->count, letter_count = 0;
    if (!GK_RESERVE(&points->before, count + 1) || !GK_RESERVE(&points->letters, count) ||
        !GK_RESERVE(&points->breaks_after, count))
        return GK_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        gk_symbol symbol = symbols->items[i];
        if (symbol.role == GK_ROLE_BREAK)
            points->letters.items[letter_count++] = '\n';
        else if (gk_is_drawn(symbol) && !symbol.joined)
            points->letters.items[letter_count++] =
                stand_in_for(as_written ? symbol.letter : symbol.id);
    }
    start_library();
    if (letter_count)
        set_linebreaks_utf32(points->letters.items, letter_count, language,
                             points->breaks_after.items);

    memset(points->before.items, 0, (count + 1) * sizeof(bool));
    for (size_t i = 0, letter = 0; i < count; i++) {
        gk_symbol symbol = symbols->items[i];
        if (gk_is_drawn(symbol) && letter && !is_inside_unit(symbols->items, i, as_written))
            points->before.items[i] =
                points->breaks_after.items[letter - 1] <= LINEBREAK_ALLOWBREAK;
        letter += symbol.role == GK_ROLE_BREAK || (gk_is_drawn(symbol) && !symbol.joined);
    }
    return GK_OK;
}

void gk_break_points_free(gk_break_points *points)
{
    free(points->before.items);
    free(points->letters.items);
    free(points->breaks_after.items);
}

gk_library_version gk_line_breaker_version(void)
{
    return gk_library("libunibreak", GK_UNIBREAK_VERSION);
}
