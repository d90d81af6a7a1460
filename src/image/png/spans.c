/* Cutting a row into spans that repeat one texel, or copy the row above. */
#include "image/png/spans.h"

/* Extends each bit of `seeds` toward the higher bits, to the end of the stretch of ones in `track`
 * that holds it. */
static inline uint64_t spread_up(uint64_t seeds, uint64_t track)
{
    return (((track + seeds) ^ track) | seeds) & track;
}

static inline uint64_t spread_down(uint64_t seeds, uint64_t track)
{
    for (int step = 1; step < 64; step *= 2) {
        seeds |= seeds >> step & track;
        track &= track >> step;
    }
    return seeds;
}

/* A copy from the row above needs a long distance code, so it saves bits only when it replaces
 * three runs or more. This finds the stretches that equal the row above and in which three runs
 * start. It returns each from the start of its first run. `goes_on` is 1 when the previous word
 * ended in a copy. */
static inline uint64_t worth_copying(uint64_t as_left, uint64_t as_above, uint64_t goes_on)
{
    uint64_t runs = ~as_left & as_above;
    uint64_t from_first = spread_up(runs, as_above);
    uint64_t from_second = spread_up(runs & from_first << 1, as_above);
    uint64_t from_third = spread_up(runs & from_second << 1, as_above);
    return spread_down(from_third, from_first) | spread_up(goes_on & as_above, as_above);
}

/* Keeps only the set bits that are in a stretch of three or more. */
static void keep_long_stretches(uint64_t *words, size_t count)
{
    uint64_t before = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t word = words[i], next = i + 1 < count ? words[i + 1] : 0;
        uint64_t heads = word & (word >> 1 | next << 63) & (word >> 2 | next << 62);
        words[i] = heads | heads << 1 | heads << 2 | before >> 63 | before >> 62;
        before = heads;
    }
}

void gk_spans_cut(gk_spans *spans, size_t width, bool no_short_runs)
{
    size_t last = width / 64;
    uint64_t end = (uint64_t)1 << width % 64;
    spans->as_left[last] &= end - 1;
    spans->as_above[last] &= end - 1;
    spans->as_left[0] &= ~(uint64_t)1;

    /* First `starts` holds the texels that repeat the one before them in the same span. */
    uint64_t goes_on = 0;
    for (size_t i = 0; i <= last; i++) {
        uint64_t copied = worth_copying(spans->as_left[i], spans->as_above[i], goes_on);
        spans->copied[i] = copied;
        spans->starts[i] = spans->as_left[i] & ~copied & ~(copied << 1 | goes_on);
        goes_on = copied >> 63;
    }
    if (no_short_runs)
        keep_long_stretches(spans->starts, last + 1);

    goes_on = 0;
    for (size_t i = 0; i <= last; i++) {
        uint64_t copied = spans->copied[i];
        spans->starts[i] = ~(spans->starts[i] | (copied & (copied << 1 | goes_on)));
        goes_on = copied >> 63;
    }
    spans->starts[last] &= end | (end - 1);
}
