/* The body of each fuzz target for a string-file reader. The target defines FORMAT first. */
#pragma once

#include <stdlib.h>

#include "charset/columns.h"
#include "charset/readers.h"
#include "charset/unicode.h"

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

/* Every use is of a character that can be baked, at a place in the file, under a key in UTF-8. */
static void check_uses(const gk_digest *digest, size_t size)
{
    require(gk_utf8_check(digest->keys.bytes, digest->keys.size) == digest->keys.size);
    for (size_t i = 0; i < digest->parts.count; i++) {
        for (size_t k = 0; k < digest->parts.items[i].count; k++) {
            gk_use use = digest->parts.items[i].items[k];
            require(gk_can_have_glyph(use.codepoint) && use.key <= digest->keys.size);
            require(use.line >= 1 && use.column >= 1 && (size_t)use.line + use.column <= size + 2);
        }
    }
}

static void choose_columns(const gk_digest *digest, const gk_char_entry *entry, gk_diag *diag)
{
    gk_recipe recipe = {.locale = entry->keys.count ? "zh-Hant" : NULL, .locale_id = "zh_TW"};
    bool *chosen = gk_zeroed(GK_MAX(digest->parts.count, 2 * digest->headers.count), sizeof(bool));
    bool named;
    gk_columns_choose(digest, entry, &recipe, diag, chosen, &named);
    free(chosen);
}

static void read_as(const uint8_t *data, size_t size, gk_char_entry entry)
{
    gk_diag diag = {.handler = ignore};
    const gk_reader *reader;
    require(gk_reader_choose(&(gk_char_entry){.format.text = FORMAT}, "", &diag, &reader) == GK_OK);
    gk_buffer bytes = {0};
    gk_buffer_add(&bytes, data, size);
    gk_digest digest = {.path = "fuzz"};
    gk_status status = gk_reader_run(reader, &entry, &bytes, &diag, &digest);
    /* A refusal always has a reason, and a result never comes with an error. */
    require(status == (diag.errors ? GK_BAD_INPUT : GK_OK));
    if (status == GK_OK)
        check_uses(&digest, bytes.size);
    if (status == GK_OK && digest.headers.count)
        choose_columns(&digest, &entry, &diag);
    gk_digest_free(&digest);
    gk_buffer_free(&bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const encodings[] = {NULL,   "shift_jis", NULL, "gb2312",
                                            "big5", "utf-16",    NULL, "euc-kr"};
    static const gk_located_text keys[] = {{.text = "m*"}, {.text = "[a-z]?"}};
    static const gk_located_text columns[] = {{.text = "2"}, {.text = "ja"}};
    read_as(data, size, (gk_char_entry){0});
    read_as(data, size,
            (gk_char_entry){.encoding.text = encodings[size % GK_COUNT(encodings)],
                            .keys = {keys, GK_COUNT(keys)},
                            .columns = {columns, size % 3}});
    return 0;
}
