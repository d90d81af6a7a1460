/* Sorting and searching arrays. */
#include "unit.h"

#include <stdlib.h>

#include "base/array.h"

static int by_first_byte(const void *a, const void *b)
{
    return GK_COMPARE(*(const uint8_t *)a, *(const uint8_t *)b);
}

/* The expected order comes from collecting the items of each key in turn. */
static void check_sort(uint64_t *seed, size_t count, size_t size, int most_key, bool falling)
{
    uint8_t *items = gk_zeroed(count, size), *expected = gk_zeroed(count, size), *next = expected;
    for (size_t i = 0; i < count * size; i++)
        items[i] = (uint8_t)random_in(seed, 0, i % size ? 255 : most_key);
    for (size_t i = 0; falling && i < count; i++)
        items[i * size] = (uint8_t)((count - i) * (size_t)most_key / count);
    for (int key = 0; key <= most_key; key++)
        for (size_t i = 0; i < count; i++)
            if (items[i * size] == key)
                next = (uint8_t *)memcpy(next, items + i * size, size) + size;
    gk_sort(items, count, size, by_first_byte);
    assert_int_equal(memcmp(items, expected, count * size), 0);
    free(items);
    free(expected);
}

TEST(equal_items_keep_their_order_at_any_count_and_size)
{
    static const size_t sizes[] = {1, 3, 4, 8, 12, 15, 40, 4096, 9001};
    static const int most_keys[] = {0, 1, 9, 255};
    uint64_t seed = 1;
    for (size_t i = 0; i < GK_COUNT(sizes); i++)
        for (size_t count = 0; count * sizes[i] < 400000; count += 1 + count / 2)
            for (size_t k = 0; k < 2 * GK_COUNT(most_keys); k++)
                check_sort(&seed, count, sizes[i], most_keys[k / 2], k % 2);
    gk_sort(NULL, 0, 1, by_first_byte);
}

TEST(the_first_of_equal_items_is_kept)
{
    char items[] = "c1a1c2b1a2c3";
    assert_int_equal(gk_sort_unique(items, 6, 2, by_first_byte), 3);
    assert_memory_equal(items, "a1b1c1", 6);
    assert_int_equal(gk_sort_unique(NULL, 0, 1, by_first_byte), 0);
}

TEST(a_search_finds_what_is_there_and_always_the_same_of_equal_items)
{
    static const uint8_t items[] = {1, 3, 3, 3, 3, 3, 7, 9};
    static const int places[] = {-1, 0, -1, 4, -1, -1, -1, 6, -1, 7, -1};
    for (size_t key = 0; key < GK_COUNT(places); key++)
        assert_ptr_equal(gk_find_sorted(&(uint8_t){key}, items, sizeof items, 1, by_first_byte),
                         places[key] < 0 ? NULL : &items[places[key]]);
    assert_null(gk_find_sorted(items, NULL, 0, 1, by_first_byte));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_items_keep_their_order_at_any_count_and_size),
        cmocka_unit_test(the_first_of_equal_items_is_kept),
        cmocka_unit_test(a_search_finds_what_is_there_and_always_the_same_of_equal_items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
