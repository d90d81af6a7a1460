/* Telling the user when a small change would save much texture memory. */
#pragma once

#include "bake/place/placed.h"

gk_status gk_note_savings(const gk_bake_context *context, const gk_drawn *drawn,
                          const gk_placed *placed);
