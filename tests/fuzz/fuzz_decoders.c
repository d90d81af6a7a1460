/* Fuzzes the built-in decoders. Each of them reads every input. */
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "syntax/decoders/tables.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The text must be valid UTF-8, and the bytes before a bad code must give the same text alone. */
static void check(const gk_decoder *decoder, const char *bytes, size_t size)
{
    gk_buffer text = {0}, again = {0};
    size_t taken, taken_again;
    if (gk_decoder_run(decoder, bytes, size, &text, &taken) != GK_OK || taken > size ||
        gk_utf8_check(gk_buffer_text(&text), text.size) != text.size)
        abort();
    if (gk_decoder_run(decoder, bytes, taken, &again, &taken_again) != GK_OK)
        abort();
    /* An escape character is text only when two more bytes follow it. */
    bool ends_in_escape = decoder->kind == GK_ISO_2022_JP && taken_again < taken &&
                          taken - taken_again <= 2 && bytes[taken_again] == '\033';
    if (!ends_in_escape && (taken_again != taken || again.size != text.size))
        abort();
    if (again.size > text.size ||
        memcmp(gk_buffer_text(&text), gk_buffer_text(&again), again.size) != 0)
        abort();
    gk_buffer_free(&text);
    gk_buffer_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (size_t i = 0; i < gk_decoder_count; i++)
        check(&gk_decoders[i], (const char *)data, size);
    return 0;
}
