/* Finding what a misspelled word was meant to be. */
#pragma once

#include "base/common.h"

/* Set `word`, offer each known name, and read `nearest`, which stays NULL while none is close. */
typedef struct gk_suggestion {
    const char *word, *nearest;
    size_t distance;
} gk_suggestion;

void gk_suggest(gk_suggestion *suggestion, const char *name);
