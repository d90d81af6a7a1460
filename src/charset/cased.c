/* A string as a game shows it in upper or lower case. */
#include "charset/cased.h"

#include <stdlib.h>

#include "base/utf8.h"
#include "text/case.h"

/* A line break takes the place of each placeholder: it is never baked, and no mark joins it. */
static void change_text(gk_buffer *out, const gk_string_entry *original, gk_case wanted,
                        const char *language)
{
    size_t start = 0;
    for (size_t i = 0; i <= original->placeholders.count; i++) {
        gk_byte_range skipped = i < original->placeholders.count
                                    ? original->placeholders.items[i]
                                    : (gk_byte_range){(uint32_t)original->text.size, 0};
        gk_change_case(original->text.text + start, skipped.start - start, wanted, language, out);
        gk_buffer_add_byte(out, '\n');
        start = skipped.end;
    }
}

/* The guesses go after the text, before its last line break. */
static gk_status change_guess(gk_cased_entry *cased, gk_guess guess, gk_case wanted,
                              const char *language)
{
    char written[4];
    gk_buffer *letter = &cased->letter;
    gk_buffer_resize(letter, 0);
    gk_change_case(written, gk_utf8_encode(guess.codepoint, written), wanted, language, letter);
    GK_TRY(gk_buffer_status(letter));
    guess.offset = (uint32_t)cased->text.size - 1;
    for (const char *at = letter->bytes, *end = at + letter->size; at < end;) {
        at += gk_utf8_decode(at, end, &guess.codepoint);
        GK_TRY(GK_PUSH(&cased->guesses, guess));
    }
    return GK_OK;
}

gk_status gk_cased_entry_fill(gk_cased_entry *cased, const gk_string_entry *original,
                              gk_case wanted, const char *language)
{
    gk_buffer_resize(&cased->text, 0);
    cased->guesses.count = 0;
    change_text(&cased->text, original, wanted, language);
    GK_TRY(gk_buffer_status(&cased->text));
    for (size_t i = 0; i < original->guesses.count; i++)
        GK_TRY(change_guess(cased, original->guesses.items[i], wanted, language));
    cased->entry = *original;
    cased->entry.text = (gk_slice){cased->text.bytes, cased->text.size};
    cased->entry.guesses.items = cased->guesses.items;
    cased->entry.guesses.count = cased->guesses.count;
    cased->entry.placeholders.count = 0;
    return GK_OK;
}

void gk_cased_entry_free(gk_cased_entry *cased)
{
    gk_buffer_free(&cased->text);
    gk_buffer_free(&cased->letter);
    free(cased->guesses.items);
}
