/* Telling a pixel font by its outlines, and finding how many dots it has to the em. */
#include <math.h>

#include "font/internal.h"

enum { FEWEST_DOTS = 5, MOST_DOTS = 48, FEWEST_SAMPLES = 2 };

/* Some fonts fatten or shift their dots, so corners need only be this much in step with a grid. */
static const double in_step = 0.75;
static const double full_turn = 6.283185307179586;

static bool is_all_steps(const FT_Outline *outline)
{
    for (int contour = 0, first = 0; contour < outline->n_contours; contour++) {
        int last = outline->contours[contour];
        for (int i = first; i <= last; i++) {
            FT_Vector a = outline->points[i], b = outline->points[i < last ? i + 1 : first];
            if (FT_CURVE_TAG(outline->tags[i]) != FT_CURVE_TAG_ON || (a.x != b.x && a.y != b.y))
                return false;
        }
        first = last + 1;
    }
    return true;
}

/* 1 when all corners are whole dots apart, and near 0 when they have nothing to do with dots. */
static double agreement(const FT_Outline *outline, double dot_units)
{
    double cos_x = 0, sin_x = 0, cos_y = 0, sin_y = 0;
    for (int i = 0; i < outline->n_points; i++) {
        double x = (double)outline->points[i].x / dot_units * full_turn;
        double y = (double)outline->points[i].y / dot_units * full_turn;
        cos_x += cos(x), sin_x += sin(x);
        cos_y += cos(y), sin_y += sin(y);
    }
    return (hypot(cos_x, sin_x) + hypot(cos_y, sin_y)) / (2.0 * outline->n_points);
}

/* The samples are characters that other fonts draw with curves. */
int gk_font_dots_per_em(const gk_font *font)
{
    static const uint32_t samples[] = {'S', 'G', 'a',    'e',    'g',   '2',
                                       '3', '8', 0x3042, 0x306E, 0x6C38};
    FT_Face ft = gk_font_ft(font);
    double scores[MOST_DOTS + 1] = {0};
    int sampled = 0;
    for (size_t i = 0; i < GK_COUNT(samples); i++) {
        uint32_t glyph = gk_font_glyph(font, samples[i]);
        if (!glyph || FT_Load_Glyph(ft, glyph, FT_LOAD_NO_SCALE) ||
            ft->glyph->outline.n_points < 12)
            continue;
        if (!is_all_steps(&ft->glyph->outline))
            return 0;
        for (int dots = FEWEST_DOTS; dots <= MOST_DOTS; dots++)
            scores[dots] += agreement(&ft->glyph->outline, (double)ft->units_per_EM / dots);
        sampled++;
    }
    if (sampled < FEWEST_SAMPLES)
        return 0;
    /* The first peak: multiples of the true grid agree as well, and its neighbours nearly do. */
    for (int dots = FEWEST_DOTS; dots < MOST_DOTS; dots++)
        if (scores[dots] >= in_step * sampled && scores[dots] >= scores[dots + 1])
            return dots;
    return 0;
}

void gk_font_check_grid(const gk_font *font, gk_diag *diag)
{
    int dots = font->dots_per_em;
    if (!dots || font->recipe->mode != GK_MODE_BITMAP || fmod(font->em_px, dots) == 0)
        return;
    int below = (int)(font->em_px / dots) * dots;
    int first = GK_MAX(below, dots);
    bool is_direct = font->recipe->size_mode == GK_SIZE_EM && font->entry->scale == 1;
    gk_warning(diag, gk_recipe_size_place(font->recipe), "off-grid",
               "%s is a pixel font of %d dots to the em, so its dots come out uneven in %s; "
               "the nearest %s that fit are %d, %d and %d",
               font->entry->file.text, dots, font->recipe->name, is_direct ? "sizes" : "em sizes",
               first, first + dots, first + 2 * dots);
}
