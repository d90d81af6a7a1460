/* The metrics that a BMFont descriptor rounds, for the format that keeps them exact. */
#pragma once

#include "bake/draw/drawn.h"

/* Fills in `descriptor->exact`. The rest of the descriptor is done. */
gk_status gk_describe_exactly(const gk_bake_context *context, const gk_drawn *drawn,
                              gk_descriptor *descriptor);
