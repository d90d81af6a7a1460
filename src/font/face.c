/* A FreeType face: opening it, and reading its names. */
#include "font/face.h"

#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "base/text.h"

#include FT_MODULE_H
#include FT_SFNT_NAMES_H
#include FT_TRUETYPE_IDS_H

/* Only a damaged font makes FreeType ask for more bytes than this in one allocation. */
enum { LARGEST_ALLOCATION = 1 << 29 };

static void *resize(FT_Memory memory, long old_size, long size, void *block)
{
    (void)old_size;
    if (size <= 0 || size > LARGEST_ALLOCATION)
        return NULL;
    void *resized = block ? realloc(block, (size_t)size) : malloc((size_t)size);
    if (!resized)
        ((gk_face *)memory->user)->out_of_memory = true;
    return resized;
}

static void *allocate(FT_Memory memory, long size)
{
    return resize(memory, 0, size, NULL);
}

static void release(FT_Memory memory, void *block)
{
    (void)memory;
    free(block);
}

gk_status gk_face_status(const gk_face *face, FT_Error error)
{
    return gk_unless_out_of_memory(face->out_of_memory ? GK_NO_MEMORY
                                   : error             ? GK_BAD_INPUT
                                                       : GK_OK);
}

gk_status gk_face_open(gk_face *face, gk_source source)
{
    /* FT_Init_FreeType would read FREETYPE_PROPERTIES, which changes outlines. */
    *face = (gk_face){.memory = {face, allocate, release, resize}};
    FT_Error error = FT_New_Library(&face->memory, &face->library);
    if (!error)
        FT_Add_Default_Modules(face->library);
    if (!error && !face->out_of_memory)
        error = FT_New_Memory_Face(face->library, source.bytes.bytes, (FT_Long)source.bytes.size,
                                   source.index, &face->ft);
    gk_status status = gk_face_status(face, error);
    if (status != GK_OK)
        gk_face_close(face);
    return status;
}

void gk_face_close(gk_face *face)
{
    if (face->library)
        FT_Done_Library(face->library);
    *face = (gk_face){0};
}

static void add_decoded(const FT_SfntName *entry, gk_buffer *out)
{
    gk_table text = {entry->string, entry->string_len};
    if (entry->platform_id == TT_PLATFORM_MACINTOSH) {
        for (size_t i = 0; i < text.size && text.bytes[i]; i++)
            gk_buffer_add_utf8(out, text.bytes[i] < 0x80 ? text.bytes[i] : 0xFFFD);
        return;
    }
    for (size_t i = 0; gk_u16(text, i); i += 2) {
        uint32_t unit = gk_u16(text, i), next = gk_u16(text, i + 2);
        if (unit >> 10 == 0x36 && next >> 10 == 0x37) {
            unit = 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF));
            i += 2;
        }
        gk_buffer_add_utf8(out, unit);
    }
}

void gk_face_add_name(const gk_face *face, unsigned name_id, gk_buffer *out)
{
    FT_SfntName best = {0}, entry;
    int best_rank = 0;
    for (FT_UInt i = 0; i < FT_Get_Sfnt_Name_Count(face->ft); i++) {
        if (FT_Get_Sfnt_Name(face->ft, i, &entry) || entry.name_id != name_id)
            continue;
        bool english = (entry.language_id & 0x3FF) == (TT_MS_LANGID_ENGLISH_UNITED_STATES & 0x3FF);
        int rank = entry.platform_id != TT_PLATFORM_MICROSOFT ? 1 : english ? 3 : 2;
        if (rank > best_rank) {
            best = entry;
            best_rank = rank;
        }
    }
    add_decoded(&best, out);
}

/* FreeType's own name has `?` for each letter that is not ASCII. */
void gk_face_add_family(const gk_face *face, gk_buffer *out)
{
    const char *plain = face->ft->family_name ? face->ft->family_name : "";
    size_t start = out->size;
    if (strchr(plain, '?'))
        gk_face_add_name(face, TT_NAME_ID_TYPOGRAPHIC_FAMILY, out);
    if (strchr(plain, '?') && out->size == start)
        gk_face_add_name(face, TT_NAME_ID_FONT_FAMILY, out);
    if (out->size == start)
        gk_buffer_add_text(out, plain);
}

bool gk_face_is_called(const gk_face *face, const char *name, bool whole)
{
    const char *style =
        face->ft->family_name ? gk_after_loosely(name, face->ft->family_name) : NULL;
    if (style &&
        (*style ? face->ft->style_name && gk_equal_loosely(style, face->ft->style_name) : !whole))
        return true;
    bool found = false;
    gk_buffer text = {0};
    for (FT_UInt i = 0; i < FT_Get_Sfnt_Name_Count(face->ft) && !found; i++) {
        FT_SfntName entry;
        if (FT_Get_Sfnt_Name(face->ft, i, &entry))
            continue;
        unsigned id = entry.name_id;
        bool is_family = id == TT_NAME_ID_FONT_FAMILY || id == TT_NAME_ID_TYPOGRAPHIC_FAMILY;
        if (id == TT_NAME_ID_FULL_NAME || id == TT_NAME_ID_PS_NAME || (is_family && !whole)) {
            gk_buffer_resize(&text, 0);
            add_decoded(&entry, &text);
            found = gk_equal_loosely(name, gk_buffer_text(&text));
        }
    }
    gk_buffer_free(&text);
    return found;
}
