/* HTML's named characters. make_html_names.py writes the table during the build. */
#pragma once

#include "base/common.h"

typedef struct gk_html_name {
    uint32_t first;
    uint16_t second; /* 0 unless the name stands for two characters */
    uint16_t name;   /* its offset in gk_html_letters, where a NUL ends it */
} gk_html_name;

extern const char gk_html_letters[];
extern const gk_html_name gk_html_names[]; /* sorted by name */
extern const size_t gk_html_name_count;
