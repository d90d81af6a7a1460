/* Fuzzes the PNG writer: any page must decode to itself. The first three bytes give the storage and
 * the width, and the rest are the texels. */
#include <stdlib.h>

#include "image/png/png.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 3)
        return 0;
    gk_storage storage = {.pixels = (gk_pixels)(data[0] & 3), .premultiply = data[0] & 4};
    if ((data[0] & 24) == 24)
        storage.pixels = GK_PIXELS_RGB;
    gk_bitmap page = {.width = 1 + data[1] + (data[2] & 1) * 256,
                      .channels = data[0] & 8 ? 4 : 1,
                      .texels = (uint8_t *)data + 3};
    page.height = (int32_t)GK_MIN((size - 3) / (size_t)(page.width * page.channels), 2048U);

    gk_page_source source = gk_source_of(&page);
    gk_buffer file = {0};
    gk_image_match match = GK_IMAGE_SAME;
    if (page.height && gk_image_encode(&page, storage, &file) == GK_OK)
        gk_png_compare((const uint8_t *)file.bytes, file.size, &source, storage, &match);
    gk_buffer_free(&file);
    if (match != GK_IMAGE_SAME)
        abort();
    return 0;
}
