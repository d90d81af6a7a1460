/* The copies of string files among an atlas's outputs. */
#pragma once

#include "output/files.h"

/* Adds the copies and their list to the files, and finds the listed copies that are no longer made.
 * Call it once, while the folders are locked. */
gk_status gk_outputs_add_copies(gk_outputs *outputs);
