/* Selects a file's entries by their keys, and hands them to the sink. */
#include "strings/reader.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\n';
}

gk_slice gk_slice_trim(gk_slice slice)
{
    while (slice.size && is_blank(slice.text[slice.size - 1]))
        slice.size--;
    for (; slice.size && is_blank(*slice.text); slice.size--)
        slice.text++;
    return slice;
}

void gk_reader_start(gk_reader *reader, const gk_buffer *decoded, const gk_char_entry *options,
                     gk_string_sink sink, gk_diag *diag, gk_string_file *file)
{
    const char *text = gk_buffer_text(decoded);
    gk_located_texts keys = options->keys;
    *reader = (gk_reader){
        .decoded = decoded,
        .text = text,
        .options = options,
        .file = file,
        .diag = diag,
        .entry.locator = &reader->locator,
        .sink = sink,
        .locator = {.text = text, .place.file = file->path},
        .selected = !keys.count,
        .may_have_guesses = memchr(text, '\\', decoded->size) || memchr(text, '&', decoded->size),
    };
    if (!keys.count)
        return;
    const char **patterns = gk_arena_alloc(&file->arena, 2 * keys.count, sizeof *patterns);
    file->keys_matched = gk_arena_alloc(&file->arena, keys.count, sizeof(bool));
    bool failed = !patterns || !file->keys_matched;
    for (size_t i = 0; i < keys.count && !failed; i++) {
        patterns[2 * i] = keys.items[i].text;
        patterns[2 * i + 1] = gk_arena_printf(&file->arena, "%s.*", keys.items[i].text);
        failed = !patterns[2 * i + 1];
    }
    reader->patterns = patterns;
    reader->pattern_count = failed ? 0 : 2 * keys.count;
    reader->status = failed ? GK_NO_MEMORY : GK_OK;
}

gk_status gk_reader_finish(gk_reader *reader, gk_status status)
{
    bool failed = reader->entry.failed || reader->key_copy.failed;
    gk_entry_free(&reader->entry);
    gk_buffer_free(&reader->key_copy);
    return failed ? GK_NO_MEMORY : gk_worse(status, reader->status);
}

/* Whether any pattern matches the key. Marks every one that does. */
static bool match_key(gk_reader *reader, gk_slice key)
{
    if (!key.size)
        return false;
    gk_buffer_resize(&reader->key_copy, 0);
    gk_buffer_add(&reader->key_copy, key.text, key.size);
    bool matched = false;
    for (size_t i = 0; i < reader->pattern_count; i++)
        if (gk_match(reader->patterns[i], gk_buffer_text(&reader->key_copy)))
            matched = reader->file->keys_matched[i / 2] = true;
    return matched;
}

void gk_reader_set_key(gk_reader *reader, gk_slice key, gk_slice other_key)
{
    reader->next.key = key;
    reader->next.other_key = other_key;
    if (reader->pattern_count) {
        reader->selected = match_key(reader, key);
        reader->selected |= match_key(reader, other_key);
    }
}

void gk_reader_set_row_keys(gk_reader *reader, gk_slice key, gk_slice id)
{
    key = gk_slice_trim(key);
    id = gk_slice_trim(id);
    gk_reader_set_key(reader, id.size ? id : key, id.size ? key : GK_NO_SLICE);
}

void gk_reader_emit(gk_reader *reader, gk_entry_text *text, gk_slice span)
{
    bool is_wanted = text->text.size && reader->selected;
    if (is_wanted && reader->may_have_guesses)
        gk_entry_find_guesses(text, reader->text_state);
    if (text->failed)
        reader->status = GK_NO_MEMORY;
    if (is_wanted && reader->status == GK_OK) {
        gk_string_entry *entry = &reader->next;
        entry->text = text->text;
        entry->guesses.items = text->guesses.items;
        entry->guesses.count = text->guesses.count;
        entry->placeholders.items = text->placeholders.items;
        entry->placeholders.count = text->placeholders.count;
        entry->tags.items = text->tags.items;
        entry->tags.count = text->tags.count;
        entry->span.start = span.text ? (uint32_t)(span.text - reader->text) : 0;
        entry->span.end = entry->span.start + (uint32_t)span.size;
        entry->origin = text;
        reader->status = reader->sink.take(reader->sink.context, entry);
    }
    gk_entry_clear(text);
}

void gk_reader_emit_at(gk_reader *reader, gk_slice text, gk_place place)
{
    reader->may_have_guesses = true; /* the file's own bytes do not show it */
    reader->entry.text = text;
    reader->entry.place = place;
    gk_reader_emit(reader, &reader->entry, GK_NO_SLICE);
}

gk_place gk_reader_place(gk_reader *reader, const char *at)
{
    return gk_locate(&reader->locator, at);
}

gk_status gk_reader_error(gk_reader *reader, const char *at, const char *format, ...)
{
    gk_buffer what = {0};
    va_list values;
    va_start(values, format);
    gk_buffer_vprintf(&what, format, values);
    va_end(values);
    gk_status status = gk_buffer_status(&what);
    if (status == GK_OK)
        status = gk_error(reader->diag, gk_reader_place(reader, at), "bad-string-file",
                          "%s; " GK_READ_AS_TEXT, gk_buffer_text(&what));
    gk_buffer_free(&what);
    return status;
}

gk_status gk_reader_expected(gk_reader *reader, const char *at, const char *expected)
{
    enum { LONGEST_QUOTE = 40 }; /* bytes */
    size_t size = strcspn(at, "\n"), quoted = gk_utf8_check(at, GK_MIN(size, LONGEST_QUOTE));
    if (!size)
        return gk_reader_error(reader, at, "expected %s, but found the end of the %s", expected,
                               *at ? "line" : "file");
    return gk_reader_error(reader, at, "expected %s, but found `%.*s%s`", expected, (int)quoted, at,
                           quoted < size ? "..." : "");
}

gk_status gk_reader_refuse_file(gk_reader *reader, const char *what)
{
    const char *advice = !reader->decoded->size ? "it is empty"
                         : gk_starts_with(reader->text, "version https://git-lfs")
                             ? "it is a Git LFS pointer, so run `git lfs pull`"
                             : "if it is in another format, set its `format`";
    return gk_error(reader->diag, GK_IN_FILE(reader->file->path), "bad-string-file",
                    "this is not %s; %s", what, advice);
}
