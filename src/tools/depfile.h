/* What a run read, as a dependency file for Make and Ninja. */
#pragma once

#include "bake/build.h"

/* Adds the files that these atlases read, and the folders that their globs searched. */
gk_status gk_build_list_inputs(const gk_build *build, const size_t *atlases, size_t count,
                               gk_paths *files, gk_paths *folders);

/* One rule whose targets are each atlas's first descriptor: pages come and go, so a build system
 * cannot be told of them in advance. Faults are reported at `place`. */
gk_status gk_depfile_write(const gk_build *build, const size_t *atlases, size_t count,
                           gk_diag *diag, gk_place place, gk_buffer *out);
