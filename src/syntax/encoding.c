/* Text as people save it, turned into UTF-8. */
#include "syntax/encoding.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "syntax/decoders/decoder.h"
#include "syntax/decoders/system.h"

/* How a name that people use is read. Editors save a vendor's superset under the standard's name,
 * so `wider` is tried where `exact` fails, or `exact` is the superset itself. */
typedef struct codec {
    const char *name; /* in lower case, without punctuation */
    const char *exact, *wider;
    bool jis_symbols;
} codec;

static const codec codecs[] = {
    {"utf8", "UTF-8", NULL, false},
    {"utf8sig", "UTF-8", NULL, false},
    {"utf16", "UTF-16LE", NULL, false},
    {"utf16le", "UTF-16LE", NULL, false},
    {"utf16be", "UTF-16BE", NULL, false},
    {"utf32", "UTF-32LE", NULL, false},
    {"utf32le", "UTF-32LE", NULL, false},
    {"utf32be", "UTF-32BE", NULL, false},
    /* Strict Shift_JIS turns the backslash of every escape into a yen sign. */
    {"shiftjis", "CP932", NULL, true},
    {"sjis", "CP932", NULL, true},
    {"cp932", "CP932", NULL, false},
    {"xsjis", "CP932", NULL, false},
    {"windows31j", "CP932", NULL, false},
    {"eucjp", "EUC-JP", "EUC-JP-MS", false},
    /* Strict GB2312 turns the Chinese dash and middle dot into the Japanese ones. */
    {"gb2312", "GBK", "GB18030", false},
    {"gbk", "GBK", "GB18030", false},
    {"gb18030", "GB18030", NULL, false},
    {"big5", "BIG5", "BIG5-HKSCS", false},
    {"euckr", "CP949", "EUC-KR", false},
    {"ksc56011987", "CP949", NULL, false},
    {"latin1", "CP1252", "ISO-8859-1", false},
    {"iso88591", "CP1252", "ISO-8859-1", false},
    {"ascii", "UTF-8", NULL, false},
    {"usascii", "UTF-8", NULL, false},
};

static const struct mark {
    const char *bytes;
    size_t size;
    const char *encoding;
} marks[] = {
    {"\xEF\xBB\xBF", 3, "UTF-8"}, {"\xFF\xFE\0\0", 4, "UTF-32LE"}, {"\0\0\xFE\xFF", 4, "UTF-32BE"},
    {"\xFF\xFE", 2, "UTF-16LE"},  {"\xFE\xFF", 2, "UTF-16BE"},
};

static const struct mark *find_mark(const gk_buffer *text)
{
    for (size_t i = 0; i < GK_COUNT(marks); i++)
        if (text->size >= marks[i].size && memcmp(text->bytes, marks[i].bytes, marks[i].size) == 0)
            return &marks[i];
    return NULL;
}

bool gk_text_has_mark(const gk_buffer *text)
{
    return find_mark(text) != NULL;
}

static codec find_codec(const char *encoding)
{
    for (size_t i = 0; i < GK_COUNT(codecs); i++)
        if (gk_is_same_encoding_name(encoding, codecs[i].name))
            return codecs[i];
    return (codec){.exact = encoding};
}

bool gk_is_in_encoding_name(char byte)
{
    return gk_is_letter(byte) || gk_is_digit(byte) || (byte && strchr("-_.:", byte));
}

static size_t name_length(const char *name)
{
    size_t length = 0;
    while (gk_is_in_encoding_name(name[length]))
        length++;
    return length;
}

/* Converts as much as is good, and says in *taken how many bytes that was. GK_BAD_INPUT, with no
 * report, for a name that is not known. */
static gk_status convert(const gk_buffer *raw, const char *name, gk_buffer *out, size_t *taken)
{
    gk_buffer_resize(out, 0);
    const gk_decoder *decoder = gk_decoder_find(name);
    if (decoder)
        return gk_decoder_run(decoder, gk_buffer_text(raw), raw->size, out, taken);
    if (!*name || name[name_length(name)])
        return GK_BAD_INPUT;
    return gk_iconv_run(name, gk_buffer_text(raw), raw->size, out, taken);
}

