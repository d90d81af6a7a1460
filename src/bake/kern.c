/* The kerning pairs of an atlas. */
#include "bake/kern.h"

#include "base/limits.h"
#include "model/engine.h"

typedef gk_status font_kern_fn(const gk_font *font, const gk_font_glyph *chosen, size_t count,
                               gk_pool *pool, gk_pairs *pairs);

static gk_status kern_each_font(const gk_drawn *drawn, font_kern_fn *kern, gk_pool *pool,
                                gk_pairs *pairs)
{
    const gk_content *content = drawn->content;
    for (size_t i = 0; content->recipe->kerning && i < content->items.font_count; i++) {
        const gk_font_glyphs *glyphs = &content->items.by_font[i];
        /* Id 0 forms no pairs: some engines use it as the character before a line's first letter.
         */
        size_t first = glyphs->count && glyphs->items[0].id == 0;
        if (first < glyphs->count)
            GK_TRY(kern(content->chain.fonts.items[i].font, glyphs->items + first,
                        glyphs->count - first, pool, pairs));
    }
    return gk_pairs_sort(pairs);
}

gk_status gk_kern(const gk_drawn *drawn, gk_pool *pool, gk_pairs *pairs)
{
    return kern_each_font(drawn, gk_font_kern, pool, pairs);
}

gk_status gk_kern_exactly(const gk_drawn *drawn, gk_pool *pool, gk_pairs *pairs)
{
    return kern_each_font(drawn, gk_font_kern_exactly, pool, pairs);
}

gk_status gk_refuse_kerning(const gk_recipe *recipe, gk_diag *diag)
{
    return gk_error(diag, gk_recipe_place(recipe, "kerning"), "limit",
                    "the kerning is over the limit of %d pairs in one atlas, or the font's "
                    "kerning tables are damaged; bake fewer characters, or set `kerning: false`",
                    GK_MAX_PAIRS);
}

gk_status gk_check_pairs(const gk_recipe *recipe, const gk_pairs *pairs, gk_diag *diag)
{
    const gk_engine *engine = gk_engine_with(recipe->engines, GK_ENGINE_BYTE_KERNING);
    for (size_t i = 0; engine && i < pairs->count; i++) {
        gk_pair pair = pairs->items[i];
        if (pair.amount < INT8_MIN || pair.amount > INT8_MAX)
            return gk_error(diag, gk_recipe_place(recipe, "output.engine"), "engine-limit",
                            "the kerning between %s and %s is %d px, but %s can store only -128 to "
                            "127; lower `size`, "
                            "or set `kerning: false`",
                            gk_char_label(pair.first).text, gk_char_label(pair.second).text,
                            pair.amount, engine->title);
    }
    return GK_OK;
}
