/* What the rectangles at one font size say about those at another. */
#include "bake/size/forecast.h"

#include <math.h>
#include <stdlib.h>

#include "bake/draw/measure.h"
#include "bake/draw/steps.h"
#include "bake/rules.h"

enum {
    FEW = 256,
    LEAST_SAMPLE = 4,
    MOST_SAMPLE = 256,
    MOST_SAMPLE_TEXELS = 1 << 22,
};

/* How far hinting and rounding can move the average side from its scaled length, in pixels. */
static const double bitmap_doubt = 1.5, field_doubt = 0.75;
/* Small rectangles that cover less than this share of the pages always fit. */
static const double easy_fill = 0.5, easy_luck = 0.04;
/* Luck, as a share of a page's area, over the average rectangle's share of a page's side. The
 * default packing tries several orders, which evens it out. In thousands of random atlases, none
 * needed half of these. */
static const double usual_luck = 0.4, other_luck = 1;
/* Rectangles are coarse above this luck, or below this many blocks of `align` on average. */
static const double coarse_luck = 0.1, coarse_blocks = 16;

bool gk_is_few(size_t count)
{
    return count < FEW;
}

/* ---- What is known ---- */

/* The most that the effects and the rounding add to a glyph's bounds, on average. */
static gk_size fixed_part(const gk_recipe *recipe)
{
    int32_t range = (int32_t)ceil(recipe->distance_range);
    gk_sides reach = gk_style_reach(&recipe->style, recipe->antialias);
    return recipe->mode == GK_MODE_BITMAP
               ? (gk_size){reach.left + reach.right + 1, reach.up + reach.down + 1}
               : (gk_size){range, range};
}

static gk_known_ink known_ink(const gk_content *content, size_t index, gk_size size)
{
    const gk_item *item = &content->items.list.items[index];
    bool scales =
        item->image == GK_NONE || content->images.items[item->image].entry->height.is_in_ems;
    return (gk_known_ink){index, size, scales, content->recipe->rotate && item->id == GK_FRAME_ID};
}

static gk_size ink_of_rect(const gk_drawn *drawn, size_t rect)
{
    gk_size margins = gk_ink_margins(drawn->content->recipe);
    return (gk_size){drawn->rects.items[rect].width - margins.width,
                     drawn->rects.items[rect].height - margins.height};
}

gk_status gk_forecast_from_drawn(const gk_drawn *drawn, gk_forecast *forecast)
{
    const gk_content *content = drawn->content;
    gk_no_room no_room = drawn->no_room;
    *forecast = (gk_forecast){content, drawn->line.size, .is_exact = no_room.kind == GK_FITS};
    if (no_room.kind == GK_NO_ROOM_ITEM)
        return GK_PUSH(&forecast->inks, known_ink(content, no_room.item, no_room.size));
    for (size_t i = 0; forecast->is_exact && i < drawn->rects.count; i++)
        GK_TRY(GK_PUSH(&forecast->inks,
                       known_ink(content, drawn->rect_items.items[i], ink_of_rect(drawn, i))));
    return GK_OK;
}

gk_status gk_forecast_from_measuring(const gk_bake_context *context, const gk_content *content,
                                     int32_t size, double share, gk_forecast *forecast)
{
    *forecast = (gk_forecast){content, .size = size};
    gk_item_indices items = {0};
    gk_drawn drawn = {0};
    gk_status status = gk_list_inked_items(content, share, &items);
    if (status == GK_OK)
        status = gk_measure_some(context, content, size, &items, &drawn);
    if (status == GK_OK)
        status = gk_forecast_from_drawn(&drawn, forecast);
    gk_drawn_free(&drawn);
    free(items.items);
    return status;
}

/* Never less than the image has when it is drawn. */
static gk_size ink_of_image(const gk_content *content, const gk_image *image, int32_t size)
{
    gk_size whole = gk_image_size_at(content, image, size);
    gk_size ink = {image->sprite.bitmap.width, image->sprite.bitmap.height};
    if (!ink.width)
        return ink;
    if (whole.width != image->source.width || whole.height != image->source.height)
        ink = whole;
    int32_t range = gk_makes_field_of(content->recipe, image->entry)
                        ? (int32_t)ceil(content->recipe->distance_range) + 1
                        : 0;
    return (gk_size){ink.width + range, ink.height + range};
}

