/* The binary format, version 3: little-endian blocks of a type, a size and a payload. */
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/utf8.h"
#include "descriptor/assembly.h"
#include "descriptor/bmfont.h"

enum { INFO_BLOCK = 1, COMMON_BLOCK, PAGES_BLOCK, CHARS_BLOCK, KERNING_BLOCK };
enum { BLOCK_HEAD = 5, INFO_BYTES = 14, COMMON_BYTES = 15, CHAR_BYTES = 20, KERNING_BYTES = 10 };
/* The specification numbers bits from the top. */
enum {
    FLAG_SMOOTH = 0x80,
    FLAG_UNICODE = 0x40,
    FLAG_ITALIC = 0x20,
    FLAG_BOLD = 0x10,
    FLAG_PACKED = 0x01
};

/* ---- Writing ---- */

/* Fills a block, and remembers the first value that did not fit its field. */
typedef struct filler {
    uint8_t *at;
    const char *bad_field;
    int32_t value, low, high;
} filler;

static inline void put(filler *block, uint32_t value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        block->at[i] = (uint8_t)(value >> 8 * i);
    block->at += bytes;
}

static inline void put_within(filler *block, const char *name, int32_t value, int32_t low,
                              int32_t high)
{
    if ((value < low || value > high) && !block->bad_field)
        *block = (filler){block->at, name, value, low, high};
    put(block, (uint32_t)value, high > UINT8_MAX ? 2 : 1);
}

static inline void put_u8(filler *block, const char *name, int32_t value)
{
    put_within(block, name, value, 0, UINT8_MAX);
}

static inline void put_u16(filler *block, const char *name, int32_t value)
{
    put_within(block, name, value, 0, UINT16_MAX);
}

static inline void put_i16(filler *block, const char *name, int32_t value)
{
    put_within(block, name, value, INT16_MIN, INT16_MAX);
}

static void put_text(filler *block, const char *text)
{
    size_t size = strlen(text) + 1;
    memcpy(block->at, text, size);
    block->at += size;
}

static gk_status open_block(gk_buffer *out, uint32_t type, size_t size, filler *block)
{
    *block = (filler){.at = (uint8_t *)gk_buffer_room(out, BLOCK_HEAD + size)};
    if (!block->at)
        return GK_NO_MEMORY;
    gk_buffer_resize(out, out->size + BLOCK_HEAD + size);
    put(block, type, 1);
    put(block, (uint32_t)size, 4);
    return GK_OK;
}

static gk_status report_bad_field(const gk_writing *writing, const filler *block, const char *owner)
{
    return gk_error(
        writing->diag, writing->place, "value-too-large",
        "%s has %s=%d, but the binary format can store only %d to %d there; use the text, "
        "xml or json format",
        owner, block->bad_field, block->value, block->low, block->high);
}

static gk_status write_info(const gk_writing *writing, const gk_header *header)
{
    filler block;
    GK_TRY(open_block(writing->out, INFO_BLOCK, INFO_BYTES + strlen(header->face) + 1, &block));
    put_i16(&block, "size", header->size);
    put(&block,
        FLAG_UNICODE | header->smooth * FLAG_SMOOTH | header->italic * FLAG_ITALIC |
            header->bold * FLAG_BOLD,
        1);
    put(&block, 0, 1); /* charset */
    put_u16(&block, "stretchH", header->stretch);
    put_u8(&block, "aa", header->supersampling);
    for (size_t i = 0; i < GK_COUNT(header->padding); i++)
        put_u8(&block, "padding", header->padding[i]);
    for (size_t i = 0; i < GK_COUNT(header->spacing); i++)
        put_u8(&block, "spacing", header->spacing[i]);
    put_u8(&block, "outline", header->outline);
    put_text(&block, header->face);
    return block.bad_field ? report_bad_field(writing, &block, "the font") : GK_OK;
}

static gk_status write_common(const gk_writing *writing, const gk_header *header)
{
    filler block;
    GK_TRY(open_block(writing->out, COMMON_BLOCK, COMMON_BYTES, &block));
    put_u16(&block, "lineHeight", header->line_height);
    put_u16(&block, "base", header->base);
    put_u16(&block, "scaleW", header->scale_width);
    put_u16(&block, "scaleH", header->scale_height);
    put_u16(&block, "pages", header->pages);
    put(&block, header->packed ? FLAG_PACKED : 0, 1);
    put_u8(&block, "alphaChnl", header->alpha_holds);
    put_u8(&block, "redChnl", header->red_holds);
    put_u8(&block, "greenChnl", header->green_holds);
    put_u8(&block, "blueChnl", header->blue_holds);
    return block.bad_field ? report_bad_field(writing, &block, "the font") : GK_OK;
}

static gk_status write_pages(const gk_writing *writing)
{
    const gk_descriptor *font = writing->descriptor;
    size_t size = 0;
    for (size_t i = 0; i < font->pages.count; i++)
        size += strlen(font->pages.items[i].file) + 1;
    filler block;
    GK_TRY(open_block(writing->out, PAGES_BLOCK, size, &block));
    for (size_t i = 0; i < font->pages.count; i++)
        put_text(&block, font->pages.items[i].file);
    return GK_OK;
}

