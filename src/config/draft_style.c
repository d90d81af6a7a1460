/* The style of a draft, after the keys of all its levels are merged. */
#include "config/draft_style.h"

#include "config/style.h"

gk_status gk_config_check_paints(gk_config_reader *reader, const gk_draft *draft)
{
    const gk_style *style = &draft->recipe.style;
    GK_TRY(gk_config_check_paint(reader, gk_draft_given(draft, "style.fill").value, &style->fill));
    GK_TRY(gk_config_check_paint(reader, gk_draft_given(draft, "style.outline.color").value,
                                 &draft->ring.paint));
    return gk_config_check_paint(reader, gk_draft_given(draft, "style.depth.color").value,
                                 &style->depth.paint);
}

void gk_draft_finish_style(gk_draft *draft)
{
    gk_style *style = &draft->recipe.style;
    const gk_yaml_node *rings = gk_draft_given(draft, "style.outline").value;
    if (rings && rings->kind == GK_YAML_MAP)
        style->rings[0] = draft->ring;
    style->ring_count = 0;
    for (size_t i = 0; rings && i < gk_config_items_of(rings).count; i++)
        if (style->rings[i].width > 0)
            style->rings[style->ring_count++] = style->rings[i];

    const gk_yaml_node *shadows = gk_draft_given(draft, "style.shadow").value;
    if (shadows && shadows->kind == GK_YAML_MAP) {
        style->shadows[0] = draft->shadow;
        gk_drop_hidden_shadow(style->shadows, gk_draft_gives(draft, "style.shadow.offset"));
    }
    style->shadow_count = shadows ? gk_config_items_of(shadows).count : 0;

    style->has_inner_shadow = gk_draft_gives(draft, "style.inner_shadow");
    style->has_bevel = gk_draft_gives(draft, "style.bevel") && style->bevel.width > 0;
    style->has_depth = gk_draft_gives(draft, "style.depth");
}