static gk_status add_bounds(const gk_item_indices *items, const gk_size *bounds, size_t times,
                            gk_forecast *forecast)
{
    const gk_content *content = forecast->content;
    bool *is_added = gk_zeroed(content->images.count, sizeof *is_added);
    gk_size fixed = fixed_part(content->recipe);
    gk_status status = is_added ? GK_OK : GK_NO_MEMORY;
    for (size_t i = 0; i < items->count && status == GK_OK; i++) {
        int32_t image = content->items.list.items[items->items[i]].image;
        gk_size ink = {0};
        if (image == GK_NONE && (bounds[i].width || bounds[i].height)) {
            ink = (gk_size){bounds[i].width + fixed.width, bounds[i].height + fixed.height};
        } else if (image != GK_NONE && !is_added[image]) {
            ink = ink_of_image(content, &content->images.items[image], forecast->size);
            is_added[image] = true;
        }
        for (size_t time = 0; ink.width && time < times && status == GK_OK; time++)
            status = GK_PUSH(&forecast->inks, known_ink(content, items->items[i], ink));
    }
    free(is_added);
    return status;
}

gk_status gk_forecast_from_bounds(const gk_bake_context *context, const gk_content *content,
                                  int32_t size, size_t stride, gk_forecast *forecast)
{
    *forecast = (gk_forecast){content, .size = size};
    gk_item_indices items = {0};
    gk_status status = gk_list_inked_items(content, 1 / (double)stride, &items);
    gk_size *bounds = gk_zeroed(items.count, sizeof *bounds);
    if (status == GK_OK)
        status = bounds ? gk_measure_bounds(context, content, size, &items, bounds) : GK_NO_MEMORY;
    if (status == GK_OK)
        status = add_bounds(&items, bounds, stride, forecast);
    free(bounds);
    free(items.items);
    return status;
}

void gk_forecast_free(gk_forecast *forecast)
{
    free(forecast->inks.items);
    *forecast = (gk_forecast){0};
}

/* ---- At another size ---- */

static bool is_certain(const gk_prospect *p)
{
    return p->forecast->is_exact && p->size == p->forecast->size;
}

gk_prospect gk_prospect_at(const gk_forecast *forecast, int32_t size)
{
    gk_prospect p = {forecast, forecast->content->recipe, .size = size};
    if (!is_certain(&p))
        p.doubt = p.recipe->mode == GK_MODE_BITMAP ? bitmap_doubt : field_doubt;
    return p;
}

/* Turns a forecast's inks into a prospect's rectangles. */
typedef struct scaler {
    gk_size fixed, margins;
    double growth; /* 0 at the forecast's own size */
    double add_width, add_height;
    double stretch; /* multiplies every side */
} scaler;

static scaler scaler_of(const gk_prospect *p, gk_lean lean)
{
    const gk_chain *chain = &p->forecast->content->chain;
    double factor = chain->fonts.count
                        ? gk_chain_em(chain, p->size) / gk_chain_em(chain, p->forecast->size)
                        : 1;
    return (scaler){fixed_part(p->recipe),          gk_ink_margins(p->recipe),       factor - 1,
                    p->add_width + lean * p->doubt, p->add_height + lean * p->doubt, 1};
}

static double scaled_side(int32_t side, int32_t fixed, double growth)
{
    return side + GK_MAX(side - fixed, 0) * growth;
}

static gk_pack_rect rect_of(const scaler *s, const gk_forecast *forecast, size_t index)
{
    const gk_known_ink *ink = &forecast->inks.items[index];
    double width = ink->size.width, height = ink->size.height;
    if (ink->scales) {
        /* No effect is drawn around an image. */
        bool is_glyph = forecast->content->items.list.items[ink->item].image == GK_NONE;
        width = scaled_side(ink->size.width, is_glyph * s->fixed.width, s->growth) + s->add_width;
        height =
            scaled_side(ink->size.height, is_glyph * s->fixed.height, s->growth) + s->add_height;
    }
    /* Fractions round up for some rectangles and down for others, so the averages stay. */
    width =
        (GK_MAX(width, 1) + s->margins.width) * s->stretch + ((double)(index * 5 % 13) + 0.5) / 13;
    height = (GK_MAX(height, 1) + s->margins.height) * s->stretch +
             ((double)(index * 7 % 17) + 0.5) / 17;
    return (gk_pack_rect){(int32_t)GK_MIN(width, 4 * GK_MAX_SIDE),
                          (int32_t)GK_MIN(height, 4 * GK_MAX_SIDE), .may_rotate = ink->may_rotate};
}

static void fill_in_rects(const scaler *s, const gk_forecast *forecast, gk_pack_rect *rects)
{
    for (size_t i = 0; i < forecast->inks.count; i++)
        rects[i] = rect_of(s, forecast, i);
}

void gk_prospect_rects(const gk_prospect *prospect, gk_pack_rect *rects)
{
    scaler s = scaler_of(prospect, GK_LEAN_NONE);
    fill_in_rects(&s, prospect->forecast, rects);
}

