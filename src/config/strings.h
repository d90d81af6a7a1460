/* The values under `strings`, each with the type of the field that it fills. */
#pragma once

#include "config/reader.h"

extern const gk_key_table gk_box_keys;

gk_value_fn gk_read_markup;       /* gk_bracket_list */
gk_value_fn gk_read_placeholders; /* gk_bracket_list */
gk_value_fn gk_read_samples;      /* a list of gk_sample */
gk_value_fn gk_read_newline;      /* const char * */
gk_value_fn gk_read_boxes;        /* gk_boxes */

/* Each box must be drawn by one atlas of each locale. `recipes` are all those of one config. */
gk_status gk_config_check_box_sizes(gk_config_reader *reader, const gk_recipe *recipes,
                                    size_t count);
