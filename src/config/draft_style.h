/* The style of a draft, after the keys of all its levels are merged. */
#pragma once

#include "config/keys.h"

/* Lists in the recipe's style the layers that the draft gives. */
void gk_draft_finish_style(gk_draft *draft);

/* Checks the paints that are not in a list, whose keys may come from several maps. */
gk_status gk_config_check_paints(gk_config_reader *reader, const gk_draft *draft);
