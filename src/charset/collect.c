/* The sink that collects characters: it notes the first use of each. */
#include "charset/collect.h"

#include <stdlib.h>
#include <string.h>

#include "charset/cased.h"
#include "charset/counter.h"
#include "charset/unicode.h"

enum {
    PAGE_BITS = 1 << 14,
    PAGE_COUNT = GK_CODEPOINT_END / PAGE_BITS,
    LONGEST_KEY = 80, /* bytes */
    JOINER = 0x200D,
};

/* A set of code points whose pages are allocated when they are first needed. */
typedef struct sparse_set {
    uint64_t *pages[PAGE_COUNT];
} sparse_set;

/* The characters that one part of a file has had so far. */
typedef struct seen_chars {
    /* Those that can be skipped from now on. A mark or a joiner never can, since what it means
     * depends on the character before it. */
    sparse_set done;
    bool done_ascii[128];                   /* the same for ASCII, which is quicker to test */
    sparse_set by_kind[GK_USE_GUESSED + 1]; /* marks, joiners, composed letters and guesses */
} seen_chars;

typedef struct collector {
    gk_file_chars *chars;
    const gk_char_entry *options;
    gk_cased_entry cased;
    gk_arena scratch;
    GK_ARRAY(seen_chars *) seen_by_part;
    gk_counter counter;
    bool failed;

    /* About the current entry. */
    const gk_string_entry *entry;
    seen_chars *seen;
    gk_uses *uses;
    uint32_t stored_key; /* 0 until a use needs it */
    uint32_t previous;   /* the character that a mark would join, or 0 */
    uint32_t composed;   /* a letter made with marks, not yet noted since more may follow; or 0 */
    size_t composed_offset;
} collector;

static size_t part_index(size_t column, bool in_head)
{
    return 2 * column + in_head;
}

static bool set_has(const sparse_set *set, uint32_t codepoint)
{
    const uint64_t *page = set->pages[codepoint / PAGE_BITS];
    return page && (page[codepoint % PAGE_BITS / 64] >> (codepoint % 64) & 1);
}

static void set_add(collector *c, sparse_set *set, uint32_t codepoint)
{
    uint64_t **page = &set->pages[codepoint / PAGE_BITS];
    if (!*page)
        *page = gk_arena_alloc(&c->scratch, PAGE_BITS / 64, sizeof **page);
    if (*page)
        (*page)[codepoint % PAGE_BITS / 64] |= (uint64_t)1 << (codepoint % 64);
    else
        c->failed = true;
}

static uint32_t store_key(collector *c)
{
    gk_buffer *keys = &c->chars->keys;
    gk_slice key = c->entry->key;
    if (c->stored_key || !key.size)
        return c->stored_key;
    size_t size = gk_utf8_check(key.text, GK_MIN(key.size, LONGEST_KEY));
    gk_buffer_add_byte(keys, '\0');
    c->stored_key = (uint32_t)keys->size;
    gk_buffer_add(keys, key.text, size);
    gk_buffer_add_text(keys, size < key.size ? "..." : "");
    c->failed |= keys->failed;
    return c->stored_key;
}

static void add_use(collector *c, gk_use_kind kind, uint32_t codepoint, size_t offset)
{
    bool is_cased = c->entry == &c->cased.entry;
    gk_place place = gk_string_place(c->entry, is_cased ? 0 : offset);
    gk_use use = {codepoint,    kind,         is_cased, place.line,
                  place.column, store_key(c), 0,        place.sheet};
    c->failed |= GK_PUSH(c->uses, use) != GK_OK;
}

static void add_use_if_first(collector *c, gk_use_kind kind, uint32_t codepoint, size_t offset)
{
    if (!set_has(&c->seen->by_kind[kind], codepoint)) {
        set_add(c, &c->seen->by_kind[kind], codepoint);
        add_use(c, kind, codepoint, offset);
    }
}

static void finish_composed(collector *c)
{
    if (c->composed)
        add_use_if_first(c, GK_USE_COMPOSED, c->composed, c->composed_offset);
    c->composed = 0;
}

/* The symbol blocks and the emoji planes, and the selector that asks for an emoji's color form. */
static bool may_end_an_emoji(uint32_t codepoint)
{
    return (codepoint >= 0x2600 && codepoint < 0x27C0) || codepoint == 0xFE0F ||
           (codepoint >= 0x1F000 && codepoint < 0x20000);
}

