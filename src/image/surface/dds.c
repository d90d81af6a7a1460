/* The header of Microsoft's DDS, in the form of Direct3D 9, which every loader reads. */
#include "image/bytes.h"
#include "image/surface/surface.h"

/* The header is a row of four-byte fields. */
enum {
    MARK,
    OWN_BYTES,
    FLAGS,
    HEIGHT,
    WIDTH,
    PITCH,
    LEVELS = 7,
    FORMAT_BYTES = 19,
    FORMAT_FLAGS,
    FORMAT_NAME,
    BITS,
    MASKS, /* red, green, blue, alpha */
    CAPS = 27,
    MORE_CAPS,
    FIELDS = 32,
    HEADER_BYTES = 4 * FIELDS,
};
enum { HAS_BASICS = 0x1007, HAS_PITCH = 8, HAS_LEVELS = 0x20000, HAS_LEVEL_BYTES = 0x80000 };
enum { FORMAT_ALPHA = 1, FORMAT_NAMED = 4, FORMAT_RGB = 0x40, FORMAT_GRAY = 0x20000 };
enum { IS_TEXTURE = 0x1000, IS_MIPMAPPED = 0x400008, IS_CUBE_OR_VOLUME = 0x200200 };

static const char mark[] = "DDS ";

/* A kind of block is written under its first name. */
static const struct {
    char name[5];
    gk_blocks blocks;
} block_names[] = {
    {"DXT1", GK_BLOCKS_BC1}, {"DXT3", GK_BLOCKS_BC2}, {"DXT5", GK_BLOCKS_BC3},
    {"ATI1", GK_BLOCKS_BC4}, {"BC4U", GK_BLOCKS_BC4},
};

static uint32_t name_as_field(const char *name)
{
    return gk_load_number((const uint8_t *)name, 4);
}

static uint32_t field(const uint8_t *bytes, size_t index)
{
    return gk_load_number(bytes + 4 * index, 4);
}

bool gk_dds_size(const uint8_t *bytes, size_t size, gk_size *out)
{
    if (size < 4 * (size_t)PITCH || field(bytes, MARK) != name_as_field(mark))
        return false;
    *out = gk_load_size(bytes + 4 * WIDTH, bytes + 4 * HEIGHT);
    return true;
}

/* The byte of a texel that a mask selects, or -1 for any other mask. */
static int8_t byte_of_mask(uint32_t mask, size_t texel_bytes)
{
    for (size_t i = 0; i < texel_bytes; i++)
        if (mask == 0xFFU << 8 * i)
            return (int8_t)i;
    return -1;
}

static bool read_layout(const uint8_t *bytes, gk_surface *surface)
{
    uint32_t bits = field(bytes, BITS), flags = field(bytes, FORMAT_FLAGS);
    gk_pixels *pixels = &surface->storage.pixels;
    /* BMFont calls its one channel alpha. It is the coverage, as gray is. */
    if (bits == 8 || (bits == 16 && (flags & FORMAT_GRAY))) {
        *pixels = bits == 8 ? GK_PIXELS_GRAY : GK_PIXELS_GRAY_ALPHA;
        surface->layout = gk_texel_layout_of(*pixels, false);
        uint32_t red = field(bytes, MASKS), alpha = field(bytes, MASKS + 3);
        return bits == 8 ? red == 0xFF || alpha == 0xFF : red == 0xFF && alpha == 0xFF00;
    }
    if ((bits != 24 && bits != 32) || !(flags & FORMAT_RGB))
        return false;
    bool has_alpha = flags & FORMAT_ALPHA;
    *pixels = has_alpha ? GK_PIXELS_RGBA : GK_PIXELS_RGB;
    surface->layout = (gk_texel_layout){bits / 8, {[3] = -1}};
    for (size_t i = 0; i < 3U + has_alpha; i++)
        if ((surface->layout.at[i] = byte_of_mask(field(bytes, MASKS + i), bits / 8)) < 0)
            return false;
    return true;
}

