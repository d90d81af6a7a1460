/* From a recipe to an atlas in memory. */
#pragma once

#include "charset/charset.h"
#include "font/font.h"
#include "image/source.h"
#include "pack/pack.h"
#include "strings/copy.h"

/* What a bake works with. The atlases of one build share the caches and the pool. */
typedef struct gk_bake_context {
    gk_font_cache *fonts;
    gk_string_cache *strings;
    gk_pool *pool;
    gk_inputs *inputs;          /* gains each file that is read, and each folder that is searched */
    const gk_expansions *globs; /* the recipes' globs, without the build's own outputs */
    gk_diag *diag;
} gk_bake_context;

/* Where an earlier build put things. With no pages, there was none that can be read. */
typedef struct gk_previous_layout {
    gk_descriptor descriptor;
    gk_page_sizes pages;
} gk_previous_layout;

typedef struct gk_bake_request {
    const gk_recipe *recipe;
    int32_t size;                       /* px; 0 has `fit` search for it */
    gk_recipe_list fit_group;           /* the recipes that must fit at that size, this one too */
    const gk_previous_layout *previous; /* NULL to pack afresh, without a note */
    gk_recipe_list config;              /* all recipes of its config */
} gk_bake_request;

/* The times that a report gives, in its order. */
typedef enum gk_stage {
    GK_STAGE_CHOOSE,
    GK_STAGE_DRAW,
    GK_STAGE_PLACE,
    GK_STAGE_KERN, /* may run beside placing */
    GK_STAGE_COMPOSE,
    GK_STAGE_STRINGS, /* measuring and breaking them; shaping is a part of choosing */
    GK_STAGE_ENCODE,
    GK_STAGE_FILES, /* comparing and writing */
    GK_STAGE_TOTAL,
    GK_STAGE_COUNT,
} gk_stage;

/* Required characters that nothing can draw. */
typedef struct gk_missing_chars {
    gk_arena arena; /* owns the strings */
    gk_origins origins;
} gk_missing_chars;

/* The strings that do not fit their boxes. They have no file, text or drawn ids. */
typedef struct gk_overflows {
    gk_arena arena; /* owns the strings */
    gk_laid_strings list;
} gk_overflows;

/* What is known of a bake even when it fails. A zeroed one is empty. */
typedef struct gk_bake_log {
    gk_missing_chars missing;
    gk_overflows overflows;
    double seconds[GK_STAGE_COUNT];
} gk_bake_log;

/* A file that an atlas takes strings from. The rest is set only if the atlas makes copies. */
typedef struct gk_string_source {
    const char *path;
    bool is_read;
    uint64_t hash;        /* of its decoded text */
    gk_original original; /* with no syntax if it can have no copy */
} gk_string_source;

typedef GK_ARRAY(gk_string_source) gk_string_sources;

/* What became of an atlas's strings. A zeroed one is empty. */
typedef struct gk_baked_strings {
    gk_arena arena; /* owns the strings */
    gk_string_sources files;
    GK_ARRAY(gk_edits) edits; /* by file */
    gk_laid_strings laid;     /* only for the HTML preview */
    gk_origins shaped_ids;    /* sorted, each with the first string that needs it */
} gk_baked_strings;

/* The sprites and their places, from which pages are drawn. */
typedef struct gk_composer gk_composer;

/* A zeroed one is empty. */
typedef struct gk_baked {
    gk_descriptor descriptor; /* its pages have no file names yet */
    gk_composer *composer;
    gk_page_source *pages;
    size_t page_count;
    bool *page_gained; /* by page: stable packing put something new on it */
    double covered_texels;
    gk_charset *charset;
    gk_baked_strings strings;
} gk_baked;

/* The caller frees `baked` and `log`, also on failure. */
gk_status gk_bake(const gk_bake_context *context, const gk_bake_request *request, gk_baked *baked,
                  gk_bake_log *log);
void gk_baked_free(gk_baked *baked);
void gk_bake_log_free(gk_bake_log *log);

/* Where a glyph was first asked for, be it a character or a shaped one. */
gk_origin gk_baked_origin(const gk_baked *baked, uint32_t id);

/* Only the files and the edits of a recipe's strings. It draws nothing, unless `fit` must. The
 * caller frees `out`, also on failure. */
gk_status gk_bake_edits(const gk_bake_context *context, const gk_bake_request *request,
                        gk_baked_strings *out);
void gk_baked_strings_free(gk_baked_strings *strings);

/* Only the characters that a recipe asks for. It opens fonts only for `all`. */
gk_status gk_bake_charset(const gk_bake_context *context, const gk_recipe *recipe,
                          gk_charset **charset);
