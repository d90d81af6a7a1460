/* Finding the room that glyphs need, with as little drawing as possible.
 *
 * Most sprites' sizes follow from their outlines. A glyph is drawn only if its size is in doubt, or
 * if it may look just like another, since those share a rectangle. */
#include "bake/draw/measure.h"

#include <math.h>
#include <stdlib.h>

#include "bake/draw/steps.h"
#include "bake/rules.h"
#include "base/hash.h"
#include "paint/paint.h"

enum {
    ITEMS_IN_A_TASK = 32,
    LARGE_PLAIN_SIZE = 160, /* px */
    LARGE_SDF_SIZE = 48,
    LEAST_EM = 12, /* px; below it, different outlines often give the same texels */
};

/* The same holds for marks and other glyphs below this share of the em's square. They are quick to
 * draw. */
static const double small_glyph_share = 0.15;

/* ---- Which styles add a known number of texels ---- */

static bool is_visible_everywhere(const gk_paint *paint)
{
    bool is_visible = !paint->image.text;
    for (size_t i = 0; i < paint->stops.count; i++)
        is_visible &= paint->stops.items[i].color.alpha > 0;
    return is_visible;
}

/* Whether a glyph grows by just the style's reach, if its edges are not too faint. */
static bool has_exact_reach(const gk_style *style)
{
    double rings = gk_style_rings_width(style, style->ring_count);
    bool is_exact = rings == floor(rings);
    for (size_t number = 0; number < GK_PAINTS; number++)
        if (number != GK_FILL_PAINT || rings == 0)
            is_exact &= is_visible_everywhere(gk_style_paint(style, number));
    for (size_t i = 0; i < style->shadow_count; i++)
        is_exact &= style->shadows[i].blur <= 0 && style->shadows[i].spread <= 0;
    return is_exact;
}

/* The least coverage that still shows in every shadow. */
static int least_coverage(const gk_style *style)
{
    int least = 1;
    for (size_t i = 0; i < style->shadow_count; i++)
        if (style->shadows[i].color.alpha)
            least = GK_MAX(least, 127 / style->shadows[i].color.alpha + 1);
    return least;
}

bool gk_can_measure_undrawn(const gk_content *content, int32_t size)
{
    const gk_recipe *recipe = content->recipe;
    if (!content->chain.fonts.count || gk_chain_em(&content->chain, size) < LEAST_EM)
        return false;
    return recipe->mode != GK_MODE_BITMAP ||
           (recipe->antialias && recipe->gamma >= 1 && has_exact_reach(&recipe->style));
}

bool gk_measuring_saves_much(const gk_content *content, int32_t size)
{
    const gk_recipe *recipe = content->recipe;
    bool is_plain = recipe->mode == GK_MODE_BITMAP && gk_style_is_plain(&recipe->style);
    int32_t least = is_plain ? LARGE_PLAIN_SIZE : recipe->mode == GK_MODE_SDF ? LARGE_SDF_SIZE : 0;
    return size >= least && gk_can_measure_undrawn(content, size);
}

/* ---- One glyph ---- */

typedef struct measured_item {
    gk_size size;      /* of its sprite, or 0 if it must be drawn */
    uint64_t likeness; /* the same for outlines that may give the same texels */
} measured_item;

typedef struct measure_worker {
    gk_painter *painter;
    gk_outline outline;
} measure_worker;

typedef struct measurer {
    const gk_content *content;
    const gk_item_indices *items;
    measure_worker *workers;
    measured_item *measured; /* by position among `items`, as `bounds` is */
    gk_size *bounds;         /* if this is not NULL, nothing else is found */
    gk_sides reach;
    int least_coverage;
    double least_area; /* of the bounds of a glyph that is not drawn */
} measurer;

/* A hash of the area within the control points, and of where its centre lies in a pixel. Neither
 * changes with the order of the points, or with a move by whole pixels. */
