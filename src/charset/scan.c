/* One pass over one string file, noting each character's first use. */
#include "charset/scan.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "charset/unicode.h"
#include "syntax/json.h"

enum {
    PAGE_BITS = 1 << 14,
    LAYER_PAGES = GK_CODEPOINT_END / PAGE_BITS,
    SETTLED = GK_USE_SEQUENCE + 1,
    LONGEST_KEY = 80, /* bytes */
    JOINER = 0x200D,
};

/* The characters that one part has met: a layer for each kind of use, and the SETTLED layer for
 * those that need no second look. Marks and joiners never settle, since they matter again after
 * each new neighbour. Pages are allocated as they are needed. */
typedef struct gk_seen {
    uint64_t *pages[SETTLED + 1][LAYER_PAGES];
} gk_seen;

static bool has_seen(const gk_seen *seen, int layer, uint32_t codepoint)
{
    const uint64_t *page = seen->pages[layer][codepoint / PAGE_BITS];
    return page && (page[codepoint % PAGE_BITS / 64] >> (codepoint % 64) & 1);
}

static void mark_seen(gk_scan *scan, int layer, uint32_t codepoint)
{
    uint64_t **page = &scan->seen.items[scan->part]->pages[layer][codepoint / PAGE_BITS];
    if (!*page)
        *page = gk_arena_alloc(&scan->scratch, PAGE_BITS / 64, sizeof **page);
    if (*page)
        (*page)[codepoint % PAGE_BITS / 64] |= (uint64_t)1 << (codepoint % 64);
    else
        scan->failed = true;
}

static uint32_t store_key(gk_scan *scan)
{
    gk_buffer *keys = &scan->digest->keys;
    if (scan->stored_key || !scan->key.size)
        return scan->stored_key;
    size_t size = gk_utf8_check(scan->key.text, GK_MIN(scan->key.size, LONGEST_KEY));
    gk_buffer_add_byte(keys, '\0');
    scan->stored_key = (uint32_t)keys->size;
    gk_buffer_add(keys, scan->key.text, size);
    gk_buffer_add_text(keys, size < scan->key.size ? "..." : "");
    return scan->stored_key;
}

static void add_use(gk_scan *scan, gk_use_kind kind, uint32_t codepoint, const char *at)
{
    gk_place place = gk_scan_place(scan, at);
    gk_use use = {codepoint, kind, place.line, place.column, store_key(scan)};
    scan->failed |= GK_PUSH(&scan->digest->parts.items[scan->part], use) != GK_OK;
}

static void add_first_use(gk_scan *scan, gk_use_kind kind, uint32_t codepoint, const char *at)
{
    if (!has_seen(scan->seen.items[scan->part], (int)kind, codepoint)) {
        mark_seen(scan, (int)kind, codepoint);
        add_use(scan, kind, codepoint, at);
    }
}

static void settle_composed(gk_scan *scan)
{
    if (scan->composed.codepoint)
        add_first_use(scan, GK_USE_COMPOSED, scan->composed.codepoint, scan->composed.at);
    scan->composed.codepoint = 0;
}

/* The symbol blocks and the emoji planes, and the selector that asks for an emoji's color form. */
static bool may_end_an_emoji(uint32_t codepoint)
{
    return (codepoint >= 0x2600 && codepoint < 0x27C0) || codepoint == 0xFE0F ||
           (codepoint >= 0x1F000 && codepoint < 0x20000);
}

/* Looks at a character that has not settled. Returns the one that a following mark would join. */
static uint32_t examine(gk_scan *scan, uint32_t previous, uint32_t codepoint, const char *at)
{
    if (codepoint != JOINER && !gk_is_composing(codepoint)) {
        mark_seen(scan, SETTLED, codepoint);
        if (gk_can_have_glyph(codepoint))
            add_use(scan, GK_USE_WRITTEN, codepoint, at);
        return codepoint;
    }
    add_first_use(scan, GK_USE_WRITTEN, codepoint, at);
    if (codepoint == JOINER && may_end_an_emoji(previous))
        add_first_use(scan, GK_USE_SEQUENCE, codepoint, at);
    uint32_t composed = gk_compose(previous, codepoint);
    if (!composed)
        return codepoint;
    if (scan->composed.codepoint != previous)
        settle_composed(scan);
    scan->composed = (gk_piece){.at = at, .codepoint = composed};
    return composed;
}

