/* Tells which kind of binary file was given in place of a string file. */
#include "strings/other_files.h"

#include <string.h>

#include "base/bytes.h"
#include "base/path.h"
#include "base/text.h"
#include "syntax/encoding.h"

#define ZIP "PK\3\4"
#define OLD_OFFICE "\xD0\xCF\x11\xE0"
#define SAVE_AS_TEXT "save it as plain text in UTF-8"
#define SAVE_AS_TABLE "save it as .xlsx or .csv"
#define NO_TEXT "`file` is for the game's text"

/* A file is of the first kind whose every test it passes. */
static const struct kind {
    const char *start;     /* its first bytes */
    const char *holds;     /* the name of a part of it, in ASCII or UTF-16; or NULL */
    const char *extension; /* or NULL */
    const char *format;    /* that reads it, or NULL */
    const char *what, *advice;
} kinds[] = {
    {ZIP, "xl/workbook.bin", NULL, NULL, "a binary Excel workbook (.xlsb)", SAVE_AS_TABLE},
    {ZIP, "xl/workbook.xml", NULL, "xlsx", "an Excel workbook", "add `format: xlsx` to its entry"},
    {ZIP, "opendocument.spreadsheet", NULL, NULL, "an OpenDocument spreadsheet", SAVE_AS_TABLE},
    {ZIP, "opendocument.text", NULL, NULL, "an OpenDocument text", SAVE_AS_TEXT},
    {ZIP, "word/document.xml", NULL, NULL, "a Word document", SAVE_AS_TEXT},
    {ZIP, "Index/Document.iwa", NULL, NULL, "an Apple Numbers or Pages document",
     "export it as .xlsx, .csv or plain text"},
    {ZIP, NULL, NULL, "xlsx", "a ZIP archive", "unpack it, and use the files inside"},
    {OLD_OFFICE, "EncryptedPackage", NULL, NULL, "an encrypted Office file",
     "save a copy with no password and no sensitivity label"},
    {OLD_OFFICE, "WordDocument", NULL, NULL, "a Word document", SAVE_AS_TEXT},
    {OLD_OFFICE, NULL, NULL, NULL, "an Excel 97-2003 workbook (.xls), or another old Office file",
     SAVE_AS_TABLE},
    {"\xDE\x12\x04\x95", NULL, NULL, "mo", "a compiled gettext catalogue",
     "add `format: mo` to its entry"},
    {"\x95\x04\x12\xDE", NULL, NULL, "mo", "a compiled gettext catalogue",
     "add `format: mo` to its entry"},
    {"\x0E\x14\x74\x75", NULL, NULL, NULL, "Unreal's compiled text (.locres)",
     "export .po files from the Localization Dashboard"},
    {"\xC1\x83\x2A\x9E", NULL, NULL, NULL, "an Unreal asset", "export the string table as .csv"},
    {"\x3C\xB8\x64\x18", NULL, NULL, NULL, "a compiled Qt translation (.qm)", "use its .ts file"},
    {"\xCE\xCA\xEF\xBE", NULL, NULL, NULL, "a compiled .NET resource", "use its .resx file"},
    {"RSRC", NULL, NULL, NULL, "a Godot resource", "use the .csv or .po that it was made from"},
    {"RSCC", NULL, NULL, NULL, "a Godot resource", "use the .csv or .po that it was made from"},
    {"UnityFS", NULL, NULL, NULL, "a Unity asset bundle", "use the string tables' .asset files"},
    {"bplist0", NULL, NULL, NULL, "a binary property list",
     "use its source, or convert it with `plutil -convert xml1`"},
    {"SQLite format 3", NULL, NULL, NULL, "an SQLite database", "export its text as .csv"},
    {"%PDF-", NULL, NULL, NULL, "a PDF document", SAVE_AS_TEXT},
    {"\x1F\x8B\x08", NULL, NULL, NULL, "a gzip archive", "unpack it first"},
    {"\x89PNG", NULL, NULL, NULL, "a PNG image", NO_TEXT ", and pictures go under `images`"},
    {"\xFF\xD8\xFF", NULL, NULL, NULL, "a JPEG image", NO_TEXT},
    {"GIF8", NULL, NULL, NULL, "a GIF image", NO_TEXT},
    {"", NULL, ".ttf", NULL, "a font", NO_TEXT ", and fonts go under `fonts`"},
    {"", NULL, ".otf", NULL, "a font", NO_TEXT ", and fonts go under `fonts`"},
    {"", NULL, ".locres", NULL, "Unreal's compiled text (.locres)",
     "export .po files from the Localization Dashboard"},
    {"", NULL, ".asset", NULL, "a binary Unity asset",
     "set Asset Serialization to Force Text in the project's Editor settings"},
};

static bool holds_name(const gk_buffer *bytes, const char *name)
{
    if (gk_starts_with(bytes->bytes, ZIP))
        return gk_find_word(bytes->bytes, bytes->size, name);
    size_t length = strlen(name);
    for (size_t start = 0; start + 2 * length <= bytes->size; start += 2) {
        size_t same = 0;
        while (same < length && bytes->bytes[start + 2 * same] == name[same])
            same++;
        if (same == length)
            return true;
    }
    return false;
}

static bool is_of_kind(const gk_buffer *bytes, const char *path, const struct kind *kind)
{
    return gk_starts_with(bytes->bytes, kind->start) &&
           (!kind->extension || gk_equal_nocase(gk_path_extension(path), kind->extension)) &&
           (!kind->holds || holds_name(bytes, kind->holds));
}

gk_status gk_refuse_other_file(const gk_buffer *bytes, const char *path, const char *format,
                               gk_diag *diag)
{
    if (!bytes->size || gk_text_has_mark(bytes))
        return GK_OK;
    for (const struct kind *kind = kinds; kind < kinds + GK_COUNT(kinds); kind++) {
        if (!is_of_kind(bytes, path, kind))
            continue;
        /* Text may start like any of these by chance, but has no NUL. */
        if ((kind->format && gk_equal(kind->format, format)) ||
            !memchr(bytes->bytes, '\0', bytes->size))
            return GK_OK;
        return gk_error(diag, GK_IN_FILE(path), "bad-string-file", "this is %s; %s", kind->what,
                        kind->advice);
    }
    return GK_OK;
}
