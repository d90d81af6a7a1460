/* Text in upper or lower case. */
#pragma once

#include "base/buffer.h"
#include "model/chars.h"

/* Appends UTF-8 `text` in the wanted case, by Unicode's full mappings and the rules of `language`,
 * which is a BCP 47 tag or NULL. A byte that is not UTF-8 becomes U+FFFD. */
void gk_change_case(const char *text, size_t size, gk_case wanted, const char *language,
                    gk_buffer *out);

/* A short tag that changes case as `language` does, or NULL if it has no rules of its own. */
const char *gk_case_language(const char *language);
