/* Levels and reordering, against Unicode's BidiCharacterTest.txt. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/direction.h"
#include "text/reorder.h"
#include "unit.h"

/* The fields of a line are its characters, its direction, the direction that results, the levels,
 * and the order. The characters that have no place in the order are marked x. */
typedef struct sample {
    gk_symbols symbols;
    const char *language;
    char *order;
} sample;

static bool parse(char *line, sample *out)
{
    static const char *const languages[] = {"en", "ar", NULL};
    out->symbols.count = 0;
    if (*line == '#' || !strchr(line, ';'))
        return false;
    for (uint32_t index = 0; *line != ';'; index++) {
        uint32_t id = (uint32_t)strtoul(line, &line, 16);
        assert_ok(GK_PUSH(&out->symbols, (gk_symbol){id, GK_ROLE_CHAR, .letter = index}));
    }
    out->language = languages[line[1] - '0'];
    out->order = strrchr(line, ';') + 1;
    return true;
}

static bool has_order(const gk_symbols *reordered, char *order)
{
    size_t at = 0;
    for (char *end; *order >= ' '; order = end) {
        unsigned long expected = strtoul(order, &end, 10);
        while (at < reordered->count && reordered->items[at].letter != expected)
            at++;
        if (at == reordered->count)
            return false;
    }
    return true;
}

TEST(every_line_of_unicodes_test_is_put_in_its_order)
{
    FILE *file = fopen("/usr/share/unicode/BidiCharacterTest.txt", "r");
    if (!file)
        skip();
    gk_cpset *pictures = gk_cpset_new();
    gk_directions directions = {0};
    gk_reordering scratch = {0};
    gk_symbols reordered = {0};
    sample next = {0};
    size_t count = 0, wrong = 0;
    for (char line[4096]; fgets(line, sizeof line, file);) {
        if (!parse(line, &next))
            continue;
        assert_ok(gk_find_directions(&next.symbols, next.language, pictures, &directions));
        assert_ok(gk_reorder(&next.symbols, &(gk_parts){0}, &scratch, &reordered));
        count++;
        if (!has_order(&reordered, next.order) && ++wrong < 20)
            print_message("%s", line);
    }
    assert_true(count > 90000);
    assert_int_equal(wrong, 0);
    free(pictures);
    free(reordered.items);
    free(next.symbols.items);
    gk_directions_free(&directions);
    gk_reordering_free(&scratch);
    fclose(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_line_of_unicodes_test_is_put_in_its_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
