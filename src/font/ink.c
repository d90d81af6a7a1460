/* The size of the trimmed bitmap that an outline would give, found from its edges alone.
 *
 * FreeType renders only the outermost rows and columns, so the coverage is its own. */
#include "font/ink.h"

#include FT_OUTLINE_H

enum {
    OVERSAMPLING = 4,   /* each way, in FreeType's mode for overlapping contours */
    MOST_EMPTY = 3,     /* rows or columns at one side, before it gives up */
    FURTHEST = 1 << 12, /* px from the pen; a span's x has 16 bits */
    CLEAR_INK = 32,     /* a coverage at which it stops looking for more */
};

typedef struct edge_search {
    const gk_face *face;
    FT_Outline *outline;
    FT_Pos scale; /* samples in a pixel, each way */
    FT_BBox box;  /* px */
    int faintest; /* 0 once an edge is in doubt */
} edge_search;

static void keep_most(int y, int count, const FT_Span *spans, void *user)
{
    (void)y;
    int *most = user;
    for (int i = 0; i < count; i++)
        if (spans[i].len) /* clipping can leave an empty one */
            *most = GK_MAX(*most, spans[i].coverage);
}

/* Raises *most to the greatest coverage of any sample in a window of pixels. */
static gk_status look_in(const edge_search *s, FT_BBox window, int *most)
{
    FT_Raster_Params params = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
        .gray_spans = keep_most,
        .user = most,
        .clip_box = {window.xMin * s->scale, window.yMin * s->scale, window.xMax * s->scale,
                     window.yMax * s->scale},
    };
    return gk_face_status(s->face, FT_Outline_Render(s->face->library, s->outline, &params));
}

static FT_Pos pixel_of(const edge_search *s, FT_Pos coordinate)
{
    FT_Pos steps = 64 * s->scale;
    return (coordinate + FURTHEST * steps) / steps - FURTHEST;
}

/* The row of a point of the outline that is furthest left (-1) or right (1). */
static FT_Pos row_of_tip(const edge_search *s, int outward)
{
    const FT_Vector *points = s->outline->points, *tip = points;
    for (int i = 1; i < s->outline->n_points; i++)
        if ((points[i].x - tip->x) * outward > 0 ||
            (points[i].x == tip->x && FT_CURVE_TAG(s->outline->tags[i]) == FT_CURVE_TAG_ON))
            tip = &points[i];
    return pixel_of(s, tip->y);
}

/* A column crosses every row, which is slow, so a few rows around its tip are tried first. */
static gk_status look_at_edge(const edge_search *s, bool is_column, int outward, int *most)
{
    FT_BBox edge = s->box;
    FT_Pos *low = is_column ? &edge.xMin : &edge.yMin, *high = is_column ? &edge.xMax : &edge.yMax;
    *(outward < 0 ? high : low) = outward < 0 ? *low + 1 : *high - 1;
    if (is_column) {
        FT_Pos row = row_of_tip(s, outward);
        GK_TRY(look_in(s, (FT_BBox){edge.xMin, row - 1, edge.xMax, row + 2}, most));
    }
    return *most < CLEAR_INK ? look_in(s, edge, most) : GK_OK;
}

/* Moves one side of the box inward, to the first row or column with ink. */
static gk_status trim(edge_search *s, bool is_column, int outward, FT_Pos *side)
{
    int most = 0;
    for (int empty = 0; empty <= MOST_EMPTY && !most && s->faintest; empty++) {
        if (s->box.xMin >= s->box.xMax || s->box.yMin >= s->box.yMax)
            break;
        GK_TRY(look_at_edge(s, is_column, outward, &most));
        *side -= most ? 0 : outward;
    }
    s->faintest = GK_MIN(s->faintest, most / (int)(s->scale * s->scale));
    return GK_OK;
}

gk_status gk_slot_measure_ink(const gk_face *face, bool is_oversampled, gk_ink *ink)
{
    *ink = (gk_ink){0};
    edge_search s = {face, &face->ft->glyph->outline, is_oversampled ? OVERSAMPLING : 1,
                     .faintest = 255};
    FT_BBox bounds;
    FT_Outline_Get_CBox(s.outline, &bounds);
    if (!s.outline->n_points || GK_MAX(bounds.xMax, bounds.yMax) / 64 >= FURTHEST ||
        GK_MIN(bounds.xMin, bounds.yMin) / 64 <= -FURTHEST)
        return GK_OK;
    for (int i = 0; is_oversampled && i < s.outline->n_points; i++) {
        s.outline->points[i].x *= OVERSAMPLING;
        s.outline->points[i].y *= OVERSAMPLING;
    }
    s.box = (FT_BBox){pixel_of(&s, bounds.xMin * s.scale), pixel_of(&s, bounds.yMin * s.scale),
                      pixel_of(&s, (bounds.xMax + 63) * s.scale),
                      pixel_of(&s, (bounds.yMax + 63) * s.scale)};
    GK_TRY(trim(&s, false, -1, &s.box.yMin));
    GK_TRY(trim(&s, false, 1, &s.box.yMax));
    GK_TRY(trim(&s, true, -1, &s.box.xMin));
    GK_TRY(trim(&s, true, 1, &s.box.xMax));
    *ink = (gk_ink){{(int32_t)(s.box.xMax - s.box.xMin), (int32_t)(s.box.yMax - s.box.yMin)},
                    (uint8_t)s.faintest};
    return GK_OK;
}
