/* Recognizing a pixel font by its outlines, finding how many dots it has to the em, and moving the
 * dots onto whole pixels. */
#include "font/grid.h"

#include <math.h>

#include "base/maths.h"

enum { FEWEST_DOTS = 5, MOST_DOTS = 48, FEWEST_SAMPLES = 2 };
enum { CACHE_SLOTS = 67 }; /* a prime, since coordinates are often multiples of 64 */

/* Some fonts enlarge or shift their dots, so corners need not lie exactly on a grid. These are the
 * lowest values of `agreement` that count as lying on it. */
static const double on_grid = 0.75, roughly_on_grid = 0.5;
static const double full_turn = 6.283185307179586;

static bool is_rectilinear(const FT_Outline *outline)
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

/* How well an outline's corners match a grid along one axis. */
typedef struct alignment {
    double agreement; /* 1 when all are whole dots apart, and near 0 when they ignore the grid */
    double phase;     /* their offset from the grid's lines, from -0.5 to 0.5 dots */
} alignment;

static alignment align(const FT_Outline *outline, double dot, bool along_y)
{
    /* A glyph's corners share a few coordinates, and a sine is costly. */
    struct {
        bool known;
        FT_Pos place;
        gk_direction direction;
    } cache[CACHE_SLOTS] = {{0}};
    double cosines = 0, sines = 0;
    for (int i = 0; i < outline->n_points; i++) {
        FT_Pos place = along_y ? outline->points[i].y : outline->points[i].x;
        uint32_t slot = (uint32_t)place % CACHE_SLOTS;
        if (!cache[slot].known || cache[slot].place != place) {
            cache[slot].known = true;
            cache[slot].place = place;
            cache[slot].direction = gk_sin_cos((double)place / dot * full_turn);
        }
        cosines += cache[slot].direction.cos;
        sines += cache[slot].direction.sin;
    }
    return (alignment){gk_hypot(cosines, sines) / outline->n_points,
                       gk_atan2(sines, cosines) / full_turn};
}

static double agreement(const FT_Outline *outline, double dot)
{
    return (align(outline, dot, false).agreement + align(outline, dot, true).agreement) / 2;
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
        uint32_t glyph = gk_font_glyph_index(font, samples[i]);
        if (!glyph || FT_Load_Glyph(ft, glyph, FT_LOAD_NO_SCALE) ||
            ft->glyph->outline.n_points < 12)
            continue;
        if (!is_rectilinear(&ft->glyph->outline))
            return 0;
        for (int dots = FEWEST_DOTS; dots <= MOST_DOTS; dots++)
            scores[dots] += agreement(&ft->glyph->outline, (double)ft->units_per_EM / dots);
        sampled++;
    }
    if (sampled < FEWEST_SAMPLES)
        return 0;
    /* Take the first peak. Multiples of the true number of dots score equally well, and the numbers
     * next to it score almost as well. */
    for (int dots = FEWEST_DOTS; dots < MOST_DOTS; dots++)
        if (scores[dots] >= on_grid * sampled && scores[dots] >= scores[dots + 1])
            return dots;
    return 0;
}

bool gk_font_snaps(const gk_font *font)
{
    return font->dots_per_em && !font->options.antialias &&
           fmod(font->em_px, font->dots_per_em) == 0;
}

/* DotGothic16's dots are enlarged and lie half a dot off the grid, so pixel centres fall on their
 * edges. Without snapping, dense kanji would come out as solid blocks. */
void gk_font_snap(const gk_font *font, FT_Outline *outline)
{
    if (!outline->n_points || !is_rectilinear(outline))
        return;
    double dot = 64 * font->em_px / font->dots_per_em;
    alignment x = align(outline, dot, false), y = align(outline, dot, true);
    if (x.agreement < roughly_on_grid || y.agreement < roughly_on_grid)
        return;
    /* An offset of half a dot could round either way. It must round the same way in every glyph:
     * left and up. */
    x.phase += x.phase < -0.25 ? 1 : 0;
    y.phase -= y.phase > 0.25 ? 1 : 0;
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        point->x = lround(round((double)point->x / dot - x.phase) * dot);
        point->y = lround(round((double)point->y / dot - y.phase) * dot);
    }
}

void gk_font_check_grid(const gk_font *font, gk_diag *diag)
{
    int dots = font->dots_per_em;
    if (!dots || font->options.for_distance_field || fmod(font->em_px, dots) == 0)
        return;
    int below = (int)(font->em_px / dots) * dots;
    int first = GK_MAX(below, dots);
    bool is_direct = font->options.size_mode == GK_SIZE_EM && font->entry->scale == 1;
    gk_warning(diag, font->options.size_place, "off-grid",
               "%s is a pixel font drawn on a grid of %d dots, so its dots will have uneven sizes "
               "in %s; the nearest %s that fit the grid are %d, %d and %d",
               font->entry->file.text, dots, font->options.atlas_name,
               is_direct ? "sizes" : "em sizes", first, first + dots, first + 2 * dots);
}
