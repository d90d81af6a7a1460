/* The words of a header such as `jaDesc` or `Japanese (female)`, and the languages among them. */
#pragma once

#include "strings/table/language.h"

typedef struct gk_mention {
    gk_language language; /* its code is empty when the header does not mention it */
    bool has_other_words;
    char last_word[24]; /* when that follows the language and is short; or else empty */
} gk_mention;

/* Finds the words that name the language of `wanted`, in any region or script. */
gk_mention gk_find_mention(const char *header, const gk_language *wanted);
