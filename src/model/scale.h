/* Lengths at one of an atlas's `scales`. */
#pragma once

#include <math.h>

#include "base/common.h"

/* Rounds away the error of arithmetic on decimal fractions, so that 10 * 1.1 is exactly 11. */
static inline double gk_tidy_length(double length)
{
    return round(length * 1e6) / 1e6;
}

/* A length that may have a fraction. */
static inline double gk_scale_length(double length, double scale)
{
    return scale == 1 ? length : gk_tidy_length(length * scale);
}

/* A length that must be whole. Halves go up. The result must fit its type. */
static inline int32_t gk_scale_whole(int32_t length, double scale)
{
    return (int32_t)floor(gk_scale_length(length, scale) + 0.5);
}
