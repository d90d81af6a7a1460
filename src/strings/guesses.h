/* Other readings of a string: what a game that decodes escapes or entities would show for it. */
#pragma once

#include "strings/entry_text.h"

/* How much of its file's syntax a text still holds. */
typedef enum gk_text_state {
    GK_TEXT_DECODED, /* its format has escapes of its own, and those are gone */
    GK_TEXT_RAW,     /* as in a table or in source code, which may have any kind of escape */
    GK_TEXT_RAW_XML, /* the same, and `&#233;` is surely a character */
} gk_text_state;

/* Adds a guess for each escape and entity in a finished text. */
void gk_entry_find_guesses(gk_entry_text *entry, gk_text_state state);
