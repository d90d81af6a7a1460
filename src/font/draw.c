/* Rasterizing one glyph with FreeType. */
#include <math.h>

#include "font/grid.h"
#include "font/ink.h"
#include "font/pixels.h"
#include "font/shape.h"
#include "font/size.h"

#include FT_OUTLINE_H

enum {
    BOLD_SHARE_OF_EM = 24,     /* synthetic bold thickens stems by 1/24 em */
    ITALIC_SHEAR = 0x366A,     /* tan 12 degrees, in 16.16 */
    WIDEST_OVERSAMPLED = 8000, /* px; FreeType's overlap mode keeps 4 times x in 16 bits */
    MAX_COORDINATE = 1 << 20,  /* px from the pen; only a damaged font comes near this */
};

/* What is needed while one glyph is drawn. */
typedef struct draw_context {
    const gk_font *font;
    gk_face *face;
    const gk_draw_request *request;
    gk_drawing *drawing;
} draw_context;

static bool is_field(const gk_font *font)
{
    return font->options.for_distance_field;
}

static FT_Int32 load_flags(const gk_font *font)
{
    const gk_font_options *options = &font->options;
    if (font->kind != GK_FONT_OUTLINES)
        return font->kind == GK_FONT_COLOR_STRIKES ? FT_LOAD_COLOR : FT_LOAD_DEFAULT;
    bool needs_outline = is_field(font) || font->entry->bold || font->entry->italic;
    FT_Int32 flags = FT_LOAD_LINEAR_DESIGN;
    if (needs_outline || !options->embedded_bitmaps)
        flags |= FT_LOAD_NO_BITMAP;
    if (is_field(font) || options->hinting == GK_HINTING_NONE || gk_font_snaps(font))
        return flags | FT_LOAD_NO_HINTING;
    if (options->hinting == GK_HINTING_LIGHT)
        return flags | FT_LOAD_TARGET_LIGHT;
    return flags | (options->antialias ? FT_LOAD_TARGET_NORMAL : FT_LOAD_TARGET_MONO);
}

/* In 64ths of a pixel. Without antialiasing it is rounded to whole pixels, since only gray can show
 * a part of a pixel. */
static FT_Pos bold_strength(const gk_font *font)
{
    double px = fmin(font->em_px / BOLD_SHARE_OF_EM, MAX_COORDINATE);
    return !font->entry->bold ? 0
                              : lround((font->options.antialias ? px : fmax(round(px), 1)) * 64);
}

static double units_to_px(const gk_font *font, double units)
{
    unsigned per_em = font->shaper ? hb_face_get_upem(hb_font_get_face(font->shaper))
                                   : gk_font_ft(font)->units_per_EM;
    return units == 0 ? 0 : units * font->em_px / per_em;
}

static int32_t whole_px(double px)
{
    return (int32_t)lround(fmax(fmin(px, MAX_COORDINATE), -MAX_COORDINATE));
}

static double advance_of(const gk_font *font, const gk_font_glyph *chosen, FT_GlyphSlot slot)
{
    double px;
    if (slot->format != FT_GLYPH_FORMAT_OUTLINE ||
        (font->options.hinting == GK_HINTING_FULL && !is_field(font))) {
        px = (double)slot->advance.x / 64 * font->strike_scale +
             units_to_px(font, chosen->advance_units);
    } else {
        FT_Fixed units = font->shaper ? hb_font_get_glyph_h_advance(font->shaper, chosen->glyph)
                                      : slot->linearHoriAdvance;
        px = units_to_px(font, (double)units + chosen->advance_units);
    }
    return px > 0 ? px + (double)bold_strength(font) / 64 : px;
}

gk_glyph_move gk_font_shift_of(const gk_font *font, const gk_font_glyph *chosen)
{
    return (gk_glyph_move){
        .right = whole_px(units_to_px(font, chosen->x_units)),
        .down = font->entry->shift_y - whole_px(units_to_px(font, chosen->y_units)),
    };
}

/* Only two distances are rounded between one glyph and the next: from the first to the pen, and
 * from the pen to the second. A mark is rounded once, as seen from its base. */
gk_glyph_move gk_font_place_shaped(const gk_font *font, const gk_shaped_glyph *shaped)
{
    double bold = (double)bold_strength(font) / 64;
    gk_glyph_move move =
        gk_font_shift_of(font, &(gk_font_glyph){.x_units = shaped->x, .y_units = shaped->y});
    if (shaped->from_base)
        move.right = whole_px(units_to_px(font, (double)shaped->from_base + shaped->x)) -
                     whole_px(units_to_px(font, shaped->from_base) + bold);
    else if (shaped->advance)
        move.advance =
            move.right + whole_px(units_to_px(font, (double)shaped->advance - shaped->x) + bold);
    if (shaped->advance)
        move.advance_fraction = units_to_px(font, shaped->advance) + bold - move.advance;
    return move;
}

/* Loads a glyph with its synthetic styles, and widens the drawing's extent to hold it. */
static gk_status load(const draw_context *p, uint32_t glyph)
{
    const gk_font_entry *entry = p->font->entry;
    FT_GlyphSlot slot = p->face->ft->glyph;
    GK_TRY(gk_face_status(p->face, FT_Load_Glyph(p->face->ft, glyph, load_flags(p->font))));
    double width = slot->bitmap.width * p->font->strike_scale;
    double height = slot->bitmap.rows * p->font->strike_scale;
    if (slot->format == FT_GLYPH_FORMAT_OUTLINE) {
        if (gk_font_snaps(p->font))
            gk_font_snap(p->font, &slot->outline);
        if (entry->bold)
            FT_Outline_Embolden(&slot->outline, bold_strength(p->font) * p->font->magnification);
        if (entry->italic)
            FT_Outline_Transform(&slot->outline, &(FT_Matrix){0x10000, ITALIC_SHEAR, 0, 0x10000});
        FT_BBox box;
        FT_Outline_Get_CBox(&slot->outline, &box);
        if (GK_MAX(box.xMax, box.yMax) / 64 > MAX_COORDINATE ||
            GK_MIN(box.xMin, box.yMin) / 64 < -MAX_COORDINATE)
            return GK_BAD_INPUT;
        width = (double)(box.xMax - box.xMin) / 64 / p->font->magnification;
        height = (double)(box.yMax - box.yMin) / 64 / p->font->magnification;
    }
    gk_size *extent = &p->drawing->extent;
    *extent =
        (gk_size){GK_MAX(extent->width, whole_px(width)), GK_MAX(extent->height, whole_px(height))};
    return GK_OK;
}

