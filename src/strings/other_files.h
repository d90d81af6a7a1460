/* Files that are given in place of a string file: what each is, and what to do about it. */
#pragma once

#include "strings/entries.h"

/* An error when the file is a known kind of binary file. `format` is the one that it is about to
 * be read in, and a file in that format passes. */
gk_status gk_refuse_other_file(const gk_buffer *bytes, const char *path, const char *format,
                               gk_diag *diag);
