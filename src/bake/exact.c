/* The metrics that a BMFont descriptor rounds, for the format that keeps them exact. */
#include "bake/exact.h"

#include "bake/kern.h"

static gk_status describe_line(const gk_drawn *drawn, gk_diag *diag, gk_exact_metrics *exact)
{
    const gk_recipe *recipe = drawn->content->recipe;
    const gk_chain *chain = &drawn->content->chain;
    exact->em = GK_MAX(drawn->line.size, 1);
    exact->ascent = drawn->line.base;
    exact->line_height = drawn->line.height;
    if (!chain->fonts.count)
        return GK_OK;
    gk_line_metrics metrics;
    GK_TRY(gk_font_line_metrics(chain->fonts.items[0].font, diag, &metrics));
    exact->em = gk_chain_em(chain, drawn->line.size);
    exact->descent = metrics.descent;
    exact->underline = gk_font_underline(chain->fonts.items[0].font);
    if (!recipe->has_base)
        exact->ascent = metrics.ascent;
    if (!recipe->has_line_height)
        exact->line_height = metrics.ascent - metrics.descent + metrics.gap;
    return GK_OK;
}

gk_status gk_describe_exactly(const gk_bake_context *context, const gk_drawn *drawn,
                              gk_descriptor *descriptor)
{
    gk_exact_metrics *exact = &descriptor->exact;
    GK_TRY(describe_line(drawn, context->diag, exact));
    /* The glyphs are the first of the items. */
    for (size_t i = 0; i < descriptor->glyphs.count; i++)
        GK_TRY(GK_PUSH(&exact->advances,
                       descriptor->glyphs.items[i].xadvance + drawn->items[i].advance_fraction));
    gk_status status =
        gk_kern_exactly(drawn, gk_pool_in_stage(context->pool, "kerning"), &exact->pairs);
    return status == GK_BAD_INPUT ? gk_refuse_kerning(drawn->content->recipe, context->diag)
                                  : status;
}
