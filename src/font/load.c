/* Loading a font file: its face, its kind, its character map and its shaper. */
#include "font/load.h"

#include <stdlib.h>

#include "font/charmap.h"
#include "font/grid.h"
#include "font/source.h"

static gk_status choose_kind(gk_font *font, gk_diag *diag)
{
    FT_Face ft = gk_font_ft(font);
    bool has_strikes = FT_HAS_FIXED_SIZES(ft) && ft->num_fixed_sizes > 0;
    if (has_strikes && (gk_font_has_table(font, "CBDT") || gk_font_has_table(font, "sbix")))
        font->kind = GK_FONT_COLOR_STRIKES;
    else if (FT_IS_SCALABLE(ft) && ft->units_per_EM > 0)
        font->kind = GK_FONT_OUTLINES;
    else if (has_strikes)
        font->kind = GK_FONT_BITMAPS;
    else
        return gk_error(diag, font->entry->file.place, "bad-font",
                        "%s has neither outlines nor bitmaps that FreeType can read",
                        font->entry->file.text);
    font->has_color_layers = font->kind == GK_FONT_OUTLINES &&
                             (gk_font_has_table(font, "COLR") || gk_font_has_table(font, "SVG "));
    return GK_OK;
}

static gk_status open_shaper(gk_font *font)
{
    if (!FT_IS_SFNT(gk_font_ft(font)))
        return GK_OK;
    gk_table bytes = font->source.bytes;
    hb_blob_t *blob = hb_blob_create((const char *)bytes.bytes, (unsigned)bytes.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, (unsigned)font->source.index);
    font->shaper = hb_font_create(face);
    bool failed = blob == hb_blob_get_empty() || face == hb_face_get_empty() ||
                  font->shaper == hb_font_get_empty();
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return failed ? GK_NO_MEMORY : GK_OK;
}

static gk_status load(gk_font_cache *cache, gk_font *font, gk_diag *diag)
{
    GK_TRY(gk_source_open(cache, font->entry, diag, &font->source, &font->faces[0].face));
    GK_TRY(choose_kind(font, diag));
    GK_TRY(gk_font_choose_charmap(font, diag));
    GK_TRY(open_shaper(font));
    gk_face_add_family(&font->faces[0].face, &font->family);
    GK_TRY(gk_buffer_status(&font->family));
    font->dots_per_em = font->kind == GK_FONT_OUTLINES ? gk_font_dots_per_em(font) : 0;
    if (FT_HAS_MULTIPLE_MASTERS(gk_font_ft(font)) &&
        FT_Get_MM_Var(gk_font_ft(font), &font->variations) != 0)
        font->variations = NULL;
    return gk_face_status(&font->faces[0].face, 0);
}

gk_status gk_font_load(gk_font_cache *cache, const gk_font_entry *entry, int workers, gk_diag *diag,
                       gk_font **font)
{
    gk_out_of_memory_reset();
    *font = calloc(1, sizeof **font);
    if (!*font)
        return GK_NO_MEMORY;
    (*font)->entry = entry;
    (*font)->faces = gk_zeroed((size_t)workers, sizeof(gk_worker_face));
    (*font)->face_count = (*font)->faces ? workers : 0;
    return (*font)->faces ? load(cache, *font, diag) : GK_NO_MEMORY;
}

void gk_font_free(gk_font *font)
{
    if (!font)
        return;
    hb_font_destroy(font->shaper);
    if (font->variations)
        FT_Done_MM_Var(font->faces[0].face.library, font->variations);
    for (int i = 0; i < font->face_count; i++)
        gk_face_close(&font->faces[i].face);
    free(font->faces);
    free(font->converted.items);
    free(font->coordinates);
    gk_buffer_free(&font->family);
    free(font);
}