static gk_status write_chars(const gk_writing *writing)
{
    const gk_descriptor *font = writing->descriptor;
    filler block;
    GK_TRY(open_block(writing->out, CHARS_BLOCK, font->glyphs.count * CHAR_BYTES, &block));
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const gk_glyph *glyph = &font->glyphs.items[i];
        put(&block, glyph->id, 4);
        put_u16(&block, "x", glyph->x);
        put_u16(&block, "y", glyph->y);
        put_u16(&block, "width", glyph->width);
        put_u16(&block, "height", glyph->height);
        put_i16(&block, "xoffset", glyph->xoffset);
        put_i16(&block, "yoffset", glyph->yoffset);
        put_i16(&block, "xadvance", glyph->xadvance);
        put_u8(&block, "page", glyph->page);
        put_u8(&block, "chnl", glyph->channels);
        if (block.bad_field)
            return report_bad_field(writing, &block, gk_char_label(glyph->id).text);
    }
    return GK_OK;
}

static gk_status write_kerning(const gk_writing *writing)
{
    const gk_pairs *pairs = &writing->descriptor->pairs;
    filler block;
    GK_TRY(open_block(writing->out, KERNING_BLOCK, pairs->count * KERNING_BYTES, &block));
    for (size_t i = 0; i < pairs->count; i++) {
        const gk_pair *pair = &pairs->items[i];
        put(&block, pair->first, 4);
        put(&block, pair->second, 4);
        put_i16(&block, "amount", pair->amount);
        if (block.bad_field) {
            char owner[2 * sizeof(gk_label) + 16];
            snprintf(owner, sizeof owner, "the pair %s, %s", gk_char_label(pair->first).text,
                     gk_char_label(pair->second).text);
            return report_bad_field(writing, &block, owner);
        }
    }
    return GK_OK;
}

gk_status gk_binary_descriptor_write(const gk_writing *writing)
{
    gk_header header = gk_header_of(writing->descriptor);
    gk_buffer_add_text(writing->out, "BMF\3");
    GK_TRY(write_info(writing, &header));
    GK_TRY(write_common(writing, &header));
    GK_TRY(write_pages(writing));
    GK_TRY(write_chars(writing));
    return writing->descriptor->pairs.count ? write_kerning(writing) : GK_OK;
}

/* ---- Reading ---- */

/* Bytes that have not been read yet. Callers check that enough are left before they take any. */
typedef struct span {
    const uint8_t *at, *end;
} span;

static inline size_t left_in(const span *block)
{
    return (size_t)(block->end - block->at);
}

static inline int32_t take_u8(span *block)
{
    return *block->at++;
}

static inline int32_t take_u16(span *block)
{
    block->at += 2;
    return block->at[-2] | block->at[-1] << 8;
}

static inline int32_t take_i16(span *block)
{
    return (take_u16(block) ^ 0x8000) - 0x8000;
}

static inline uint32_t take_u32(span *block)
{
    uint32_t low = (uint32_t)take_u16(block);
    return low | (uint32_t)take_u16(block) << 16;
}

static gk_status report_damage(const gk_reading *reading, const uint8_t *at, const char *fault)
{
    return gk_reading_error(reading, "at byte %td, %s", (const char *)at - reading->bytes, fault);
}

static inline gk_status take_id(const gk_reading *reading, span *block, uint32_t *id)
{
    *id = take_u32(block);
    if (*id == UINT32_MAX) /* the glyph for missing characters */
        *id = 0;
    return *id < GK_CODEPOINT_END
               ? GK_OK
               : report_damage(reading, block->at - 4, "an id is above U+10FFFF");
}

static gk_status take_text(const gk_reading *reading, span *block, const char **text)
{
    const uint8_t *stop = memchr(block->at, '\0', left_in(block));
    if (!stop)
        return report_damage(reading, block->at, "a name does not end with a NUL byte");
    *text = gk_arena_text(&reading->out->arena, (const char *)block->at);
    block->at = stop + 1;
    return *text ? GK_OK : GK_NO_MEMORY;
}

static gk_status read_info(gk_reading *reading, span *block)
{
    gk_header *header = &reading->header;
    header->size = take_i16(block);
    int32_t flags = take_u8(block);
    header->smooth = flags & FLAG_SMOOTH;
    header->italic = flags & FLAG_ITALIC;
    header->bold = flags & FLAG_BOLD;
    block->at += 4; /* charset, stretchH and aa */
    for (size_t i = 0; i < GK_COUNT(header->padding); i++)
        header->padding[i] = take_u8(block);
    for (size_t i = 0; i < GK_COUNT(header->spacing); i++)
        header->spacing[i] = take_u8(block);
    header->outline = take_u8(block);
    return take_text(reading, block, &header->face);
}

