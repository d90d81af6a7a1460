/* A font's size in pixels, and the line metrics that follow from it. */
#include "font/size.h"

#include <math.h>

#include FT_TRUETYPE_TABLES_H

enum { USE_TYPO_METRICS = 1 << 7 }; /* in OS/2 fsSelection */

/* FreeType rounds outlines to 1/64 px. A distance field would show that error at any em smaller
 * than this. */
enum { FINE_EM_PX = 1000 };

/* Latin capitals are about this tall, in ems, where a font does not say. */
static const double usual_cap_height = 0.7;

double gk_strike_px(const FT_Bitmap_Size *strike)
{
    return strike->y_ppem > 0 ? round((double)strike->y_ppem / 64) : strike->height;
}

/* In font units. False when the font has no such values. */
static bool read_metrics(FT_Face ft, gk_metrics source, gk_line_metrics *units)
{
    const TT_OS2 *os2 = FT_Get_Sfnt_Table(ft, FT_SFNT_OS2);
    const TT_HoriHeader *hhea = FT_Get_Sfnt_Table(ft, FT_SFNT_HHEA);
    if (source == GK_METRICS_AUTO)
        source = os2 && (os2->fsSelection & USE_TYPO_METRICS) ? GK_METRICS_TYPO : GK_METRICS_HHEA;
    *units = (gk_line_metrics){0};
    if (source == GK_METRICS_HHEA && hhea)
        *units = (gk_line_metrics){hhea->Ascender, hhea->Descender, hhea->Line_Gap, 0};
    else if (source == GK_METRICS_TYPO && os2)
        *units = (gk_line_metrics){os2->sTypoAscender, os2->sTypoDescender, os2->sTypoLineGap, 0};
    else if (source == GK_METRICS_WIN && os2)
        *units = (gk_line_metrics){os2->usWinAscent, -os2->usWinDescent, 0, 0};
    return units->ascent > units->descent;
}

/* If the font lacks those metrics, this uses the ones that FreeType computes. Those exist for fonts
 * that are not SFNT too. */
static gk_line_metrics metrics_or_any(FT_Face ft, gk_metrics source)
{
    gk_line_metrics units;
    if (read_metrics(ft, source, &units))
        return units;
    int gap = ft->height - (ft->ascender - ft->descender);
    return (gk_line_metrics){ft->ascender, ft->descender, GK_MAX(gap, 0), 0};
}

double gk_font_em_for(const gk_font *font, int32_t size)
{
    FT_Face ft = gk_font_ft(font);
    if (font->options.size_mode == GK_SIZE_EM)
        return size;
    if (font->kind == GK_FONT_OUTLINES) {
        gk_line_metrics cell = metrics_or_any(ft, GK_METRICS_WIN);
        double height_units = cell.ascent - cell.descent;
        return height_units > 0 ? size * (double)ft->units_per_EM / height_units : size;
    }
    for (int i = 0; i < ft->num_fixed_sizes; i++) {
        const FT_Bitmap_Size *strike = &ft->available_sizes[i];
        if (strike->height == size || (font->kind == GK_FONT_COLOR_STRIKES && strike->height > 0))
            return gk_strike_px(strike) * size / strike->height;
    }
    return 0;
}

/* The em with the entry's `scale` applied. FreeType takes sizes in 64ths of a pixel, and no size
 * under one pixel. */
static double own_em(const gk_font *font, double em_px)
{
    return em_px > 0 ? fmax(round(em_px * font->entry->scale * 64) / 64, 1) : 0;
}

/* The index of the strike that has this em, or -1. */
static int exact_strike(const gk_font *font, double own_em_px)
{
    FT_Face ft = gk_font_ft(font);
    for (int i = 0; own_em_px > 0 && i < ft->num_fixed_sizes; i++)
        if (gk_strike_px(&ft->available_sizes[i]) == round(own_em_px))
            return i;
    return -1;
}

bool gk_font_suits_em(const gk_font *font, double em_px)
{
    if (font->kind == GK_FONT_BITMAPS)
        return exact_strike(font, own_em(font, em_px)) >= 0;
    return !font->dots_per_em || font->options.for_distance_field ||
           fmod(own_em(font, em_px), font->dots_per_em) == 0;
}

static gk_status choose_exact_strike(gk_font *font, gk_diag *diag)
{
    font->strike = exact_strike(font, font->em_px);
    if (font->strike >= 0)
        return GK_OK;
    FT_Face ft = gk_font_ft(font);
    bool by_cell = font->em_px == 0;
    gk_buffer sizes = {0};
    for (int i = 0; i < ft->num_fixed_sizes; i++)
        gk_buffer_printf(&sizes, "%s%d", i ? ", " : "",
                         by_cell ? ft->available_sizes[i].height
                                 : (int)gk_strike_px(&ft->available_sizes[i]));
    gk_status status =
        gk_error(diag, font->options.size_place, "no-such-size",
                 "%s has only bitmaps, and none has the size that %s needs; its sizes are %s%s",
                 font->entry->file.text, font->options.atlas_name, gk_buffer_text(&sizes),
                 ft->num_faces > 1 ? ", and another `face` of it may have others" : "");
    gk_buffer_free(&sizes);
    return status;
}

