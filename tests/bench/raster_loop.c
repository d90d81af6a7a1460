/* The benchmarks' unit of time: FreeType renders each glyph once, on one thread. */
#include <ft2build.h>
#include FT_FREETYPE_H

#include "job.h"

int main(int count, char **arguments)
{
    job work = job_read(count, arguments);
    FT_Library library;
    FT_Face face;
    require(!FT_Init_FreeType(&library) &&
                !FT_New_Memory_Face(library, work.font.bytes, (FT_Long)work.font.size, 0, &face) &&
                !FT_Set_Pixel_Sizes(face, 0, work.size_px),
            "FreeType cannot open the font");
    for (size_t i = 0; i < work.codepoints.count; i++)
        require(
            !FT_Load_Char(face, work.codepoints.items[i], FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT),
            "FreeType cannot render a glyph");
    FT_Done_FreeType(library);
    job_free(&work);
    return EXIT_SUCCESS;
}
