/* The portable vector operations, which no other test reaches on a processor with SSE2. */
#define GK_PORTABLE_LANES
#include "paint/lanes.h"
#include "unit.h"

TEST(floats_match_scalar_arithmetic)
{
    gk_f32x4 a = gk_f32x4_from_bytes((uint8_t[]){0, 2, 200, 255}), b = {-1.5F, 2, 300, INFINITY};
    const float expected[3][4] = {
        {-1.5F, 2, 200, 255}, {0, 2, 300, INFINITY}, {0, sqrtf(2), sqrtf(200), sqrtf(255)}};
    gk_f32x4 results[3] = {gk_f32x4_min(a, b), gk_f32x4_max(a, b), gk_f32x4_sqrt(a)};
    assert_memory_equal(results, expected, sizeof expected);
    assert_int_equal(gk_i32x4_bits(a < b), 0xC);
}

TEST(integers_match_scalar_arithmetic)
{
    gk_i16x8 a = gk_i16x8_from_bytes((uint8_t[]){0, 1, 127, 128, 200, 255, 7, 9});
    gk_i16x8 b = {-1, 1, 32767, -32768, 32767, 32767, 8, 8};
    const int16_t expected[2][8] = {{-1, 1, 127, -32768, 200, 255, 7, 8},
                                    {0, 1, 32767, 128, 32767, 32767, 8, 9}};
    gk_i16x8 results[2] = {gk_i16x8_min(a, b), gk_i16x8_max(a, b)};
    assert_memory_equal(results, expected, sizeof expected);
    assert_int_equal(gk_i16x8_sum(b), 65549);
    assert_int_equal(gk_i16x8_bits(a > 127, a < b), 0x7438);
    gk_u8x16 rows[4] = {{255, 255, 1}, {0}, {0}, {1, 2}};
    rows[0][9] = 200;
    rows[2][15] = 7;
    gk_i32x4 sums = gk_u8x16_sums(rows);
    assert_memory_equal(&sums, ((int32_t[]){711, 0, 7, 3}), sizeof sums);
    uint8_t bytes[4];
    gk_i32x4_store_bytes(bytes, (gk_i32x4){0, 128, 255, 9});
    assert_memory_equal(bytes, ((uint8_t[]){0, 128, 255, 9}), sizeof bytes);
    gk_u16x8 mixed[2];
    gk_u16x8_interleave((gk_u16x8){0, 2, 4, 6, 8, 10, 12, 14},
                        (gk_u16x8){1, 3, 5, 7, 9, 11, 13, 15}, mixed);
    for (int i = 0; i < 16; i++)
        assert_int_equal(mixed[i / 8][i % 8], i);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_match_scalar_arithmetic),
        cmocka_unit_test(integers_match_scalar_arithmetic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
