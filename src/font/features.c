/* Listing a font's OpenType features. */
#include "font/features.h"

#include <string.h>

#include "base/text.h"

gk_tag gk_tag_of(uint32_t tag)
{
    gk_tag name = {0};
    hb_tag_to_string(tag, name.text);
    for (int i = 3; i > 0 && name.text[i] == ' '; i--)
        name.text[i] = '\0';
    return name;
}

static gk_status insert_tag(gk_tags *tags, gk_tag tag)
{
    size_t at = 0;
    while (at < tags->count && strcmp(tags->items[at].text, tag.text) < 0)
        at++;
    if (at < tags->count && gk_equal(tags->items[at].text, tag.text))
        return GK_OK;
    GK_TRY(GK_PUSH(tags, tag));
    memmove(&tags->items[at + 1], &tags->items[at], (tags->count - 1 - at) * sizeof tag);
    tags->items[at] = tag;
    return GK_OK;
}

gk_status gk_font_add_table_features(const gk_font *font, hb_tag_t table, gk_tags *features)
{
    for (unsigned start = 0; font->shaper;) {
        hb_tag_t tags[64];
        unsigned count = GK_COUNT(tags);
        hb_ot_layout_table_get_feature_tags(hb_font_get_face(font->shaper), table, start, &count,
                                            tags);
        if (!count)
            break;
        for (unsigned i = 0; i < count; i++)
            GK_TRY(insert_tag(features, gk_tag_of(tags[i])));
        start += count;
    }
    return gk_unless_out_of_memory(GK_OK);
}

gk_status gk_font_add_features(const gk_font *font, gk_tags *features)
{
    GK_TRY(gk_font_add_table_features(font, HB_OT_TAG_GSUB, features));
    return gk_font_add_table_features(font, HB_OT_TAG_GPOS, features);
}
