/* Paths as text. Nothing here touches the file system.
 *
 * Inside the program the only separator is `/`. A path from outside goes through gk_path_accept. */
#pragma once

#include "base/arena.h"

/* Takes a path as a user or the system spells it. On Windows backslashes become `/`, and the prefix
 * for long paths goes. It returns `path` itself if nothing changes, and NULL if memory runs out. */
const char *gk_path_accept(gk_arena *arena, const char *path);
/* A copy of a path from a file that may come from Windows. Backslashes become `/` everywhere. */
char *gk_path_from_windows(gk_arena *arena, const char *path);

/* The root is "/", or on Windows also "C:/", "C:" or "//host/share/". A relative path has none. */
size_t gk_path_root_length(const char *path);
/* Whether the path has a root, so that it cannot be joined to a folder. */
bool gk_path_is_absolute(const char *path);
/* Whether a path from an untrusted file can only name something in its folder, or below it. */
bool gk_path_stays_below(const char *path);
/* The rest of `path`, if it is below `folder`. Either may be NULL, and so may the result. */
const char *gk_path_below(const char *folder, const char *path);

/* Why this system allows no file of this name, in words that follow the name; or else NULL. */
const char *gk_path_name_fault(const char *name);
/* Whether a path has the prefix, as file systems that ignore case compare them. */
bool gk_path_starts_in_any_case(const char *path, const char *prefix);

/* These point into `path`: "a/b.po" has the name "b.po" and the extension ".po" ("" if none). */
const char *gk_path_name(const char *path);
const char *gk_path_extension(const char *path);
/* What follows the first separator, or NULL if there is none. */
const char *gk_path_after_separator(const char *path);

/* Takes the next name off *rest, which starts after the root. *part is NULL at the end. Returns
 * false when memory runs out. */
bool gk_path_take_part(gk_arena *arena, const char **rest, const char **part);

/* These return NULL when memory runs out. The working folder is "". */
char *gk_path_root(gk_arena *arena, const char *path);
char *gk_path_folder(gk_arena *arena, const char *path);
char *gk_path_stem(gk_arena *arena, const char *path);
/* Without each "." and each "folder/..". For showing only: a link may lead elsewhere. */
char *gk_path_tidy(gk_arena *arena, const char *path);
/* The path in lower case, as file systems that ignore case compare it. */
char *gk_path_fold(gk_arena *arena, const char *path);
/* A name or a pattern as globs compare it: in lower case on Windows. Its length stays the same. */
const char *gk_path_for_matching(gk_arena *arena, const char *path);
/* `path` as seen from the working folder, when it is written relative to `folder`. */
char *gk_path_join(gk_arena *arena, const char *folder, const char *path);