/* ---- A sample ---- */

static gk_status choose_sample(const gk_prospect *p, gk_item_indices *items)
{
    const gk_forecast *forecast = p->forecast;
    scaler s = scaler_of(p, GK_LEAN_NONE);
    size_t count = forecast->inks.count,
           wanted = GK_CLAMP(count / 24, GK_MIN(count / 8, 16), MOST_SAMPLE);
    double texels = 0;
    for (size_t i = 0; i < count; i++) {
        gk_pack_rect rect = rect_of(&s, forecast, i);
        texels += (double)rect.width * rect.height;
    }
    double affordable = MOST_SAMPLE_TEXELS * (double)count / (texels + 1);
    wanted = GK_MAX((size_t)fmin(affordable, (double)wanted), LEAST_SAMPLE);
    for (size_t i = 0; i < wanted && count; i++) {
        const gk_known_ink *ink = &forecast->inks.items[(2 * i + 1) * count / (2 * wanted)];
        if (forecast->content->items.list.items[ink->item].image == GK_NONE &&
            (!items->count || items->items[items->count - 1] != ink->item))
            GK_TRY(GK_PUSH(items, ink->item));
    }
    return GK_OK;
}

static int compare_with_ink(const void *item, const void *ink)
{
    return GK_COMPARE(*(const size_t *)item, ((const gk_known_ink *)ink)->item);
}

static void learn_from(const gk_drawn *sample, gk_prospect *p)
{
    const gk_forecast *forecast = p->forecast;
    scaler s = scaler_of(p, GK_LEAN_NONE);
    double count = (double)sample->rects.count, across = 0, down = 0, squares = 0;
    for (size_t i = 0; i < sample->rects.count; i++) {
        const gk_known_ink *ink =
            gk_find_sorted(&sample->rect_items.items[i], forecast->inks.items, forecast->inks.count,
                           sizeof *ink, compare_with_ink);
        gk_size real = ink_of_rect(sample, i);
        double wider = real.width - scaled_side(ink->size.width, s.fixed.width, s.growth);
        double taller = real.height - scaled_side(ink->size.height, s.fixed.height, s.growth);
        across += wider / count;
        down += taller / count;
        squares += wider * wider + taller * taller;
    }
    double variance = (squares - count * (across * across + down * down)) / (2 * (count - 1));
    /* Both sides err by this much together about as seldom as one errs by four standard errors.
     * A small sample may hide its own spread. */
    double doubt = (3 + 12 / count) * sqrt(fmax(variance, 0.16) / count);
    if (doubt < p->doubt || !forecast->is_exact)
        *p = (gk_prospect){forecast, p->recipe, p->size, across, down, doubt, p->size};
}

