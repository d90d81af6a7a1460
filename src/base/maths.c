/* Powers and angles, from series that are summed with about twice the precision of a double.
 *
 * The exact sum is Knuth's and the exact product is Dekker's. They need every operation to be
 * rounded by itself, so the build forbids fused multiply-adds. */
#include "base/maths.h"

#include <math.h>

#include "base/common.h"

/* The number high + low, where `high` is that sum rounded to a double. */
typedef struct wide {
    double high, low;
} wide;

static const wide half_pi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const double rest_of_half_pi = -0x1.f1976b7ed8fbcp-110;
static const wide log_of_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

static inline wide widen(double value)
{
    return (wide){value, 0};
}

static inline wide negate(wide a)
{
    return (wide){-a.high, -a.low};
}

static inline wide exact_sum(double a, double b)
{
    double sum = a + b, from_b = sum - a;
    return (wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

/* The first 26 bits, so that the product of two halves is exact. */
static inline double upper_half(double value)
{
    double scaled = value * (0x1p27 + 1);
    return scaled - (scaled - value);
}

static inline wide exact_product(double a, double b)
{
    double a1 = upper_half(a), a2 = a - a1, b1 = upper_half(b), b2 = b - b1, product = a * b;
    return (wide){product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2};
}

static inline wide add(wide a, wide b)
{
    wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static inline wide multiply(wide a, wide b)
{
    wide product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static wide divide(wide a, wide b)
{
    double guess = a.high / b.high;
    return exact_sum(guess, add(a, multiply(b, widen(-guess))).high / b.high);
}

/* `a` is positive. */
static wide square_root(wide a)
{
    double guess = sqrt(a.high);
    return exact_sum(guess, add(a, exact_product(guess, -guess)).high / (2 * guess));
}

/* terms[0] + terms[1] x + terms[2] x^2, and so on. */
static inline double polynomial(const double *terms, size_t count, double x)
{
    double sum = 0;
    while (count--)
        sum = sum * x + terms[count];
    return sum;
}

/* Taylor series, for an angle of up to about pi/4. Only the first terms need to be wide. */
static gk_direction small_sin_cos(wide x)
{
    static const wide minus_one_sixth = {-0x1.5555555555555p-3, -0x1.5555555555555p-57};
    static const wide one_24th = {0x1.5555555555555p-5, 0x1.5555555555555p-59};
    /* 1 / n! with alternating signs, from n = 5 and from n = 6, in steps of 2. */
    static const double sin_terms[] = {
        1 / 120.0,        -1 / 5040.0,          1 / 362880.0,          -1 / 39916800.0,
        1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0, -1 / 121645100408832e3};
    static const double cos_terms[] = {
        -1 / 720.0,         1 / 40320.0,          -1 / 3628800.0,         1 / 479001600.0,
        -1 / 87178291200.0, 1 / 20922789888000.0, -1 / 6402373705728000.0};
    wide square = multiply(x, x);
    double s = square.high;
    wide sine = add(minus_one_sixth, widen(s * polynomial(sin_terms, GK_COUNT(sin_terms), s)));
    wide cosine = add(one_24th, widen(s * polynomial(cos_terms, GK_COUNT(cos_terms), s)));
    sine = add(x, multiply(multiply(x, square), sine));
    cosine = add(widen(1), multiply(square, add(widen(-0.5), multiply(square, cosine))));
    return (gk_direction){cosine.high, sine.high};
}

gk_direction gk_sin_cos(double radians)
{
    double quarters = floor(radians / half_pi.high + 0.5);
    wide most = exact_product(-quarters, half_pi.high);
    wide rest =
        add(exact_sum(radians + most.high, most.low), exact_product(-quarters, half_pi.low));
    gk_direction small = small_sin_cos(add(rest, widen(-quarters * rest_of_half_pi)));
    switch ((uint64_t)(int64_t)quarters % 4) {
    case 0:
        return small;
    case 1:
        return (gk_direction){-small.sin, small.cos};
    case 2:
        return (gk_direction){-small.cos, -small.sin};
    default:
        return (gk_direction){small.sin, -small.cos};
    }
}

/* x (1 + step / 3 + step^2 / 5 + ...), for a step of up to 0.04 in size. With a step of -x^2 it is
 * atan x, and with x^2 it is atanh x. */
static wide odd_series(wide x, wide step)
{
    wide sum = widen(0);
    for (int n = 29; n > 0; n -= 2)
        sum = add(multiply(sum, step), divide(widen(1), widen(n)));
    return multiply(x, sum);
}

/* The arc tangent of a slope from 0 to 1. Halving the angle twice makes the series short. */
static wide small_atan(wide slope)
{
    for (int i = 0; i < 2; i++)
        slope = divide(slope, add(widen(1), square_root(add(widen(1), multiply(slope, slope)))));
    return multiply(widen(4), odd_series(slope, negate(multiply(slope, slope))));
}

double gk_atan2(double y, double x)
{
    double across = fabs(x), up = fabs(y);
    wide angle = widen(0);
    if (up > across)
        angle = add(half_pi, negate(small_atan(divide(widen(across), widen(up)))));
    else if (up > 0)
        angle = small_atan(divide(widen(up), widen(across)));
    if (signbit(x))
        angle = add(add(half_pi, half_pi), negate(angle));
    return copysign(angle.high, y);
}

double gk_hypot(double x, double y)
{
    wide square = add(exact_product(x, x), exact_product(y, y));
    return square.high > 0 ? square_root(square).high : 0;
}

/* `x` is positive. Near 1, log x is 2 atanh((x - 1) / (x + 1)). */
static wide logarithm(double x)
{
    int twos = 0;
    for (; x < 0.7; twos--)
        x *= 2;
    for (; x > 1.4; twos++)
        x /= 2;
    wide ratio = divide(widen(x - 1), exact_sum(x, 1));
    wide half = odd_series(ratio, multiply(ratio, ratio));
    return add(add(half, half), multiply(widen(twos), log_of_2));
}

static double exponential(wide x)
{
    int twos = (int)floor(x.high / log_of_2.high + 0.5);
    wide rest = add(x, multiply(widen(-twos), log_of_2)), sum = widen(1);
    for (int n = 20; n > 0; n--)
        sum = add(widen(1), divide(multiply(sum, rest), widen(n)));
    double result = sum.high;
    for (; twos < 0; twos++)
        result /= 2;
    for (; twos > 0; twos--)
        result *= 2;
    return result;
}

double gk_pow(double base, double exponent)
{
    return base > 0 ? exponential(multiply(logarithm(base), widen(exponent))) : 0;
}
