/* The versions of the libraries that this folder uses. */
#include "image/versions.h"

#include <libdeflate.h>
#include <png.h>

void gk_image_versions(gk_library_version versions[2])
{
    versions[0] = gk_library("libpng", png_get_libpng_ver(NULL));
    /* libdeflate tells only the version that this was built against. */
    versions[1] = gk_library("libdeflate", LIBDEFLATE_VERSION_STRING);
}