gk_status gk_encoding_check(const char *encoding, gk_place place, gk_diag *diag)
{
    const char *name = find_codec(encoding).exact;
    if (gk_equal(name, "UTF-8"))
        return GK_OK;
    gk_buffer empty = {0}, out = {0};
    size_t taken;
    gk_status status = convert(&empty, name, &out, &taken);
    gk_buffer_free(&out);
    if (status != GK_BAD_INPUT)
        return status;
    return gk_error(diag, place, "unknown-encoding",
                    "unknown encoding \"%s\"; %s utf-8, utf-16le, utf-16be, utf-32le, utf-32be, "
                    "shift_jis, cp932, euc-jp, euc-jp-ms, iso-2022-jp, gbk, gb18030, big5, "
                    "big5-hkscs, euc-kr, cp949, cp437, cp850, cp852, cp866, cp874, cp1250 to "
                    "cp1258, iso-8859-1 to iso-8859-16, koi8-r, koi8-u, tis-620, macintosh%s",
                    encoding, gk_has_iconv() ? "use" : "save the file as UTF-8, or use one of",
                    gk_has_iconv() ? " or another that `iconv -l` lists" : "");
}

gk_declared gk_encoding_declared(const char *at)
{
    gk_declared declared = {{0}};
    memcpy(declared.name, at, GK_MIN(name_length(at), sizeof declared.name - 1));
    if (gk_starts_with(find_codec(declared.name).exact, "UTF-"))
        declared.name[0] = '\0';
    return declared;
}

/* Windows and the Japanese standard map six symbols to different characters. */
static void restore_jis_symbols(gk_buffer *text)
{
    static const uint16_t symbols[][2] = {{0xFF5E, 0x301C}, {0x2225, 0x2016}, {0xFF0D, 0x2212},
                                          {0xFFE0, 0x00A2}, {0xFFE1, 0x00A3}, {0xFFE2, 0x00AC}};
    size_t kept = 0;
    for (const char *at = gk_buffer_text(text), *end = at + text->size; at < end;) {
        uint32_t codepoint = gk_utf8_take(&at, end);
        for (size_t k = 0; k < GK_COUNT(symbols); k++)
            if (codepoint == symbols[k][0])
                codepoint = symbols[k][1];
        kept += gk_utf8_encode(codepoint, text->bytes + kept);
    }
    gk_buffer_resize(text, kept);
}

/* Drops byte order marks from the start, and turns CRLF and CR into LF. */
static void tidy(gk_buffer *text)
{
    if (!text->size)
        return;
    const char *from = text->bytes, *end = from + text->size;
    char *to = text->bytes;
    while (gk_starts_with(from, marks[0].bytes))
        from += marks[0].size;
    for (;;) {
        const char *stop = memchr(from, '\r', (size_t)(end - from));
        size_t size = (size_t)((stop ? stop : end) - from);
        if (to != from)
            memmove(to, from, size);
        to += size;
        if (!stop)
            break;
        from = stop + 1;
        if (*from != '\n')
            *to++ = '\n';
    }
    gk_buffer_resize(text, (size_t)(to - text->bytes));
}

/* The place just after `size` bytes of good text. It cuts the text there. */
static gk_place place_after(gk_buffer *text, size_t size, const char *file)
{
    gk_buffer_resize(text, size);
    tidy(text);
    gk_locator locator = {.text = gk_buffer_text(text), .place.file = file};
    return gk_locate(&locator, locator.text + text->size);
}

/* Leaves in `text` the part that could be decoded, and in *taken how many bytes that took. */
static gk_status decode(gk_buffer *text, codec using, size_t *taken, int *bad_byte)
{
    if (gk_equal(using.exact, "UTF-8")) {
        *taken = gk_utf8_check(text->bytes, text->size);
        *bad_byte = (unsigned char)text->bytes[*taken];
        gk_buffer_resize(text, *taken);
        return GK_OK;
    }
    gk_buffer out = {0};
    gk_status status = convert(text, using.exact, &out, taken);
    if (status == GK_OK && *taken < text->size && using.wider &&
        convert(text, using.wider, &out, taken) == GK_NO_MEMORY)
        status = GK_NO_MEMORY;
    *bad_byte = (unsigned char)text->bytes[*taken];
    gk_buffer_free(text);
    *text = out;
    if (using.jis_symbols)
        restore_jis_symbols(text);
    /* The name was checked, so a converter that does not open now lacks memory. */
    return status == GK_OK ? GK_OK : GK_NO_MEMORY;
}

