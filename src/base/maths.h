/* Powers and angles that have the same bits on every system, which those of the C library do not.
 *
 * They use only arithmetic that IEEE 754 defines exactly. Each result is the double nearest to the
 * true value or, rarely, the next one. Every argument must be finite. */
#pragma once

typedef struct gk_direction {
    double cos, sin;
} gk_direction;

/* `radians` is at most 2^50 in size. */
gk_direction gk_sin_cos(double radians);

static inline gk_direction gk_sin_cos_degrees(double degrees)
{
    return gk_sin_cos(degrees * (3.14159265358979323846 / 180));
}

/* For these two, each argument is 0, or from 1e-100 to 1e100 in size. */
double gk_atan2(double y, double x);
double gk_hypot(double x, double y);

/* `base` is not negative, `exponent` is positive, and the result is 0 or from 1e-100 to 1e100. */
double gk_pow(double base, double exponent);
