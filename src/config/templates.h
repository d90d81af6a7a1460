/* Filling {locale}, {size} and {scale} into names and paths. */
#pragma once

#include "config/keys.h"

/* Fills {locale} into the recipe's input paths, and sets its output folder. */
gk_status gk_config_fill_paths(gk_config_reader *reader, const char *output_dir, gk_draft *draft);
/* The rest are for one of a draft's recipes, which has its size and scale. */

/* Fills {scale} into the paths of its images, and makes the paths of its paints whole. */
gk_status gk_config_fill_pictures(gk_config_reader *reader, gk_recipe *recipe);
gk_status gk_config_fill_name(gk_config_reader *reader, const gk_draft *draft, gk_recipe *recipe);
