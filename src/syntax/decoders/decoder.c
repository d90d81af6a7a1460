/* Reading the codes of each kind of encoding, and writing them as UTF-8. */
#include "syntax/decoders/decoder.h"

#include <string.h>

#include "base/utf8.h"
#include "syntax/decoders/tables.h"

/* Input is read in blocks, so that room for the worst case is needed for one block only. */
enum { BLOCK_BYTES = 16384, LONGEST_CODE = 4, MOST_UTF8_PER_BYTE = 3 };
enum { ESCAPE = 0x1B };

/* The character set that the last escape sequence of ISO-2022-JP chose. */
typedef enum jis_set { ASCII, JIS_ROMAN, JIS_KANJI } jis_set;

typedef struct cursor {
    const uint8_t *from, *end;
    char *to;
    jis_set set;
} cursor;

static inline void put(cursor *at, uint32_t codepoint)
{
    char *to = at->to;
    if (codepoint < 0x80) {
        to[0] = (char)codepoint;
        at->to += 1;
    } else if (codepoint < 0x800) {
        to[0] = (char)(0xC0 | codepoint >> 6);
        to[1] = (char)(0x80 | (codepoint & 0x3F));
        at->to += 2;
    } else if (codepoint < 0x10000) {
        to[0] = (char)(0xE0 | codepoint >> 12);
        to[1] = (char)(0x80 | (codepoint >> 6 & 0x3F));
        to[2] = (char)(0x80 | (codepoint & 0x3F));
        at->to += 3;
    } else {
        at->to += gk_utf8_encode(codepoint, to);
    }
}

/* This and each function named take_* below read one code, or return false and leave it unread. */
static inline bool take(cursor *at, size_t size, uint32_t codepoint)
{
    put(at, codepoint);
    at->from += size;
    return true;
}

static inline bool take_cell(cursor *at, size_t size, uint32_t cell)
{
    if (cell < GK_FIRST_WIDE || cell > GK_LAST_WIDE)
        return cell && take(at, size, cell);
    uint32_t wide = gk_wide_cells[cell - GK_FIRST_WIDE];
    if (wide < GK_CODEPOINT_END)
        return take(at, size, wide);
    put(at, wide >> 16);
    return take(at, size, wide & 0xFFFF);
}

static inline uint32_t pair_cell(const gk_code_row *rows, unsigned first, unsigned second)
{
    if (first < 0x80)
        return 0;
    const gk_code_row *row = &rows[first - 0x80];
    unsigned column = second - row->first_byte;
    return column < row->count ? gk_code_cells[row->start + column] : 0;
}

/* The character of a four-byte code of GB18030, or 0. Its bytes count in base 126, 10, 126, 10. */
static uint32_t gb18030_codepoint(const uint8_t *code)
{
    enum { INDEX_OF_U10000 = 189000 };
    unsigned a = code[0] - 0x81U, b = code[1] - 0x30U, c = code[2] - 0x81U, d = code[3] - 0x30U;
    if (a >= 126 || b >= 10 || c >= 126 || d >= 10)
        return 0;
    uint32_t index = ((a * 10 + b) * 126 + c) * 10 + d;
    if (index >= INDEX_OF_U10000) {
        uint32_t codepoint = index - INDEX_OF_U10000 + 0x10000;
        return codepoint < GK_CODEPOINT_END ? codepoint : 0;
    }
    const gk_code_run *run = gk_gb18030_runs;
    for (size_t count = gk_gb18030_run_count; count > 1; count -= count / 2)
        run += run[count / 2].index <= index ? count / 2 : 0;
    return run->codepoint ? run->codepoint + (index - run->index) : 0;
}

static inline bool take_plain(cursor *at, const gk_decoder *decoder)
{
    const uint8_t *code = at->from;
    if (code[0] < 0x80)
        return take(at, 1, code[0]);
    if (decoder->singles[code[0] - 0x80])
        return take(at, 1, decoder->singles[code[0] - 0x80]);
    size_t left = (size_t)(at->end - code);
    if (!decoder->pairs || left < 2)
        return false;
    if (take_cell(at, 2, pair_cell(decoder->pairs, code[0], code[1])))
        return true;
    if (decoder->triples && code[0] == 0x8F && left >= 3)
        return take_cell(at, 3, pair_cell(decoder->triples, code[1], code[2]));
    uint32_t codepoint = decoder->kind == GK_GB18030 && left >= 4 ? gb18030_codepoint(code) : 0;
    return codepoint && take(at, 4, codepoint);
}

/* The one character for a letter and the mark in `byte`, or 0. */
static inline uint32_t joined(const gk_decoder *decoder, uint32_t letter, unsigned byte)
{
    const gk_mark_join *join = decoder->joins;
    uint32_t mark = byte < 0x80 ? 0 : decoder->singles[byte - 0x80];
    if (mark < join->mark || mark > join[decoder->join_count - 1].mark)
        return 0;
    uint32_t wanted = mark << 16 | letter;
    for (size_t count = decoder->join_count; count > 1; count -= count / 2) {
        const gk_mark_join *middle = &join[count / 2];
        join = ((uint32_t)middle->mark << 16 | middle->letter) <= wanted ? middle : join;
    }
    return join->mark == mark && join->letter == letter ? join->joined : 0;
}

