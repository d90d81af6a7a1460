/* The names in large output folders, kept from one atlas to the next.
 *
 * Each atlas looks for the files that earlier builds left. If each listed the folder, thousands of
 * atlases would take quadratic time. */
#pragma once

#include "base/file.h"
#include "model/recipe.h"
#include "output/stems.h"

typedef struct gk_listed_folder {
    gk_file_info info; /* when it was listed, or when this build last wrote to it */
    gk_paths names;    /* some may be gone */
    gk_stem_index index;
} gk_listed_folder;

/* A zeroed one is empty. */
typedef GK_ARRAY(gk_listed_folder) gk_listed_folders;

/* Call the next two only while the atlas's output folder is locked. */

/* Sets `names` to those in that folder, sorted. It may leave out any that cannot be the atlas's.
 * The arena owns them, and the caller frees the list, also on failure. */
gk_status gk_list_output_folder(gk_listed_folders *folders, const gk_recipe *recipe,
                                gk_arena *arena, gk_diag *diag, gk_paths *names);
/* Takes in that this build has changed the folder, and may have put a file of this name there. */
void gk_note_written(gk_listed_folders *folders, const gk_recipe *recipe, const char *name);

/* Leaves it empty. */
void gk_listed_folders_free(gk_listed_folders *folders);
