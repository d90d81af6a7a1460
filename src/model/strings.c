/* The names and the defaults of what a config says under `strings`. */
#include "model/strings.h"

const char *const gk_wrap_names[] = {"words", "unicode", "none", NULL};
const char *const gk_shaping_names[] = {"none", "needed", "all", NULL};
const char *const gk_on_overflow_names[] = {"warn", "error", "ignore", NULL};

gk_string_rules gk_string_rules_default(void)
{
    static const gk_brackets placeholders[] = {{"{", "}"}, {"%", ""}};
    return (gk_string_rules){.placeholders = {placeholders, GK_COUNT(placeholders)}};
}
