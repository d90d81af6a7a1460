/* Refusing two atlases that would write one file. */
#pragma once

#include "output/ownership.h"

/* Those before `first_new` are known to have no clash among themselves. */
gk_status gk_refuse_clashes(gk_writers atlases, size_t first_new, gk_diag *diag);
