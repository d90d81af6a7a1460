/* The libraries that this program runs on. */
#pragma once

#include "base/library.h"

typedef struct gk_libraries {
    gk_library_version items[9]; /* glyphkiln itself is the first */
} gk_libraries;

gk_libraries gk_list_libraries(void);
