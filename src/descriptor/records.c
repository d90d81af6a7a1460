/* BMFont's records and their fields. */
#include "descriptor/records.h"

#define FIELD(name, type, member, count, kind, required)                                           \
    {                                                                                              \
        name, sizeof(name) - 1, offsetof(type, member), count, GK_FIELD_##kind, required           \
    }
#define RECORD(tag, fields, type)                                                                  \
    {                                                                                              \
        tag, fields, GK_COUNT(fields), sizeof(type)                                                \
    }

static const gk_field info_fields[] = {
    FIELD("face", gk_header, face, 1, TEXT, false),
    FIELD("size", gk_header, size, 1, SIGNED, false),
    FIELD("bold", gk_header, bold, 1, UNSIGNED, false),
    FIELD("italic", gk_header, italic, 1, UNSIGNED, false),
    FIELD("charset", gk_header, charset, 1, TEXT, false),
    FIELD("unicode", gk_header, unicode, 1, UNSIGNED, false),
    FIELD("stretchH", gk_header, stretch, 1, UNSIGNED, false),
    FIELD("smooth", gk_header, smooth, 1, UNSIGNED, false),
    FIELD("aa", gk_header, supersampling, 1, UNSIGNED, false),
    FIELD("padding", gk_header, padding, 4, SIGNED, false),
    FIELD("spacing", gk_header, spacing, 2, SIGNED, false),
    FIELD("outline", gk_header, outline, 1, SIGNED, false),
};

static const gk_field common_fields[] = {
    FIELD("lineHeight", gk_header, line_height, 1, SIGNED, true),
    FIELD("base", gk_header, base, 1, SIGNED, true),
    FIELD("scaleW", gk_header, scale_width, 1, UNSIGNED, false),
    FIELD("scaleH", gk_header, scale_height, 1, UNSIGNED, false),
    FIELD("pages", gk_header, pages, 1, UNSIGNED, false),
    FIELD("packed", gk_header, packed, 1, UNSIGNED, false),
    FIELD("alphaChnl", gk_header, alpha_holds, 1, UNSIGNED, false),
    FIELD("redChnl", gk_header, red_holds, 1, UNSIGNED, false),
    FIELD("greenChnl", gk_header, green_holds, 1, UNSIGNED, false),
    FIELD("blueChnl", gk_header, blue_holds, 1, UNSIGNED, false),
};

static const gk_field page_fields[] = {
    FIELD("id", gk_page_entry, id, 1, UNSIGNED, true),
    FIELD("file", gk_page_entry, file, 1, TEXT, true),
};

static const gk_field char_fields[] = {
    FIELD("id", gk_glyph, id, 1, ID, true),
    FIELD("x", gk_glyph, x, 1, UNSIGNED, true),
    FIELD("y", gk_glyph, y, 1, UNSIGNED, true),
    FIELD("width", gk_glyph, width, 1, UNSIGNED, true),
    FIELD("height", gk_glyph, height, 1, UNSIGNED, true),
    FIELD("xoffset", gk_glyph, xoffset, 1, SIGNED, true),
    FIELD("yoffset", gk_glyph, yoffset, 1, SIGNED, true),
    FIELD("xadvance", gk_glyph, xadvance, 1, SIGNED, true),
    FIELD("page", gk_glyph, page, 1, UNSIGNED, false),
    FIELD("chnl", gk_glyph, channels, 1, UNSIGNED, false),
};

static const gk_field kerning_fields[] = {
    FIELD("first", gk_pair, first, 1, ID, true),
    FIELD("second", gk_pair, second, 1, ID, true),
    FIELD("amount", gk_pair, amount, 1, SIGNED, true),
};

/* Signed, because old versions of Hiero write -1. */
static const gk_field count_fields[] = {
    {"count", sizeof "count" - 1, 0, 1, GK_FIELD_SIGNED, false}};

static const gk_field distance_fields[] = {
    FIELD("fieldType", gk_distance_entry, type, 1, TEXT, true),
    FIELD("distanceRange", gk_distance_entry, range, 1, TEXT, true),
};

const gk_record_kind gk_info_record = RECORD("info", info_fields, gk_header);
const gk_record_kind gk_common_record = RECORD("common", common_fields, gk_header);
const gk_record_kind gk_page_record = RECORD("page", page_fields, gk_page_entry);
const gk_record_kind gk_char_record = RECORD("char", char_fields, gk_glyph);
const gk_record_kind gk_kerning_record = RECORD("kerning", kerning_fields, gk_pair);
const gk_record_kind gk_chars_record = RECORD("chars", count_fields, int32_t);
const gk_record_kind gk_kernings_record = RECORD("kernings", count_fields, int32_t);
const gk_record_kind gk_distance_record =
    RECORD("distanceField", distance_fields, gk_distance_entry);

gk_header gk_header_of(const gk_descriptor *descriptor)
{
    gk_sides padding = descriptor->padding;
    return (gk_header){
        .face = descriptor->face ? descriptor->face : "",
        .charset = "",
        .size = descriptor->size,
        .bold = descriptor->bold,
        .italic = descriptor->italic,
        .unicode = 1,
        .stretch = 100,
        .smooth = descriptor->smooth,
        .supersampling = 1,
        .padding = {padding.up, padding.right, padding.down, padding.left},
        .spacing = {descriptor->spacing_x, descriptor->spacing_y},
        .outline = descriptor->outline,
        .line_height = descriptor->line_height,
        .base = descriptor->base,
        .scale_width = descriptor->scale.width,
        .scale_height = descriptor->scale.height,
        .pages = (int32_t)descriptor->pages.count,
        .packed = descriptor->packed,
        .alpha_holds = descriptor->alpha_holds,
        .red_holds = descriptor->red_holds,
        .green_holds = descriptor->green_holds,
        .blue_holds = descriptor->blue_holds,
    };
}

void gk_header_apply(const gk_header *header, gk_descriptor *descriptor)
{
    const int32_t *padding = header->padding;
    descriptor->face = header->face ? header->face : "";
    descriptor->size = header->size;
    descriptor->bold = header->bold;
    descriptor->italic = header->italic;
    descriptor->smooth = header->smooth;
    descriptor->padding = (gk_sides){padding[0], padding[1], padding[2], padding[3]};
    descriptor->spacing_x = header->spacing[0];
    descriptor->spacing_y = header->spacing[1];
    descriptor->outline = header->outline;
    descriptor->line_height = header->line_height;
    descriptor->base = header->base;
    descriptor->scale = (gk_size){header->scale_width, header->scale_height};
    descriptor->packed = header->packed;
    descriptor->alpha_holds = header->alpha_holds;
    descriptor->red_holds = header->red_holds;
    descriptor->green_holds = header->green_holds;
    descriptor->blue_holds = header->blue_holds;
}
