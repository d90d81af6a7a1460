/* Judges how well a cell of a three-channel field draws the shape. */
#include "paint/field/cell.h"

enum {
    UNIT = 128, /* a filtered value is a byte times this */
    MIDDLE = 255 * UNIT / 2,
    WRONG_SIDE_COST = 16,
};

/* A corner drawn further than this many pixels from the true edge belongs to a speck. */
#define SPECK_DISTANCE 0.15F

void gk_cells_init(gk_cells *cells, const gk_bitmap *field, float range)
{
    float pixel = 255 / range;
    *cells = (gk_cells){.field = field,
                        .slack = (int16_t)GK_MIN((pixel / 16 + 0.5F) * UNIT, 4096),
                        .deep = gk_ceiling(GK_MIN(pixel * 0.75F, 127))};
    cells->mitre_dip = cells->deep / 2;
    while (cells->dent_shift < 10 && pixel * UNIT > (float)(32 << cells->dent_shift))
        cells->dent_shift++;
    for (int line = 0; line < GK_SAMPLE_LINES; line++) {
        gk_point at = gk_sample_place(line);
        int part = line / GK_PART_LINES, lane = line % GK_PART_LINES;
        cells->across[part][lane] = (uint16_t)(at.x * UNIT);
        cells->down[part][lane] = (uint16_t)(at.y * UNIT);
        cells->twist[part][lane] = (uint16_t)(at.x * at.y * UNIT + 0.5F);
    }
}

/* The texels at a cell's top left, top right, bottom left and bottom right. */
typedef struct corners {
    const uint8_t *texels[4];
    gk_i16x8 upper, lower; /* two texels each */
} corners;

/* In a comparison of all channels of the four corners, these bits are the red ones. */
enum { EACH_CORNER = 0x1111 };

static inline corners corners_of(const gk_cells *cells, int32_t x, int32_t y)
{
    const uint8_t *upper = gk_bitmap_at(cells->field, x, y);
    const uint8_t *lower = gk_bitmap_at(cells->field, x, y + 1);
    return (corners){{upper, upper + 4, lower, lower + 4},
                     gk_i16x8_from_bytes(upper),
                     gk_i16x8_from_bytes(lower)};
}

/* Within a cell, one filtered channel is base + x * across + y * down + x * y * twist. */
typedef struct surface {
    int base, across, down, twist;
} surface;

static inline surface surface_of(const corners *c, int channel)
{
    int a = c->texels[0][channel], b = c->texels[1][channel];
    int d = c->texels[2][channel], e = c->texels[3][channel];
    return (surface){a, b - a, d - a, a - b - d + e};
}

/* Adds a cost for each sample that is drawn on the wrong side of the edge, and for each dent. A
 * dent starts at `lowest`, if that comes first. */
static inline int32_t sampled_cost(const gk_cells *cells, const corners *c,
                                   const gk_samples *samples, int16_t lowest)
{
    gk_u16x8 upper = (gk_u16x8)c->upper, descent = (gk_u16x8)c->lower - upper;
    gk_ushorts values[GK_COLUMN_PARTS][4];
    gk_ushorts steps[GK_COLUMN_PARTS][4]; /* only their sums are in range */
    for (int channel = 0; channel < 4; channel++) {
        gk_ushorts base = gk_ushorts_of_lane(upper, channel);
        gk_ushorts across = gk_ushorts_of_lane(upper, 4 + channel) - base;
        gk_ushorts down = gk_ushorts_of_lane(descent, channel);
        gk_ushorts twist = gk_ushorts_of_lane(descent, 4 + channel) - down;
        for (int part = 0; part < GK_COLUMN_PARTS; part++) {
            values[part][channel] = base * UNIT - MIDDLE + cells->across[part] * across +
                                    cells->down[part] * down + cells->twist[part] * twist;
            steps[part][channel] =
                across * (UNIT / GK_SAMPLE_COLUMNS) + cells->down[part] / GK_SAMPLE_COLUMNS * twist;
        }
    }
    const gk_shorts zero = {0};
    gk_shorts costs = zero;
    for (int part = 0; part < GK_COLUMN_PARTS; part++) {
        gk_ushorts *value = values[part];
        for (int column = 0; column < GK_SAMPLE_COLUMNS; column++) {
            gk_shorts red = (gk_shorts)value[0], green = (gk_shorts)value[1],
                      blue = (gk_shorts)value[2];
            gk_shorts median = gk_shorts_max(gk_shorts_min(red, green),
                                             gk_shorts_min(gk_shorts_max(red, green), blue));
            /* From here on, positive is the side where the sample truly is. */
            gk_shorts outside = gk_shorts_from_flags((const uint8_t *)&samples->columns[column] +
                                                     (size_t)part * GK_PART_LINES);
            gk_shorts drawn = median ^ outside, depth = (gk_shorts)value[3] ^ outside;
            gk_shorts dent =
                gk_shorts_max((depth >> 3) * GK_DENT_EIGHTHS, zero + lowest) - cells->slack - drawn;
            dent = gk_shorts_min(gk_shorts_max(dent, zero) >> cells->dent_shift, zero + 255);
            costs += dent + ((drawn < 0) & (WRONG_SIDE_COST + dent * 8));
            for (int channel = 0; channel < 4; channel++)
                value[channel] += steps[part][channel];
        }
    }
    return gk_shorts_sum(costs);
}

