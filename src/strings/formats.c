/* The table of string-file formats: choosing one, and reading a file with it. */
#include "base/path.h"
#include "base/suggest.h"
#include "base/text.h"
#include "strings/entries.h"
#include "strings/other_files.h"
#include "strings/readers/readers.h"
#include "syntax/xml.h"

struct gk_string_format {
    const char *name;
    const char *extensions[3]; /* without the dot; `format` takes these too */
    gk_decode_fn *decode;      /* NULL for a format that is not text */
    gk_read_fn *read;
};

/* The first is also for every extension that is not listed. */
static const gk_string_format formats[] = {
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
    {"xlsx", {"xlsx", "xlsm"}, NULL, gk_read_xlsx},
    {"unity", {"asset"}, gk_text_decode, gk_read_unity},
    {"xcstrings", {"xcstrings"}, gk_text_decode, gk_read_xcstrings},
    {"mo", {"mo", "gmo"}, NULL, gk_read_mo},
};

/* For XML whose layout is not known. No name chooses it. */
static const gk_string_format xml_as_text = {
    "XML as text", {NULL}, gk_xml_decode, gk_read_xml_as_text};

static bool is_other_xml(const char *extension)
{
    static const char *const extensions[] = {".stringsdict", ".plist",   ".tmx",   ".tbx",
                                             ".xaml",        ".axaml",   ".uxml",  ".fxml",
                                             ".sdlxliff",    ".mqxliff", ".mxliff"};
    for (size_t i = 0; i < GK_COUNT(extensions); i++)
        if (gk_equal_nocase(extensions[i], extension))
            return true;
    return false;
}

static const gk_string_format *find_by_extension(const char *extension)
{
    for (size_t i = 0; i < GK_COUNT(formats); i++)
        for (const char *const *own = formats[i].extensions; *own; own++)
            if (gk_equal_nocase(*own, extension + (*extension == '.')))
                return &formats[i];
    return NULL;
}

static gk_status refuse_format(gk_located_text format, gk_diag *diag)
{
    gk_suggestion near = {.word = format.text};
    gk_buffer names = {0};
    for (size_t i = 0; i < GK_COUNT(formats); i++) {
        gk_suggest(&near, formats[i].name);
        gk_buffer_add_listed(&names, formats[i].name);
    }
    gk_report(diag, GK_ERROR, format.place, "unknown-format",
              "unknown format \"%s\"; %s%s%sthe formats are %s", format.text,
              near.nearest ? "did you mean " : "", near.nearest ? near.nearest : "",
              near.nearest ? "? " : "", gk_buffer_text(&names));
    gk_buffer_free(&names);
    return GK_BAD_INPUT;
}

gk_status gk_string_format_choose(const gk_char_entry *options, const char *path, gk_diag *diag,
                                  const gk_string_format **format)
{
    const char *name = options->format.text;
    *format = find_by_extension(name ? name : gk_path_extension(path));
    for (size_t i = 0; name && i < GK_COUNT(formats); i++)
        if (gk_equal_nocase(name, formats[i].name))
            *format = &formats[i];
    if (!*format && name)
        return refuse_format(options->format, diag);
    if (!*format)
        *format = is_other_xml(gk_path_extension(path)) ? &xml_as_text : &formats[0];
    if (options->keys.count && (*format == &formats[0] || *format == &xml_as_text))
        return gk_error(diag, options->keys.items[0].place, "no-keys",
                        "%s is read as plain text, which has no keys; remove `keys`, or set the "
                        "file's `format`",
                        path);
    return GK_OK;
}

const char *gk_string_format_name(const gk_string_format *format)
{
    return format->name;
}

gk_status gk_strings_read(const gk_string_format *format, const gk_char_entry *options,
                          gk_buffer *bytes, gk_string_sink sink, gk_diag *diag,
                          gk_string_file *file)
{
    const char *encoding = options->encoding.text;
    if (encoding)
        GK_TRY(gk_encoding_check(encoding, options->encoding.place, diag));
    const char *advice = gk_text_has_mark(bytes) ? "the file is damaged; save it again"
                         : encoding ? "set `encoding` to the one that the file was saved in"
                                    : "save the file as UTF-8, or set its `encoding`, such as "
                                      "shift_jis, gbk, big5, euc-kr, cp1252 or utf-16le";
    GK_TRY(gk_refuse_other_file(bytes, file->path, format->name, diag));
    if (format->decode)
        GK_TRY(format->decode(bytes, encoding, file->path, advice, diag));
    gk_reader reader;
    gk_reader_start(&reader, bytes, options, sink, diag, file);
    return gk_reader_finish(&reader, format->read(&reader));
}
