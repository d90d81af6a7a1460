/* Opening the face that a font entry names: finding it in its file, checking that the file is
 * complete, and decompressing it. */
#include "font/source.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/names.h"
#include "base/text.h"
#include "font/cache.h"

#include FT_GZIP_H
#include FT_TRUETYPE_TABLES_H

static bool starts(gk_table bytes, const char *signature, size_t size)
{
    return bytes.size >= size && memcmp(bytes.bytes, signature, size) == 0;
}

static bool is_gzip(gk_table bytes)
{
    enum { SMALLEST = 18 };
    return bytes.size >= SMALLEST && starts(bytes, "\x1F\x8B", 2);
}

static bool is_woff(gk_table bytes)
{
    return starts(bytes, "wOFF", 4) || starts(bytes, "wOF2", 4);
}

static bool is_sfnt(gk_table bytes)
{
    return starts(bytes, "\0\1\0\0", 4) || starts(bytes, "OTTO", 4) || starts(bytes, "true", 4) ||
           starts(bytes, "ttcf", 4);
}

/* How long the file says that it is. FreeType drops tables that run past the end and reports
 * nothing, and a font cut there would bake with no kerning, or with blank glyphs. */
static uint64_t declared_size(gk_table bytes, long index)
{
    if (is_woff(bytes))
        return gk_u32(bytes, 8);
    if (!is_sfnt(bytes))
        return 0;
    size_t directory = starts(bytes, "ttcf", 4) ? gk_u32(bytes, 12 + 4 * (size_t)index) : 0;
    size_t start = gk_table_offset(bytes, directory);
    size_t count = gk_u16(bytes, start + 4), records = start + 12;
    uint64_t size = (uint64_t)directory + 12 + 16 * count;
    for (size_t record = records; record < records + 16 * count; record += 16) {
        uint64_t length = gk_u32(bytes, record + 12);
        if (length)
            size = GK_MAX(size, gk_u32(bytes, record + 8) + length);
    }
    return size;
}

static gk_status open_if_complete(gk_source source, gk_located_text path, gk_diag *diag,
                                  gk_face *face)
{
    uint64_t declared = declared_size(source.bytes, source.index);
    if (declared > source.bytes.size)
        return gk_error(diag, path.place, "bad-font",
                        "%s is incomplete: it has %zu bytes, but its tables need %llu; copy or "
                        "download it again",
                        path.text, source.bytes.size, (unsigned long long)declared);
    gk_status status = source.bytes.size ? gk_face_open(face, source) : GK_BAD_INPUT;
    if (status != GK_BAD_INPUT)
        return status;
    const char *cause = "is not a font that FreeType can read";
    if (!source.bytes.size)
        cause = "is empty, not a font";
    else if (is_sfnt(source.bytes) || is_woff(source.bytes))
        cause = "is a damaged font";
    else if (starts(source.bytes, "version https://git-lfs", 23))
        cause = "is a Git LFS pointer, not a font; run `git lfs pull`";
    return gk_error(diag, path.place, "bad-font", "%s %s", path.text, cause);
}

/* A name with its style wins over a family's, and a family means its regular face. */
static int rank_face(const gk_face *face, const char *name)
{
    if (gk_face_is_called(face, name, true))
        return 3;
    if (!gk_face_is_called(face, name, false))
        return 0;
    return face->ft->style_name && gk_equal_loosely(face->ft->style_name, "Regular") ? 2 : 1;
}

/* Sets source->index to the face that `wanted` names among `count`. */
static gk_status find_face(gk_source *source, long count, gk_located_text wanted, const char *path,
                           gk_diag *diag)
{
    int64_t number;
    if (gk_parse_int(wanted.text, &number) && number >= 0 && number < count) {
        source->index = (long)number;
        return GK_OK;
    }
    gk_buffer known = {0};
    gk_status status = GK_OK;
    int best_rank = 0;
    for (long i = 0; i < count && status != GK_NO_MEMORY; i++) {
        gk_face face;
        status = gk_face_open(&face, (gk_source){source->bytes, i});
        if (status != GK_OK)
            continue;
        int rank = rank_face(&face, wanted.text);
        if (rank > best_rank) {
            best_rank = rank;
            source->index = i;
        }
        gk_buffer_printf(&known, "%s%ld \"", known.size ? ", " : "", i);
        gk_face_add_family(&face, &known);
        gk_buffer_printf(&known, " %s\"", face.ft->style_name ? face.ft->style_name : "");
        status = gk_face_status(&face, 0);
        gk_face_close(&face);
    }
    if (status != GK_NO_MEMORY)
        status = best_rank ? GK_OK
                           : gk_error(diag, wanted.place, "unknown-face",
                                      "%s has no face \"%s\"; it has %s", path, wanted.text,
                                      gk_buffer_text(&known));
    gk_buffer_free(&known);
    return status;
}

