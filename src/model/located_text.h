/* A string from a config, with its place there for messages. */
#pragma once

#include "base/array.h"
#include "base/diag.h"

typedef struct gk_located_text {
    const char *text; /* NULL when it was not given */
    gk_place place;
} gk_located_text;

typedef GK_LIST(gk_located_text) gk_located_texts;
