/* The layout of msdf-atlas-gen's JSON, with y running up. */
#pragma once

#include "descriptor/reading.h"
#include "descriptor/writing.h"

/* The descriptor has one page, and its exact metrics. */
gk_status gk_msdf_atlas_write(const gk_writing *writing);
/* Rounds all to whole pixels, as the BMFont formats have it. */
gk_status gk_msdf_atlas_read(gk_reading *reading);
