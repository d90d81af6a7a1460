/* How glyphs are painted. */
#include "model/style.h"

const char *const gk_mode_names[] = {"bitmap", "sdf", "msdf", "mtsdf", NULL};

bool gk_style_is_plain(const gk_style *style)
{
    for (size_t i = 0; i < style->fill.count; i++) {
        gk_color color = style->fill.items[i].color;
        if ((color.red & color.green & color.blue & color.alpha) != 255)
            return false;
    }
    return style->outline_width <= 0 && !style->has_shadow;
}
