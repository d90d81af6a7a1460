/* Which files are ours. A name is never enough: a file must be shown to come from a build. */
#pragma once

#include "base/file.h"
#include "model/recipe.h"
#include "output/stems.h"

/* What one atlas's earlier descriptors and frames files say. They are read when first needed. Set
 * `recipe`, and zero the rest. */
typedef struct gk_ownership {
    const gk_recipe *recipe;
    bool is_read;
    bool is_case_known, ignores_case; /* of the output folder */
    gk_arena arena;
    bool is_listed;
    gk_paths names; /* in the output folder, once it is listed; at least all that may be ours */
    gk_paths pages; /* the names of those that are ours, as they are listed */
} gk_ownership;

/* Where the output folder ignores case, `Title_0.PNG` is the file that the atlas `title` calls
 * `title_0.png`. This gives the atlas's own spelling there, and otherwise `name` itself. */
gk_status gk_own_spelling(gk_ownership *ownership, const char *name, const char **spelled);

/* Whether an earlier build of the atlas wrote the file of this name in its output folder. The name
 * is as the folder lists it. Only the formats that the recipe writes now count. */
gk_status gk_owns(gk_ownership *ownership, const char *stored, bool *is_ours);
/* Whether the file of this name is a descriptor, or for GK_FORMAT_FRAMES, this atlas's frames. */
gk_status gk_is_listing(gk_ownership *ownership, const char *name, gk_format format, bool *is_one);
void gk_ownership_free(gk_ownership *ownership);

/* All atlases of a build. The index has their names, in their order. */
typedef struct gk_writers {
    gk_recipe_list recipes;
    const gk_stem_index *names;
} gk_writers;

/* gk_owns for a file anywhere, and any of the atlases. `last` is kept from call to call, and starts
 * zeroed. */
gk_status gk_any_owns(gk_writers writers, const char *path, gk_ownership *last, bool *is_ours);

/* Whether a file is what --report writes. */
bool gk_is_report_file(const char *path);
