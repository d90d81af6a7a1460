/* Arithmetic on several numbers at once, in the vector extension of GCC and Clang.
 *
 * Every operation is exact or correctly rounded, so the SSE2 versions give the same bits as the
 * portable ones. They exist because compilers do not reliably choose those instructions by
 * themselves. */
#pragma once

#include <math.h>
#include <string.h>

#include "base/common.h"

#if defined(__SSE2__) && !defined(GK_PORTABLE_LANES)
#define GK_SSE2 1
#include <emmintrin.h>
#endif

/* Each type is named for its lanes: gk_u16x8 is eight unsigned 16-bit numbers. A comparison gives
 * -1 in each lane where it is true, and 0 elsewhere. */
typedef float gk_f32x4 __attribute__((vector_size(16)));
typedef int32_t gk_i32x4 __attribute__((vector_size(16)));
typedef int16_t gk_i16x8 __attribute__((vector_size(16)));
typedef uint16_t gk_u16x8 __attribute__((vector_size(16)));
typedef uint8_t gk_u8x16 __attribute__((vector_size(16)));

static inline gk_f32x4 gk_f32x4_all(float value)
{
    return (gk_f32x4){value, value, value, value};
}

static inline gk_f32x4 gk_f32x4_pick(gk_i32x4 condition, gk_f32x4 then, gk_f32x4 otherwise)
{
    return (gk_f32x4)((condition & (gk_i32x4)then) | (~condition & (gk_i32x4)otherwise));
}

/* Rounds lanes that are not negative. */
static inline gk_i32x4 gk_f32x4_round(gk_f32x4 value)
{
    return __builtin_convertvector(value + 0.5F, gk_i32x4);
}

#ifdef GK_SSE2

static inline gk_f32x4 gk_f32x4_min(gk_f32x4 a, gk_f32x4 b)
{
    return _mm_min_ps(a, b);
}

static inline gk_f32x4 gk_f32x4_max(gk_f32x4 a, gk_f32x4 b)
{
    return _mm_max_ps(a, b);
}

static inline gk_f32x4 gk_f32x4_sqrt(gk_f32x4 value)
{
    return _mm_sqrt_ps(value);
}

static inline gk_i16x8 gk_i16x8_min(gk_i16x8 a, gk_i16x8 b)
{
    return (gk_i16x8)_mm_min_epi16((__m128i)a, (__m128i)b);
}

static inline gk_i16x8 gk_i16x8_max(gk_i16x8 a, gk_i16x8 b)
{
    return (gk_i16x8)_mm_max_epi16((__m128i)a, (__m128i)b);
}

/* A comparison as four bits, the first lane lowest. */
static inline unsigned gk_i32x4_bits(gk_i32x4 condition)
{
    return (unsigned)_mm_movemask_ps((__m128)condition);
}

static inline int32_t gk_i16x8_sum(gk_i16x8 value)
{
    gk_i32x4 sums = (gk_i32x4)_mm_madd_epi16((__m128i)value, _mm_set1_epi16(1));
    sums += (gk_i32x4)_mm_shuffle_epi32((__m128i)sums, 0x4E);
    sums += (gk_i32x4)_mm_shuffle_epi32((__m128i)sums, 0xB1);
    return sums[0];
}

static inline gk_f32x4 gk_f32x4_from_bytes(const uint8_t bytes[4])
{
    int32_t word;
    memcpy(&word, bytes, 4);
    __m128i zero = _mm_setzero_si128();
    return _mm_cvtepi32_ps(
        _mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(word), zero), zero));
}

/* The lanes are from 0 to 255. */
static inline void gk_i32x4_store_bytes(uint8_t bytes[4], gk_i32x4 values)
{
    __m128i shorts = _mm_packs_epi32((__m128i)values, (__m128i)values);
    int32_t word = _mm_cvtsi128_si32(_mm_packus_epi16(shorts, shorts));
    memcpy(bytes, &word, 4);
}

static inline gk_i16x8 gk_i16x8_from_bytes(const uint8_t bytes[8])
{
    return (gk_i16x8)_mm_unpacklo_epi8(_mm_loadl_epi64((const void *)bytes), _mm_setzero_si128());
}

