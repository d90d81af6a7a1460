/* Paths as text. Nothing here touches the file system. */
#pragma once

#include "base/arena.h"

bool gk_path_is_absolute(const char *path);

/* These point into `path`: "a/b.po" has the name "b.po" and the extension ".po" ("" if none). */
const char *gk_path_name(const char *path);
const char *gk_path_extension(const char *path);

/* These return NULL when memory runs out. The working folder is "". */
char *gk_path_folder(gk_arena *arena, const char *path);
char *gk_path_stem(gk_arena *arena, const char *path);
/* Without each "." and each "folder/..". For showing only: a link may lead elsewhere. */
char *gk_path_tidy(gk_arena *arena, const char *path);
/* The path in lower case, as file systems that ignore case compare it. */
char *gk_path_fold(gk_arena *arena, const char *path);
/* `path` as seen from the working folder, when it is written relative to `folder`. */
char *gk_path_join(gk_arena *arena, const char *folder, const char *path);
