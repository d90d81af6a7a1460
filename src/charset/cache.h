/* The string files that one build has read, and the warnings that it has given about them. */
#pragma once

#include "charset/charset.h"
#include "charset/collect.h"

/* The characters of a file as the entry's options read it. One result serves every choice of
 * columns. A file that has changed is read again, but never a pipe or a device. To keep the result
 * past the next call, add a reference to it. */
gk_status gk_string_cache_get(gk_string_cache *cache, const char *path, const gk_char_entry *entry,
                              gk_diag *diag, gk_file_chars **chars);

/* Gives a warning unless this build has given the same one, and its file has not changed since.
 * When warnings are errors it is always given, so that each atlas that has it fails. One
 * that an earlier atlas allowed does not count as given. */
gk_status gk_warn_once(const gk_charset_sources *sources, gk_place place, const char *code,
                       const char *format, ...) GK_PRINTF(4, 5);