gk_status gk_prospect_sample(const gk_bake_context *context, gk_prospect *prospect)
{
    const gk_forecast *forecast = prospect->forecast;
    if (is_certain(prospect) || prospect->sampled_size == prospect->size)
        return GK_OK;
    prospect->sampled_size = prospect->size;
    gk_bake_context silent = *context;
    silent.diag = &(gk_diag){0};
    gk_item_indices items = {0};
    gk_drawn sample = {0};
    gk_status status = choose_sample(prospect, &items);
    if (status == GK_OK)
        status = gk_measure_some(&silent, forecast->content, prospect->size, &items, &sample);
    if (status == GK_OK && sample.no_room.kind == GK_FITS && sample.rects.count >= LEAST_SAMPLE)
        learn_from(&sample, prospect);
    gk_drawn_free(&sample);
    free(items.items);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

/* ---- Whether it fits ---- */

static double whole_blocks(int32_t length, int32_t align)
{
    return align == 1 ? length : (length + align - 1) / align * align;
}

static double room_taken(const gk_pack_rules *rules, int32_t width, int32_t height)
{
    return whole_blocks(width + rules->spacing_x, rules->align) *
           whole_blocks(height + rules->spacing_y, rules->align);
}

gk_page_use gk_prospect_use(const gk_prospect *prospect, gk_lean lean)
{
    gk_pack_rules rules = gk_limited_rules(prospect->recipe);
    gk_size page = rules.max;
    if (rules.square)
        page.width = page.height = GK_MIN(page.width, page.height);
    scaler s = scaler_of(prospect, lean);
    /* The doubt is that of an average. One glyph can be further off. */
    int32_t leeway = is_certain(prospect) ? 0 : 3 * lean;
    gk_page_use use = {0};
    double area = 0, shares = 0; /* of a page's side, each weighted by its rectangle's area */
    for (size_t i = 0; i < prospect->forecast->inks.count; i++) {
        gk_pack_rect rect = rect_of(&s, prospect->forecast, i);
        int32_t more = prospect->forecast->inks.items[i].scales ? leeway : 0;
        int32_t width = rect.width + more, height = rect.height + more;
        use.has_too_large |= (width > page.width || height > page.height) &&
                             (!rect.may_rotate || height > page.width || width > page.height);
        double own = room_taken(&rules, rect.width, rect.height);
        if (rect.may_rotate)
            own = fmin(own, room_taken(&rules, rect.height, rect.width));
        area += own;
        shares += own * GK_MAX((double)rect.width / page.width, (double)rect.height / page.height);
    }
    use.fill =
        area / (room_taken(&rules, page.width, page.height) * rules.max_pages * rules.layers);
    bool is_usual = rules.order == GK_ORDER_AUTO && (rules.algorithm == GK_ALGORITHM_ANCHOR ||
                                                     rules.algorithm == GK_ALGORITHM_BEST);
    use.luck = area > 0 ? (is_usual ? usual_luck : other_luck) * shares / area : 0;
    double blocks = area / (rules.align * rules.align);
    use.is_coarse =
        use.luck > coarse_luck ||
        (rules.align > 1 && blocks < coarse_blocks * (double)prospect->forecast->inks.count);
    return use;
}

gk_page_use gk_forecast_use(const gk_forecast *forecast, gk_lean lean)
{
    gk_prospect prospect = gk_prospect_at(forecast, forecast->size);
    return gk_prospect_use(&prospect, lean);
}

gk_status gk_prospect_pack(const gk_prospect *prospect, gk_lean lean, size_t *pages)
{
    *pages = 0;
    gk_page_use use = gk_prospect_use(prospect, lean);
    gk_pack_rules rules = gk_limited_rules(prospect->recipe);
    if (rules.algorithm == GK_ALGORITHM_BEST) /* it starts so, and the rest is slow */
        rules.algorithm = GK_ALGORITHM_ANCHOR;
    if (use.has_too_large || use.fill > 1)
        return GK_OK;
    if (rules.max_pages == 1 && use.fill < easy_fill && use.luck < easy_luck) {
        *pages = 1;
        return GK_OK;
    }
    size_t count = prospect->forecast->inks.count;
    gk_pack_rect *rects = gk_zeroed(count, sizeof *rects);
    if (!rects)
        return GK_NO_MEMORY;
    scaler s = scaler_of(prospect, lean);
    if (!is_certain(prospect)) {
        s.stretch = sqrt(lean < 0 ? 1 / (1 + use.luck) : 1 + lean * use.luck);
        rules.min = rules.max; /* so that no time goes into finding a smaller page */
    }
    fill_in_rects(&s, prospect->forecast, rects);
    gk_layout layout = {0};
    gk_status status = gk_pack(&rules, rects, count, NULL, &layout);
    *pages = layout.fault == GK_PACK_FITS ? layout.pages.count : 0;
    free(layout.pages.items);
    free(rects);
    return status;
}

size_t gk_size_by_area(const gk_forecast *forecast, const gk_sizes *sizes)
{
    size_t low = 0, high = sizes->count;
    for (size_t next = high - 1; high - low > 1; next = (low + high) / 2) {
        gk_prospect prospect = gk_prospect_at(forecast, sizes->items[next]);
        gk_page_use use = gk_prospect_use(&prospect, GK_LEAN_NONE);
        *(use.has_too_large || use.fill > 1 - fmin(2 * use.luck, 0.2) ? &high : &low) = next;
    }
    return low;
}

gk_status gk_size_by_packing(const gk_bake_context *context, const gk_forecast *forecast,
                             gk_lean lean, const gk_sizes *sizes, size_t *index,
                             gk_prospect *sampled)
{
    size_t next = gk_size_by_area(forecast, sizes), low = 0, high = sizes->count;
    gk_prospect prospect = gk_prospect_at(forecast, sizes->items[next]);
    GK_TRY(gk_prospect_sample(context, &prospect));
    if (sampled)
        *sampled = prospect;
    /* The others are slow, and fit about as much. */
    gk_recipe quick = *prospect.recipe;
    quick.packing.algorithm = GK_ALGORITHM_ANCHOR;
    prospect.recipe = &quick;
    /* The answer is near, so go out in growing steps, and then bisect. */
    next = GK_MAX(next, 1);
    for (size_t step = 1; high - low > 1; step *= 2) {
        size_t pages;
        prospect.size = sizes->items[next];
        GK_TRY(gk_prospect_pack(&prospect, lean, &pages));
        *(pages ? &low : &high) = next;
        step = GK_MIN(step, (high - low) / 2);
        next = pages ? low + step : high - step;
    }
    *index = low;
    return GK_OK;
}