static uint64_t likeness_of(const gk_outline *outline)
{
    double area = 0, x = 0, y = 0;
    for (size_t n = 0; n < outline->count; n++) {
        const gk_segment *each = &outline->items[n];
        for (int i = 0; i < each->degree; i++) {
            gk_point from = each->points[i], to = each->points[i + 1];
            double part = (double)from.x * to.y - (double)from.y * to.x;
            area += part;
            x += part * ((double)from.x + to.x);
            y += part * ((double)from.y + to.y);
        }
    }
    if (fabs(area) < 1e-3)
        return 0;
    /* The odd offset keeps simple shapes away from the points where the rounding turns. */
    int64_t rounded[] = {llround(fabs(area) * 4 + 0.137), llround(x / area * 32 / 3 + 0.137) & 31,
                         llround(y / area * 32 / 3 + 0.137) & 31};
    return gk_hash(rounded, sizeof rounded);
}

static gk_status measure_glyph(const measurer *m, int worker, size_t position)
{
    const gk_recipe *recipe = m->content->recipe;
    const gk_item *item = &m->content->items.list.items[m->items->items[position]];
    measure_worker *own = &m->workers[worker];
    bool is_field = recipe->mode != GK_MODE_BITMAP;
    gk_draw_request request = {recipe->packing.max, .wants_ink = !is_field,
                               .outline = &own->outline};
    gk_drawing drawing;
    gk_status status = gk_font_draw(m->content->chain.fonts.items[item->font].font, worker,
                                    gk_item_glyph(&m->content->items, item),
                                    m->bounds ? &(gk_draw_request){0} : &request, &drawing);
    if (status == GK_OK && m->bounds)
        m->bounds[position] = drawing.extent;
    /* Drawing it will report a damaged glyph. */
    if (status != GK_OK || !drawing.has_outline)
        return status == GK_NO_MEMORY ? status : GK_OK;
    measured_item *measured = &m->measured[position];
    measured->likeness = likeness_of(&own->outline);
    if (drawing.extent.width * drawing.extent.height < m->least_area)
        return GK_OK;
    if (!is_field && drawing.ink.faintest_edge >= m->least_coverage)
        measured->size = (gk_size){drawing.ink.size.width + m->reach.left + m->reach.right,
                                   drawing.ink.size.height + m->reach.up + m->reach.down};
    if (!is_field)
        return GK_OK;
    if (!own->painter && !(own->painter = gk_painter_new()))
        return GK_NO_MEMORY;
    return gk_measure_field(own->painter, recipe->mode, recipe->distance_range, &own->outline,
                            &measured->size);
}

static gk_status measure_task(void *context, size_t task, int worker)
{
    const measurer *m = context;
    size_t first = task * ITEMS_IN_A_TASK;
    for (size_t i = first; i < GK_MIN(first + ITEMS_IN_A_TASK, m->items->count); i++)
        if (gk_item_needs_drawing(&m->content->items.list.items[m->items->items[i]]))
            GK_TRY(measure_glyph(m, worker, i));
    return GK_OK;
}

static gk_status run_measurer(const gk_bake_context *context, int32_t size, measurer *m)
{
    GK_TRY(gk_set_size(m->content, size, context->diag, &(gk_line){0}));
    int worker_count = gk_pool_size(context->pool);
    if (!(m->workers = gk_zeroed((size_t)worker_count, sizeof *m->workers)))
        return GK_NO_MEMORY;
    size_t tasks = (m->items->count + ITEMS_IN_A_TASK - 1) / ITEMS_IN_A_TASK;
    gk_status status =
        gk_pool_run(gk_pool_in_stage(context->pool, "drawing"), tasks, measure_task, m);
    for (int i = 0; i < worker_count; i++) {
        gk_painter_free(m->workers[i].painter);
        free(m->workers[i].outline.items);
    }
    free(m->workers);
    return status;
}

gk_status gk_measure_bounds(const gk_bake_context *context, const gk_content *content, int32_t size,
                            const gk_item_indices *items, gk_size *bounds)
{
    for (size_t i = 0; i < items->count; i++)
        bounds[i] = (gk_size){0};
    return run_measurer(context, size, &(measurer){content, items, .bounds = bounds});
}

/* ---- All of them ---- */

