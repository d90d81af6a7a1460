/* Finding the largest size at which one atlas fits its pages. */
#include "bake/size/search.h"

#include "bake/rules.h"

void gk_trial_free(gk_trial *trial)
{
    gk_placed_free(&trial->placed);
    gk_drawn_free(&trial->drawn);
}

static gk_status try_size(const gk_bake_context *context, const gk_content *content, int32_t size,
                          gk_trial *trial)
{
    gk_trial_free(trial);
    GK_TRY(gk_draw(context, content, size, &trial->drawn));
    gk_drawn_drop_sprites(&trial->drawn);
    gk_pack_rules rules = gk_limited_rules(content->recipe);
    return gk_place_afresh(&trial->drawn, &rules, context->pool, &trial->placed);
}

bool gk_size_suits_the_fonts(const gk_content *content, int32_t size)
{
    const gk_chain *chain = &content->chain;
    for (size_t i = 0; i < chain->fonts.count; i++)
        if (content->items.by_font[i].count &&
            !gk_font_suits_em(chain->fonts.items[i].font, gk_chain_em(chain, size)))
            return false;
    return true;
}

/* Those that suit the bitmap and pixel fonts, or all of them if none does. */
static size_t list_sizes(const gk_content *content, int32_t least, int32_t most, int32_t *sizes)
{
    size_t count = 0;
    for (int pass = 0; pass < 2 && !count; pass++)
        for (int32_t size = least; size <= most; size++)
            if (pass == 1 || gk_size_suits_the_fonts(content, size))
                sizes[count++] = size;
    return count;
}

gk_status gk_largest_size(const gk_bake_context *context, const gk_content *content, int32_t least,
                          int32_t most, int32_t *size, gk_trial *last)
{
    int32_t sizes[GK_MAX_SIZE];
    size_t low = 0, high = list_sizes(content, least, most, sizes);
    *size = 0;
    *last = (gk_trial){0};
    /* The largest comes first: it is the usual answer for every locale but the one that needs the
     * most room. */
    for (size_t next = high - 1; low < high; next = (low + high) / 2) {
        GK_TRY(try_size(context, content, sizes[next], last));
        if (last->placed.no_room.kind == GK_FITS) {
            *size = sizes[next];
            low = next + 1;
        } else {
            high = next;
        }
    }
    return GK_OK;
}
