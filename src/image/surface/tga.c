/* The header of Truevision's TGA. */
#include "image/bytes.h"
#include "image/surface/surface.h"

/* Where the fields are. */
enum { ID_BYTES, HAS_PALETTE, TYPE, WIDTH = 12, HEIGHT = 14, DEPTH = 16, FLAGS, HEADER_BYTES };
enum { TYPE_PALETTE = 1, TYPE_COLOR, TYPE_GRAY, TYPE_HAS_RUNS = 8 };
/* The lowest four bits of the flags count the bits of alpha. BMFont leaves them 0 even when there
 * are 8, so they are not read. */
enum { FROM_RIGHT = 0x10, FROM_TOP = 0x20, INTERLEAVED = 0xC0 };

/* TGA has no mark at its start, so a file counts as one when these fields make sense. */
bool gk_tga_size(const uint8_t *bytes, size_t size, gk_size *out)
{
    if (size < HEADER_BYTES)
        return false;
    int type = bytes[TYPE] & ~TYPE_HAS_RUNS, depth = bytes[DEPTH];
    if (bytes[HAS_PALETTE] > 1 || type < TYPE_PALETTE || type > TYPE_GRAY ||
        !(depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32))
        return false;
    *out = (gk_size){(int32_t)gk_load_number(bytes + WIDTH, 2),
                     (int32_t)gk_load_number(bytes + HEIGHT, 2)};
    return true;
}

static const char *read_header(const uint8_t *bytes, size_t size, gk_surface *surface)
{
    (void)size;
    int type = bytes[TYPE] & ~TYPE_HAS_RUNS, depth = bytes[DEPTH];
    if (bytes[HAS_PALETTE] || !(type == TYPE_GRAY ? depth == 8 : type == TYPE_COLOR && depth >= 24))
        return "only 8-bit gray and 24-bit or 32-bit colour are read; save it as one of those";
    if (bytes[FLAGS] & (FROM_RIGHT | INTERLEAVED))
        return "its rows are mirrored or interleaved; save it without that";
    gk_storage *storage = &surface->storage;
    storage->format = GK_IMAGE_TGA;
    storage->pixels = depth == 8 ? GK_PIXELS_GRAY : depth == 24 ? GK_PIXELS_RGB : GK_PIXELS_RGBA;
    storage->compression = bytes[TYPE] & TYPE_HAS_RUNS ? GK_COMPRESSION_BEST : GK_COMPRESSION_FAST;
    surface->layout = gk_texel_layout_of(storage->pixels, true);
    surface->is_bottom_up = !(bytes[FLAGS] & FROM_TOP);
    surface->level_count = 1;
    surface->offsets[0] = HEADER_BYTES + bytes[ID_BYTES];
    return NULL;
}

static void write_header(gk_surface *surface, gk_buffer *file)
{
    size_t texel_bytes = surface->layout.bytes;
    uint8_t header[HEADER_BYTES] = {
        [TYPE] = (texel_bytes == 1 ? TYPE_GRAY : TYPE_COLOR) |
                 (gk_storage_has_runs(surface->storage) ? TYPE_HAS_RUNS : 0),
        [DEPTH] = (uint8_t)(8 * texel_bytes),
        [FLAGS] = FROM_TOP | (texel_bytes == 4 ? 8 : 0),
    };
    gk_store_number(header + WIDTH, 2, (uint32_t)surface->size.width);
    gk_store_number(header + HEIGHT, 2, (uint32_t)surface->size.height);
    gk_buffer_add(file, header, sizeof header);
    surface->offsets[0] = HEADER_BYTES;
}

const gk_container gk_tga = {"TGA", "bad-tga", true, read_header, write_header};
