/* Fuzzes the writers of TGA, DDS and KTX2, and the reducing of colors. Any page must read back, as
 * itself where nothing is lost, and always with its clear and solid texels. The first three bytes
 * give the storage and the width, and the rest are the texels. */
#include <stdlib.h>
#include <string.h>

#include "image/colors.h"
#include "image/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct {
    gk_storage storage;
    int32_t channels;
} kinds[] = {
    {{.format = GK_IMAGE_TGA, .compression = GK_COMPRESSION_BEST}, 4},
    {{.format = GK_IMAGE_TGA, .compression = GK_COMPRESSION_BEST, .pixels = GK_PIXELS_GRAY}, 1},
    {{.format = GK_IMAGE_DDS}, 4},
    {{.format = GK_IMAGE_KTX2, .pixels = GK_PIXELS_GRAY_ALPHA}, 1},
    {{.format = GK_IMAGE_DDS, .blocks = GK_BLOCKS_BC3}, 4},
    {{.format = GK_IMAGE_KTX2, .blocks = GK_BLOCKS_BC3, .premultiply = true}, 1},
    {{.format = GK_IMAGE_DDS, .blocks = GK_BLOCKS_BC4, .pixels = GK_PIXELS_GRAY}, 1},
    {{.format = GK_IMAGE_KTX2, .blocks = GK_BLOCKS_ETC2}, 1},
    {{.format = GK_IMAGE_KTX2, .blocks = GK_BLOCKS_EAC, .pixels = GK_PIXELS_GRAY}, 1},
    {{.pixels = GK_PIXELS_INDEXED}, 4},
    {{.pixels = GK_PIXELS_INDEXED}, 1},
};

static bool agrees(gk_storage storage, const gk_bitmap *page, const gk_bitmap *decoded)
{
    size_t channels = (size_t)page->channels;
    for (size_t i = 0; i < gk_bitmap_bytes(page) / channels; i++) {
        const uint8_t *from = page->texels + i * channels, *to = decoded->texels + 4 * i;
        uint8_t was = from[channels - 1], is = to[storage.pixels == GK_PIXELS_GRAY ? 0 : 3];
        bool is_exact = !storage.blocks && !storage.colors;
        if (((is_exact || was == 0 || was == 255) && is != was) ||
            (is_exact && channels == 4 && memcmp(from, to, 4) != 0) ||
            (storage.premultiply && !was && (to[0] | to[1] | to[2])))
            return false;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 3)
        return 0;
    gk_storage storage = kinds[data[0] % GK_COUNT(kinds)].storage;
    storage.mipmaps = data[1] & 1;
    storage.colors = storage.pixels == GK_PIXELS_INDEXED ? GK_MAX(data[1] + 1, 2) : 0;
    gk_bitmap page = {.width = 1 + data[2],
                      .channels = kinds[data[0] % GK_COUNT(kinds)].channels,
                      .texels = (uint8_t *)data + 3};
    page.height = (int32_t)GK_MIN((size - 3) / (size_t)(page.width * page.channels), 2048U);
    gk_bitmap copy, decoded;
    if (!page.height || gk_bitmap_init(&copy, page.width, page.height, page.channels) != GK_OK)
        return 0;
    memcpy(copy.texels, page.texels, gk_bitmap_bytes(&page));
    gk_page_source source = gk_source_of(&page);
    gk_color_map *colors = NULL;
    if (storage.colors && gk_color_map_new(storage, &source, &colors) == GK_OK)
        gk_reduce_colors(storage, colors, &copy);
    gk_color_map_free(colors);

    gk_buffer file = {0};
    gk_diag diag = {0};
    if (gk_image_encode(&copy, storage, &file) != GK_OK ||
        gk_image_decode((uint8_t *)file.bytes, file.size, "a", &diag, &decoded, NULL) != GK_OK ||
        !agrees(storage, &page, &decoded))
        abort();
    gk_bitmap_free(&decoded);
    gk_bitmap_free(&copy);
    gk_buffer_free(&file);
    return 0;
}
