/* Listing what changed between two descriptors. */
#include "tools/diff.h"

#include "base/utf8.h"
#include "descriptor/formats.h"
#include "image/pages.h"
#include "model/compare.h"

typedef struct side {
    const char *path;
    gk_descriptor descriptor;
    gk_format format;
    gk_pages pages;
} side;

/* ---- Loading ---- */

static void warn_of_pages(void *diag, const gk_diagnostic *fault)
{
    gk_warning(diag, GK_IN_FILE(fault->file), "pages-unread", "pixels are not compared: %s",
               fault->message);
}

/* Leaves the pages empty when they cannot be read. */
static gk_status load_pages(side *font, gk_pool *pool, gk_diag *diag)
{
    gk_diag lenient = {.handler = warn_of_pages, .user = diag};
    gk_status status =
        gk_pages_load(&font->descriptor, font->path, GK_PAGES_BELOW, pool, &lenient, &font->pages);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static gk_subject subject_of(const side *font)
{
    return (gk_subject){&font->descriptor, font->pages.bitmaps, font->pages.stored, font->format};
}

/* ---- Listing ---- */

static void add_header(const gk_comparison *found, gk_buffer *out)
{
    for (size_t i = 0; i < found->header.count; i++) {
        const gk_header_change *change = &found->header.items[i];
        if (change->is_layout)
            continue;
        gk_buffer_printf(out, "~ %s: ", change->name);
        gk_buffer_add_printable(out, change->before);
        gk_buffer_add_text(out, " -> ");
        gk_buffer_add_printable(out, change->after);
        gk_buffer_add_byte(out, '\n');
    }
}

static void add_glyphs(const gk_ids *ids, char sign, const char *ending, gk_buffer *out)
{
    for (size_t i = 0; i < ids->count; i++)
        gk_buffer_printf(out, "%c glyph %s%s\n", sign, gk_char_label(ids->items[i]).text, ending);
}

static void add_metrics(const gk_glyph *was, const gk_glyph *is, gk_buffer *out)
{
    const struct {
        const char *name;
        int32_t before, after;
    } fields[] = {
        {"width", was->width, is->width},          {"height", was->height, is->height},
        {"xoffset", was->xoffset, is->xoffset},    {"yoffset", was->yoffset, is->yoffset},
        {"xadvance", was->xadvance, is->xadvance},
    };
    gk_buffer_printf(out, "~ glyph %s", gk_char_label(is->id).text);
    char mark = ':';
    for (size_t i = 0; i < GK_COUNT(fields); i++) {
        if (fields[i].before == fields[i].after)
            continue;
        gk_buffer_printf(out, "%c %s %d -> %d", mark, fields[i].name, fields[i].before,
                         fields[i].after);
        mark = ',';
    }
    gk_buffer_add_byte(out, '\n');
}

static void add_pairs(const gk_pair_changes *pairs, char sign, gk_buffer *out)
{
    for (size_t i = 0; i < pairs->count; i++) {
        const gk_pair_change *pair = &pairs->items[i];
        gk_buffer_printf(out, "%c pair %s %s: %d", sign, gk_char_label(pair->first).text,
                         gk_char_label(pair->second).text,
                         pair->before ? pair->before : pair->after);
        if (pair->before && pair->after)
            gk_buffer_printf(out, " -> %d", pair->after);
        gk_buffer_add_byte(out, '\n');
    }
}

static void add_totals(const gk_comparison *found, bool saw_pixels, gk_buffer *out)
{
    size_t fields = 0;
    for (size_t i = 0; i < found->header.count; i++)
        fields += !found->header.items[i].is_layout;
    const struct {
        size_t count;
        const char *noun, *rest;
    } totals[] = {
        {fields, "font field", "changed"},
        {found->added.count, "glyph", "added"},
        {found->removed.count, "glyph", "removed"},
        {found->resized.count, "glyph", "with other metrics"},
        {found->redrawn.count, "glyph", "with other pixels"},
        {found->pairs_added.count, "pair", "added"},
        {found->pairs_removed.count, "pair", "removed"},
        {found->pairs_changed.count, "pair", "changed"},
    };
    const char *comma = "";
    for (size_t i = 0; i < GK_COUNT(totals); i++) {
        if (!totals[i].count)
            continue;
        gk_buffer_printf(out, "%s%zu %s%s %s", comma, totals[i].count, totals[i].noun,
                         gk_plural(totals[i].count), totals[i].rest);
        comma = ", ";
    }
    if (!*comma)
        gk_buffer_add_text(out, "no differences");
    if (found->moved.count)
        gk_buffer_printf(out, "; %zu glyph%s packed elsewhere", found->moved.count,
                         gk_plural(found->moved.count));
    gk_buffer_add_text(out, saw_pixels ? "\n" : "; pixels not compared\n");
}

static void add_differences(const gk_comparison *found, const side *before, const side *after,
                            gk_buffer *out)
{
    add_header(found, out);
    add_glyphs(&found->added, '+', "", out);
    add_glyphs(&found->removed, '-', "", out);
    for (size_t i = 0; i < found->resized.count; i++)
        add_metrics(gk_descriptor_glyph(&before->descriptor, found->resized.items[i]),
                    gk_descriptor_glyph(&after->descriptor, found->resized.items[i]), out);
    add_glyphs(&found->redrawn, '~', ": pixels", out);
    add_pairs(&found->pairs_added, '+', out);
    add_pairs(&found->pairs_removed, '-', out);
    add_pairs(&found->pairs_changed, '~', out);
}

static gk_status load_and_compare(side *before, side *after, int tolerance, gk_pool *pool,
                                  gk_diag *diag, gk_comparison *found)
{
    GK_TRY(gk_descriptor_load(before->path, diag, &before->descriptor, &before->format));
    GK_TRY(gk_descriptor_load(after->path, diag, &after->descriptor, &after->format));
    GK_TRY(load_pages(before, pool, diag));
    if (before->pages.bitmaps)
        GK_TRY(load_pages(after, pool, diag));
    gk_subject subjects[] = {subject_of(before), subject_of(after)};
    return gk_compare(&subjects[0], &subjects[1], tolerance, found);
}

gk_status gk_diff(const char *before, const char *after, int tolerance, bool only_totals,
                  gk_pool *pool, gk_diag *diag, gk_buffer *out)
{
    side sides[] = {{.path = before}, {.path = after}};
    gk_comparison found = {0};
    gk_status status = load_and_compare(&sides[0], &sides[1], tolerance, pool, diag, &found);
    if (status == GK_OK) {
        if (!only_totals)
            add_differences(&found, &sides[0], &sides[1], out);
        add_totals(&found, sides[0].pages.bitmaps && sides[1].pages.bitmaps, out);
        status =
            gk_worse(gk_buffer_status(out), gk_comparison_differs(&found) ? GK_DIFFERENT : GK_OK);
    }
    gk_comparison_free(&found);
    for (size_t i = 0; i < GK_COUNT(sides); i++) {
        gk_pages_free(&sides[i].pages);
        gk_descriptor_free(&sides[i].descriptor);
    }
    return status;
}
