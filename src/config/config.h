/* From a YAML config to recipes. */
#pragma once

#include "model/recipe.h"

/* Appends one recipe for each atlas, locale and size, or none on failure. The arena owns all that
 * they point to.
 *
 * `path` names the config, and the paths in the config are relative to its folder. When it is NULL
 * they are relative to the working folder, the default name is "font", and every place is
 * GK_NOWHERE. `output_dir`, unless NULL, replaces output.dir, is relative to the working folder,
 * and may hold {locale} too. */
gk_status gk_config_parse(const char *bytes, size_t size, const char *path, const char *output_dir,
                          gk_arena *arena, gk_diag *diag, gk_recipes *recipes);
