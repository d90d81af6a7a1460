/* The versions of the libraries that this folder uses. */
#include "font/versions.h"

#include "font/state.h"

void gk_font_versions(gk_library_version versions[2])
{
    FT_Library library;
    FT_Int major = FREETYPE_MAJOR, minor = FREETYPE_MINOR, patch = FREETYPE_PATCH;
    if (FT_Init_FreeType(&library) == 0) {
        FT_Library_Version(library, &major, &minor, &patch);
        FT_Done_FreeType(library);
    }
    versions[0].name = "freetype";
    snprintf(versions[0].number, sizeof versions[0].number, "%d.%d.%d", major, minor, patch);
    versions[1] = gk_library("harfbuzz", hb_version_string());
}
