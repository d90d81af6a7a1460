/* The name and version of a library that glyphkiln uses. */
#pragma once

#include <stdio.h>

typedef struct gk_library_version {
    const char *name;
    char number[24];
} gk_library_version;

static inline gk_library_version gk_library(const char *name, const char *number)
{
    gk_library_version version = {.name = name};
    snprintf(version.number, sizeof version.number, "%s", number);
    return version;
}