static bool is_small_enough(const draw_context *p)
{
    return p->drawing->extent.width <= p->request->largest.width &&
           p->drawing->extent.height <= p->request->largest.height;
}

/* Contours that overlap leave seams unless this flag is set, and few fonts set it. */
static bool choose_oversampling(const draw_context *p)
{
    FT_Outline *outline = &p->face->ft->glyph->outline;
    if (p->font->variations || p->font->entry->bold)
        outline->flags |= FT_OUTLINE_OVERLAP;
    if (p->drawing->extent.width > WIDEST_OVERSAMPLED)
        outline->flags &= ~FT_OUTLINE_OVERLAP;
    return outline->flags & FT_OUTLINE_OVERLAP;
}

static gk_status rasterize(const draw_context *p, gk_sprite *sprite)
{
    FT_GlyphSlot slot = p->face->ft->glyph;
    if (slot->format == FT_GLYPH_FORMAT_OUTLINE) {
        choose_oversampling(p);
        FT_Render_Mode mode =
            p->font->options.antialias ? FT_RENDER_MODE_NORMAL : FT_RENDER_MODE_MONO;
        GK_TRY(gk_face_status(p->face, FT_Render_Glyph(slot, mode)));
    }
    return slot->format == FT_GLYPH_FORMAT_BITMAP ? gk_slot_copy_sprite(slot, sprite)
                                                  : GK_BAD_INPUT;
}

/* The index 0xFFFF, like any other that the palette lacks, is the text's own color. */
static gk_color palette_color(hb_face_t *face, unsigned index)
{
    hb_color_t entry;
    unsigned count = 1;
    hb_ot_color_palette_get_colors(face, 0, index, &count, &entry);
    if (!count)
        return (gk_color){255, 255, 255, 255};
    return (gk_color){hb_color_get_red(entry), hb_color_get_green(entry), hb_color_get_blue(entry),
                      hb_color_get_alpha(entry)};
}

/* FreeType can stack COLRv0 layers itself, but fails on fonts that have SVG glyphs as well. */
static gk_status draw_layers(const draw_context *p, uint32_t glyph, bool *has_layers)
{
    hb_face_t *face = hb_font_get_face(p->font->shaper);
    gk_sprite *sprite = &p->drawing->sprite;
    hb_ot_color_layer_t next;
    for (unsigned i = 0; i < hb_ot_color_glyph_get_layers(face, glyph, 0, NULL, NULL); i++) {
        unsigned count = 1;
        hb_ot_color_glyph_get_layers(face, glyph, i, &count, &next);
        if (!count)
            break;
        *has_layers = true;
        GK_TRY(load(p, next.glyph));
        if (!p->request->wants_pixels || !is_small_enough(p))
            continue;
        gk_sprite layer = {0};
        gk_status status = rasterize(p, &layer);
        if (status == GK_OK && layer.bitmap.channels == 1)
            status = gk_sprite_add_layer(sprite, &layer, palette_color(face, next.color_index));
        gk_bitmap_free(&layer.bitmap);
        GK_TRY(status);
    }
    gk_sprite_trim(sprite);
    return GK_OK;
}

static gk_status draw(const draw_context *p, const gk_font_glyph *chosen)
{
    gk_drawing *drawing = p->drawing;
    FT_GlyphSlot slot = p->face->ft->glyph;
    GK_TRY(load(p, chosen->glyph));
    double advance = advance_of(p->font, chosen, slot);
    drawing->advance = whole_px(advance);
    drawing->advance_fraction = advance - round(advance);
    bool has_layers = false;
    if (p->font->has_color_layers)
        GK_TRY(draw_layers(p, chosen->glyph, &has_layers));
    if (has_layers || !is_small_enough(p))
        return GK_OK;
    drawing->has_outline = p->request->outline && slot->format == FT_GLYPH_FORMAT_OUTLINE;
    if (drawing->has_outline)
        GK_TRY(gk_slot_copy_outline(slot, p->font->magnification, p->request->outline));
    if (drawing->has_outline && p->request->wants_ink)
        return gk_slot_measure_ink(p->face, choose_oversampling(p), &drawing->ink);
    return p->request->wants_pixels ? rasterize(p, &drawing->sprite) : GK_OK;
}

gk_status gk_font_draw(gk_font *font, int worker, const gk_font_glyph *chosen,
                       const gk_draw_request *request, gk_drawing *drawing)
{
    gk_glyph_move shift = gk_font_shift_of(font, chosen);
    *drawing =
        (gk_drawing){.scale = font->strike_scale, .shift_x = shift.right, .shift_y = shift.down};
    GK_TRY(gk_font_prepare_face(font, worker));
    gk_status status =
        draw(&(draw_context){font, &font->faces[worker].face, request, drawing}, chosen);
    status = gk_unless_out_of_memory(status);
    if (status != GK_OK)
        gk_bitmap_free(&drawing->sprite.bitmap);
    return status;
}
