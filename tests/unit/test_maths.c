/* Our own powers and angles, compared with the C library's. */
#include "unit.h"

#include <float.h>
#include <math.h>

#include "base/maths.h"

enum { ROUNDS = 200000 };

static double random_between(uint64_t *seed, double low, double high)
{
    double share = (random_in(seed, 0, (1 << 30) - 1) + random_in(seed, 0, 1 << 30) / 0x1p30);
    return low + (high - low) * share / 0x1p30;
}

/* The error is counted in steps from one double to the next. Where `long double` is no wider than
 * `double`, the expected value has an error of its own. */
static void assert_near(double ours, long double expected, double a, double b)
{
    double size = fabs((double)expected), step = nextafter(size, INFINITY) - size;
    double allowed = LDBL_MANT_DIG > DBL_MANT_DIG ? 0.52 : 1;
    if (!(fabsl(ours - expected) / step <= allowed))
        fail_msg("%a and %a give %a, not %a", a, b, ours, (double)expected);
}

static void check_angle(double radians)
{
    gk_direction ours = gk_sin_cos(radians);
    assert_near(ours.sin, sinl(radians), radians, 0);
    assert_near(ours.cos, cosl(radians), radians, 0);
}

TEST(sines_and_cosines_are_right_to_the_last_bit)
{
    uint64_t seed = 1;
    for (int i = 0; i < ROUNDS; i++)
        check_angle(ldexp(random_between(&seed, -1, 1), random_in(&seed, -30, 50)));
    /* A pixel font's corners lie at these angles, where nearly all the bits cancel. */
    for (int sixteenths = -20000; sixteenths <= 20000; sixteenths++)
        check_angle(sixteenths / 16.0 * 6.283185307179586);
}

TEST(angles_and_lengths_of_vectors_are_right_to_the_last_bit)
{
    uint64_t seed = 2;
    for (int i = 0; i < ROUNDS; i++) {
        int most = i % 2 ? 2 : 280;
        double x = ldexp(random_between(&seed, -1, 1), random_in(&seed, -most, most));
        double y = ldexp(random_between(&seed, -1, 1), random_in(&seed, -most, most));
        assert_near(gk_atan2(y, x), atan2l(y, x), x, y);
        assert_near(gk_hypot(x, y), hypotl(x, y), x, y);
    }
}

TEST(axes_diagonals_and_signed_zeros_give_the_angles_of_the_c_standard)
{
    static const double values[] = {0.0, -0.0, 3, -3};
    for (size_t i = 0; i < 16; i++) {
        double x = values[i / 4], y = values[i % 4], ours = gk_atan2(y, x);
        assert_near(ours, atan2l(y, x), x, y);
        assert_int_equal(!signbit(ours), !signbit(y));
        assert_near(gk_hypot(x, y), hypotl(x, y), x, y);
    }
}

TEST(powers_are_right_to_the_last_bit)
{
    uint64_t seed = 3;
    for (int i = 0; i < ROUNDS / 4; i++) {
        double base = ldexp(random_between(&seed, 0.5, 1), random_in(&seed, -30, 30));
        double exponent = random_between(&seed, 0.01, 10);
        assert_near(gk_pow(base, exponent), powl(base, exponent), base, exponent);
    }
    assert_true(gk_pow(0, 0.1) == 0 && gk_pow(1, 10) == 1 && gk_pow(0.25, 0.5) == 0.5);
}

TEST(every_gamma_gives_the_table_that_the_c_library_gives)
{
    for (int thousandths = 100; thousandths <= 10000; thousandths++) {
        double exponent = 1 / (thousandths / 1000.0);
        for (int i = 0; i < 256; i++)
            assert_int_equal(lround(255 * gk_pow(i / 255.0, exponent)),
                             lround(255 * pow(i / 255.0, exponent)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_and_cosines_are_right_to_the_last_bit),
        cmocka_unit_test(angles_and_lengths_of_vectors_are_right_to_the_last_bit),
        cmocka_unit_test(axes_diagonals_and_signed_zeros_give_the_angles_of_the_c_standard),
        cmocka_unit_test(powers_are_right_to_the_last_bit),
        cmocka_unit_test(every_gamma_gives_the_table_that_the_c_library_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
