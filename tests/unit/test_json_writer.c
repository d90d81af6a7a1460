/* The JSON writer. */
#include "unit.h"

#include <math.h>

#include "syntax/json_writer.h"

TEST(containers_take_lines_or_stay_inline)
{
    gk_buffer out = {0};
    gk_json_writer json = {.out = &out};
    gk_json_begin_object(&json, NULL, GK_JSON_LINES);
    gk_json_begin_array(&json, "none", GK_JSON_LINES);
    gk_json_end(&json);
    gk_json_begin_array(&json, "rows", GK_JSON_LINES);
    gk_json_begin_object(&json, NULL, GK_JSON_INLINE);
    gk_json_put_int(&json, "least", INT64_MIN);
    gk_json_begin_array(&json, "inner", GK_JSON_LINES);
    gk_json_put_decimal(&json, NULL, 0.125, 2);
    gk_json_put_decimal(&json, NULL, NAN, 2);
    gk_json_end(&json);
    gk_json_end(&json);
    gk_json_put_bool(&json, NULL, false);
    gk_json_end(&json);
    gk_json_put_text(&json, "absent", NULL);
    gk_json_end(&json);
    assert_string_equal(out.bytes,
                        "{\n"
                        "  \"none\": [],\n"
                        "  \"rows\": [\n"
                        "    {\"least\": -9223372036854775808, \"inner\": [0.13, null]},\n"
                        "    false\n"
                        "  ],\n"
                        "  \"absent\": null\n"
                        "}\n");
    gk_buffer_free(&out);
}

TEST(any_text_stays_one_string)
{
    gk_buffer out = {0};
    gk_json_quote(&out, "a\"b\\c\n\x01</script>\xFF字\u2028");
    assert_string_equal(out.bytes, "\"a\\\"b\\\\c\\n\\u0001\\u003c/script>\uFFFD字\\u2028\"");
    gk_buffer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(containers_take_lines_or_stay_inline),
        cmocka_unit_test(any_text_stays_one_string),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
