/* A string as a game shows it in upper or lower case. */
#pragma once

#include "strings/entries.h"

/* A zeroed one is empty. It can be filled again and again. */
typedef struct gk_cased_entry {
    /* It has no placeholders, and its offsets are not those of the file. */
    gk_string_entry entry;
    gk_buffer text, letter;
    GK_ARRAY(gk_guess) guesses;
} gk_cased_entry;

gk_status gk_cased_entry_fill(gk_cased_entry *cased, const gk_string_entry *original,
                              gk_case wanted, const char *language);
void gk_cased_entry_free(gk_cased_entry *cased);
