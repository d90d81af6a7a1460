/* Moving a file that is not ours out of an output's way, so that it is not lost. */
#pragma once

#include "base/arena.h"
#include "base/diag.h"

/* False when replacing the file can lose nothing: it is absent or empty, or a device. */
bool gk_file_has_content(const char *path);

/* Renames it to FILE.bak, or to the first of FILE.2.bak, FILE.3.bak and so on that is free, and
 * sets *moved_to. Where warnings are errors, it refuses and moves nothing. */
gk_status gk_move_aside(const char *path, gk_arena *arena, gk_diag *diag, const char **moved_to);
/* The warning, which waits until the move is sure to stay. */
void gk_warn_moved_aside(const char *path, const char *moved_to, gk_diag *diag);

/* Both, for a single output. It leaves alone a file with no content, a folder, and this process's
 * own standard output and error. */
gk_status gk_make_way(const char *path, gk_diag *diag);
