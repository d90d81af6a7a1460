/* Builds the text of one entry, and finds where each of its characters is written. */
#include "strings/entry_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

static void start_piece(gk_entry_text *entry, const char *at, bool is_decoded)
{
    gk_text_piece piece = {(uint32_t)entry->text.size, (unsigned)(at - entry->locator->text),
                           is_decoded};
    entry->failed |= GK_PUSH(&entry->pieces, piece) != GK_OK;
}

/* Room for `size` more bytes at the end of the copy, which is made now if need be; or NULL. */
static inline char *room_in_copy(gk_entry_text *entry, size_t size)
{
    gk_buffer *copy = &entry->copy;
    if (!copy->size)
        gk_buffer_add(copy, entry->text.text, entry->text.size);
    if (copy->capacity - copy->size <= size)
        gk_buffer_room(copy, size);
    entry->failed |= copy->failed;
    return entry->failed ? NULL : copy->bytes + copy->size;
}

static void extend_copy(gk_entry_text *entry, size_t size)
{
    entry->copy.size += size;
    entry->text = (gk_slice){entry->copy.bytes, entry->copy.size};
}

static void add_to_copy(gk_entry_text *entry, const char *bytes, size_t size)
{
    char *room = room_in_copy(entry, size);
    if (room) {
        memcpy(room, bytes, size);
        extend_copy(entry, size);
    }
}

void gk_entry_add_written(gk_entry_text *entry, const char *from, const char *to)
{
    if (from == to || entry->failed)
        return;
    size_t size = (size_t)(to - from);
    bool continues = from == entry->written_end;
    entry->written_end = to;
    if (!continues)
        start_piece(entry, from, false);
    if (!entry->text.size)
        entry->text = (gk_slice){from, size};
    else if (continues && !entry->copy.size)
        entry->text.size += size;
    else
        add_to_copy(entry, from, size);
}

void gk_entry_add_placeholder(gk_entry_text *entry, const char *from, const char *to)
{
    gk_byte_range span = {.start = (uint32_t)entry->text.size};
    gk_entry_add_written(entry, from, to);
    span.end = (uint32_t)entry->text.size;
    entry->failed |= GK_PUSH(&entry->placeholders, span) != GK_OK;
}

void gk_entry_add_tag(gk_entry_text *entry, gk_slice written)
{
    gk_inner_tag tag = {(uint32_t)entry->text.size, written};
    entry->failed |= GK_PUSH(&entry->tags, tag) != GK_OK;
}

void gk_entry_add_decoded(gk_entry_text *entry, gk_slice decoded, const char *at)
{
    if (!decoded.size)
        return;
    entry->written_end = NULL;
    start_piece(entry, at, true);
    add_to_copy(entry, decoded.text, decoded.size);
}

void gk_entry_add_char(gk_entry_text *entry, uint32_t codepoint, const char *at)
{
    entry->written_end = NULL;
    start_piece(entry, at, true);
    char *room = room_in_copy(entry, 4);
    if (room)
        extend_copy(entry, gk_utf8_encode(codepoint, room));
}

void gk_entry_add_guess(gk_entry_text *entry, uint32_t codepoint)
{
    gk_guess guess = {(uint32_t)entry->text.size, codepoint, true};
    entry->failed |= GK_PUSH(&entry->guesses, guess) != GK_OK;
}

void gk_entry_free(gk_entry_text *entry)
{
    gk_buffer_free(&entry->copy);
    free(entry->pieces.items);
    free(entry->guesses.items);
    free(entry->placeholders.items);
    free(entry->tags.items);
}

gk_place gk_string_place(const gk_string_entry *entry, size_t offset)
{
    const gk_entry_text *origin = entry->origin;
    if (!origin)
        return GK_NOWHERE;
    if (!origin->pieces.count)
        return origin->place;
    size_t low = 0, high = origin->pieces.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (origin->pieces.items[middle].offset <= offset)
            low = middle;
        else
            high = middle;
    }
    gk_text_piece piece = origin->pieces.items[low];
    size_t at = piece.file_offset + (piece.is_decoded ? 0 : offset - piece.offset);
    return gk_locate(origin->locator, origin->locator->text + at);
}
