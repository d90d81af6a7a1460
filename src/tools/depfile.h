/* What a run read, as a dependency file for Make and Ninja. */
#pragma once

#include "api/extra.h"

/* One rule whose targets are each atlas's first descriptor: the number of pages changes, so a build
 * system cannot know them in advance. Faults are reported at `place`. */
gk_status gk_depfile_write(const gk_build *build, const size_t *atlases, size_t count,
                           gk_diag *diag, gk_place place, gk_buffer *out);

/* Whether a file has the shape of one that glyphkiln wrote. */
gk_status gk_is_depfile(const gk_build *build, const char *path, bool *is_depfile);