/* Marks for drawing each glyph that has the likeness of another. */
static gk_status doubt_look_alikes(measured_item *measured, size_t count)
{
    size_t slot_count = gk_hash_slots(count);
    measured_item **slots = gk_zeroed(slot_count, sizeof(measured_item *));
    if (!slots)
        return GK_NO_MEMORY;
    for (measured_item *each = measured; each < measured + count; each++) {
        size_t slot = each->likeness & (slot_count - 1);
        while (slots[slot] && slots[slot]->likeness != each->likeness)
            slot = (slot + 1) & (slot_count - 1);
        if (slots[slot])
            slots[slot]->size = each->size = (gk_size){0};
        slots[slot] = each;
    }
    free(slots);
    return GK_OK;
}

/* Draws the items that have no size, as if they were all of the content. Then it gives `drawn` the
 * rectangles of both kinds, in the order of their items. */
static gk_status draw_the_rest(const gk_bake_context *context, int32_t size, const measurer *m,
                               gk_content *rest, gk_drawn *drawn)
{
    const size_t *indices = m->items->items;
    for (size_t i = 0; i < m->items->count; i++)
        if (!m->measured[i].size.width)
            GK_TRY(GK_PUSH(&rest->items.list, m->content->items.list.items[indices[i]]));
    gk_drawn part;
    gk_status status = gk_draw(context, rest, size, &part);
    drawn->line = part.line;
    drawn->no_room = part.no_room;
    gk_size margins = gk_ink_margins(rest->recipe);
    for (size_t i = 0, in_rest = 0, next = 0; i < m->items->count && status == GK_OK; i++) {
        gk_size own = m->measured[i].size;
        gk_pack_rect rect = {own.width + margins.width, .height = own.height + margins.height};
        if (!own.width) {
            size_t item = in_rest++;
            if (part.no_room.kind == GK_NO_ROOM_ITEM && part.no_room.item == item)
                drawn->no_room.item = indices[i];
            if (next == part.rects.count || part.rect_items.items[next] != item)
                continue;
            rect = part.rects.items[next++];
        }
        status = gk_worse(GK_PUSH(&drawn->rects, rect), GK_PUSH(&drawn->rect_items, indices[i]));
    }
    gk_drawn_free(&part);
    return status;
}

gk_status gk_measure_some(const gk_bake_context *context, const gk_content *content, int32_t size,
                          const gk_item_indices *items, gk_drawn *drawn)
{
    *drawn = (gk_drawn){.content = content};
    const gk_style *style = &content->recipe->style;
    measurer m = {content, items, .measured = gk_zeroed(items->count, sizeof *m.measured),
                  .reach = gk_style_reach(style, true), .least_coverage = least_coverage(style)};
    gk_status status = m.measured ? GK_OK : GK_NO_MEMORY;
    if (status == GK_OK && gk_can_measure_undrawn(content, size)) {
        double em = gk_chain_em(&content->chain, size);
        m.least_area = small_glyph_share * em * em;
        status = run_measurer(context, size, &m);
        if (status == GK_OK)
            status = doubt_look_alikes(m.measured, items->count);
    }
    gk_content rest = *content;
    rest.items.list = (gk_items){0}.list;
    if (status == GK_OK)
        status = draw_the_rest(context, size, &m, &rest, drawn);
    free(rest.items.list.items);
    free(m.measured);
    return status;
}

gk_status gk_list_inked_items(const gk_content *content, double share, gk_item_indices *items)
{
    double owed = 0.5;
    for (size_t i = 0; i < content->items.list.count; i++) {
        const gk_item *item = &content->items.list.items[i];
        if ((item->image == GK_NONE && !gk_item_needs_drawing(item)) || (owed += share) < 1)
            continue;
        owed -= 1;
        GK_TRY(GK_PUSH(items, i));
    }
    return GK_OK;
}

gk_status gk_measure(const gk_bake_context *context, const gk_content *content, int32_t size,
                     gk_drawn *drawn)
{
    *drawn = (gk_drawn){.content = content};
    gk_item_indices items = {0};
    gk_status status = gk_list_inked_items(content, 1, &items);
    if (status == GK_OK)
        status = gk_measure_some(context, content, size, &items, drawn);
    free(items.items);
    return status;
}
