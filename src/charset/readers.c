/* The table of string-file formats. */
#include "charset/readers.h"

#include "base/path.h"
#include "base/text.h"
#include "syntax/xml.h"

/* The first is for every ending that no other claims. */
static const gk_reader readers[] = {
    {"text", {"txt"}, gk_text_decode, gk_read_text},
    {"po", {"po", "pot"}, gk_po_decode, gk_read_po},
    {"csv", {"csv"}, gk_text_decode, gk_read_csv},
    {"tsv", {"tsv"}, gk_text_decode, gk_read_tsv},
    {"json", {"json", "jsonc"}, gk_text_decode, gk_read_json},
    {"arb", {"arb"}, gk_text_decode, gk_read_arb},
    {"yaml", {"yaml", "yml"}, gk_text_decode, gk_read_yaml},
    {"xliff", {"xliff", "xlf"}, gk_xml_decode, gk_read_xliff},
    {"android", {NULL}, gk_xml_decode, gk_read_android},
    {"resx", {"resx", "resw"}, gk_xml_decode, gk_read_resx},
    {"qt", {"ts"}, gk_xml_decode, gk_read_qt},
    {"xml", {"xml"}, gk_xml_decode, gk_read_xml},
    {"strings", {"strings"}, gk_text_decode, gk_read_apple},
    {"properties", {"properties"}, gk_text_decode, gk_read_properties},
    {"fluent", {"ftl"}, gk_text_decode, gk_read_fluent},
};

gk_status gk_read_text(gk_scan *scan)
{
    gk_scan_both_ways(scan, scan->text, scan->text + scan->file->size);
    return GK_OK;
}

static const gk_reader *find_by_ending(const char *ending)
{
    for (size_t i = 0; i < GK_COUNT(readers); i++)
        for (const char *const *own = readers[i].endings; *own; own++)
            if (gk_equal_nocase(*own, ending + (*ending == '.')))
                return &readers[i];
    return NULL;
}

static gk_status refuse_format(gk_located_text format, gk_diag *diag)
{
    gk_suggestion near = {.word = format.text};
    gk_buffer names = {0};
    for (size_t i = 0; i < GK_COUNT(readers); i++) {
        gk_suggest(&near, readers[i].name);
        gk_buffer_add_listed(&names, readers[i].name);
    }
    gk_report(diag, GK_ERROR, format.place, "unknown-format",
              "unknown format \"%s\"; %s%s%sthe formats are %s", format.text,
              near.nearest ? "did you mean " : "", near.nearest ? near.nearest : "",
              near.nearest ? "? " : "", gk_buffer_text(&names));
    gk_buffer_free(&names);
    return GK_BAD_INPUT;
}

gk_status gk_reader_choose(const gk_char_entry *entry, const char *path, gk_diag *diag,
                           const gk_reader **reader)
{
    const char *format = entry->format.text;
    *reader = find_by_ending(format ? format : gk_path_extension(path));
    for (size_t i = 0; format && i < GK_COUNT(readers); i++)
        if (gk_equal_nocase(format, readers[i].name))
            *reader = &readers[i];
    if (!*reader && format)
        return refuse_format(entry->format, diag);
    if (!*reader)
        *reader = &readers[0];
    if (entry->keys.count && (*reader)->read == gk_read_text)
        return gk_error(diag, entry->keys.items[0].place, "no-keys",
                        "%s is read as plain text, which has no keys; drop `keys`, or give the "
                        "file's `format`",
                        path);
    return GK_OK;
}

gk_status gk_reader_run(const gk_reader *reader, const gk_char_entry *entry, gk_buffer *bytes,
                        gk_diag *diag, gk_digest *digest)
{
    const char *encoding = entry->encoding.text;
    if (encoding)
        GK_TRY(gk_encoding_check(encoding, entry->encoding.place, diag));
    const char *advice = gk_text_has_mark(bytes) ? "the file is damaged; save it again"
                         : encoding              ? "check `encoding` against how the file was saved"
                                    : "save the file as UTF-8, or give its `encoding`, such as "
                                      "shift_jis, gbk, big5, euc-kr, cp1252 or utf-16le";
    GK_TRY(reader->decode(bytes, encoding, digest->path, advice, diag));
    gk_scan scan;
    gk_scan_start(&scan, bytes, entry->keys, digest, diag);
    return gk_scan_finish(&scan, reader->read(&scan));
}
