/* The codes of warnings and notes, and sets of them. */
#pragma once

#include "base/common.h"

/* One bit for each of gk_allowable_codes. */
typedef uint64_t gk_code_set;

extern const char *const gk_allowable_codes[]; /* ends with NULL */

/* The set of this one code. It is empty for an unknown code, and for one that only errors have. */
gk_code_set gk_code_bit(const char *code);
