/* The tiling method, which only the `best` algorithm uses. */
#pragma once

#include "pack/pass.h"

gk_pass_fn gk_tiling_pass;
