/* Builds the text of one entry, and remembers where each part of it is written.
 *
 * Text that stands in the file in one piece is not copied. After a failed allocation, `failed`
 * stays set and further text is ignored. */
#pragma once

#include "strings/entries.h"
#include "syntax/encoding.h"

/* A part of the text, which lasts until the next piece starts. */
typedef struct gk_text_piece {
    uint32_t offset;           /* in the text */
    unsigned file_offset : 31; /* decoding at most triples GK_MAX_FILE_BYTES, so it fits */
    unsigned is_decoded : 1;   /* all of it comes from one escape or entity there */
} gk_text_piece;

/* Set `locator` to that of the decoded file, and zero the rest. */
typedef struct gk_entry_text {
    gk_locator *locator;
    gk_place place; /* of all the text, when it has no pieces because the file is not text */
    gk_slice text;  /* in the file, or in `copy` when that is not empty */
    gk_buffer copy;
    const char *written_end; /* where the last piece ends in the file; NULL if it is decoded */
    GK_ARRAY(gk_text_piece) pieces;
    GK_ARRAY(gk_guess) guesses;
    GK_ARRAY(gk_byte_range) placeholders;
    GK_ARRAY(gk_inner_tag) tags;
    bool failed;
} gk_entry_text;

/* Adds a part of the file as it is written. */
void gk_entry_add_written(gk_entry_text *entry, const char *from, const char *to);
/* The same for a part that is never shown. It may be empty. */
void gk_entry_add_placeholder(gk_entry_text *entry, const char *from, const char *to);

/* Notes a tag that stands at the end of the text so far. */
void gk_entry_add_tag(gk_entry_text *entry, gk_slice written);

/* Each adds what the escape or entity at `at` stands for. */
void gk_entry_add_decoded(gk_entry_text *entry, gk_slice decoded, const char *at);
void gk_entry_add_char(gk_entry_text *entry, uint32_t codepoint, const char *at);

/* Says that the text which is added next is likely an escape for this character. */
void gk_entry_add_guess(gk_entry_text *entry, uint32_t codepoint);

/* Empties it for the next entry, and keeps its memory. */
static inline void gk_entry_clear(gk_entry_text *entry)
{
    entry->text.size = entry->copy.size = 0;
    entry->pieces.count = entry->guesses.count = entry->placeholders.count = entry->tags.count = 0;
    entry->written_end = NULL;
}

void gk_entry_free(gk_entry_text *entry);
