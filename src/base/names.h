/* Compares names that people spell in more than one way: ASCII letter case, spaces, hyphens and
 * underscores do not count. */
#pragma once

#include "base/common.h"

bool gk_equal_loosely(const char *a, const char *b);
/* What follows `start` in `text`, or NULL when it does not start with that. */
const char *gk_after_loosely(const char *text, const char *start);
