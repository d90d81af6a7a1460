/* Pieces that many threads make reach a sink in order, and few wait at once. */
#include "unit.h"

#include <stdatomic.h>

#include "base/stream.h"

enum { PIECES = 3000, THREADS = 5, NEVER = PIECES };

typedef struct trial {
    size_t bad_piece, bad_send;
    atomic_size_t made, sent;
    size_t most_waiting;
    bool is_in_order;
} trial;

static gk_status make_number(void *context, size_t index, int worker, gk_buffer *piece)
{
    (void)worker;
    trial *t = context;
    t->made++;
    for (size_t i = 0; i <= index % 7 * 100; i++) /* so that pieces overtake each other */
        gk_buffer_add(piece, &index, sizeof index);
    return index == t->bad_piece ? GK_NO_MEMORY : GK_OK;
}

static gk_status take_number(void *context, const void *bytes, size_t size)
{
    trial *t = context;
    size_t index = t->sent;
    t->is_in_order &= size == (index % 7 * 100 + 1) * sizeof index;
    t->is_in_order &= memcmp(bytes, &index, sizeof index) == 0;
    size_t waiting = t->made - t->sent++;
    t->most_waiting = GK_MAX(t->most_waiting, waiting);
    return index == t->bad_send ? GK_SYSTEM_ERROR : GK_OK;
}

static gk_status run(trial *t, int threads)
{
    t->is_in_order = true;
    gk_pool *pool = threads ? gk_pool_new(threads) : NULL;
    gk_status status = gk_send_pieces(pool, PIECES, make_number, t, (gk_sink){take_number, t});
    gk_pool_free(pool);
    assert_true(t->is_in_order);
    assert_in_range(t->most_waiting, 1, 2 * THREADS);
    return status;
}

TEST(all_pieces_arrive_in_order_on_any_pool)
{
    for (int threads = 0; threads <= THREADS; threads++) {
        trial t = {.bad_piece = NEVER, .bad_send = NEVER};
        assert_ok(run(&t, threads));
        assert_int_equal(t.sent, PIECES);
    }
}

TEST(a_piece_that_fails_is_not_sent_and_nor_is_any_after_it)
{
    trial t = {.bad_piece = 100, .bad_send = NEVER};
    assert_int_equal(run(&t, THREADS), GK_NO_MEMORY);
    assert_in_range(t.sent, 100 - 2 * THREADS, 100);
}

TEST(a_sink_that_fails_ends_the_work)
{
    trial t = {.bad_piece = NEVER, .bad_send = 100};
    assert_int_equal(run(&t, THREADS), GK_SYSTEM_ERROR);
    assert_int_equal(t.sent, 101);
    assert_in_range(t.made, 101, 101 + 2 * THREADS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_pieces_arrive_in_order_on_any_pool),
        cmocka_unit_test(a_piece_that_fails_is_not_sent_and_nor_is_any_after_it),
        cmocka_unit_test(a_sink_that_fails_ends_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