/* Two comparisons as sixteen bits. */
static inline unsigned gk_i16x8_bits(gk_i16x8 low, gk_i16x8 high)
{
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16((__m128i)low, (__m128i)high));
}

/* The sum of the bytes of each of four vectors. */
static inline gk_i32x4 gk_u8x16_sums(const gk_u8x16 values[4])
{
    __m128i halves[4];
    for (int i = 0; i < 4; i++)
        halves[i] = _mm_sad_epu8((__m128i)values[i], _mm_setzero_si128());
    __m128i all = _mm_packs_epi32(_mm_packs_epi32(halves[0], halves[1]),
                                  _mm_packs_epi32(halves[2], halves[3]));
    return (gk_i32x4)_mm_madd_epi16(all, _mm_set1_epi16(1));
}

/* Sets the two vectors to a0 b0 a1 b1 ... a7 b7. */
static inline void gk_u16x8_interleave(gk_u16x8 a, gk_u16x8 b, gk_u16x8 out[2])
{
    out[0] = (gk_u16x8)_mm_unpacklo_epi16((__m128i)a, (__m128i)b);
    out[1] = (gk_u16x8)_mm_unpackhi_epi16((__m128i)a, (__m128i)b);
}

#else

static inline gk_f32x4 gk_f32x4_min(gk_f32x4 a, gk_f32x4 b)
{
    return gk_f32x4_pick(a < b, a, b);
}

static inline gk_f32x4 gk_f32x4_max(gk_f32x4 a, gk_f32x4 b)
{
    return gk_f32x4_pick(a > b, a, b);
}

static inline gk_f32x4 gk_f32x4_sqrt(gk_f32x4 value)
{
    return (gk_f32x4){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
}

static inline gk_i16x8 gk_i16x8_min(gk_i16x8 a, gk_i16x8 b)
{
    return b ^ ((a ^ b) & (a < b));
}

static inline gk_i16x8 gk_i16x8_max(gk_i16x8 a, gk_i16x8 b)
{
    return b ^ ((a ^ b) & (a > b));
}

static inline unsigned gk_i32x4_bits(gk_i32x4 condition)
{
    gk_i32x4 bits = condition & (gk_i32x4){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}

static inline int32_t gk_i16x8_sum(gk_i16x8 value)
{
    int32_t sum = 0;
    for (int lane = 0; lane < 8; lane++)
        sum += value[lane];
    return sum;
}

static inline gk_f32x4 gk_f32x4_from_bytes(const uint8_t bytes[4])
{
    return (gk_f32x4){bytes[0], bytes[1], bytes[2], bytes[3]};
}

static inline void gk_i32x4_store_bytes(uint8_t bytes[4], gk_i32x4 values)
{
    for (int lane = 0; lane < 4; lane++)
        bytes[lane] = (uint8_t)values[lane];
}

static inline gk_i16x8 gk_i16x8_from_bytes(const uint8_t bytes[8])
{
    return (gk_i16x8){bytes[0], bytes[1], bytes[2], bytes[3],
                      bytes[4], bytes[5], bytes[6], bytes[7]};
}

static inline unsigned gk_i16x8_bits(gk_i16x8 low, gk_i16x8 high)
{
    const gk_i16x8 bits = {1, 2, 4, 8, 16, 32, 64, 128};
    return (unsigned)(gk_i16x8_sum(low & bits) | gk_i16x8_sum(high & bits) << 8);
}

static inline gk_i32x4 gk_u8x16_sums(const gk_u8x16 values[4])
{
    gk_i32x4 sums = {0};
    for (int i = 0; i < 4; i++) {
        gk_u16x8 pairs = (gk_u16x8)values[i];
        sums[i] = gk_i16x8_sum((gk_i16x8)((pairs & 255) + (pairs >> 8)));
    }
    return sums;
}

static inline void gk_u16x8_interleave(gk_u16x8 a, gk_u16x8 b, gk_u16x8 out[2])
{
    out[0] = (gk_u16x8){a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]};
    out[1] = (gk_u16x8){a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]};
}

#endif
