/* The file that lists the copies in a folder, each under its config's name. Only a listed copy is
 * ever replaced or removed. */
#pragma once

#include "base/file.h"
#include "model/recipe.h"

#define GK_COPY_LIST_NAME ".glyphkiln-copies"

typedef struct gk_listed_copy {
    const char *config;
    const char *name; /* a path that stays below the folder */
} gk_listed_copy;

/* A zeroed one is empty. */
typedef struct gk_copy_list {
    gk_arena arena;
    const char *folder, *path;
    bool is_ours;                    /* the file is there, and is such a list */
    GK_ARRAY(gk_listed_copy) copies; /* sorted, none repeated */
} gk_copy_list;

/* An absent file, or any other file of that name, gives an empty list. It reports nothing. The
 * caller frees `list`, also on failure. */
gk_status gk_copy_list_read(const char *folder, gk_copy_list *list);
void gk_copy_list_free(gk_copy_list *list);

/* The name that a recipe's copies are listed under. NULL when memory runs out. */
const char *gk_copy_list_owner(gk_copy_list *list, const gk_recipe *recipe);
bool gk_copy_list_has(const gk_copy_list *list, gk_listed_copy copy);

/* Puts the copies in order again, and appends the file. */
gk_status gk_copy_list_write(gk_copy_list *list, gk_buffer *out);

/* The lists of the folders that were asked about last. A zeroed one is empty. */
typedef GK_ARRAY(gk_copy_list) gk_copy_lists;

/* Whether the list of a folder on the file's path has it, for any config. */
gk_status gk_is_listed_copy(gk_copy_lists *lists, const char *path, bool *is_listed);
void gk_copy_lists_free(gk_copy_lists *lists);