static inline gk_ints whole_within(gk_floats value, int32_t least, int32_t most)
{
    value = gk_floats_max(value, gk_floats_all((float)least));
    return __builtin_convertvector(gk_floats_min(value, gk_floats_all((float)most)), gk_ints);
}

/* Where the sample nearest to each point is, in bytes from the first. Points are measured in
 * cells. */
static inline gk_ints samples_at(const gk_cells *cells, gk_floats xs, gk_floats ys)
{
    int32_t width = cells->field->width;
    gk_ints lines = whole_within(ys * GK_SAMPLE_LINES, cells->top * GK_SAMPLE_LINES,
                                 cells->bottom * GK_SAMPLE_LINES - 1);
    gk_ints rows = lines / GK_SAMPLE_LINES - cells->top;
    lines &= GK_SAMPLE_LINES - 1;
    gk_floats offsets =
        __builtin_convertvector(GK_SAMPLE_STAGGER(lines), gk_floats) / (32 * GK_SAMPLE_COLUMNS);
    gk_ints columns = whole_within((xs - offsets) * GK_SAMPLE_COLUMNS + 0.5F, 0,
                                   GK_SAMPLE_COLUMNS * (width - 1) - 1);
    return rows * (width * GK_SAMPLES) + columns * GK_SAMPLE_LINES + lines;
}

static bool is_ink(const gk_cells *cells, gk_point at)
{
    int32_t sample = samples_at(cells, gk_floats_all(at.x), gk_floats_all(at.y))[0];
    return !((const uint8_t *)cells->outside)[sample];
}

static bool is_near_edge(const gk_cells *cells, gk_point at, float radius)
{
    static const gk_f32x4 across[2] = {{0.7F, -0.7F, -0.7F, 0.7F}, {1, -1, 0, 0}};
    static const gk_f32x4 down[2] = {{0.7F, -0.7F, 0.7F, -0.7F}, {0, 0, 1, -1}};
    int outside = 0;
    for (int i = 0; i < 2; i += GK_FOURS) {
        gk_ints samples =
            samples_at(cells, at.x + gk_floats_of_fours(across[i], across[1]) * radius,
                       at.y + gk_floats_of_fours(down[i], down[1]) * radius);
        for (int lane = 0; lane < GK_LANES; lane++)
            outside += ((const uint8_t *)cells->outside)[samples[lane]];
    }
    return outside % (8 * 255) != 0 || is_ink(cells, at) != (outside == 0);
}

/* Finds the points of a cell where two channels are both at the edge's level. */
static int find_meetings(surface a, surface b, gk_point points[2])
{
    typedef double pair __attribute__((vector_size(16)));
    double base_a = a.base - 127.5, base_b = b.base - 127.5;
    /* Eliminating x leaves a quadratic in y. */
    double square = a.down * b.twist - a.twist * b.down;
    double linear = base_a * b.twist + a.down * b.across - a.across * b.down - a.twist * base_b;
    double constant = base_a * b.across - a.across * base_b;
    double discriminant = linear * linear - 4 * square * constant;
    if (discriminant < 0)
        return 0;
    /* Both roots at once. Where a divisor is 0, the result is not within the cell. */
    double half = -(linear + copysign(sqrt(discriminant), linear)) / 2;
    pair y = (pair){half, constant} / (pair){square, half};
    pair slope_a = (double)a.across + (double)a.twist * y,
         slope_b = (double)b.across + (double)b.twist * y;
    pair x_by[2] = {-(base_b + (double)b.down * y) / slope_b,
                    -(base_a + (double)a.down * y) / slope_a};
    int count = 0;
    for (int i = 0; i < 2; i++) {
        double x = x_by[fabs(slope_a[i]) > fabs(slope_b[i])][i];
        points[count] = (gk_point){(float)x, (float)y[i]};
        count += (x >= 0) & (x <= 1) & (y[i] >= 0) & (y[i] <= 1);
    }
    return count;
}

/* Two channels may cross the edge's level in opposite directions along one side of a cell. This
 * tells whether they then overlap at a place where they should not. */
