/* The header of Khronos's KTX 2.0: fields, an index of the levels, a description of the texels'
 * format, and keys with values. The levels follow, from the smallest. */
#include "image/bytes.h"
#include "image/surface/surface.h"

static const uint8_t mark[] = {0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n'};

/* The four-byte fields after the mark. */
enum {
    FORMAT,
    TYPE_BYTES,
    WIDTH,
    HEIGHT,
    DEPTH,
    LAYERS,
    FACES,
    LEVELS,
    SUPERCOMPRESSION,
    DESCRIPTION_AT,
    DESCRIPTION_BYTES,
    KEYS_AT,
    KEYS_BYTES,
    FIELDS = 17,
};
enum { INDEX_AT = sizeof mark + 4 * FIELDS, INDEX_ROW_BYTES = 24 };

/* Numbers from the Khronos Data Format Specification. */
enum { MODEL_RGB = 1, MODEL_BC3 = 130, MODEL_BC4 = 131, MODEL_ETC2 = 161 };
enum { ETC2_COLOR = 2, ALPHA = 15, PRIMARIES_BT709 = 1, TRANSFER_LINEAR = 1 };

typedef struct texel_format {
    uint32_t vulkan_number; /* each is the UNORM one */
    gk_pixels pixels;
    gk_blocks blocks;
    uint8_t model, sample_count, channels[4];
} texel_format;

static const texel_format formats[] = {
    {9, GK_PIXELS_GRAY, GK_BLOCKS_NONE, MODEL_RGB, 1, {0}},
    {16, GK_PIXELS_GRAY_ALPHA, GK_BLOCKS_NONE, MODEL_RGB, 2, {0, 1}},
    {23, GK_PIXELS_RGB, GK_BLOCKS_NONE, MODEL_RGB, 3, {0, 1, 2}},
    {37, GK_PIXELS_RGBA, GK_BLOCKS_NONE, MODEL_RGB, 4, {0, 1, 2, ALPHA}},
    {137, GK_PIXELS_RGBA, GK_BLOCKS_BC3, MODEL_BC3, 2, {ALPHA, 0}},
    {139, GK_PIXELS_GRAY, GK_BLOCKS_BC4, MODEL_BC4, 1, {0}},
    {151, GK_PIXELS_RGBA, GK_BLOCKS_ETC2, MODEL_ETC2, 2, {ALPHA, ETC2_COLOR}},
    {153, GK_PIXELS_GRAY, GK_BLOCKS_EAC, MODEL_ETC2, 1, {0}},
};

/* ---- Reading ---- */

static const uint8_t *field_at(const uint8_t *bytes, size_t index)
{
    return bytes + sizeof mark + 4 * index;
}

static uint32_t field(const uint8_t *bytes, size_t index)
{
    return gk_load_number(field_at(bytes, index), 4);
}

bool gk_ktx2_size(const uint8_t *bytes, size_t size, gk_size *out)
{
    if (size < sizeof mark + 4 * (size_t)DEPTH || memcmp(bytes, mark, sizeof mark) != 0)
        return false;
    *out = gk_load_size(field_at(bytes, WIDTH), field_at(bytes, HEIGHT));
    return true;
}

static const char *read_index(const uint8_t *bytes, size_t size, gk_surface *surface)
{
    if (size < INDEX_AT + INDEX_ROW_BYTES * (size_t)surface->level_count)
        return gk_cut_short;
    const uint8_t *row = bytes + INDEX_AT;
    for (int level = 0; level < surface->level_count; level++, row += INDEX_ROW_BYTES) {
        surface->offsets[level] = gk_load_word(row);
        if (gk_load_word(row + 8) != gk_surface_level_bytes(surface, level))
            return "a level has the wrong length for its size";
    }
    return NULL;
}

static const char *read_header(const uint8_t *bytes, size_t size, gk_surface *surface)
{
    if (size < INDEX_AT)
        return gk_cut_short;
    if (field(bytes, DEPTH) || field(bytes, LAYERS) || field(bytes, FACES) != 1)
        return "it is a cube, a volume or an array, not one picture";
    const texel_format *format = formats;
    while (format < formats + GK_COUNT(formats) && format->vulkan_number != field(bytes, FORMAT))
        format++;
    if (format == formats + GK_COUNT(formats) || field(bytes, SUPERCOMPRESSION))
        return "only the formats that glyphkiln writes are read, with no supercompression";
    surface->storage =
        (gk_storage){.format = GK_IMAGE_KTX2, .pixels = format->pixels, .blocks = format->blocks};
    surface->layout = gk_texel_layout_of(format->pixels, false);
    const char *fault = gk_surface_take_levels(surface, field(bytes, LEVELS));
    return fault ? fault : read_index(bytes, size, surface);
}

/* ---- Writing ---- */

/* The bytes of a block, or else of a texel. */
static uint32_t unit_bytes(const gk_surface *surface)
{
    gk_blocks blocks = surface->storage.blocks;
    return (uint32_t)(blocks ? gk_block_bytes(blocks) : surface->layout.bytes);
}

static uint32_t description_bytes(const texel_format *format)
{
    return 28 + 16U * format->sample_count;
}

static void add_description(const gk_surface *surface, const texel_format *format, gk_buffer *file)
{
    enum { VERSION = 2, LAST = GK_BLOCK_SIDE - 1 };
    const uint32_t head[] = {
        description_bytes(format),
        0, /* Khronos's basic kind of description */
        VERSION | (description_bytes(format) - 4) << 16,
        format->model | PRIMARIES_BT709 << 8 | TRANSFER_LINEAR << 16 |
            (uint32_t)surface->storage.premultiply << 24,
        format->blocks ? LAST | LAST << 8 : 0,
        unit_bytes(surface),
        0,
    };
    gk_add_fields(file, head, GK_COUNT(head));
    uint32_t bits = format->blocks ? 64 : 8;
    for (uint32_t i = 0; i < format->sample_count; i++) {
        const uint32_t sample[] = {i * bits | (bits - 1) << 16 |
                                       (uint32_t)format->channels[i] << 24,
                                   0, 0, format->blocks ? UINT32_MAX : 255};
        gk_add_fields(file, sample, GK_COUNT(sample));
    }
}

static void add_key(gk_buffer *keys, const char *key, const char *value)
{
    static const char padding[3];
    uint32_t bytes = (uint32_t)(strlen(key) + strlen(value) + 2);
    gk_add_fields(keys, &bytes, 1);
    gk_buffer_add(keys, key, strlen(key) + 1);
    gk_buffer_add(keys, value, strlen(value) + 1);
    gk_buffer_add(keys, padding, (4 - bytes % 4) % 4);
}

/* In the order of their names. The writer has no version, so that every version gives one file. */
static void add_keys(gk_pixels pixels, gk_buffer *keys)
{
    if (pixels == GK_PIXELS_GRAY || pixels == GK_PIXELS_GRAY_ALPHA)
        add_key(keys, "KTXswizzle", pixels == GK_PIXELS_GRAY ? "rrr1" : "rrrg");
    add_key(keys, "KTXwriter", "glyphkiln");
}

/* Each level starts at a multiple of both 4 and the unit's bytes. */
static void add_index(gk_surface *surface, uint64_t start, gk_buffer *file)
{
    uint32_t step = unit_bytes(surface) == 3 ? 12 : GK_MAX(unit_bytes(surface), 4);
    for (int level = surface->level_count; level-- > 0;) {
        surface->offsets[level] = (start + step - 1) / step * step;
        start = surface->offsets[level] + gk_surface_level_bytes(surface, level);
    }
    for (int level = 0; level < surface->level_count; level++) {
        uint32_t bytes = (uint32_t)gk_surface_level_bytes(surface, level);
        const uint32_t row[] = {(uint32_t)surface->offsets[level], 0, bytes, 0, bytes, 0};
        gk_add_fields(file, row, GK_COUNT(row));
    }
}

static void write_header(gk_surface *surface, gk_buffer *file)
{
    const texel_format *format = formats;
    while (format->pixels != surface->storage.pixels || format->blocks != surface->storage.blocks)
        format++;
    gk_buffer keys = {0};
    add_keys(format->pixels, &keys);
    uint32_t description_at = INDEX_AT + INDEX_ROW_BYTES * (uint32_t)surface->level_count;
    const uint32_t fields[FIELDS] = {
        [FORMAT] = format->vulkan_number,
        [TYPE_BYTES] = 1,
        [WIDTH] = (uint32_t)surface->size.width,
        [HEIGHT] = (uint32_t)surface->size.height,
        [FACES] = 1,
        [LEVELS] = (uint32_t)surface->level_count,
        [DESCRIPTION_AT] = description_at,
        [DESCRIPTION_BYTES] = description_bytes(format),
        [KEYS_AT] = description_at + description_bytes(format),
        [KEYS_BYTES] = (uint32_t)keys.size,
    };
    gk_buffer_add(file, mark, sizeof mark);
    gk_add_fields(file, fields, FIELDS);
    add_index(surface, fields[KEYS_AT] + fields[KEYS_BYTES], file);
    add_description(surface, format, file);
    gk_buffer_add(file, keys.bytes, keys.size);
    file->failed |= keys.failed;
    gk_buffer_free(&keys);
}

const gk_container gk_ktx2 = {"KTX2", "bad-ktx2", false, read_header, write_header};