static inline bool take_joining(cursor *at, const gk_decoder *decoder)
{
    const uint8_t *code = at->from;
    uint32_t letter = code[0] < 0x80 ? code[0] : decoder->singles[code[0] - 0x80];
    if (code[0] && !letter)
        return false;
    size_t size = 1, longest = decoder->kind == GK_JOINS_MANY_MARKS ? 3 : 2;
    for (; size < longest && code + size < at->end; size++) {
        uint32_t both = joined(decoder, letter, code[size]);
        if (!both)
            break;
        letter = both;
    }
    return take(at, size, letter);
}

/* The four escape sequences are those of RFC 1468. Any other is text. */
static bool take_jis_escape(cursor *at)
{
    static const struct {
        char bytes[3];
        jis_set set;
    } escapes[] = {{"(B", ASCII}, {"(J", JIS_ROMAN}, {"$@", JIS_KANJI}, {"$B", JIS_KANJI}};
    if (at->end - at->from < 3)
        return false;
    for (size_t i = 0; i < GK_COUNT(escapes); i++) {
        if (memcmp(at->from + 1, escapes[i].bytes, 2) == 0) {
            at->set = escapes[i].set;
            at->from += 3;
            return true;
        }
    }
    return take(at, 1, ESCAPE);
}

static inline bool take_jis(cursor *at, const gk_decoder *decoder)
{
    const uint8_t *code = at->from;
    if (code[0] >= 0x80)
        return false;
    if (code[0] == ESCAPE)
        return take_jis_escape(at);
    if (at->set == ASCII || code[0] <= ' ' || code[0] == 0x7F)
        return take(at, 1, code[0]);
    if (at->set == JIS_ROMAN)
        return take(at, 1, code[0] == '\\' ? 0xA5 : code[0] == '~' ? 0x203E : code[0]);
    return at->end - code >= 2 &&
           take_cell(at, 2, pair_cell(decoder->pairs, code[0] + 0x80U, code[1] + 0x80U));
}

static inline uint32_t read_16(const uint8_t *bytes, bool big_endian)
{
    return big_endian ? (uint32_t)bytes[0] << 8 | bytes[1] : (uint32_t)bytes[1] << 8 | bytes[0];
}

static inline bool take_utf16(cursor *at, bool big_endian)
{
    if (at->end - at->from < 2)
        return false;
    uint32_t first = read_16(at->from, big_endian);
    if (gk_is_scalar(first))
        return take(at, 2, first);
    if (first >= 0xDC00 || at->end - at->from < 4)
        return false;
    uint32_t low_bits = read_16(at->from + 2, big_endian) - 0xDC00;
    return low_bits < 0x400 && take(at, 4, 0x10000 + ((first - 0xD800) << 10) + low_bits);
}

static inline bool take_utf32(cursor *at, bool big_endian)
{
    if (at->end - at->from < 4)
        return false;
    uint32_t first = read_16(at->from, big_endian), second = read_16(at->from + 2, big_endian);
    uint32_t codepoint = big_endian ? first << 16 | second : second << 16 | first;
    return gk_is_scalar(codepoint) && take(at, 4, codepoint);
}

/* Reads the codes that start before `stop`, until one is bad. The arguments are copies, so that the
 * compiler knows that the bytes written cannot change them. */
static cursor read_block(cursor at, const uint8_t *stop, gk_decoder decoder)
{
    bool good = true, big_endian = decoder.kind == GK_UTF16BE || decoder.kind == GK_UTF32BE;
    switch (decoder.kind) {
    case GK_PLAIN_CODES:
    case GK_GB18030:
        while (good && at.from < stop)
            good = take_plain(&at, &decoder);
        break;
    case GK_JOINS_ONE_MARK:
    case GK_JOINS_MANY_MARKS:
        while (good && at.from < stop)
            good = take_joining(&at, &decoder);
        break;
    case GK_ISO_2022_JP:
        while (good && at.from < stop)
            good = take_jis(&at, &decoder);
        break;
    case GK_UTF16LE:
    case GK_UTF16BE:
        while (good && at.from < stop)
            good = take_utf16(&at, big_endian);
        break;
    case GK_UTF32LE:
    case GK_UTF32BE:
        while (good && at.from < stop)
            good = take_utf32(&at, big_endian);
        break;
    }
    return at;
}

gk_status gk_decoder_run(const gk_decoder *decoder, const char *bytes, size_t size, gk_buffer *out,
                         size_t *taken)
{
    const uint8_t *start = (const uint8_t *)bytes;
    cursor at = {.from = start, .end = start + size, .set = ASCII};
    for (const uint8_t *stop = start; at.from >= stop && at.from < at.end;) {
        size_t block = GK_MIN((size_t)(at.end - at.from), BLOCK_BYTES);
        at.to = gk_buffer_room(out, (block + LONGEST_CODE) * MOST_UTF8_PER_BYTE);
        if (!at.to)
            break;
        stop = at.from + block;
        at = read_block(at, stop, *decoder);
        gk_buffer_resize(out, (size_t)(at.to - out->bytes));
    }
    *taken = (size_t)(at.from - start);
    return gk_buffer_status(out);
}
