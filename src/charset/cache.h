/* The string files that one build has read, and the warnings that it has given about them. */
#pragma once

#include "charset/charset.h"
#include "charset/digest.h"

/* The digest of a file as the entry's `format`, `encoding` and `keys` read it. One digest serves
 * every choice of columns. The cache owns it. */
gk_status gk_string_cache_get(gk_string_cache *cache, const char *path, const gk_char_entry *entry,
                              gk_diag *diag, const gk_digest **digest);

/* Gives a warning unless this build has given the same one. Where warnings are errors each atlas
 * has to hear its own, so none is held back. */
gk_status gk_warn_once(const gk_charset_sources *sources, gk_place place, const char *code,
                       const char *format, ...) GK_PRINTF(4, 5);