static bool overlaps_wrongly(const gk_cells *cells, const corners *c, gk_point origin, int a, int b)
{
    static const uint8_t sides[4][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}};
    unsigned crossed = 0;
    for (int i = 0; i < 4; i++) {
        const uint8_t *from = c->texels[sides[i][0]], *to = c->texels[sides[i][1]];
        crossed |= (unsigned)((from[a] ^ from[b]) & (from[a] ^ to[a]) & (to[a] ^ to[b])) >> 7 << i;
    }
    for (; crossed; crossed &= crossed - 1) {
        int i = gk_lowest_bit(crossed);
        const uint8_t *from = c->texels[sides[i][0]], *to = c->texels[sides[i][1]];
        float t = (float)(from[a] - from[b]) / (float)(from[a] - from[b] - to[a] + to[b]);
        bool drawn = (float)from[a] + (float)(to[a] - from[a]) * t > 127.5F;
        gk_point place = i < 2 ? (gk_point){t, (float)i} : (gk_point){(float)(i - 2), t};
        gk_point at = gk_moved(origin, place, 1);
        bool apart = (drawn != (from[3] > 127)) & (drawn != (to[3] > 127));
        if (apart && drawn != is_ink(cells, at) && !is_near_edge(cells, at, SPECK_DISTANCE / 2))
            return true;
    }
    return false;
}

/* From a bit for each channel of each corner, to a bit for each channel. */
static inline unsigned at_any_corner(unsigned bits)
{
    bits |= bits >> 8;
    return bits | bits >> 4;
}

static inline unsigned saddles_of(unsigned high)
{
    return (high ^ high >> 4) & (high ^ high >> 8) & ~(high ^ high >> 12);
}

/* A bit for each color channel that can overlap the one before it, at a place that is not around a
 * texel. An overlap around a texel is correct. */
static inline unsigned enclosing_pairs(const corners *c)
{
    unsigned high = gk_i16x8_bits(c->upper > 127, c->lower > 127);
    unsigned before = (high << 1 & 6 * EACH_CORNER) | (high >> 2 & EACH_CORNER);
    unsigned is_above = at_any_corner(high & ~before), is_below = at_any_corner(before & ~high);
    unsigned saddles = saddles_of(high) | saddles_of(before);
    return ((is_above & is_below) | (saddles & (is_above | is_below))) & 7;
}

/* Samples can miss a small speck. But one channel alone cannot enclose an area without a texel in
 * it. So each speck lies where two channels overlap, and an equation gives its corners. */
bool gk_cell_has_speck(const gk_cells *cells, int32_t x, int32_t y)
{
    corners c = corners_of(cells, x, y);
    gk_point origin = {(float)x, (float)y};
    for (unsigned pairs = enclosing_pairs(&c); pairs; pairs &= pairs - 1) {
        int a = gk_lowest_bit(pairs), b = (a + 2) % 3;
        gk_point points[2];
        int count = find_meetings(surface_of(&c, a), surface_of(&c, b), points);
        for (int i = 0; i < count; i++)
            if (!is_near_edge(cells, gk_moved(origin, points[i], 1), SPECK_DISTANCE))
                return true;
        if (count == 2) { /* the two ends of a thin overlap, so test its middle */
            gk_point middle = gk_moved(origin, gk_moved(points[0], points[1], 1), 0.5F);
            if (!is_near_edge(cells, middle, SPECK_DISTANCE))
                return true;
        }
        if (overlaps_wrongly(cells, &c, origin, a, b))
            return true;
    }
    return false;
}

static inline bool is_far_from_edge(const gk_cells *cells, const corners *c)
{
    const unsigned alphas = EACH_CORNER << 3;
    int16_t inner = (int16_t)(127 + cells->deep), outer = (int16_t)(128 - cells->deep);
    return (gk_i16x8_bits(c->upper > inner, c->lower > inner) & alphas) == alphas ||
           (gk_i16x8_bits(c->upper < outer, c->lower < outer) & alphas) == alphas;
}

/* Whether two channels hold the true distance at all four corners, so that the median does. */
static inline bool is_plain(const corners *c)
{
    int differs[3] = {0};
    for (int corner = 0; corner < 4; corner++)
        for (int channel = 0; channel < 3; channel++)
            differs[channel] |= c->texels[corner][channel] ^ c->texels[corner][3];
    return !differs[0] + !differs[1] + !differs[2] >= 2;
}

/* How near to the edge a correct median may come in a cell that is far from the edge. */
static inline int16_t lowest_depth(const gk_cells *cells, const corners *c)
{
    int least = 255;
    for (int corner = 0; corner < 4; corner++) {
        const uint8_t *t = c->texels[corner];
        int median = GK_CLAMP(t[2], GK_MIN(t[0], t[1]), GK_MAX(t[0], t[1]));
        least = GK_MIN(least, median > 127 ? median - 128 : 127 - median);
    }
    return (int16_t)((least - cells->mitre_dip) * UNIT);
}

int32_t gk_cell_cost(const gk_cells *cells, int32_t x, int32_t y, int32_t enough)
{
    corners c = corners_of(cells, x, y);
    bool is_far = is_far_from_edge(cells, &c);
    if (is_far && is_plain(&c))
        return 0;
    int16_t lowest = is_far ? lowest_depth(cells, &c) : -MIDDLE;
    int32_t cost = sampled_cost(cells, &c, &cells->outside[gk_cell_index(cells, x, y)], lowest);
    bool may_have_speck = (cost < enough) & (enclosing_pairs(&c) != 0);
    return may_have_speck && gk_cell_has_speck(cells, x, y) ? cost + GK_SPECK_COST : cost;
}
