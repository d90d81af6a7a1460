/* Warnings about boxes and samples that cannot do their work. */
#pragma once

#include "bake/choose/content.h"

/* Warns of each box that holds no string. Several entries of a config may share their boxes, so it
 * also reads the strings of those in `config` that do, if it must. */
gk_status gk_warn_of_unused_boxes(const gk_bake_context *context, const gk_content *content,
                                  gk_recipe_list config);

/* Warns of each sample that has a character which the atlas lacks, and so is measured too short. */
void gk_warn_of_short_samples(const gk_recipe *recipe, const gk_descriptor *descriptor,
                              gk_diag *diag);
