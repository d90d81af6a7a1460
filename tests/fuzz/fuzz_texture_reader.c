/* Fuzzes the readers of TGA, DDS and KTX2: a file gives a picture of its size, or one error. */
#include <stdlib.h>

#include "image/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gk_diag diag = {0};
    gk_bitmap picture;
    gk_storage stored;
    gk_size claimed;
    gk_status status = gk_image_decode(data, size, "a.tga", &diag, &picture, &stored);
    if (status != GK_OK) {
        if (picture.texels || diag.errors != (status == GK_BAD_INPUT))
            abort();
        return 0;
    }
    if (!gk_image_size(data, size, &claimed) || picture.width != claimed.width ||
        picture.height != claimed.height || diag.errors)
        abort();
    gk_image_match match;
    gk_page_source source = gk_source_of(&picture);
    gk_image_compare(data, size, &source, (gk_storage){.format = stored.format}, &match);
    if (match != GK_IMAGE_SAME && match != GK_IMAGE_SAME_PIXELS)
        abort();
    gk_bitmap_free(&picture);
    return 0;
}
