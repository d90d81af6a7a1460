/* `scales`: one atlas for each factor, with its lengths multiplied. */
#pragma once

#include "config/reader.h"

gk_value_fn gk_read_scales; /* const gk_yaml_node *, after it is checked */

/* Multiplies a recipe's lengths by one item of `scales`, or by 1 if that is NULL. Then it checks
 * the lengths, and the reach of the style, against their limits. */
gk_status gk_config_scale(gk_config_reader *reader, const gk_yaml_node *scale, gk_recipe *recipe);
