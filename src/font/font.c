/* Opening a font with its options, and reading its name. */
#include "font/font.h"

#include "font/instance.h"
#include "font/load.h"
#include "font/state.h"

static gk_status check_outlines(const gk_font *font, gk_diag *diag)
{
    const gk_font_entry *entry = font->entry;
    const char *need = font->options.for_distance_field ? "a distance field"
                       : entry->bold                    ? "`bold`"
                       : entry->italic                  ? "`italic`"
                                                        : NULL;
    if (!need || font->kind == GK_FONT_OUTLINES)
        return GK_OK;
    return gk_error(
        diag, entry->file.place, "no-outlines",
        "%s needs outlines, but %s has only bitmaps; remove that setting, or use another font",
        need, entry->file.text);
}

static gk_status apply_options(gk_font *font, const gk_font_options *options, gk_diag *diag)
{
    font->options = *options;
    GK_TRY(check_outlines(font, diag));
    return gk_unless_out_of_memory(gk_font_choose_instance(font, diag));
}

gk_status gk_font_open(gk_font_cache *cache, const gk_font_entry *entry,
                       const gk_font_options *options, int workers, gk_diag *diag, gk_font **font)
{
    gk_status status = gk_font_load(cache, entry, workers, diag, font);
    if (status == GK_OK)
        status = apply_options(*font, options, diag);
    if (status != GK_OK) {
        gk_font_free(*font);
        *font = NULL;
    }
    return status;
}

gk_font_name gk_font_name_of(const gk_font *font)
{
    FT_Face ft = gk_font_ft(font);
    bool bold =
        font->weight > 0 ? font->weight >= 700 : (ft->style_flags & FT_STYLE_FLAG_BOLD) != 0;
    return (gk_font_name){
        .family = gk_buffer_text(&font->family),
        .bold = bold || font->entry->bold,
        .italic =
            (ft->style_flags & FT_STYLE_FLAG_ITALIC) || font->is_slanted || font->entry->italic,
    };
}
