/* Writing one value in the syntax of each format that has copies. */
#pragma once

#include "strings/copy.h"

typedef struct gk_new_value {
    const char *text;
    gk_slice old;       /* as the file has it, with its quotes */
    bool file_is_ascii; /* all of it */
} gk_new_value;

/* `out` holds the file up to the value. */
typedef void gk_write_value_fn(gk_new_value value, gk_buffer *out);

gk_write_value_fn gk_write_line, gk_write_cell, gk_write_json, gk_write_po, gk_write_property,
    gk_write_android;
