/* Finding changes to a config under which its atlas fits. */
#pragma once

#include "bake/size/forecast.h"

/* Appends each such change, as "`key: value`, or `key: value`". Any one of them is enough. The
 * forecast has every rectangle, at the size that did not fit. */
gk_status gk_advise(const gk_bake_context *context, const gk_forecast *forecast, bool may_add_pages,
                    gk_buffer *advice);

/* Appends what to do when no one change is enough. */
void gk_advise_in_general(const gk_forecast *forecast, gk_buffer *advice);