/* Where the current part's text goes, or NULL when it goes nowhere. */
static const gk_seen *open_part(gk_scan *scan)
{
    if (!scan->selected)
        return NULL;
    while (!scan->failed && scan->seen.count <= scan->part)
        scan->failed = GK_PUSH(&scan->seen, NULL) != GK_OK ||
                       GK_PUSH(&scan->digest->parts, (gk_uses){0}) != GK_OK;
    if (scan->failed)
        return NULL;
    gk_seen **seen = &scan->seen.items[scan->part];
    if (!*seen)
        *seen = gk_arena_alloc(&scan->scratch, 1, sizeof **seen);
    scan->failed = !*seen;
    return *seen;
}

void gk_scan_text(gk_scan *scan, const char *from, const char *to)
{
    if (from == to)
        return;
    if (scan->holding) {
        scan->failed |= GK_PUSH(&scan->held, (gk_piece){from, (uint32_t)(to - from), 0}) != GK_OK;
        return;
    }
    const gk_seen *seen = open_part(scan);
    if (!seen)
        return;
    uint32_t previous = scan->previous;
    while (from < to) {
        uint32_t codepoint;
        size_t size = gk_utf8_decode(from, to, &codepoint);
        if (size && !has_seen(seen, SETTLED, codepoint))
            codepoint = examine(scan, previous, codepoint, from);
        previous = codepoint;
        from += size ? size : 1;
    }
    scan->previous = previous;
}

void gk_scan_char(gk_scan *scan, uint32_t codepoint, const char *at)
{
    if (scan->holding) {
        scan->failed |= GK_PUSH(&scan->held, (gk_piece){at, 0, codepoint}) != GK_OK;
        return;
    }
    const gk_seen *seen = open_part(scan);
    if (seen && !has_seen(seen, SETTLED, codepoint))
        codepoint = examine(scan, scan->previous, codepoint, at);
    scan->previous = codepoint;
}

gk_status gk_scan_escaped(gk_scan *scan, const char *from, const char *to, gk_escape_fn *escape)
{
    while (from < to) {
        const char *stop = *from == '\\' ? from : memchr(from, '\\', (size_t)(to - from));
        gk_scan_text(scan, from, stop ? stop : to);
        if (!stop)
            break;
        uint32_t codepoint;
        size_t size = escape(stop, &codepoint);
        if (!size)
            return gk_scan_error(scan, stop,
                                 "this escape is unknown, lacks digits or is half of a character");
        if (codepoint)
            gk_scan_char(scan, codepoint, stop);
        from = stop + size;
    }
    return GK_OK;
}

size_t gk_escape_leniently(const char *at, uint32_t *codepoint)
{
    size_t size = gk_json_escape(at, codepoint);
    if (size || at[1] == 'u')
        return size;
    *codepoint = 0;
    return 1;
}

/* The character that the escape at a backslash gives by its number, or 0. */
static uint32_t numbered_character(const char *at)
{
    uint32_t codepoint;
    if (gk_json_unicode_escape(at, &codepoint))
        return codepoint;
    bool braced = at[1] == 'u' && at[2] == '{';
    if (!braced && at[1] != 'U')
        return 0;
    const char *digits = at + 2 + braced;
    size_t count = 0;
    for (codepoint = 0; count < 8 && gk_hex_digit(digits[count]) >= 0; count++)
        codepoint = codepoint << 4 | (uint32_t)gk_hex_digit(digits[count]);
    bool whole = braced ? digits[count] == '}' : count == 8;
    return whole && gk_is_scalar(codepoint) ? codepoint : 0;
}

void gk_scan_both_ways(gk_scan *scan, const char *from, const char *to)
{
    for (const char *at = from; (at = memchr(at, '\\', (size_t)(to - at))); at++) {
        uint32_t codepoint = numbered_character(at);
        if (codepoint) {
            gk_scan_text(scan, from, at);
            gk_scan_char(scan, codepoint, at);
            from = at;
        }
    }
    gk_scan_text(scan, from, to);
}