static bool read_blocks(const uint8_t *bytes, gk_storage *storage)
{
    for (size_t i = 0; i < GK_COUNT(block_names); i++)
        if (field(bytes, FORMAT_NAME) == name_as_field(block_names[i].name))
            storage->blocks = block_names[i].blocks;
    storage->pixels = gk_blocks_have_one_channel(storage->blocks) ? GK_PIXELS_GRAY : GK_PIXELS_RGBA;
    return storage->blocks != GK_BLOCKS_NONE;
}

/* The pitch is not read: BMFont rounds it up, but does not pad its rows. */
static const char *read_header(const uint8_t *bytes, size_t size, gk_surface *surface)
{
    if (size < HEADER_BYTES)
        return gk_cut_short;
    if (field(bytes, OWN_BYTES) != HEADER_BYTES - 4)
        return "its header is damaged";
    if (field(bytes, MORE_CAPS) & IS_CUBE_OR_VOLUME)
        return "it is a cube or a volume, not one picture";
    surface->storage.format = GK_IMAGE_DDS;
    if (!(field(bytes, FORMAT_FLAGS) & FORMAT_NAMED ? read_blocks(bytes, &surface->storage)
                                                    : read_layout(bytes, surface)))
        return "only 8-bit channels, DXT1, DXT3, DXT5 and BC4 are read, with no DX10 header; save "
               "it as one of those";
    const char *fault = gk_surface_take_levels(
        surface, field(bytes, FLAGS) & HAS_LEVELS ? field(bytes, LEVELS) : 1);
    gk_surface_lay_out(surface, HEADER_BYTES);
    return fault;
}

static void describe_blocks(const gk_surface *surface, uint32_t *fields)
{
    fields[FLAGS] |= HAS_LEVEL_BYTES;
    fields[PITCH] = (uint32_t)gk_surface_level_bytes(surface, 0);
    fields[FORMAT_FLAGS] = FORMAT_NAMED;
    for (size_t i = GK_COUNT(block_names); i-- > 0;)
        if (block_names[i].blocks == surface->storage.blocks)
            fields[FORMAT_NAME] = name_as_field(block_names[i].name);
}

static void describe_layout(const gk_surface *surface, uint32_t *fields)
{
    gk_texel_layout layout = surface->layout;
    bool is_gray = layout.bytes <= 2;
    fields[FLAGS] |= HAS_PITCH;
    fields[PITCH] = (uint32_t)gk_surface_row_bytes(surface, 0);
    fields[FORMAT_FLAGS] =
        (is_gray ? FORMAT_GRAY : FORMAT_RGB) | (layout.at[3] < 0 ? 0 : FORMAT_ALPHA);
    fields[BITS] = 8 * (uint32_t)layout.bytes;
    for (int i = 0; i < 4; i++)
        if (layout.at[i] >= 0 && !(is_gray && (i == 1 || i == 2)))
            fields[MASKS + i] = 0xFFU << 8 * layout.at[i];
}

static void write_header(gk_surface *surface, gk_buffer *file)
{
    bool has_levels = surface->level_count > 1;
    uint32_t fields[FIELDS] = {
        [MARK] = name_as_field(mark),
        [OWN_BYTES] = HEADER_BYTES - 4,
        [FLAGS] = HAS_BASICS | (has_levels ? HAS_LEVELS : 0),
        [HEIGHT] = (uint32_t)surface->size.height,
        [WIDTH] = (uint32_t)surface->size.width,
        [LEVELS] = (uint32_t)surface->level_count,
        [FORMAT_BYTES] = 4 * (CAPS - FORMAT_BYTES),
        [CAPS] = IS_TEXTURE | (has_levels ? IS_MIPMAPPED : 0),
    };
    (surface->storage.blocks ? describe_blocks : describe_layout)(surface, fields);
    gk_add_fields(file, fields, FIELDS);
    gk_surface_lay_out(surface, HEADER_BYTES);
}

const gk_container gk_dds = {"DDS", "bad-dds", true, read_header, write_header};
