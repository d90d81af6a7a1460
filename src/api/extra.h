/* What the command may ask of a build, beyond the public API. It may change in any release. */
#pragma once

#include "bake/bake.h"
#include "output/output.h"

/* One atlas of a build: its recipe, and the result of its latest bake. It stays valid after the
 * atlas is freed. */
typedef struct gk_record {
    gk_recipe recipe;
    gk_inputs inputs;
    gk_bake_log bake;
    gk_output_log output;
    gk_page_sizes pages; /* none unless the bake succeeded */
    gk_info info;        /* with no face */
} gk_record;

const gk_record *gk_build_record(const gk_build *build, size_t index);

/* Adds the files that these atlases read, and the folders that their globs searched. */
gk_status gk_build_list_inputs(const gk_build *build, const size_t *atlases, size_t count,
                               gk_paths *files, gk_paths *folders);

/* Maps fonts rather than copying them, which is quicker. Only for a process that has called
 * gk_prepare_process, and that may exit if a font is overwritten during a bake. */
void gk_build_map_fonts(gk_build *build);

/* The characters that one atlas asks for. The caller frees the charset. */
gk_status gk_build_charset(gk_build *build, size_t index, gk_charset **charset);

/* Refuses to write `path` when any atlas of the build reads it. */
gk_status gk_build_refuse_input(gk_build *build, const char *path, const char *advice);
/* Whether an earlier build of one of its atlases wrote the file. */
gk_status gk_build_wrote(const gk_build *build, const char *path, bool *wrote);
