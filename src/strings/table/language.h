/* Which language a column's header names. */
#pragma once

#include "base/common.h"

/* The parts of a locale tag in lower case, each empty when absent. */
typedef struct gk_language {
    char code[4], script[5], region[4];
    char variant[16];
} gk_language;

/* Reads `ja`, `zh_CN`, `Japanese(ja)`, `Japanese` or `French (Canada)`. The code is empty for
 * anything else. */
gk_language gk_language_parse(const char *text);

/* Whether games are commonly translated into it. Any other code may be just a short word. */
bool gk_language_is_known(const gk_language *language);

/* Whether two are one language, whatever their variants. */
bool gk_language_is_same(const gk_language *a, const gk_language *b);

/* How well a column serves a wanted language: 0 for not at all, and more for better. */
int gk_language_fit(const gk_language *wanted, const gk_language *column);
