/* One atlas on its way through the pipeline. Each stage fills in the next part of the job. */
#pragma once

#include "bake/build.h"
#include "base/limits.h"
#include "pack/pack.h"

enum { GK_NONE = -1 };

/* Up to this many texels it is quick to draw everything, which tells more than an estimate. */
enum { GK_SMALL_JOB = 1 << 26 };

/* One font of the fallback chain, and its share of the characters. */
typedef struct gk_link {
    gk_font *font;
    gk_cpset *draws; /* what it has and may draw */
    bool has_han;
    GK_ARRAY(gk_font_glyph) forms;
} gk_link;

typedef struct gk_image {
    const char *path;
    const gk_image_entry *entry;
    uint32_t codepoint; /* 0 for none */
    gk_size source;     /* untrimmed */
    gk_sprite sprite;   /* its corner counts from the untrimmed image's */
} gk_image;

/* A glyph or a frame. With neither a link nor an image it is a blank glyph. */
typedef struct gk_item {
    uint32_t id;   /* 0 for a frame */
    int32_t link;  /* or GK_NONE */
    int32_t form;  /* among the link's */
    int32_t image; /* or GK_NONE */
    int32_t twin;  /* an earlier item that is drawn just the same, or GK_NONE */
    bool is_space; /* so it has an advance even with no font to give one */

    gk_sprite sprite; /* owns its texels if it has a link and no twin */
    int32_t advance;
    uint64_t hash; /* of the texels */
    int32_t rect;  /* or GK_NONE for no ink */
} gk_item;

typedef enum gk_misfit_kind {
    GK_FITS,
    GK_MISFIT_ITEM,  /* one item is larger than a page */
    GK_MISFIT_PAGES, /* packing needs more pages than allowed */
    GK_MISFIT_AREA,  /* the area alone is too much, and not everything was drawn */
} gk_misfit_kind;

/* Not an error until it is explained, since `fit` tries sizes that are too large. */
typedef struct gk_misfit {
    gk_misfit_kind kind;
    size_t item;
    gk_size size; /* of that item */
    double area;  /* an estimate for all items, in texels */
} gk_misfit;

typedef struct gk_job {
    gk_build *build;
    gk_record *record;
    const gk_recipe *recipe;
    gk_diag *diag;
    bool is_trial; /* for `fit`: only the layout matters */
    gk_pool *pool;
    gk_finder finder;
    gk_pack_rules rules; /* the recipe's, held to the engines' limits and to ours */

    GK_ARRAY(gk_link) links;
    gk_cpset *fonts_have;
    GK_ARRAY(gk_image) images; /* sorted by name */

    gk_charset *charset;
    GK_ARRAY(gk_item) items; /* the glyphs by id, then the frames by name */

    int32_t size, base, line_height;
    double cap_height;
    gk_misfit misfit;

    GK_ARRAY(gk_pack_rect) rects; /* with padding and extrusion */
    GK_ARRAY(size_t) rect_items;  /* by rect: the first item that shows it */
    gk_layout layout;
    bool kept_previous;

    gk_pairs pairs;
} gk_job;

/* ---- job.c ---- */

/* Free the job on failure too. */
gk_status gk_job_init(gk_job *job, gk_build *build, gk_record *record, gk_diag *diag);
void gk_job_free(gk_job *job);
/* How messages name an item. The text lasts as long as `label` and the job. */
const char *gk_job_item_name(const gk_job *job, size_t item, gk_label *label);

/* How far a rectangle's own corner is from that of the room packed for it: the extrusion, rounded
 * up so that the rectangle stays aligned. */
static inline int32_t gk_job_lead(const gk_job *job)
{
    return (job->recipe->extrude + job->rules.align - 1) / job->rules.align * job->rules.align;
}

/* What the packed room adds to the ink. */
static inline gk_size gk_job_margins(const gk_job *job)
{
    gk_sides padding = job->recipe->padding;
    int32_t around = gk_job_lead(job) + job->recipe->extrude;
    return (gk_size){padding.left + padding.right + around, padding.up + padding.down + around};
}

/* How many pages of this size one atlas may have. */
static inline int32_t gk_most_pages(gk_size page)
{
    return GK_MIN(GK_MAX_PAGES, GK_MAX_TEXELS / (page.width * page.height));
}

/* The texels that all allowed pages hold. */
static inline double gk_job_budget(const gk_job *job)
{
    const gk_pack_rules *rules = &job->rules;
    return (double)rules->max.width * rules->max.height * rules->max_pages * rules->layers;
}

/* ---- The stages, in order. Rendering and packing may set the misfit and still succeed. ---- */

gk_status gk_job_open_fonts(gk_job *job);                 /* chain.c */
gk_status gk_job_load_images(gk_job *job);                /* images.c */
gk_status gk_job_resolve(gk_job *job);                    /* resolve.c */
gk_status gk_job_choose_size(gk_job *job, int32_t *size); /* fit.c */
gk_status gk_job_set_size(gk_job *job, int32_t size);     /* chain.c */
gk_status gk_job_render(gk_job *job);                     /* render.c */
gk_status gk_job_make_rects(gk_job *job);                 /* layout.c */
gk_status gk_job_pack_stably(gk_job *job);                /* stable.c */
gk_status gk_job_pack(gk_job *job, gk_pool *pool);        /* layout.c; reports nothing */
gk_status gk_job_explain_misfit(gk_job *job);             /* misfit.c */
gk_status gk_job_compose(gk_job *job, gk_atlas *atlas);   /* compose.c */
gk_status gk_job_describe(gk_job *job, gk_atlas *atlas);  /* describe.c */

/* ---- What the stages share ---- */

gk_charset_sources gk_job_sources(const gk_job *job); /* job.c */
void gk_job_drop_sprites(gk_job *job);                /* job.c */
gk_status gk_job_estimate(gk_job *job);               /* estimate.c */
/* The largest size from `least` to `most` at which the job fits, or 0. It redraws the job, and
 * with 0 leaves it at the least size that it tried. */
gk_status gk_job_largest_size(gk_job *job, int32_t least, int32_t most, int32_t *size); /* fit.c */
/* How far right and down the ink starts within the room packed for it. */
gk_size gk_job_ink_inset(const gk_job *job, bool rotated); /* layout.c */
/* The glob that finds an image entry's files. NULL when memory runs out. */
const char *gk_image_pattern(gk_arena *arena, const gk_image_entry *entry); /* images.c */
