/* What the rectangles at one font size say about those at another. */
#pragma once

#include "bake/draw/drawn.h"
#include "bake/size/sizes.h"

/* One rectangle's ink, without the padding and the extrusion. */
typedef struct gk_known_ink {
    size_t item;
    gk_size size;
    bool scales; /* with the font size */
    bool may_rotate;
} gk_known_ink;

/* A zeroed one is empty. */
typedef struct gk_forecast {
    const gk_content *content;
    int32_t size;  /* at which the inks are known */
    bool is_exact; /* otherwise they come from bounds, or from a part of the glyphs */
    GK_ARRAY(gk_known_ink) inks;
} gk_forecast;

/* The caller frees `forecast`, also on failure. From a drawing that is not complete, it has the
 * item that was too large, or nothing. */
gk_status gk_forecast_from_drawn(const gk_drawn *drawn, gk_forecast *forecast);
/* Measures an even share of the items, from 0 to 1, and leaves the others out. */
gk_status gk_forecast_from_measuring(const gk_bake_context *context, const gk_content *content,
                                     int32_t size, double share, gk_forecast *forecast);
/* It looks at one item in every `stride`, and takes the others to be like those. */
gk_status gk_forecast_from_bounds(const gk_bake_context *context, const gk_content *content,
                                  int32_t size, size_t stride, gk_forecast *forecast);
void gk_forecast_free(gk_forecast *forecast);

/* One atlas to ask a forecast about. */
typedef struct gk_prospect {
    const gk_forecast *forecast;
    const gk_recipe *recipe; /* the content's, or one with other pages or margins */
    int32_t size;
    double add_width, add_height; /* px that the average glyph has beyond its scaled size */
    double doubt;                 /* px by which that average may still be wrong, on each side */
    int32_t sampled_size;         /* at which those three were measured, or 0 */
} gk_prospect;

gk_prospect gk_prospect_at(const gk_forecast *forecast, int32_t size);
/* Measures a few glyphs at the prospect's size, to lessen its doubt. */
gk_status gk_prospect_sample(const gk_bake_context *context, gk_prospect *prospect);
/* Whether there are so few rectangles that a sample says little about the rest. */
bool gk_is_few(size_t count);

/* Which way to lean, where the forecast is in doubt. */
typedef enum gk_lean { GK_LEAN_SMALL = -1, GK_LEAN_NONE, GK_LEAN_LARGE } gk_lean;

/* Fills in one rectangle for each of the forecast's inks. */
void gk_prospect_rects(const gk_prospect *prospect, gk_pack_rect *rects);

typedef struct gk_page_use {
    double fill; /* the share of the allowed pages that the rectangles cover */
    /* Packing is partly luck: some rectangles may fit where a few smaller ones do not. Their areas
     * then differ by less than this share. */
    double luck;
    bool has_too_large; /* one rectangle is larger than a page */
    /* The rectangles are large beside a page, or small beside a block of `align`. One texel or one
     * rectangle can then decide, so only the real ones show whether a close size fits. */
    bool is_coarse;
} gk_page_use;

gk_page_use gk_prospect_use(const gk_prospect *prospect, gk_lean lean);
/* The same at the forecast's own size. */
gk_page_use gk_forecast_use(const gk_forecast *forecast, gk_lean lean);

/* Packs the rectangles, and sets *pages to 0 if they do not fit. Leaning allows for luck too,
 * unless they are known exactly. Under `best` it may miss a way to fit. */
gk_status gk_prospect_pack(const gk_prospect *prospect, gk_lean lean, size_t *pages);

/* Both give the index of the largest size that is likely to fit, or else 0. The second comes
 * closer. There is at least one size. `sampled` gets the prospect that it sampled on the way, and
 * may be NULL. */
size_t gk_size_by_area(const gk_forecast *forecast, const gk_sizes *sizes);
gk_status gk_size_by_packing(const gk_bake_context *context, const gk_forecast *forecast,
                             gk_lean lean, const gk_sizes *sizes, size_t *index,
                             gk_prospect *sampled);