/* Notes a character that is not in `done`. Returns the one that a following mark would join. */
static uint32_t note_character(collector *c, uint32_t previous, uint32_t codepoint, size_t offset)
{
    if (codepoint != JOINER && !gk_is_composing(codepoint)) {
        set_add(c, &c->seen->done, codepoint);
        if (codepoint < GK_COUNT(c->seen->done_ascii))
            c->seen->done_ascii[codepoint] = true;
        if (gk_can_have_glyph(codepoint))
            add_use(c, GK_USE_WRITTEN, codepoint, offset);
        return codepoint;
    }
    add_use_if_first(c, GK_USE_WRITTEN, codepoint, offset);
    if (codepoint == JOINER && may_end_an_emoji(previous))
        add_use_if_first(c, GK_USE_SEQUENCE, codepoint, offset);
    uint32_t composed = gk_compose(previous, codepoint);
    if (!composed)
        return codepoint;
    if (c->composed != previous)
        finish_composed(c);
    c->composed = composed;
    c->composed_offset = offset;
    return composed;
}

/* Decodes a character and steps over it. An entry's text is valid, so this makes none of
 * gk_utf8_decode's checks, which would take half of the time. */
static uint32_t next_character(const unsigned char **text)
{
    const unsigned char *at = *text;
    if (at[0] < 0x80) {
        *text += 1;
        return at[0];
    }
    if (at[0] < 0xE0) {
        *text += 2;
        return (at[0] & 0x1FU) << 6 | (at[1] & 0x3FU);
    }
    uint32_t rest = (at[1] & 0x3FU) << 6 | (at[2] & 0x3FU);
    if (at[0] < 0xF0) {
        *text += 3;
        return (at[0] & 0x0FU) << 12 | rest;
    }
    *text += 4;
    return (at[0] & 0x07U) << 18 | rest << 6 | (at[3] & 0x3FU);
}

static void count_text(collector *c, const unsigned char *at, const unsigned char *stop)
{
    size_t part = (size_t)(c->uses - c->chars->parts.items);
    while (at < stop && !c->failed)
        c->failed = gk_counter_add(&c->counter, part, next_character(&at)) != GK_OK;
}

static void store_counts(const collector *c)
{
    for (size_t part = 0; part < c->chars->parts.count; part++) {
        gk_uses *uses = &c->chars->parts.items[part];
        for (size_t i = 0; i < uses->count; i++)
            if (uses->items[i].kind == GK_USE_WRITTEN)
                uses->items[i].count = gk_counter_get(&c->counter, part, uses->items[i].codepoint);
    }
}

/* Takes the entry's text between two offsets. */
static void take_text(collector *c, size_t start, size_t end)
{
    const unsigned char *text = (const unsigned char *)c->entry->text.text;
    const seen_chars *seen = c->seen;
    uint32_t previous = c->previous;
    for (const unsigned char *at = text + start, *stop = text + end; at < stop;) {
        if (*at < 0x80 && seen->done_ascii[*at]) {
            previous = *at++;
            continue;
        }
        const unsigned char *character = at;
        uint32_t codepoint = next_character(&at);
        previous = set_has(&seen->done, codepoint)
                       ? codepoint
                       : note_character(c, previous, codepoint, (size_t)(character - text));
    }
    c->previous = previous;
    if (c->options->is_counted)
        count_text(c, text + start, text + end);
}

static void take_guess(collector *c, gk_guess guess)
{
    bool is_done = set_has(&c->seen->done, guess.codepoint);
    if (guess.is_likely)
        c->previous = is_done ? guess.codepoint
                              : note_character(c, c->previous, guess.codepoint, guess.offset);
    else if (!is_done)
        add_use_if_first(c, GK_USE_GUESSED, guess.codepoint, guess.offset);
}

/* Points `seen` and `uses` at those of one part. False when memory runs out. */
static bool select_part(collector *c, size_t part)
{
    while (c->seen_by_part.count <= part)
        if (GK_PUSH(&c->chars->parts, (gk_uses){0}) != GK_OK ||
            GK_PUSH(&c->seen_by_part, NULL) != GK_OK)
            return false;
    seen_chars **seen = &c->seen_by_part.items[part];
    if (!*seen)
        *seen = gk_arena_alloc(&c->scratch, 1, sizeof **seen);
    c->seen = *seen;
    c->uses = &c->chars->parts.items[part];
    return *seen != NULL;
}

