/* Reads ZIP archives, with the layout that PKWARE's APPNOTE gives, ZIP64 included. */
#include "syntax/zip.h"

#include <libdeflate.h>
#include <string.h>

#include "base/array.h"
#include "base/bytes.h"
#include "base/text.h"

enum {
    /* The fixed part of each record, in bytes. */
    HEADER_SIZE = 30,
    LISTING_SIZE = 46,
    END_SIZE = 22,
    END64_SIZE = 56,
    END64_POINTER_SIZE = 20,

    LONGEST_COMMENT = 65535,
    ZIP64_FIELD = 1,
    STORED = 0,
    DEFLATED = 8,
};

static gk_status fail(gk_zip *zip, const char *fault)
{
    zip->fault = fault;
    return GK_BAD_INPUT;
}

/* The record of this size and signature at an offset, or NULL when it is not there. */
static const uint8_t *record_at(const gk_zip *zip, uint64_t offset, size_t size,
                                const char *signature)
{
    bool fits = offset <= zip->size && size <= zip->size - offset;
    return fits && memcmp(zip->bytes + offset, signature, 4) == 0 ? zip->bytes + offset : NULL;
}

/* The archive's last record says where the list of files is. Only a comment may follow it. */
static gk_status find_list(gk_zip *zip, uint64_t *offset, uint64_t *count)
{
    const uint8_t *end = NULL;
    for (size_t back = END_SIZE; !end && back <= GK_MIN(zip->size, END_SIZE + LONGEST_COMMENT);
         back++)
        end = record_at(zip, zip->size - back, END_SIZE, "PK\5\6");
    if (!end)
        return fail(zip, "it is cut short");
    *count = gk_little_endian(end + 10, 2);
    *offset = gk_little_endian(end + 16, 4);
    uint64_t pointer_offset = (uint64_t)(end - zip->bytes) - END64_POINTER_SIZE;
    const uint8_t *pointer = record_at(zip, pointer_offset, END64_POINTER_SIZE, "PK\6\7");
    const uint8_t *end64 =
        pointer ? record_at(zip, gk_little_endian(pointer + 8, 8), END64_SIZE, "PK\6\6") : NULL;
    if (end64) {
        *count = gk_little_endian(end64 + 32, 8);
        *offset = gk_little_endian(end64 + 48, 8);
    }
    return *count <= zip->size / LISTING_SIZE ? GK_OK : fail(zip, "its list of parts is broken");
}

/* A number that is all ones in its usual place is given in full in an extra field. */
static void read_large_numbers(const uint8_t *extra, size_t size, gk_zip_file *file)
{
    while (size >= 4) {
        size_t field_size = GK_MIN(4 + (size_t)gk_little_endian(extra + 2, 2), size), at = 4;
        bool is_zip64 = gk_little_endian(extra, 2) == ZIP64_FIELD;
        uint64_t *numbers[] = {&file->size, &file->packed_size, &file->header_offset};
        for (size_t i = 0; is_zip64 && i < GK_COUNT(numbers) && at + 8 <= field_size; i++) {
            if (*numbers[i] == UINT32_MAX) {
                *numbers[i] = gk_little_endian(extra + at, 8);
                at += 8;
            }
        }
        extra += field_size;
        size -= field_size;
    }
}

/* Reads one file of the list, and moves *offset to the next. */
static gk_status read_listing(gk_zip *zip, uint64_t *offset, gk_arena *arena, gk_zip_file *file)
{
    const uint8_t *at = record_at(zip, *offset, LISTING_SIZE, "PK\1\2");
    if (!at)
        return fail(zip, "its list of parts is broken");
    size_t name_size = (size_t)gk_little_endian(at + 28, 2);
    size_t extra_size = (size_t)gk_little_endian(at + 30, 2);
    *offset += LISTING_SIZE + name_size + extra_size + gk_little_endian(at + 32, 2);
    if (*offset > zip->size)
        return fail(zip, "its list of parts is broken");
    char *name = gk_arena_copy(arena, at + LISTING_SIZE, name_size);
    if (!name)
        return GK_NO_MEMORY;
    for (char *letter = name; *letter; letter++)
        *letter = (char)(*letter == '\\' ? '/' : gk_lower(*letter));
    *file = (gk_zip_file){
        .name = name + (*name == '/'),
        .is_encrypted = at[8] & 1,
        .method = (uint32_t)gk_little_endian(at + 10, 2),
        .checksum = (uint32_t)gk_little_endian(at + 16, 4),
        .packed_size = gk_little_endian(at + 20, 4),
        .size = gk_little_endian(at + 24, 4),
        .header_offset = gk_little_endian(at + 42, 4),
    };
    read_large_numbers(at + LISTING_SIZE + name_size, extra_size, file);
    if (file->packed_size > zip->size)
        return fail(zip, "a part is larger than the whole file");
    return GK_OK;
}

static int compare_names(const void *a, const void *b)
{
    const char *x = ((const gk_zip_file *)a)->name, *y = ((const gk_zip_file *)b)->name;
    while (*x && gk_lower(*x) == gk_lower(*y))
        x++, y++;
    return GK_COMPARE(gk_lower((unsigned char)*x), gk_lower((unsigned char)*y));
}

gk_status gk_zip_open(const void *bytes, size_t size, gk_arena *arena, gk_zip *zip)
{
    *zip = (gk_zip){.bytes = bytes, .size = size};
    uint64_t offset, count;
    GK_TRY(find_list(zip, &offset, &count));
    zip->files = gk_arena_alloc(arena, (size_t)count, sizeof *zip->files);
    if (!zip->files)
        return GK_NO_MEMORY;
    for (; zip->file_count < count; zip->file_count++)
        GK_TRY(read_listing(zip, &offset, arena, &zip->files[zip->file_count]));
    gk_sort(zip->files, zip->file_count, sizeof *zip->files, compare_names);
    return GK_OK;
}

const gk_zip_file *gk_zip_find(const gk_zip *zip, const char *name)
{
    return gk_find_sorted(&(gk_zip_file){.name = name}, zip->files, zip->file_count,
                          sizeof *zip->files, compare_names);
}

static gk_status inflate_file(gk_zip *zip, const gk_zip_file *file, const uint8_t *packed,
                              void *out)
{
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        return GK_NO_MEMORY;
    enum libdeflate_result result = libdeflate_deflate_decompress(
        decompressor, packed, (size_t)file->packed_size, out, (size_t)file->size, NULL);
    libdeflate_free_decompressor(decompressor);
    return result == LIBDEFLATE_SUCCESS ? GK_OK : fail(zip, "a part cannot be unpacked");
}

gk_status gk_zip_unpack(gk_zip *zip, const gk_zip_file *file, void *out)
{
    const uint8_t *header = record_at(zip, file->header_offset, HEADER_SIZE, "PK\3\4");
    if (!header)
        return fail(zip, "a part is not where the list of parts says");
    uint64_t start = file->header_offset + HEADER_SIZE + gk_little_endian(header + 26, 2) +
                     gk_little_endian(header + 28, 2);
    if (start + file->packed_size > zip->size)
        return fail(zip, "a part is cut short");
    if (file->method == DEFLATED)
        GK_TRY(inflate_file(zip, file, zip->bytes + start, out));
    else if (file->method != STORED)
        return fail(zip, "a part is packed by a method other than deflate");
    else if (file->size != file->packed_size)
        return fail(zip, "a part has two different sizes");
    else
        memcpy(out, zip->bytes + start, (size_t)file->size);
    if (libdeflate_crc32(0, out, (size_t)file->size) != file->checksum)
        return fail(zip, "a part does not match its checksum");
    return GK_OK;
}
