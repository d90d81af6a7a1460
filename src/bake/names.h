/* The names of an atlas's files. Those that allocate return NULL when memory runs out. */
#pragma once

#include "model/recipe.h"

char *gk_page_name(gk_arena *arena, const gk_recipe *recipe, size_t page, size_t page_count);
/* Only the frames format has a file for each page. */
char *gk_descriptor_name(gk_arena *arena, const gk_recipe *recipe, gk_format format, size_t page);
char *gk_preview_name(gk_arena *arena, const gk_recipe *recipe);
/* The path of a file in the recipe's output folder. `name` may be a NULL from those above. */
char *gk_output_path(gk_arena *arena, const gk_recipe *recipe, const char *name);

/* If `name` is the atlas's name, `_`, digits and `ending`, the number that they spell; else -1. */
long gk_numbered_name(const gk_recipe *recipe, const char *name, const char *ending);

/* Where a file waits before it replaces `name`, and where the old one waits until that is done. */
typedef enum gk_staging { GK_STAGED_NEW, GK_STAGED_OLD } gk_staging;

char *gk_staged_name(gk_arena *arena, const char *name, gk_staging staging);
bool gk_is_staged_name(const gk_recipe *recipe, const char *name);
