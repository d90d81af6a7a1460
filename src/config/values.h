/* The readers of simple values, each with the type of the field that it fills. */
#pragma once

#include "config/reader.h"

gk_value_fn gk_read_bool;          /* bool */
gk_value_fn gk_read_int;           /* int32_t */
gk_value_fn gk_read_ints;          /* as many int32_t as fit the field; a single number sets all */
gk_value_fn gk_read_pair;          /* two int32_t, both given */
gk_value_fn gk_read_decimal;       /* double */
gk_value_fn gk_read_whole;         /* double, with no fraction */
gk_value_fn gk_read_choice;        /* an enum */
gk_value_fn gk_read_choices;       /* uint32_t, with one bit for each name */
gk_value_fn gk_read_engines;       /* the same, with one bit for each engine */
gk_value_fn gk_read_codes;         /* gk_code_set */
gk_value_fn gk_read_located_text;  /* gk_located_text */
gk_value_fn gk_read_located_texts; /* gk_located_texts */
gk_value_fn gk_read_path;          /* gk_located_text */
gk_value_fn gk_read_ending;        /* const char *: what follows the atlas's name in a file name */
gk_value_fn gk_read_color;         /* gk_color */
gk_value_fn gk_read_char;          /* uint32_t; 0 for null */
gk_value_fn gk_read_alias_id; /* uint32_t; never null, and some control characters are allowed */
gk_value_fn gk_read_language; /* const char * */
gk_value_fn gk_read_node;     /* const gk_yaml_node *, to be read later */