gk_status gk_bytes_decode(gk_buffer *bytes, const char *encoding)
{
    size_t size = bytes->size, taken = 0;
    int bad_byte;
    GK_TRY(gk_buffer_status(bytes));
    if (size)
        GK_TRY(decode(bytes, find_codec(encoding ? encoding : "UTF-8"), &taken, &bad_byte));
    return taken == size ? GK_OK : GK_BAD_INPUT;
}

uint32_t gk_western_character(uint8_t byte)
{
    static const uint16_t from_0x80[] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

/* Text in an older encoding is rarely valid as UTF-8 with a character of three bytes, while
 * UTF-8 is often valid in an older encoding, as nonsense. */
static bool is_surely_utf8(const gk_buffer *bytes)
{
    if (gk_utf8_check(bytes->bytes, bytes->size) < bytes->size)
        return false;
    for (size_t i = 0; i < bytes->size; i++)
        if ((unsigned char)bytes->bytes[i] >= 0xE0)
            return true;
    return false;
}

gk_status gk_text_decode(gk_buffer *text, const char *encoding, const char *file,
                         const char *advice, gk_diag *diag)
{
    const struct mark *mark = find_mark(text);
    const char *name = mark ? mark->encoding : encoding ? encoding : "UTF-8";
    GK_TRY(gk_encoding_check(name, GK_IN_FILE(file), diag));
    size_t size = text->size, taken = 0;
    if (!size)
        return gk_buffer_status(text);
    codec using = find_codec(name);
    if (file && !gk_starts_with(using.exact, "UTF-") && is_surely_utf8(text))
        gk_warning(diag, GK_IN_FILE(file), "wrong-encoding",
                   "this file looks like UTF-8, but is read as %s; remove `encoding` from its "
                   "entry, or correct the encoding that the file declares",
                   name);
    int bad_byte;
    GK_TRY(decode(text, using, &taken, &bad_byte));

    const char *joint = advice && *advice ? "; " : "";
    size_t length = strlen(gk_buffer_text(text));
    if (length < text->size)
        return gk_error(diag, place_after(text, length, file), "bad-encoding",
                        "there is a NUL byte at offset %zu, so this file is not text, or it is "
                        "UTF-16 with no byte order mark%s%s",
                        length, joint, advice ? advice : "");
    if (taken < size)
        return gk_error(diag, place_after(text, length, file), "bad-encoding",
                        "byte 0x%02X at offset %zu is not valid %s%s%s", (unsigned)bad_byte, taken,
                        name, joint, advice ? advice : "");
    /* Its bytes are all ASCII, so it would pass, and every kanji would be lost. */
    const char *shift = strstr(gk_buffer_text(text), "\033$B");
    if (shift && !encoding)
        return gk_error(diag, place_after(text, (size_t)(shift - text->bytes), file),
                        "bad-encoding", "this file looks like ISO-2022-JP, but is read as %s%s%s",
                        name, joint, advice ? advice : "");
    tidy(text);
    return GK_OK;
}

gk_place gk_locate(gk_locator *locator, const char *at)
{
    gk_place *place = &locator->place;
    if (!locator->at) {
        locator->at = locator->text;
        place->line = place->column = 1;
    }
    const char *from = GK_MIN(at, locator->at), *to = GK_MAX(at, locator->at);
    int direction = at < locator->at ? -1 : 1, breaks = 0;
    for (const char *next = from; (next = memchr(next, '\n', (size_t)(to - next))); next++)
        breaks++;
    if (breaks) {
        const char *start = at;
        while (start > locator->text && start[-1] != '\n')
            start--;
        place->line += direction * breaks;
        place->column = 1 + (int)gk_utf8_count(start, (size_t)(at - start));
    } else {
        place->column += direction * (int)gk_utf8_count(from, (size_t)(to - from));
    }
    locator->at = at;
    return *place;
}
