/* Reporting an unknown key. */
#pragma once

#include "config/reader.h"

/* Reports the pair at `key` as unknown in that section, with what it may have meant. */
gk_status gk_config_unknown_key(gk_config_reader *reader, const gk_key_table *table,
                                const char *section, const gk_yaml_node *key);
