/* The rules that concern several keys together. */
#pragma once

#include "config/keys.h"

/* Gives an error for keys that cannot work together. */
gk_status gk_config_check(gk_config_reader *reader, const gk_draft *draft);
/* Warns of keys that have no effect, among those given in `level` or a later one. */
void gk_config_warn_no_effect(gk_config_reader *reader, const gk_draft *draft,
                              gk_config_level level);
