/* The body of each fuzz target for a string-file reader. The target defines FORMAT first, and
 * IS_BINARY if the format is not text. One that defines BUILDS_ITS_FILE calls read_both_ways. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "charset/collect.h"

#ifndef IS_BINARY
#define IS_BINARY false
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void ignore(void *user, const gk_diagnostic *diagnostic)
{
    (void)user, (void)diagnostic;
}

static bool is_utf8(const char *text, size_t size)
{
    return !size || gk_utf8_check(text, size) == size;
}

static bool is_in_file(int line, int column, size_t file_size)
{
    return IS_BINARY ? line >= 0 && column >= 0
                     : line >= 1 && column >= 1 && (size_t)line + column <= file_size + 2;
}

/* Whether a range lies in the text, and cuts no character. */
static bool is_part_of(gk_slice text, gk_byte_range range)
{
    return range.start <= range.end && range.end <= text.size &&
           is_utf8(text.text + range.start, range.end - range.start);
}

/* The context is the decoded file. */
static gk_status check_entry(void *context, const gk_string_entry *entry)
{
    const gk_buffer *file = context;
    gk_slice text = entry->text;
    require(text.size && is_utf8(text.text, text.size));
    require(is_utf8(entry->key.text, entry->key.size));
    require(is_utf8(entry->other_key.text, entry->other_key.size));
    require(is_part_of((gk_slice){file->bytes, file->size}, entry->span));
    for (size_t i = 0; i < text.size; i++) {
        gk_place place = gk_string_place(entry, i);
        require(is_in_file(place.line, place.column, file->size));
    }
    for (size_t i = 0; i < entry->guesses.count; i++) {
        gk_guess guess = entry->guesses.items[i];
        require(guess.offset < text.size && strchr("\\&", text.text[guess.offset]));
        require(gk_is_scalar(guess.codepoint));
        require(!i || entry->guesses.items[i - 1].offset <= guess.offset);
    }
    for (size_t i = 0; i < entry->placeholders.count; i++) {
        require(is_part_of(text, entry->placeholders.items[i]));
        require(!i || entry->placeholders.items[i - 1].end <= entry->placeholders.items[i].start);
    }
    return GK_OK;
}

/* Every use is of a character that can be baked, at a place in the file, under a key in UTF-8. */
static void check_uses(const gk_file_chars *chars, size_t size)
{
    require(is_utf8(chars->keys.bytes, chars->keys.size));
    for (size_t i = 0; i < chars->parts.count; i++) {
        for (size_t k = 0; k < chars->parts.items[i].count; k++) {
            gk_use use = chars->parts.items[i].items[k];
            require(gk_can_have_glyph(use.codepoint) && use.key <= chars->keys.size);
            require(is_in_file(use.line, use.column, size));
        }
    }
}

static void choose_columns(const gk_table *table, const gk_char_entry *options, gk_diag *diag)
{
    gk_column_request request = {options, options->keys.count ? "zh-Hant" : NULL, "zh_TW"};
    gk_column_choice *chosen = gk_zeroed(table->column_count, sizeof *chosen);
    bool named;
    gk_table_choose_columns(table, request, diag, chosen, &named);
    free(chosen);
}

/* Reads the file twice: into the sink that checks entries, and into the one that collects. */
static void read_as(const uint8_t *data, size_t size, gk_char_entry options)
{
    gk_diag diag = {.handler = ignore};
    const gk_string_format *format;
    gk_char_entry by_name = {.format.text = FORMAT};
    require(gk_string_format_choose(&by_name, "", &diag, &format) == GK_OK);
    gk_buffer bytes = {0};
    gk_buffer_add(&bytes, data, size);
    gk_string_file file = {.path = "fuzz"};
    gk_string_sink sink = {check_entry, &bytes};
    gk_status status = gk_strings_read(format, &options, &bytes, sink, &diag, &file);
    /* A refusal always has a reason, and a result never comes with an error. */
    require(status == (diag.errors ? GK_BAD_INPUT : GK_OK));
    if (status == GK_OK && file.table.headers.count)
        choose_columns(&file.table, &options, &diag);
    gk_arena_free(&file.arena);

    gk_buffer_resize(&bytes, 0);
    gk_buffer_add(&bytes, data, size);
    gk_file_chars *chars;
    require(gk_file_chars_read(format, &options, "fuzz", &bytes, &diag, &chars) == status);
    if (status == GK_OK)
        check_uses(chars, bytes.size);
    gk_file_chars_release(chars);
    gk_buffer_free(&bytes);
}

static void read_both_ways(const uint8_t *data, size_t size)
{
    static const char *const encodings[] = {NULL,   "shift_jis", NULL, "gb2312",
                                            "big5", "utf-16",    NULL, "euc-kr"};
    static const gk_located_text keys[] = {{.text = "m*"}, {.text = "[a-z]?"}};
    static const gk_located_text columns[] = {{.text = "2"}, {.text = "ja"}};
    static const gk_located_text sheets[] = {{.text = "1"}};
    read_as(data, size, (gk_char_entry){0});
    read_as(data, size,
            (gk_char_entry){.encoding.text = encodings[size % GK_COUNT(encodings)],
                            .keys = {keys, GK_COUNT(keys)},
                            .columns = {columns, size % 3},
                            .sheets = {sheets, size % 2}});
}

#ifndef BUILDS_ITS_FILE
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_both_ways(data, size);
    return 0;
}
#endif