static gk_status read_common(gk_reading *reading, span *block)
{
    gk_header *header = &reading->header;
    header->line_height = take_u16(block);
    header->base = take_u16(block);
    header->scale_width = take_u16(block);
    header->scale_height = take_u16(block);
    header->pages = take_u16(block);
    header->packed = take_u8(block) & FLAG_PACKED;
    header->alpha_holds = take_u8(block);
    header->red_holds = take_u8(block);
    header->green_holds = take_u8(block);
    header->blue_holds = take_u8(block);
    reading->has_common = true;
    return GK_OK;
}

static gk_status read_page(gk_reading *reading, span *block)
{
    gk_page_entry page = {.id = (int32_t)reading->out->pages.count};
    GK_TRY(take_text(reading, block, &page.file));
    return gk_reading_add_page(reading, page);
}

static gk_status read_char(gk_reading *reading, span *block)
{
    gk_glyph glyph;
    GK_TRY(take_id(reading, block, &glyph.id));
    glyph.x = take_u16(block);
    glyph.y = take_u16(block);
    glyph.width = take_u16(block);
    glyph.height = take_u16(block);
    glyph.xoffset = take_i16(block);
    glyph.yoffset = take_i16(block);
    glyph.xadvance = take_i16(block);
    glyph.page = take_u8(block);
    glyph.channels = take_u8(block);
    return gk_reading_add_glyph(reading, glyph);
}

static gk_status read_kerning(gk_reading *reading, span *block)
{
    gk_pair pair;
    GK_TRY(take_id(reading, block, &pair.first));
    GK_TRY(take_id(reading, block, &pair.second));
    pair.amount = take_i16(block);
    return gk_reading_add_pair(reading, pair);
}

static const struct {
    gk_status (*read)(gk_reading *reading, span *block);
    size_t least_bytes; /* of one record */
    bool repeats;
} blocks[] = {
    [INFO_BLOCK] = {read_info, INFO_BYTES, false},
    [COMMON_BLOCK] = {read_common, COMMON_BYTES, false},
    [PAGES_BLOCK] = {read_page, 1, true},
    [CHARS_BLOCK] = {read_char, CHAR_BYTES, true},
    [KERNING_BLOCK] = {read_kerning, KERNING_BYTES, true},
};

static gk_status read_block(gk_reading *reading, int32_t type, span block)
{
    for (bool more = !blocks[type].repeats || left_in(&block); more;
         more = blocks[type].repeats && left_in(&block)) {
        if (left_in(&block) < blocks[type].least_bytes)
            return report_damage(reading, block.at, "a block ends in the middle of a record");
        GK_TRY(blocks[type].read(reading, &block));
    }
    return GK_OK;
}

/* Loaders read the blocks before the characters by their content, so a wrong size in some tools'
 * files goes unnoticed. This gives the content's size if the next block follows it, and else
 * `declared`. */
static size_t true_size(const gk_reading *reading, int32_t type, span rest, size_t declared)
{
    size_t size = type == PAGES_BLOCK ? 0 : blocks[type].least_bytes;
    int32_t names =
        type == PAGES_BLOCK ? GK_MIN(reading->header.pages, GK_MAX_PAGES) : type == INFO_BLOCK;
    for (; names > 0 && size < left_in(&rest); size++)
        names -= rest.at[size] == '\0';
    return type < CHARS_BLOCK && size < left_in(&rest) && rest.at[size] == type + 1 ? size
                                                                                    : declared;
}

gk_status gk_binary_descriptor_read(gk_reading *reading)
{
    const uint8_t *bytes = (const uint8_t *)reading->bytes;
    span file = {bytes + strlen("BMF"), bytes + reading->size};
    if (!left_in(&file) || take_u8(&file) != 3)
        return gk_reading_error(reading, "only version 3 of the binary format can be read");
    bool has_chars = false;
    while (left_in(&file)) {
        const uint8_t *start = file.at;
        ptrdiff_t offset = start - bytes;
        bool is_known = *start >= INFO_BLOCK && *start <= KERNING_BLOCK;
        if (!is_known && has_chars)
            return gk_reading_flaw(reading, GK_FLAW_TRAILING_BYTES, NULL,
                                   "at byte %td, a block has an unknown type", offset);
        if (left_in(&file) < BLOCK_HEAD)
            return report_damage(reading, start, "the file ends in the middle of a block's header");
        if (!is_known)
            return report_damage(reading, start, "a block has an unknown type");
        int32_t type = take_u8(&file);
        size_t declared = take_u32(&file), size = true_size(reading, type, file, declared);
        if (size != declared)
            GK_TRY(gk_reading_flaw(reading, GK_FLAW_BLOCK_SIZE, NULL,
                                   "at byte %td, a block of %zu bytes gives its size as %zu",
                                   offset, size, declared));
        if (size > left_in(&file))
            return report_damage(reading, start, "a block is longer than the rest of the file");
        GK_TRY(read_block(reading, type, (span){file.at, file.at + size}));
        file.at += size;
        has_chars |= type == CHARS_BLOCK;
    }
    return has_chars
               ? GK_OK
               : report_damage(reading, file.at, "the file ends before its block of characters");
}
