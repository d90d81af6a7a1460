/* The libraries that this program runs on. */
#include "tools/libraries.h"

#include <glyphkiln/glyphkiln.h>

#include "font/versions.h"
#include "image/versions.h"
#include "syntax/versions.h"
#include "text/break_points.h"
#include "text/direction.h"

gk_libraries gk_list_libraries(void)
{
    gk_libraries libraries = {{gk_library("glyphkiln", gk_version())}};
    gk_font_versions(&libraries.items[1]);
    gk_image_versions(&libraries.items[3]);
    gk_syntax_versions(&libraries.items[5]);
    libraries.items[7] = gk_line_breaker_version();
    libraries.items[8] = gk_direction_finder_version();
    return libraries;
}
