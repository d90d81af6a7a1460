/* The libraries that this program runs on. */
#include "tools/libraries.h"

#include <glyphkiln/glyphkiln.h>

#include "font/versions.h"
#include "image/versions.h"
#include "syntax/versions.h"

gk_libraries gk_list_libraries(void)
{
    gk_libraries libraries = {{gk_library("glyphkiln", gk_version())}};
    gk_font_versions(&libraries.items[1]);
    gk_image_versions(&libraries.items[3]);
    gk_syntax_versions(&libraries.items[5]);
    return libraries;
}