/* Chooses the smallest strike that is large enough, or else the largest. */
static void choose_strike_to_scale(gk_font *font)
{
    FT_Face ft = gk_font_ft(font);
    double chosen_px = 0;
    for (int i = 0; i < ft->num_fixed_sizes; i++) {
        double px = gk_strike_px(&ft->available_sizes[i]);
        if (chosen_px < font->em_px ? px > chosen_px : px >= font->em_px && px < chosen_px) {
            chosen_px = px;
            font->strike = i;
        }
    }
    font->strike_scale = chosen_px > 0 ? font->em_px / chosen_px : 1;
}

gk_status gk_font_prepare_face(gk_font *font, int worker)
{
    gk_worker_face *own = &font->faces[worker];
    if (own->face.ft && own->em_px == font->em_px)
        return GK_OK;
    if (!own->face.ft)
        GK_TRY(gk_face_open(&own->face, font->source));
    FT_Face ft = own->face.ft;
    FT_Error error = 0;
    if (font->coordinates && own->em_px == 0)
        error = FT_Set_Var_Design_Coordinates(ft, font->variations->num_axis, font->coordinates);
    /* FreeType refuses 2^16 px and more, and a larger number might not fit a long. */
    long em_64ths = lround(fmin(font->em_px, 1 << 17) * 64) * font->magnification;
    if (!error)
        error = font->kind == GK_FONT_OUTLINES ? FT_Set_Char_Size(ft, 0, em_64ths, 72, 72)
                                               : FT_Select_Size(ft, font->strike);
    GK_TRY(gk_face_status(&own->face, error));
    own->em_px = font->em_px;
    return GK_OK;
}

gk_status gk_font_set_em(gk_font *font, double em_px, gk_diag *diag)
{
    font->em_px = own_em(font, em_px);
    font->strike_scale = 1;
    font->magnification = 1;
    while (font->options.for_distance_field && font->em_px > 0 &&
           font->em_px * font->magnification < FINE_EM_PX)
        font->magnification *= 2;
    if (font->kind == GK_FONT_BITMAPS)
        GK_TRY(choose_exact_strike(font, diag));
    else if (font->kind == GK_FONT_COLOR_STRIKES)
        choose_strike_to_scale(font);
    gk_status status = font->em_px > 0 ? gk_font_prepare_face(font, 0) : GK_BAD_INPUT;
    if (status != GK_BAD_INPUT)
        return status;
    return gk_error(diag, font->entry->file.place, "bad-font",
                    "%s is damaged: FreeType cannot set it to %d px", font->entry->file.text,
                    (int)fmin(font->em_px, INT32_MAX));
}

static double cap_height_units(const gk_font *font)
{
    FT_Face ft = gk_font_ft(font);
    const TT_OS2 *os2 = FT_Get_Sfnt_Table(ft, FT_SFNT_OS2);
    if (os2 && os2->version >= 2 && os2->sCapHeight > 0)
        return os2->sCapHeight;
    uint32_t glyph = gk_font_glyph_index(font, 'H');
    if (glyph && FT_Load_Glyph(ft, glyph, FT_LOAD_NO_SCALE) == 0 &&
        ft->glyph->metrics.horiBearingY > 0)
        return (double)ft->glyph->metrics.horiBearingY;
    return usual_cap_height * ft->units_per_EM;
}

gk_status gk_font_line_metrics(const gk_font *font, gk_diag *diag, gk_line_metrics *metrics)
{
    FT_Face ft = gk_font_ft(font);
    if (font->kind != GK_FONT_OUTLINES) {
        const FT_Size_Metrics *strike = &ft->size->metrics;
        double scale = font->strike_scale / 64;
        FT_Pos gap = strike->height - (strike->ascender - strike->descender);
        *metrics =
            (gk_line_metrics){(double)strike->ascender * scale, (double)strike->descender * scale,
                              (double)GK_MAX(gap, 0) * scale, usual_cap_height * font->em_px};
        return GK_OK;
    }
    gk_metrics source = font->options.metrics;
    gk_line_metrics units;
    if (source != GK_METRICS_AUTO && !read_metrics(ft, source, &units))
        return gk_error(diag, font->options.metrics_place, "no-metrics",
                        "%s does not have these metrics; use `metrics: auto`",
                        font->entry->file.text);
    if (source == GK_METRICS_AUTO && font->options.size_mode == GK_SIZE_CELL)
        source = GK_METRICS_WIN;
    units = metrics_or_any(ft, source);
    double em = font->em_px, per_em = ft->units_per_EM;
    *metrics = (gk_line_metrics){units.ascent * em / per_em, units.descent * em / per_em,
                                 units.gap * em / per_em, cap_height_units(font) * em / per_em};
    return gk_face_status(&font->faces[0].face, 0);
}

gk_underline gk_font_underline(const gk_font *font)
{
    FT_Face ft = gk_font_ft(font);
    if (font->kind != GK_FONT_OUTLINES)
        return (gk_underline){0};
    double scale = font->em_px / ft->units_per_EM;
    return (gk_underline){ft->underline_position * scale, ft->underline_thickness * scale};
}
