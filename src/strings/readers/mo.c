/* gettext's compiled catalogues: every translation, keyed as in a .po file. The layout is that of
 * "The Format of GNU MO Files" in gettext's manual. */
#include <string.h>

#include "base/bytes.h"
#include "base/limits.h"
#include "strings/readers/readers.h"

/* The offsets of the header's fields. The last five are there from minor revision 1 on. */
enum {
    REVISION = 4,
    STRING_COUNT = 8,
    SOURCES = 12,
    TRANSLATIONS = 16,
    MACRO_COUNT = 28,
    MACROS = 32,
    SPLIT_COUNT = 36,
    SPLIT_SOURCES = 40,
    SPLIT_TRANSLATIONS = 44,
};

typedef struct catalogue {
    gk_reader *reader;
    bool is_big_endian;
    bool is_damaged; /* something was asked for that is not in the file */
    uint64_t room;   /* for the bytes of more strings, since strings may overlap */
    const char *encoding;
    gk_declared declared;
    gk_buffer source, translation;
} catalogue;

static const char *bytes_at(catalogue *c, uint64_t offset, uint64_t size)
{
    c->is_damaged |= offset + size > c->reader->decoded->size;
    return c->is_damaged ? NULL : c->reader->text + offset;
}

static uint64_t number_at(catalogue *c, uint64_t offset)
{
    const uint8_t *at = (const uint8_t *)bytes_at(c, offset, 4);
    return !at ? 0 : c->is_big_endian ? gk_big_endian(at, 4) : gk_little_endian(at, 4);
}

static void add_bytes(catalogue *c, uint64_t offset, uint64_t size, gk_buffer *out)
{
    c->is_damaged |= size >= c->room;
    const char *at = bytes_at(c, offset, size);
    if (at) {
        c->room -= size + 1;
        gk_buffer_add(out, at, (size_t)size);
    }
}

/* The header's field `table` leads to a size and an offset for each string. */
static void add_string(catalogue *c, int table, uint64_t index, gk_buffer *out)
{
    uint64_t item = number_at(c, (uint64_t)table) + 8 * index;
    uint64_t size = number_at(c, item);
    add_bytes(c, number_at(c, item + 4), size, out);
}

/* A string that has a macro such as `%<PRIu64>` is kept in pieces, with a macro after each. */
static void add_split_string(catalogue *c, int table, uint64_t index, gk_buffer *out)
{
    uint64_t piece = number_at(c, number_at(c, (uint64_t)table) + 4 * index);
    uint64_t offset = number_at(c, piece);
    for (piece += 4; !c->is_damaged; piece += 8) {
        uint64_t size = number_at(c, piece), macro = number_at(c, piece + 4);
        add_bytes(c, offset, size, out);
        offset += size;
        if (macro == UINT32_MAX)
            return;
        c->is_damaged |= macro >= number_at(c, MACRO_COUNT);
        /* A name's size counts its NUL. Only the flag `I` is written with no brackets. */
        uint64_t item = number_at(c, MACROS) + 8 * macro, name_size = number_at(c, item);
        gk_buffer_add_text(out, name_size > 2 ? "<" : "");
        add_bytes(c, number_at(c, item + 4), name_size ? name_size - 1 : 0, out);
        gk_buffer_add_text(out, name_size > 2 ? ">" : "");
    }
}

static gk_status read_header(catalogue *c)
{
    c->declared = gk_gettext_charset(gk_buffer_text(&c->translation));
    if (!c->declared.name[0])
        return GK_OK;
    c->encoding = c->declared.name;
    return gk_encoding_check(c->encoding, GK_IN_FILE(c->reader->file->path), c->reader->diag);
}

/* A source is `CONTEXT\4SINGULAR\0PLURAL`, and a translation has a NUL between its forms. */
static gk_status emit_message(catalogue *c)
{
    gk_place place = GK_IN_FILE(c->reader->file->path);
    /* The source is only a key, so as much of it as can be decoded will do. */
    if (gk_bytes_decode(&c->source, c->encoding) == GK_NO_MEMORY)
        return GK_NO_MEMORY;
    const char *source = gk_buffer_text(&c->source), *mark = strchr(source, '\4');
    const char *key = mark ? mark + 1 : source;
    gk_status status = gk_bytes_decode(&c->translation, c->encoding);
    if (status == GK_BAD_INPUT)
        return gk_error(c->reader->diag, place, "bad-encoding",
                        "the translation of \"%.80s\" is not valid %s; correct the catalogue's "
                        "charset, or set its `encoding`",
                        key, c->encoding ? c->encoding : "UTF-8");
    GK_TRY(status);
    gk_reader_set_key(c->reader, GK_SLICE(key, strchr(key, '\0')),
                      mark ? GK_SLICE(source, mark) : GK_NO_SLICE);
    const char *form = gk_buffer_text(&c->translation), *end = form + c->translation.size;
    for (; form < end; form += strlen(form) + 1)
        gk_reader_emit_at(c->reader, GK_SLICE(form, strchr(form, '\0')), place);
    return GK_OK;
}

static gk_status load_message(catalogue *c, bool is_split, uint64_t index)
{
    gk_buffer_resize(&c->source, 0);
    gk_buffer_resize(&c->translation, 0);
    if (is_split) {
        add_split_string(c, SPLIT_SOURCES, index, &c->source);
        add_split_string(c, SPLIT_TRANSLATIONS, index, &c->translation);
    } else {
        add_string(c, SOURCES, index, &c->source);
        add_string(c, TRANSLATIONS, index, &c->translation);
    }
    return c->source.failed || c->translation.failed ? GK_NO_MEMORY : GK_OK;
}

/* The header is the translation of the empty string, which sorts first. */
static gk_status read_messages(catalogue *c, bool is_split, uint64_t count)
{
    for (uint64_t i = 0; i < count && !c->is_damaged; i++) {
        GK_TRY(load_message(c, is_split, i));
        if (c->is_damaged)
            break;
        if (c->source.size)
            GK_TRY(emit_message(c));
        else if (!c->encoding)
            GK_TRY(read_header(c));
    }
    return GK_OK;
}

static gk_status read_catalogue(catalogue *c)
{
    gk_place place = GK_IN_FILE(c->reader->file->path);
    uint64_t revision = number_at(c, REVISION);
    if (revision >> 16 > 1)
        return gk_error(c->reader->diag, place, "bad-string-file",
                        "this catalogue has the unknown revision %u; use its .po file",
                        (unsigned)(revision >> 16));
    GK_TRY(read_messages(c, false, number_at(c, STRING_COUNT)));
    if (revision & 0xFFFF)
        GK_TRY(read_messages(c, true, number_at(c, SPLIT_COUNT)));
    if (c->is_damaged)
        return gk_error(c->reader->diag, place, "bad-string-file",
                        "this catalogue is damaged or cut short: it lists text that is not in it; "
                        "compile it again, or use its .po file");
    return GK_OK;
}

gk_status gk_read_mo(gk_reader *reader)
{
    const uint64_t signature = 0x950412DE;
    catalogue c = {
        .reader = reader,
        .is_big_endian = reader->text[0] == '\x95',
        .room = GK_MIN(16 * (uint64_t)reader->decoded->size, GK_MAX_FILE_BYTES),
        .encoding = reader->options->encoding.text,
    };
    if (number_at(&c, 0) != signature)
        return gk_reader_refuse_file(reader, "a compiled gettext catalogue");
    gk_status status = read_catalogue(&c);
    gk_buffer_free(&c.source);
    gk_buffer_free(&c.translation);
    return status;
}
