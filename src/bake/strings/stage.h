/* The last stage of a bake that has `strings`. */
#pragma once

#include "bake/strings/results.h"

/* Measures the strings by the descriptor, and finds their text for the copies. */
gk_status gk_finish_strings(const gk_bake_context *context, const gk_bake_request *request,
                            const gk_content *content, gk_baked *baked, gk_overflows *overflows);
