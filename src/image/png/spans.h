/* Cutting a row into spans that repeat one texel, or copy the row above.
 *
 * Glyphs are flat areas and upright stems, so these two kinds of span find most of the matches that
 * a full search would. Each texel is one bit here, and no branch depends on the picture. */
#pragma once

#include "base/limits.h"
#include "image/png/deflate.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { GK_SPAN_WORDS = GK_MAX_SIDE / 64 + 2 };

typedef struct gk_spans {
    /* Input: which texels equal the one on their left, and the one above. */
    uint64_t as_left[GK_SPAN_WORDS], as_above[GK_SPAN_WORDS];
    /* Output: where spans start, with one more start at the row's end, and which texels are
     * copied. */
    uint64_t starts[GK_SPAN_WORDS], copied[GK_SPAN_WORDS];
} gk_spans;

/* Bit i is set when byte i of the 64 at `a` equals that at `b`. */
static inline uint64_t gk_equal_bytes(const uint8_t *a, const uint8_t *b)
{
    uint64_t mask = 0;
#ifdef __SSE2__
    for (size_t i = 0; i < 64; i += 16) {
        __m128i equal = _mm_cmpeq_epi8(_mm_loadu_si128((const void *)(a + i)),
                                       _mm_loadu_si128((const void *)(b + i)));
        mask |= (uint64_t)_mm_movemask_epi8(equal) << i;
    }
#else
    const uint64_t low = 0x7F7F7F7F7F7F7F7FU;
    for (size_t i = 0; i < 64; i += 8) {
        uint64_t left, right;
        memcpy(&left, a + i, 8);
        memcpy(&right, b + i, 8);
        uint64_t change = gk_little_endian(left ^ right);
        uint64_t tops = ~(((change & low) + low) | change | low);
        mask |= (tops * 0x0002040810204081U) >> 56 << i; /* gathers the eight top bits */
    }
#endif
    return mask;
}

/* The caller fills the input masks up to word `width / 64`; bits past the row's end are ignored. A
 * copy is three texels or more. `no_short_runs` cuts runs of two or three texels into single
 * ones. */
void gk_spans_cut(gk_spans *spans, size_t width, bool no_short_runs);
