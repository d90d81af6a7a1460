/* The regions that headers name, as in `French (Canada)`. Their codes are in lower case. */
#pragma once

#include "base/common.h"

/* The code of the region whose name or code `text` starts with, or NULL. Of two names the longer
 * is taken, and *rest is what follows it. "eu" is the European country of a language. */
const char *gk_region_at(const char *text, const char **rest);

/* Whether it is a region that games have a translation for, rather than a word such as `UI`. */
bool gk_region_is_known(const char *code);
bool gk_region_is_in_latin_america(const char *code);