/* HarfBuzz cannot read WOFF, and each worker would decompress it again. */
static gk_status unpack_once(gk_font_file *file, const gk_face *face, gk_source *source)
{
    size_t at = 0;
    while (at < file->unpacked.count && file->unpacked.items[at].index != source->index)
        at++;
    if (at == file->unpacked.count) {
        FT_ULong size = 0;
        GK_TRY(gk_face_status(face, FT_Load_Sfnt_Table(face->ft, 0, 0, NULL, &size)));
        uint8_t *bytes = GK_RESERVE(&file->unpacked, 1) ? gk_zeroed(size, 1) : NULL;
        if (!bytes)
            return GK_NO_MEMORY;
        file->unpacked.items[file->unpacked.count++] =
            (gk_unpacked_font){source->index, bytes, size};
        GK_TRY(gk_face_status(face, FT_Load_Sfnt_Table(face->ft, 0, 0, bytes, &size)));
    }
    *source = (gk_source){{file->unpacked.items[at].bytes, file->unpacked.items[at].size}, 0};
    return GK_OK;
}

/* FreeType reads a .pcf.gz as a stream, and starts again whenever a glyph lies before the last one.
 * A file that cannot be unpacked at once is left to that. */
static gk_status gunzip_once(gk_font_file *file, gk_face *face, gk_source *source)
{
    gk_table packed = source->bytes;
    if (!file->unpacked.count) {
        const uint8_t *end = packed.bytes + packed.size; /* the size is last, little-endian */
        FT_ULong size = end[-4] | end[-3] << 8 | end[-2] << 16 | (FT_ULong)end[-1] << 24;
        if (size > GK_MAX_FILE_BYTES)
            return GK_OK;
        uint8_t *bytes = GK_RESERVE(&file->unpacked, 1) ? gk_zeroed(size, 1) : NULL;
        if (!bytes)
            return GK_NO_MEMORY;
        if (FT_Gzip_Uncompress(&face->memory, bytes, &size, packed.bytes, (FT_ULong)packed.size)) {
            free(bytes);
            return gk_face_status(face, 0);
        }
        file->unpacked.items[file->unpacked.count++] = (gk_unpacked_font){0, bytes, size};
    }
    source->bytes = (gk_table){file->unpacked.items[0].bytes, file->unpacked.items[0].size};
    gk_face_close(face);
    return gk_face_open(face, *source);
}

gk_status gk_source_open(gk_font_cache *cache, const gk_font_entry *entry, gk_diag *diag,
                         gk_source *source, gk_face *face)
{
    gk_font_file *file;
    GK_TRY(gk_font_cache_read(cache, entry->file, diag, &file));
    *source = (gk_source){{file->content.bytes, file->content.size}, 0};
    GK_TRY(open_if_complete(*source, entry->file, diag, face));
    if (entry->face.text)
        GK_TRY(find_face(source, GK_MIN(face->ft->num_faces, GK_MOST_FACES), entry->face,
                         entry->file.text, diag));
    if (source->index != 0) {
        gk_face_close(face);
        GK_TRY(open_if_complete(*source, entry->file, diag, face));
    }
    gk_status status = is_woff(source->bytes)   ? unpack_once(file, face, source)
                       : is_gzip(source->bytes) ? gunzip_once(file, face, source)
                                                : GK_OK;
    return status == GK_BAD_INPUT ? gk_error(diag, entry->file.place, "bad-font",
                                             "%s is a damaged font", entry->file.text)
                                  : status;
}
