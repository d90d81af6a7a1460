/* The `locales` of an entry. */
#pragma once

#include "config/reader.h"

typedef struct gk_config_locale {
    const gk_yaml_node *tag;
    const gk_yaml_node *keys[2]; /* from the top level and from the entry; NULL for none */
} gk_config_locale;

typedef GK_ARRAY(gk_config_locale) gk_config_locales;

/* Lists an entry's locales. `inherited` is the top level's `locales`; either node may be NULL. */
gk_status gk_config_list_locales(gk_config_reader *reader, const gk_yaml_node *inherited,
                                 const gk_yaml_node *own, gk_config_locales *locales);
