/* Whether an HTML preview on disk shows the baked atlas. */
#pragma once

#include "output/files.h"

/* Takes a preview whose bytes differ. It becomes current if only its line ends or its viewer do,
 * and another viewer gets a note. */
gk_status gk_preview_review(gk_output *file, gk_diag *diag);
