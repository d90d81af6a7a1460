/* The names of an atlas's files. Those that allocate return NULL when memory runs out. */
#pragma once

#include "model/recipe.h"

typedef enum gk_output_kind {
    GK_OUTPUT_NONE,
    GK_OUTPUT_PAGE,
    GK_OUTPUT_DESCRIPTOR,
    GK_OUTPUT_FRAMES,
    GK_OUTPUT_PREVIEW,
    GK_OUTPUT_STAGED, /* any of those, under its hidden name */
    GK_OUTPUT_COPY,   /* of a string file, or the list of those; no name alone tells this */
} gk_output_kind;

char *gk_page_name(gk_arena *arena, const gk_recipe *recipe, size_t page, size_t page_count);
const char *gk_descriptor_ending(const gk_recipe *recipe, gk_format format);
/* Whether this is the ending of a page, a preview, a backup or a staged file. */
bool gk_is_reserved_ending(const char *ending);
/* Only the frames format has a file for each page. */
char *gk_descriptor_name(gk_arena *arena, const gk_recipe *recipe, gk_format format, size_t page);
char *gk_preview_name(gk_arena *arena, const gk_recipe *recipe);

/* These two pass on a NULL `name` from those above. */

/* The hidden name of a file. `ending` is GK_STAGED_NEW_ENDING or GK_STAGED_OLD_ENDING. */
char *gk_staged_name(gk_arena *arena, const char *name, const char *ending);
/* The same for a path. */
char *gk_staged_path(gk_arena *arena, const char *path, const char *ending);
/* The path of a file in the recipe's output folder. */
char *gk_output_path(gk_arena *arena, const gk_recipe *recipe, const char *name);

/* What a file would be to an atlas, going by its name alone. */
typedef struct gk_parsed_name {
    gk_output_kind kind;
    gk_format format; /* of a descriptor or frames */
    bool is_written;  /* the recipe writes that format, and with this ending */
    int32_t number;   /* after the atlas's name and `_`, or -1 */
} gk_parsed_name;

gk_parsed_name gk_parse_output_name(const gk_recipe *recipe, const char *name);
/* Sets *respelled to the name of the atlas's file that differs from `name` at most in letter case,
 * or to NULL if there is none. */
gk_status gk_respell_output_name(gk_arena *arena, const gk_recipe *recipe, const char *name,
                                 const char **respelled);
/* The number, if `name` is just the atlas's name, `_` and digits; or else -1. */
int32_t gk_number_in_name(const gk_recipe *recipe, const char *name);
