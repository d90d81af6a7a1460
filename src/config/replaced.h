/* Warning of an entry's keys that a locale of the top level replaces. */
#pragma once

#include "config/locales.h"

/* `entry` is a map under `atlases`. It and the locale's keys have been read without an error. */
void gk_config_warn_replaced(gk_config_reader *reader, const gk_yaml_node *entry,
                             const gk_config_locale *locale);
