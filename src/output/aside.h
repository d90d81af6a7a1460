/* Moving a file that is not ours out of an output's way, so that it is not lost. */
#pragma once

#include "base/arena.h"
#include "base/diag.h"
#include "base/file_info.h"

/* False when replacing the file can lose nothing: it is absent or empty, or a device. */
bool gk_has_content(gk_file_info file);

/* Where warnings are errors, a file in the way is an error, and is not moved. */
gk_status gk_refuse_if_strict(const char *path, gk_diag *diag);

/* Renames it to FILE.bak, or to the first of FILE.2.bak, FILE.3.bak and so on that is free, and
 * sets *moved_to. It calls gk_refuse_if_strict first. */
gk_status gk_move_aside(const char *path, gk_arena *arena, gk_diag *diag, const char **moved_to);
/* The warning, which waits until the move is sure to stay. */
void gk_warn_moved_aside(const char *path, const char *moved_to, gk_diag *diag);

/* Moves the file aside and warns, for an output that is one file. It leaves alone a file with no
 * content, a folder, and this process's own standard output and error. */
gk_status gk_make_way(const char *path, gk_diag *diag);
