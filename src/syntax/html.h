/* HTML's entities, such as `&hellip;` and `&#9733;`. */
#pragma once

#include "base/common.h"

enum { GK_LONGEST_ENTITY = 33 }; /* bytes */

/* Reads the entity at `at`, in text that a NUL ends, and returns how many characters it stands
 * for: 0 when it is not an entity. */
size_t gk_html_entity(const char *at, uint32_t codepoints[2]);
