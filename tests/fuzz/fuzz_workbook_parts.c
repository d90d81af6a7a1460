/* Fuzzes the XML inside a workbook, which checksums would keep a fuzzer away from. The input is
 * the parts, with a form feed after each, and this puts them into an archive. */
#define FORMAT "xlsx"
#define IS_BINARY true
#define BUILDS_ITS_FILE
#include "string_file.h"

#include <libdeflate.h>

static const char *const names[] = {"_rels/.rels", "x/book", "x/_rels/book.rels",
                                    "x/strings",   "x/one",  "x/two"};

static void add_number(gk_buffer *out, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        gk_buffer_add_byte(out, i < 8 ? (int)(value >> 8 * i & 0xFF) : 0);
}

/* Stores one part, and lists it. The fields that the reader does not look at are zero. */
static void add_part(gk_buffer *archive, gk_buffer *list, const char *name, gk_slice part)
{
    gk_buffer_add_text(list, "PK\1\2");
    add_number(list, 0, 12);
    add_number(list, libdeflate_crc32(0, part.text, part.size), 4);
    add_number(list, part.size, 4);
    add_number(list, part.size, 4);
    add_number(list, strlen(name), 14);
    add_number(list, archive->size, 4);
    gk_buffer_add_text(list, name);

    gk_buffer_add_text(archive, "PK\3\4");
    add_number(archive, 0, 26);
    gk_buffer_add(archive, part.text, part.size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gk_buffer archive = {0}, list = {0};
    size_t count = 0;
    for (size_t start = 0, end; start < size && count < GK_COUNT(names); start = end + 1) {
        for (end = start; end < size && data[end] != '\f';)
            end++;
        add_part(&archive, &list, names[count++],
                 (gk_slice){(const char *)data + start, end - start});
    }
    size_t list_offset = archive.size;
    gk_buffer_add(&archive, list.bytes, list.size);
    gk_buffer_add_text(&archive, "PK\5\6");
    add_number(&archive, 0, 6);
    add_number(&archive, count, 6);
    add_number(&archive, list_offset, 6);
    read_both_ways((const uint8_t *)archive.bytes, archive.size);
    gk_buffer_free(&archive);
    gk_buffer_free(&list);
    return 0;
}