void gk_scan_break(gk_scan *scan)
{
    settle_composed(scan);
    scan->previous = 0;
}

void gk_scan_part(gk_scan *scan, size_t part)
{
    gk_scan_break(scan);
    scan->part = part;
}

static bool is_selected(gk_scan *scan, gk_slice name)
{
    if (!name.size)
        return false;
    gk_buffer_resize(&scan->name, 0);
    gk_buffer_add(&scan->name, name.text, name.size);
    bool selected = false;
    for (size_t i = 0; i < scan->pattern_count; i++)
        if (gk_match(scan->patterns[i], gk_buffer_text(&scan->name)))
            selected = scan->digest->selectors[i / 2] = true;
    return selected;
}

void gk_scan_entry(gk_scan *scan, gk_slice key, gk_slice other)
{
    gk_scan_break(scan);
    scan->key = key;
    scan->stored_key = 0;
    if (scan->pattern_count) {
        scan->selected = is_selected(scan, key);
        scan->selected |= is_selected(scan, other);
    }
}

void gk_scan_hold(gk_scan *scan, bool holding)
{
    scan->holding = holding;
}

void gk_scan_release(gk_scan *scan, bool take)
{
    scan->holding = false;
    gk_scan_break(scan);
    for (size_t i = 0; take && i < scan->held.count; i++) {
        gk_piece piece = scan->held.items[i];
        if (piece.size)
            gk_scan_text(scan, piece.at, piece.at + piece.size);
        else
            gk_scan_char(scan, piece.codepoint, piece.at);
    }
    scan->held.count = 0;
    gk_scan_break(scan);
}

gk_place gk_scan_place(gk_scan *scan, const char *at)
{
    return gk_locate(&scan->locator, at);
}

gk_status gk_scan_error(gk_scan *scan, const char *at, const char *what)
{
    return gk_error(scan->diag, gk_scan_place(scan, at), "bad-string-file", "%s; " GK_READ_AS_TEXT,
                    what);
}

const char *gk_closing_quote(const char *at, bool multiline)
{
    for (at++;; at += 2) {
        at += strcspn(at, multiline ? "\"\\" : "\"\\\n");
        if (*at != '\\' || !at[1])
            return *at == '"' ? at : NULL;
    }
}

void gk_scan_start(gk_scan *scan, const gk_buffer *file, gk_located_texts keys, gk_digest *digest,
                   gk_diag *diag)
{
    const char *text = gk_buffer_text(file);
    *scan = (gk_scan){
        .file = file,
        .text = text,
        .digest = digest,
        .diag = diag,
        .locator = {.text = text, .place.file = digest->path},
        .selected = !keys.count,
    };
    if (!keys.count)
        return;
    const char **patterns = gk_arena_alloc(&scan->scratch, 2 * keys.count, sizeof *patterns);
    digest->selectors = gk_arena_alloc(&digest->arena, keys.count, sizeof(bool));
    scan->failed = !patterns || !digest->selectors;
    for (size_t i = 0; i < keys.count && !scan->failed; i++) {
        patterns[2 * i] = keys.items[i].text;
        patterns[2 * i + 1] = gk_arena_printf(&scan->scratch, "%s.*", keys.items[i].text);
        scan->failed = !patterns[2 * i + 1];
    }
    scan->patterns = patterns;
    scan->pattern_count = scan->failed ? 0 : 2 * keys.count;
}

gk_status gk_scan_finish(gk_scan *scan, gk_status status)
{
    scan->key = GK_NO_SLICE; /* the reader that owned it has returned */
    gk_scan_break(scan);
    bool failed = scan->failed || scan->name.failed || scan->digest->keys.failed;
    free(scan->seen.items);
    free(scan->held.items);
    gk_buffer_free(&scan->name);
    gk_arena_free(&scan->scratch);
    return failed ? GK_NO_MEMORY : status;
}

void gk_digest_free(gk_digest *digest)
{
    for (size_t i = 0; i < digest->parts.count; i++)
        free(digest->parts.items[i].items);
    free(digest->parts.items);
    free(digest->headers.items);
    gk_buffer_free(&digest->keys);
    gk_arena_free(&digest->arena);
    *digest = (gk_digest){0};
}
