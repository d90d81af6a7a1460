/* The widest vectors that this file is compiled for.
 *
 * The hot loops are written once, with these types, and meson.build compiles them in two forms:
 * with the 128-bit vectors of every processor, and on x86-64 again for AVX2. No lane depends on the
 * width, so both forms give the same bits. A painter chooses one at run time: see paint/forms.h. */
#pragma once

#include "paint/lanes.h"

#ifdef GK_AVX2_FORM

#include <immintrin.h>

/* How many floats a vector holds. It holds twice as many shorts, and four times as many bytes. */
enum { GK_LANES = 8 };

typedef float gk_floats __attribute__((vector_size(32)));
typedef int32_t gk_ints __attribute__((vector_size(32)));
typedef int16_t gk_shorts __attribute__((vector_size(32)));
typedef uint16_t gk_ushorts __attribute__((vector_size(32)));
typedef uint8_t gk_bytes __attribute__((vector_size(32)));

#define gk_floats_all _mm256_set1_ps
#define gk_floats_min _mm256_min_ps
#define gk_floats_max _mm256_max_ps
#define gk_floats_sqrt _mm256_sqrt_ps

static inline gk_floats gk_floats_pick(gk_ints condition, gk_floats then, gk_floats otherwise)
{
    return _mm256_blendv_ps(otherwise, then, (__m256)condition);
}

static inline gk_floats gk_floats_of_fours(gk_f32x4 first, gk_f32x4 second)
{
    return _mm256_set_m128(second, first);
}

static inline gk_floats gk_floats_from_bytes(const uint8_t *bytes)
{
    return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes)));
}

static inline unsigned gk_ints_bits(gk_ints condition)
{
    return (unsigned)_mm256_movemask_ps((__m256)condition);
}

static inline gk_shorts gk_shorts_min(gk_shorts a, gk_shorts b)
{
    return (gk_shorts)_mm256_min_epi16((__m256i)a, (__m256i)b);
}

static inline gk_shorts gk_shorts_max(gk_shorts a, gk_shorts b)
{
    return (gk_shorts)_mm256_max_epi16((__m256i)a, (__m256i)b);
}

static inline gk_shorts gk_shorts_from_flags(const uint8_t *flags)
{
    return (gk_shorts)_mm256_cvtepi8_epi16(_mm_loadu_si128((const void *)flags));
}

static inline gk_ushorts gk_ushorts_of_lane(gk_u16x8 from, int lane)
{
    return (gk_ushorts)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256((__m128i)from),
                                           _mm256_set1_epi16((int16_t)(lane * 0x202 + 0x100)));
}

static inline int32_t gk_shorts_sum(gk_shorts value)
{
    return gk_i16x8_sum((gk_i16x8)_mm256_castsi256_si128((__m256i)value) +
                        (gk_i16x8)_mm256_extracti128_si256((__m256i)value, 1));
}

static inline gk_ints gk_bytes_sums(const gk_bytes values[4])
{
    __m256i halves[4];
    for (int i = 0; i < 4; i++)
        halves[i] = _mm256_sad_epu8((__m256i)values[i], _mm256_setzero_si256());
    __m256i all = _mm256_packs_epi32(_mm256_packs_epi32(halves[0], halves[1]),
                                     _mm256_packs_epi32(halves[2], halves[3]));
    return (gk_ints)_mm256_madd_epi16(all, _mm256_set1_epi16(1));
}

#else

enum { GK_LANES = 4 };

typedef gk_f32x4 gk_floats;
typedef gk_i32x4 gk_ints;
typedef gk_i16x8 gk_shorts;
typedef gk_u16x8 gk_ushorts;
typedef gk_u8x16 gk_bytes;

#define gk_floats_all gk_f32x4_all
#define gk_floats_min gk_f32x4_min
#define gk_floats_max gk_f32x4_max
#define gk_floats_sqrt gk_f32x4_sqrt
#define gk_floats_pick gk_f32x4_pick
#define gk_floats_from_bytes gk_f32x4_from_bytes
#define gk_ints_bits gk_i32x4_bits
#define gk_shorts_min gk_i16x8_min
#define gk_shorts_max gk_i16x8_max
#define gk_bytes_sums gk_u8x16_sums /* for each sixteen bytes of the vectors */
#define gk_shorts_sum gk_i16x8_sum  /* where any two lanes add up within 16 bits */

/* It takes as many of them as the vector has room for. */
static inline gk_floats gk_floats_of_fours(gk_f32x4 first, gk_f32x4 second)
{
    (void)second;
    return first;
}

/* From bytes that are 0 or 255, to lanes that are 0 or -1. */
static inline gk_shorts gk_shorts_from_flags(const uint8_t *flags)
{
    return gk_i16x8_from_bytes(flags) != 0;
}

/* One of eight numbers, in every lane. */
static inline gk_ushorts gk_ushorts_of_lane(gk_u16x8 from, int lane)
{
    return (gk_ushorts){0} + from[lane];
}

#endif

typedef int8_t gk_signed_bytes __attribute__((vector_size(sizeof(gk_bytes))));

/* How many groups of four floats, or of sixteen bytes, a vector holds. */
enum { GK_FOURS = GK_LANES / 4 };

/* 0.5, 1.5, 2.5 and so on. */
static inline gk_floats gk_lane_centers(void)
{
    return gk_floats_of_fours((gk_f32x4){0.5F, 1.5F, 2.5F, 3.5F},
                              (gk_f32x4){4.5F, 5.5F, 6.5F, 7.5F});
}

/* `size`, which is not negative, with the sign of `sign`. */
static inline gk_floats gk_floats_signed(gk_floats size, gk_floats sign)
{
    return (gk_floats)((gk_ints)size | ((gk_ints)sign & INT32_MIN));
}

/* Rounds lanes that are not negative. */
static inline gk_ints gk_floats_round(gk_floats value)
{
    return __builtin_convertvector(value + 0.5F, gk_ints);
}

/* Where a channel's byte is in a lane that holds an RGBA texel. */
static inline int gk_channel_shift(int channel)
{
    return 8 * (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? channel : 3 - channel);
}

static inline gk_ints gk_channel_of(gk_ints texels, int channel)
{
    return texels >> gk_channel_shift(channel) & 255;
}

/* Makes an RGBA texel of each lane, given a vector of values from 0 to 255 for each channel. */
static inline gk_bytes gk_texels_of(const gk_ints channels[4])
{
    typedef uint32_t words __attribute__((vector_size(sizeof(gk_ints))));
    words packed = {0};
    for (int channel = 0; channel < 4; channel++)
        packed |= (words)channels[channel] << gk_channel_shift(channel);
    return (gk_bytes)packed;
}
