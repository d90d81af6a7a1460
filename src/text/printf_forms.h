/* Recognizing the placeholders of printf and its relatives. */
#pragma once

#include "base/common.h"

/* The size of the form that starts with the `%` at `at`, or 0 if that `%` is text. The text ends
 * with a NUL. Besides C's forms it knows `%@`, Python's `%(name)s` and Qt's `%1`. */
size_t gk_printf_form_size(const char *at, bool *is_unnumbered);