/* Takes the text between the placeholders, and each guess at its place in it. */
static gk_status take_entry(void *context, const gk_string_entry *entry)
{
    collector *c = context;
    if (!select_part(c, part_index(entry->column, entry->in_head)))
        return GK_NO_MEMORY;
    c->entry = entry;
    c->stored_key = 0;
    size_t start = 0, guess = 0;
    for (size_t i = 0;; i++) {
        bool is_last = i == entry->placeholders.count;
        size_t end = is_last ? entry->text.size : entry->placeholders.items[i].start;
        c->previous = 0;
        for (; guess < entry->guesses.count && entry->guesses.items[guess].offset < end; guess++) {
            take_text(c, start, entry->guesses.items[guess].offset);
            take_guess(c, entry->guesses.items[guess]);
            start = entry->guesses.items[guess].offset;
        }
        take_text(c, start, end);
        finish_composed(c);
        if (is_last)
            return c->failed ? GK_NO_MEMORY : GK_OK;
        start = entry->placeholders.items[i].end;
    }
}

static gk_status take_in_each_case(void *context, const gk_string_entry *entry)
{
    collector *c = context;
    GK_TRY(take_entry(c, entry));
    for (gk_case wanted = GK_CASE_UPPER; wanted <= GK_CASE_LOWER; wanted++) {
        if (c->options->cases & wanted) {
            GK_TRY(gk_cased_entry_fill(&c->cased, entry, wanted, c->options->language));
            GK_TRY(take_entry(c, &c->cased.entry));
        }
    }
    return GK_OK;
}

static gk_status start_collector(collector *c, const gk_char_entry *options, const char *path)
{
    *c = (collector){.chars = malloc(sizeof(gk_file_chars)), .options = options};
    if (!c->chars)
        return GK_NO_MEMORY;
    *c->chars = (gk_file_chars){.file.path = path, .references = 1};
    return GK_OK;
}

static void free_collector(collector *c)
{
    gk_file_chars_release(c->chars);
    gk_cased_entry_free(&c->cased);
    free(c->seen_by_part.items);
    free(c->counter.slots);
    gk_arena_free(&c->scratch);
}

gk_status gk_file_chars_read(const gk_string_format *format, const gk_char_entry *options,
                             const char *path, gk_buffer *bytes, gk_diag *diag,
                             gk_file_chars **chars)
{
    *chars = NULL;
    collector c;
    GK_TRY(start_collector(&c, options, path));
    gk_string_sink sink = {options->cases ? take_in_each_case : take_entry, &c};
    gk_status status = gk_strings_read(format, options, bytes, sink, diag, &c.chars->file);
    if (status == GK_OK && options->is_counted)
        store_counts(&c);
    if (status == GK_OK) {
        *chars = c.chars;
        c.chars = NULL;
    }
    free_collector(&c);
    return status;
}

gk_status gk_text_uses(const gk_char_entry *entry, gk_arena *arena, gk_use_list *uses)
{
    const char *text = entry->value.text;
    collector c;
    GK_TRY(start_collector(&c, entry, NULL));
    gk_status status = take_in_each_case(&c, &(gk_string_entry){.text = {text, strlen(text)}});
    gk_use_list found = gk_file_chars_uses(c.chars, 0, false);
    gk_use *copies = gk_arena_alloc(arena, found.count, sizeof *copies);
    for (size_t i = 0; copies && i < found.count; i++)
        copies[i] = found.items[i];
    *uses = (gk_use_list){copies, found.count};
    free_collector(&c);
    return copies ? status : GK_NO_MEMORY;
}

gk_use_list gk_file_chars_uses(const gk_file_chars *chars, size_t column, bool in_head)
{
    size_t part = part_index(column, in_head);
    if (part >= chars->parts.count)
        return (gk_use_list){0};
    return (gk_use_list){chars->parts.items[part].items, chars->parts.items[part].count};
}

void gk_file_chars_release(gk_file_chars *chars)
{
    if (!chars || --chars->references)
        return;
    for (size_t i = 0; i < chars->parts.count; i++)
        free(chars->parts.items[i].items);
    free(chars->parts.items);
    gk_buffer_free(&chars->keys);
    gk_arena_free(&chars->file.arena);
    free(chars);
}
