/* Saving a picture that a command has drawn. */
#include "tools/picture.h"

#include "base/store.h"
#include "image/image.h"
#include "output/aside.h"

gk_status gk_picture_save(const gk_bitmap *picture, const char *path, gk_diag *diag)
{
    gk_buffer file = {0};
    gk_storage storage = {.format = GK_IMAGE_PNG, .pixels = GK_PIXELS_RGBA};
    gk_status status = gk_image_encode(picture, storage, &file);
    if (status == GK_OK && !gk_is_png_file(path))
        status = gk_make_way(path, diag);
    if (status == GK_OK)
        status = gk_file_save(path, file.bytes, file.size, diag);
    gk_buffer_free(&file);
    return status;
}
