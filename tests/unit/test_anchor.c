/* Compares the fast anchor packer with a slow one that follows the same rules in the plainest
 * way. */
#include "layouts.h"

enum { MOST_RECTS = 260 };

typedef struct box {
    int x, y, width, height;
} box;

/* Spacing is added to rectangles and to the page's edge. */
typedef struct page {
    gk_size size;
    box placed[MOST_RECTS], anchors[MOST_RECTS + 1];
    int placed_count, anchor_count;
} page;

static bool is_free(const gk_pack_rules *rules, const page *on, box rect)
{
    if (rect.x < 0 || rect.y < 0 || rect.x + rect.width > on->size.width + rules->spacing_x ||
        rect.y + rect.height > on->size.height + rules->spacing_y)
        return false;
    for (const box *other = on->placed; other < on->placed + on->placed_count; other++)
        if (rect.x < other->x + other->width && other->x < rect.x + rect.width &&
            rect.y < other->y + other->height && other->y < rect.y + rect.height)
            return false;
    return true;
}

static int rank_of(const gk_pack_rules *rules, box anchor)
{
    return rules->order == GK_ORDER_LONGEST_SIDE ? anchor.x + anchor.y : anchor.y << 16 | anchor.x;
}

static void add_anchor(const gk_pack_rules *rules, page *on, box anchor)
{
    int at = on->anchor_count++;
    for (; at > 0 && rank_of(rules, on->anchors[at - 1]) > rank_of(rules, anchor); at--)
        on->anchors[at] = on->anchors[at - 1];
    on->anchors[at] = anchor;
}

static box slide(const gk_pack_rules *rules, const page *on, box rect, int dx, int dy)
{
    while (is_free(rules, on, (box){rect.x + dx, rect.y + dy, rect.width, rect.height})) {
        rect.x += dx;
        rect.y += dy;
    }
    return rect;
}

static bool try_at_size(const gk_pack_rules *rules, page *on, gk_size size, box *rect)
{
    on->size = size;
    for (int i = 0; i < on->anchor_count; i++) {
        rect->x = on->anchors[i].x;
        rect->y = on->anchors[i].y;
        if (!is_free(rules, on, *rect))
            continue;
        memmove(&on->anchors[i], &on->anchors[i + 1],
                (size_t)(--on->anchor_count - i) * sizeof(box));
        box left = slide(rules, on, *rect, -1, 0), up = slide(rules, on, *rect, 0, -1);
        *rect = rect->x - left.x >= rect->y - up.y ? left : up;
        on->placed[on->placed_count++] = *rect;
        add_anchor(rules, on, (box){.x = rect->x, .y = rect->y + rect->height});
        add_anchor(rules, on, (box){.x = rect->x + rect->width, .y = rect->y});
        return true;
    }
    return false;
}

static bool try_growing(const gk_pack_rules *rules, page *on, box *rect)
{
    gk_size former = on->size, size = former;
    while (!try_at_size(rules, on, size, rect)) {
        if (size.width == rules->max.width && size.height == rules->max.height) {
            on->size = former;
            return false;
        }
        gk_size wider = {GK_MIN(size.width * 2, rules->max.width), size.height};
        gk_size taller = {size.width, GK_MIN(size.height * 2, rules->max.height)};
        bool widen =
            size.width < size.height || (size.width == size.height && rect->width >= rect->height);
        if (try_at_size(rules, on, widen ? wider : taller, rect) ||
            try_at_size(rules, on, widen ? taller : wider, rect))
            break;
        size = (gk_size){wider.width, taller.height};
    }
    return true;
}

static int size_rank(gk_order order, box rect)
{
    if (order == GK_ORDER_LONGEST_SIDE)
        return GK_MAX(rect.width, rect.height) * 1000 + GK_MIN(rect.width, rect.height);
    return order == GK_ORDER_HEIGHT ? rect.height * 1000 + rect.width
                                    : rect.width * 1000 + rect.height;
}

static void pack_plainly(const gk_pack_rules *rules, gk_pack_rect *rects, int count)
{
    page *pages = calloc(MOST_RECTS, sizeof *pages);
    assert_non_null(pages);
    bool done[MOST_RECTS] = {0};
    for (int turn = 0; turn < count; turn++) {
        int next = 0;
        box rect = {0};
        for (int i = 0; i < count; i++) {
            box other = {0, 0, rects[i].width + rules->spacing_x,
                         rects[i].height + rules->spacing_y};
            if (!done[i] && size_rank(rules->order, other) > size_rank(rules->order, rect)) {
                next = i;
                rect = other;
            }
        }
        page *on = pages;
        for (;; on++) {
            if (on->placed_count == 0)
                *on = (page){.size = {1, 1}, .anchor_count = 1};
            if (try_growing(rules, on, &rect))
                break;
        }
        done[next] = true;
        rects[next] = (gk_pack_rect){.page = (int32_t)(on - pages), .x = rect.x, .y = rect.y};
    }
    free(pages);
}

static void compare_with_plain(gk_order order, uint64_t seeds)
{
    size_t spills = 0;
    for (uint64_t round = 0; round < seeds; round++) {
        uint64_t seed = round;
        gk_pack_rules rules = rules_without_spacing(64, 64);
        rules.max.width <<= random_in(&seed, 0, 3);
        rules.max.height <<= random_in(&seed, 0, 3);
        rules.spacing_x = rules.spacing_y = random_in(&seed, 0, 2);
        rules.order = order;
        int count = random_in(&seed, 1, MOST_RECTS), most = random_in(&seed, 3, 64);
        gk_pack_rect rects[MOST_RECTS], expected[MOST_RECTS];
        for (int i = 0; i < count; i++) {
            rects[i] = (gk_pack_rect){.width = random_in(&seed, 1, most)};
            rects[i].height = random_in(&seed, 1, most);
            expected[i] = rects[i];
        }
        pack_plainly(&rules, expected, count);
        gk_page_sizes pages = pack_checked(&rules, rects, (size_t)count);
        for (int i = 0; i < count; i++)
            assert_same_place(&rects[i], &expected[i]);
        spills += pages.count > 1;
        free(pages.items);
    }
    assert_in_range(spills, seeds / 4, seeds * 3 / 4);
}

TEST(longest_side_places_as_the_plain_rules_do)
{
    compare_with_plain(GK_ORDER_LONGEST_SIDE, 150);
}

TEST(orders_by_row_place_as_the_plain_rules_do)
{
    compare_with_plain(GK_ORDER_HEIGHT, 50);
    compare_with_plain(GK_ORDER_WIDTH, 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(longest_side_places_as_the_plain_rules_do),
        cmocka_unit_test(orders_by_row_place_as_the_plain_rules_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
