/* Locking an atlas's output folder together with the folder of its copies. */
#pragma once

#include "base/store.h"
#include "output/files.h"

typedef struct gk_output_locks {
    gk_lock first, second;
} gk_output_locks;

/* With `is_writing` it makes the folders too. Unlock also on failure. */
gk_status gk_outputs_lock(gk_outputs *outputs, bool is_writing, gk_output_locks *locks);
void gk_outputs_unlock(gk_output_locks *locks);
