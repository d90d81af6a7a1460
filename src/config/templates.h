/* Filling {locale} and {size} into names and paths. */
#pragma once

#include "config/keys.h"

/* Fills {locale} into the recipe's input paths, and sets its output folder. */
gk_status gk_config_fill_paths(gk_config_reader *reader, const char *output_dir, gk_draft *draft);
/* Sets the recipe's name, for the size that it has now. */
gk_status gk_config_fill_name(gk_config_reader *reader, gk_draft *draft);
