/* Finding a font file by the name of a face in it. */
#include "font/find.h"

#include <stdlib.h>

#include "base/glob.h"
#include "base/names.h"
#include "base/path.h"
#include "base/text.h"
#include "font/face.h"

typedef struct search {
    const char *name;
    bool bold, italic;
    gk_font_match best;
    int best_rank;
} search;

bool gk_has_font_extension(const char *path)
{
    static const char *const extensions[] = {".ttf", ".otf",  ".ttc",   ".otc", ".otb",
                                             ".fon", ".woff", ".woff2", ".bdf", ".pcf"};
    for (size_t i = 0; i < GK_COUNT(extensions); i++)
        if (gk_equal_nocase(gk_path_extension(path), extensions[i]))
            return true;
    return false;
}

/* Keeps the face if it is the best match so far. Bold and italic can be added to a face but never
 * removed, so a face with an unwanted style ranks lowest. */
static void rank_face(search *s, const gk_face *face, const char *path)
{
    if (s->name && !gk_face_is_called(face, s->name, false))
        return;
    FT_Face ft = face->ft;
    gk_font_match match = {path, (int)ft->face_index, (ft->style_flags & FT_STYLE_FLAG_BOLD) != 0,
                           (ft->style_flags & FT_STYLE_FLAG_ITALIC) != 0, (int)ft->num_faces};
    const char *style = ft->style_name ? ft->style_name : "";
    bool is_usual_style = gk_equal_loosely(style, "Regular") || gk_equal_loosely(style, "Bold") ||
                          gk_equal_loosely(style, "Italic") ||
                          gk_equal_loosely(style, "Bold Italic");
    int rank = 1 + is_usual_style + 2 * (s->name && gk_face_is_called(face, s->name, true)) +
               4 * ((match.bold == s->bold) + (match.italic == s->italic)) +
               16 * (match.bold <= s->bold && match.italic <= s->italic);
    if (rank > s->best_rank) {
        s->best = match;
        s->best_rank = rank;
    }
}

/* Files that cannot be read are skipped, since font folders hold many other kinds of file. */
static gk_status rank_file(search *s, const char *path)
{
    gk_mapping file;
    gk_status status = gk_file_map(path, true, &(gk_diag){0}, GK_NOWHERE, &file);
    for (long index = 0, count = 1; index < count && status == GK_OK && file.size; index++) {
        gk_face face;
        status = gk_face_open(&face, (gk_source){{file.bytes, file.size}, index});
        if (status == GK_OK) {
            count = face.ft->num_faces;
            rank_face(s, &face, path);
        }
        gk_face_close(&face);
    }
    gk_file_unmap(&file);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

gk_status gk_font_find(const char *folder, const char *name, bool bold, bool italic,
                       gk_arena *arena, gk_diag *diag, gk_font_match *match)
{
    search s = {.name = name, .bold = bold, .italic = italic};
    gk_inputs inputs = {0};
    gk_paths files = {0};
    gk_finder finder = {.inputs = &inputs, .diag = diag};
    gk_status status = gk_file_stat(folder).kind == GK_FILE_PLAIN
                           ? rank_file(&s, folder)
                           : gk_glob(&finder, folder, "**", GK_NOWHERE, &files);
    for (size_t i = 0; i < files.count && status == GK_OK; i++)
        if (gk_has_font_extension(files.items[i]))
            status = rank_file(&s, files.items[i]);
    *match = s.best;
    if (s.best.path && !(match->path = gk_arena_text(arena, s.best.path)))
        status = GK_NO_MEMORY;
    free(files.items);
    gk_inputs_free(&inputs);
    return status;
}
