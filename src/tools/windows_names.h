/* Names and paths in a file that was saved on Windows, perhaps on another computer. */
#pragma once

#include "base/arena.h"

/* How many code pages the bytes may be in. The first is UTF-8. */
size_t gk_code_pages_to_try(const char *bytes);
/* Sets *text to the bytes as read in one of those, or to NULL when they are not valid there. */
gk_status gk_decode_in_code_page(gk_arena *arena, const char *bytes, size_t index, char **text);

/* Finds a file from `folder`, in any letter case. A path such as C:\art\a.png is also tried as
 * art/a.png and then a.png. *path is the most likely spelling even when nothing is found. */
gk_status gk_find_windows_path(gk_arena *arena, const char *folder, const char *written,
                               const char **path);
