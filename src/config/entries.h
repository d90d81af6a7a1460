/* The readers of a config's lists, each with the type of the field that it fills. */
#pragma once

#include "config/reader.h"

/* The keys of an entry of `fonts`, of `chars` and of `images`. */
extern const gk_key_table gk_font_keys, gk_char_keys, gk_image_keys;

/* The values of `missing`, in the order of their enum from GK_MISSING_IGNORE, then NULL. */
extern const char *const gk_missing_rule_names[];

typedef struct gk_sizes {
    GK_LIST(int32_t) each;
    bool listed; /* written as a list, even of one */
} gk_sizes;

gk_value_fn gk_read_version;     /* int32_t */
gk_value_fn gk_read_sizes;       /* gk_sizes */
gk_value_fn gk_read_features;    /* gk_located_texts */
gk_value_fn gk_read_chars;       /* gk_char_entries */
gk_value_fn gk_read_extra_chars; /* gk_char_entries, added to those that are there */
gk_value_fn gk_read_fonts;       /* a list of gk_font_entry */
gk_value_fn gk_read_axes;        /* a list of gk_axis_value */
gk_value_fn gk_read_images;      /* a list of gk_image_entry */

/* Appends the entries of `more` to `list`, in new memory. */
gk_status gk_config_join_chars(gk_config_reader *reader, gk_char_entries *list,
                               gk_char_entries more);
