/* What a glyph looks like when it is drawn at the pen. */
#include "model/look.h"

#include <stdlib.h>

/* The part of a glyph's rectangle that is on its page, measured from the pen and the line's top. */
typedef struct look {
    const gk_bitmap *page;
    gk_storage storage;
    int channel;    /* the one byte of RGBA that holds it, or -1 */
    bool as_stored; /* color is not to be multiplied by alpha */
    bool opaque;    /* alpha says nothing */
    bool gray;      /* an opaque gray is coverage */
    int32_t x, y;
    int32_t left, top, right, bottom;
} look;

static look look_of(const gk_subject *subject, const gk_glyph *glyph)
{
    static const int8_t channel_bytes[] = {-1, 2, 1, -1, 0, -1, -1, -1, 3};
    const gk_bitmap *page = &subject->pages[glyph->page];
    bool in_one = subject->descriptor->packed && (size_t)glyph->channels < GK_COUNT(channel_bytes);
    int32_t width = GK_MIN(glyph->width, page->width - glyph->x);
    int32_t height = GK_MIN(glyph->height, page->height - glyph->y);
    bool shows = width > 0 && height > 0;
    return (look){
        .page = page,
        .storage = subject->storage,
        .channel = in_one ? channel_bytes[glyph->channels] : -1,
        .x = glyph->x,
        .y = glyph->y,
        .left = glyph->xoffset,
        .top = glyph->yoffset,
        .right = glyph->xoffset + (shows ? width : 0),
        .bottom = glyph->yoffset + (shows ? height : 0),
    };
}

static inline bool covers(const look *glyph, int32_t x, int32_t y)
{
    return x >= glyph->left && x < glyph->right && y >= glyph->top && y < glyph->bottom;
}

static inline const uint8_t *texel_at(const look *glyph, int32_t x, int32_t y)
{
    return gk_bitmap_at(glyph->page, glyph->x + x - glyph->left, glyph->y + y - glyph->top);
}

static inline bool is_opaque_gray(gk_color color)
{
    return color.alpha == 255 && color.red == color.green && color.red == color.blue;
}

/* The color at a point, multiplied by its alpha. */
static inline gk_color shown_at(const look *glyph, int32_t x, int32_t y)
{
    if (!covers(glyph, x, y))
        return (gk_color){0};
    const uint8_t *texel = texel_at(glyph, x, y);
    gk_color color = glyph->page->channels == 1
                         ? gk_storage_color(glyph->storage, *texel)
                         : (gk_color){texel[0], texel[1], texel[2], texel[3]};
    bool is_packed = glyph->channel >= 0 && glyph->page->channels == 4;
    if (is_packed || (glyph->gray && is_opaque_gray(color))) {
        uint8_t coverage = is_packed ? texel[glyph->channel] : color.red;
        return (gk_color){coverage, coverage, coverage, coverage};
    }
    if (glyph->as_stored)
        return (gk_color){color.red, color.green, color.blue, glyph->opaque ? 0 : color.alpha};
    return (gk_color){gk_scale_by_alpha(color.red, color.alpha),
                      gk_scale_by_alpha(color.green, color.alpha),
                      gk_scale_by_alpha(color.blue, color.alpha), color.alpha};
}

static inline bool is_near(gk_color a, gk_color b, int tolerance)
{
    return abs(a.red - b.red) <= tolerance && abs(a.green - b.green) <= tolerance &&
           abs(a.blue - b.blue) <= tolerance && abs(a.alpha - b.alpha) <= tolerance;
}

/* Whether both glyphs look the same inside the rectangle of `glyph`. With `rest`, it skips the part
 * that the rectangle of `other` covers. */
static bool matches_over(const look *glyph, const look *other, bool rest, int tolerance)
{
    for (int32_t y = glyph->top; y < glyph->bottom; y++)
        for (int32_t x = glyph->left; x < glyph->right; x++)
            if (!(rest && covers(other, x, y)) &&
                !is_near(shown_at(glyph, x, y), shown_at(other, x, y), tolerance))
                return false;
    return true;
}

static bool either_is(const gk_subject *before, const gk_subject *after, gk_mode mode)
{
    return before->descriptor->mode == mode || after->descriptor->mode == mode;
}

/* A gray page is still one after a tool has saved it as RGB or with a palette. */
static bool is_gray(const gk_subject *subject, const gk_subject *other)
{
    return subject->storage.pixels == GK_PIXELS_GRAY ||
           (other->storage.pixels == GK_PIXELS_GRAY &&
            subject->descriptor->alpha_holds == GK_HOLDS_ONE);
}

bool gk_look_alike(const gk_subject *before, const gk_glyph *was, const gk_subject *after,
                   const gk_glyph *is, int tolerance)
{
    /* A file need not say how it was baked, so a setting that one atlas gives is used for both. */
    look a = look_of(before, was), b = look_of(after, is);
    a.gray = is_gray(before, after);
    b.gray = is_gray(after, before);
    a.opaque = b.opaque = either_is(before, after, GK_MODE_MSDF);
    a.as_stored = b.as_stored = a.opaque || either_is(before, after, GK_MODE_MTSDF) ||
                                before->storage.premultiply || after->storage.premultiply;
    bool same_box =
        a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
    return matches_over(&a, &b, false, tolerance) &&
           (same_box || matches_over(&b, &a, true, tolerance));
}
