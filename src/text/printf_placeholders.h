/* Recognizing the placeholders of printf and its relatives. */
#pragma once

#include "base/common.h"

/* The size of the placeholder that starts with the `%` at `at`, or 0 if that `%` is text. The text
 * ends with a NUL. Besides C's own it knows `%@`, Python's `%(name)s` and Qt's `%1`. */
size_t gk_printf_placeholder_size(const char *at, bool *is_unnumbered);
