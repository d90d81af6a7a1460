/* The font sizes that an atlas can be baked at. */
#include "bake/size/sizes.h"

#include "model/scale.h"

bool gk_size_suits_the_fonts(const gk_content *content, int32_t size)
{
    const gk_chain *chain = &content->chain;
    for (size_t i = 0; i < chain->fonts.count; i++)
        if (content->items.by_font[i].count &&
            !gk_font_suits_em(chain->fonts.items[i].font, gk_chain_em(chain, size)))
            return false;
    return true;
}

void gk_list_sizes(const gk_content *content, int32_t least, int32_t most, double scale,
                   gk_sizes *sizes)
{
    sizes->count = 0;
    for (int pass = 0; pass < 2 && !sizes->count; pass++)
        for (int32_t number = least; number <= most; number++) {
            int32_t size = gk_scale_whole(number, scale);
            if (size > 0 && (pass == 1 || gk_size_suits_the_fonts(content, size)))
                sizes->items[sizes->count++] = size;
        }
}
