/* The letters that a box with `case` draws. */
#pragma once

#include "bake/strings/set.h"

/* Adds them to `chars`, and warns of those that nothing can draw. */
gk_status gk_add_cased_chars(const gk_string_set *strings, const gk_picker *picker, gk_diag *diag,
                             gk_cpset *chars);
