/* Gathering the records that were read into a descriptor, and checking that they agree. */
#include "descriptor/assembly.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/utf8.h"

static gk_status report_too_many(const gk_reading *reading, int limit, const char *what)
{
    return gk_error(reading->diag, gk_reading_place(reading), "limit",
                    "the descriptor has more than the limit of %d %s", limit, what);
}

gk_status gk_reading_add_page(gk_reading *reading, gk_page_entry page)
{
    gk_descriptor *font = reading->out;
    if (page.id >= GK_MAX_PAGES)
        return report_too_many(reading, GK_MAX_PAGES, "pages");
    while (font->pages.count <= (size_t)page.id)
        GK_TRY(GK_PUSH(&font->pages, (gk_page){0}));
    if (font->pages.items[page.id].file)
        GK_TRY(gk_reading_flaw(reading, GK_FLAW_REPEATED_PAGE, NULL, "page %d is listed twice",
                               page.id));
    font->pages.items[page.id].file = page.file;
    return GK_OK;
}

gk_status gk_reading_add_glyph(gk_reading *reading, gk_glyph glyph)
{
    gk_descriptor *font = reading->out;
    if (reading->wants_only_pages && font->pages.count)
        return GK_DIFFERENT;
    if (font->glyphs.count == GK_CODEPOINT_END)
        return report_too_many(reading, GK_CODEPOINT_END, "characters");
    if (!font->glyphs.count || glyph.page > reading->last_page) {
        reading->last_page = glyph.page;
        reading->last_page_place = gk_reading_place(reading);
    }
    if (!glyph.channels) /* Hiero writes 0 for all channels */
        glyph.channels = GK_ALL_CHANNELS;
    return GK_PUSH(&font->glyphs, glyph);
}

gk_status gk_reading_add_pair(gk_reading *reading, gk_pair pair)
{
    if (reading->out->pairs.count == GK_MAX_PAIRS)
        return report_too_many(reading, GK_MAX_PAIRS, "kerning pairs");
    return GK_PUSH(&reading->out->pairs, pair);
}

/* Finding more records than the file declares is not an error, since Hiero sometimes declares one
 * too few. */
static gk_status check_count(gk_reading *reading, gk_flaw flaw, gk_declared_count declared,
                             size_t found, const char *what)
{
    if (declared.count <= 0 || (size_t)declared.count <= found)
        return GK_OK;
    return gk_reading_flaw(
        reading, flaw, &declared.place,
        "the descriptor declares %d %s%s but has %zu, so the file may be incomplete",
        declared.count, what, gk_plural((size_t)declared.count), found);
}

static gk_status finish_pages(gk_reading *reading)
{
    gk_descriptor *font = reading->out;
    gk_declared_count declared = {reading->header.pages, GK_IN_FILE(reading->path)};
    GK_TRY(check_count(reading, GK_FLAW_PAGE_COUNT, declared, font->pages.count, "page"));
    for (size_t i = 0; i < font->pages.count; i++) {
        gk_page *page = &font->pages.items[i];
        if (!page->file)
            return gk_reading_error(reading,
                                    "page %zu is not listed, but page %zu is; pages must be "
                                    "numbered from 0, with no gaps",
                                    i, font->pages.count - 1);
        page->width = font->scale.width;
        page->height = font->scale.height;
    }
    if (font->glyphs.count && (size_t)reading->last_page >= font->pages.count)
        return gk_error(reading->diag, reading->last_page_place, "bad-descriptor",
                        "a character is on page %d, which is not listed", reading->last_page);
    return GK_OK;
}

static bool is_strictly_sorted(const void *items, size_t count, size_t item_size,
                               int (*compare)(const void *, const void *))
{
    const char *at = items;
    for (size_t i = 1; i < count; i++, at += item_size)
        if (compare(at, at + item_size) >= 0)
            return false;
    return true;
}

/* The id 0 may appear twice without a flaw, since -1 is read as 0 too. That one comes first. */
static gk_status sort_glyphs(gk_reading *reading)
{
    gk_glyph *glyphs = reading->out->glyphs.items;
    size_t count = reading->out->glyphs.count, kept = 1;
    if (is_strictly_sorted(glyphs, count, sizeof *glyphs, gk_glyph_compare))
        return GK_OK;
    gk_sort(glyphs, count, sizeof *glyphs, gk_glyph_compare);
    for (size_t i = 1; i < count; i++) {
        if (glyphs[i].id != glyphs[kept - 1].id) {
            glyphs[kept++] = glyphs[i];
        } else if (glyphs[i].id) {
            GK_TRY(gk_reading_flaw(reading, GK_FLAW_REPEATED_GLYPH, NULL, "%s is listed twice",
                                   gk_char_label(glyphs[i].id).text));
            glyphs[kept - 1] = glyphs[i];
        }
    }
    reading->out->glyphs.count = kept;
    return GK_OK;
}

typedef struct numbered_pair {
    gk_pair pair;
    uint32_t number;
} numbered_pair;

static int compare_numbered(const void *a, const void *b)
{
    const numbered_pair *left = a, *right = b;
    int order = gk_pair_compare(&left->pair, &right->pair);
    return order ? order : GK_COMPARE(left->number, right->number);
}

/* When a pair is repeated, the last one is used, as it is in a loader that fills a table. */
static gk_status sort_pairs(const gk_reading *reading)
{
    gk_pairs *pairs = &reading->out->pairs;
    size_t count = pairs->count;
    if (is_strictly_sorted(pairs->items, count, sizeof(gk_pair), gk_pair_compare))
        return GK_OK;
    numbered_pair *sorted = gk_zeroed(count, sizeof *sorted);
    if (!sorted)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        sorted[i] = (numbered_pair){pairs->items[i], (uint32_t)i};
    gk_sort(sorted, count, sizeof *sorted, compare_numbered);
    pairs->count = 0;
    for (size_t i = 0; i < count; i++)
        if (i + 1 == count || gk_pair_compare(&sorted[i].pair, &sorted[i + 1].pair) != 0)
            pairs->items[pairs->count++] = sorted[i].pair;
    free(sorted);
    size_t repeats = count - pairs->count;
    if (repeats)
        gk_warning(reading->diag, GK_IN_FILE(reading->path), "repeated-pair",
                   "the descriptor repeats %zu kerning pair%s; the last value of each is used",
                   repeats, gk_plural(repeats));
    return GK_OK;
}

gk_status gk_reading_finish(gk_reading *reading)
{
    reading->locate = NULL;
    if (!reading->has_common)
        return gk_reading_error(
            reading,
            "this is not a BMFont descriptor, or it is incomplete: it has no `common` record");
    gk_header_apply(&reading->header, reading->out);
    GK_TRY(check_count(reading, GK_FLAW_GLYPH_COUNT, reading->chars, reading->out->glyphs.count,
                       "character"));
    GK_TRY(check_count(reading, GK_FLAW_PAIR_COUNT, reading->kernings, reading->out->pairs.count,
                       "kerning pair"));
    GK_TRY(finish_pages(reading));
    GK_TRY(sort_glyphs(reading));
    return sort_pairs(reading);
}
