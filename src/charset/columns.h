/* What the headers of a table mean, and which columns an entry takes. */
#pragma once

#include "charset/digest.h"
#include "model/recipe.h"

/* Whether a row is surely a header: it names the keys, or languages. */
bool gk_is_header(const gk_headers *row);
/* Whether it names both, which no row of text does by chance. */
bool gk_names_keys_and_language(const gk_headers *row);

/* The column that holds the keys: the one that is named so, or else the first. */
size_t gk_key_column(const gk_headers *headers);

/* Marks the parts of a table that the entry takes. `chosen` has room for every part, and for two
 * for each header. `named` says that `column` or the locale chose them. */
gk_status gk_columns_choose(const gk_digest *table, const gk_char_entry *entry,
                            const gk_recipe *recipe, gk_diag *diag, bool *chosen, bool *named);
