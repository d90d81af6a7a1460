/* The copies of string files among an atlas's outputs. */
#pragma once

#include "base/store.h"
#include "output/files.h"

/* The locks on an atlas's output folder and on the folder of its copies. */
typedef struct gk_output_locks {
    gk_lock first, second;
} gk_output_locks;

/* With `is_writing` it makes the folders too. Unlock also on failure. */
gk_status gk_outputs_lock(gk_outputs *outputs, bool is_writing, gk_output_locks *locks);
void gk_outputs_unlock(gk_output_locks *locks);

/* Adds the copies and their list to the files, and finds the listed copies that are no longer made.
 * Call it once, while the folders are locked. */
gk_status gk_outputs_add_copies(gk_outputs *outputs);
