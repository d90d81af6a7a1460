/* Comparing two atlases by glyph, wherever the glyphs are packed. */
#include "model/compare.h"

#include <stdlib.h>

#include "base/text.h"
#include "model/face.h"
#include "model/look.h"

/* ---- The header ---- */

typedef struct header_field {
    const char *name;
    int count;
    int32_t values[4];
    bool is_layout;
} header_field;

typedef struct header_fields {
    header_field items[17];
} header_fields;

static header_fields fields_of(const gk_descriptor *font)
{
    gk_sides padding = font->padding;
    return (header_fields){{
        {"size", 1, {font->size}, false},
        {"bold", 1, {font->bold}, false},
        {"italic", 1, {font->italic}, false},
        {"smooth", 1, {font->smooth}, false},
        {"padding", 4, {padding.up, padding.right, padding.down, padding.left}, false},
        {"spacing", 2, {font->spacing_x, font->spacing_y}, false},
        {"outline", 1, {font->outline}, false},
        {"lineHeight", 1, {font->line_height}, false},
        {"base", 1, {font->base}, false},
        {"scaleW", 1, {font->scale.width}, true},
        {"scaleH", 1, {font->scale.height}, true},
        {"pages", 1, {(int32_t)font->pages.count}, true},
        {"packed", 1, {font->packed}, false},
        {"alphaChnl", 1, {font->alpha_holds}, false},
        {"redChnl", 1, {font->red_holds}, false},
        {"greenChnl", 1, {font->green_holds}, false},
        {"blueChnl", 1, {font->blue_holds}, false},
    }};
}

/* Notes a change unless the two spellings are equal, and frees them. */
static gk_status compare_spellings(const char *name, gk_buffer values[2], bool is_layout,
                                   gk_comparison *out)
{
    gk_status status = gk_worse(gk_buffer_status(&values[0]), gk_buffer_status(&values[1]));
    const char *before = gk_buffer_text(&values[0]), *after = gk_buffer_text(&values[1]);
    if (status == GK_OK && !gk_equal(before, after)) {
        gk_header_change change = {name, gk_arena_text(&out->arena, before),
                                   gk_arena_text(&out->arena, after), is_layout};
        status = change.before && change.after ? GK_PUSH(&out->header, change) : GK_NO_MEMORY;
    }
    gk_buffer_free(&values[0]);
    gk_buffer_free(&values[1]);
    return status;
}

static bool describes_fields(const gk_subject *subject)
{
    return subject->format != GK_FORMAT_TEXT && subject->format != GK_FORMAT_BINARY;
}

static gk_status compare_header(const gk_subject *before, const gk_subject *after,
                                gk_comparison *out)
{
    const gk_descriptor *fonts[2] = {before->descriptor, after->descriptor};
    const header_fields fields[2] = {fields_of(fonts[0]), fields_of(fonts[1])};
    gk_buffer values[2] = {0};

    for (int side = 0; side < 2; side++)
        gk_face_add_plain(&values[side], fonts[side]->face ? fonts[side]->face : "");
    GK_TRY(compare_spellings("face", values, false, out));

    for (size_t i = 0; i < GK_COUNT(fields[0].items); i++) {
        const header_field *field = &fields[0].items[i];
        for (int side = 0; side < 2; side++)
            for (int k = 0; k < field->count; k++)
                gk_buffer_printf(&values[side], "%s%d", k ? "," : "",
                                 fields[side].items[i].values[k]);
        GK_TRY(compare_spellings(field->name, values, field->is_layout, out));
    }

    for (size_t i = 0; i < GK_MIN(fonts[0]->pages.count, fonts[1]->pages.count); i++) {
        for (int side = 0; side < 2; side++)
            gk_buffer_add_text(&values[side], fonts[side]->pages.items[i].file);
        GK_TRY(compare_spellings("file", values, true, out));
    }

    for (int side = 0; side < 2 && describes_fields(before) && describes_fields(after); side++) {
        gk_mode mode = fonts[side]->mode;
        gk_buffer_add_text(&values[side], mode == GK_MODE_BITMAP ? "none" : gk_mode_names[mode]);
        if (mode != GK_MODE_BITMAP) {
            gk_buffer_add_text(&values[side], " with range ");
            gk_buffer_add_decimal(&values[side], fonts[side]->distance_range, 6);
        }
    }
    return compare_spellings("distanceField", values, false, out);
}

/* ---- Glyphs and pairs ---- */

static gk_status compare_glyph(const gk_subject *before, const gk_glyph *was,
                               const gk_subject *after, const gk_glyph *is, int tolerance,
                               gk_comparison *out)
{
    bool has_looks = before->pages && after->pages;
    bool same_box = was->width == is->width && was->height == is->height &&
                    was->xoffset == is->xoffset && was->yoffset == is->yoffset;
    if (was->xadvance != is->xadvance || (!same_box && (tolerance == GK_EXACT || !has_looks)))
        GK_TRY(GK_PUSH(&out->resized, is->id));
    if (has_looks && !gk_look_alike(before, was, after, is, GK_MAX(tolerance, 0)))
        GK_TRY(GK_PUSH(&out->redrawn, is->id));
    if (was->x != is->x || was->y != is->y || was->page != is->page ||
        was->channels != is->channels)
        GK_TRY(GK_PUSH(&out->moved, is->id));
    return GK_OK;
}

static gk_status compare_glyphs(const gk_subject *before, const gk_subject *after, int tolerance,
                                gk_comparison *out)
{
    const gk_glyph *old = before->descriptor->glyphs.items, *new = after->descriptor->glyphs.items;
    size_t old_count = before->descriptor->glyphs.count,
           new_count = after->descriptor->glyphs.count;
    for (size_t i = 0, k = 0; i < old_count || k < new_count;) {
        int order = i == old_count ? 1 : k == new_count ? -1 : GK_COMPARE(old[i].id, new[k].id);
        GK_TRY(order < 0   ? GK_PUSH(&out->removed, old[i].id)
               : order > 0 ? GK_PUSH(&out->added, new[k].id)
                           : compare_glyph(before, &old[i], after, &new[k], tolerance, out));
        i += order <= 0;
        k += order >= 0;
    }
    return GK_OK;
}

static gk_status compare_pairs(const gk_pairs *before, const gk_pairs *after, gk_comparison *out)
{
    for (size_t i = 0, k = 0; i < before->count || k < after->count;) {
        int order = i == before->count  ? 1
                    : k == after->count ? -1
                                        : gk_pair_compare(&before->items[i], &after->items[k]);
        const gk_pair *pair = order <= 0 ? &before->items[i] : &after->items[k];
        gk_pair_change change = {pair->first, pair->second, 0, 0};
        if (order <= 0)
            change.before = before->items[i++].amount;
        if (order >= 0)
            change.after = after->items[k++].amount;
        gk_pair_changes *list = order < 0   ? &out->pairs_removed
                                : order > 0 ? &out->pairs_added
                                            : &out->pairs_changed;
        if (change.before != change.after)
            GK_TRY(GK_PUSH(list, change));
    }
    return GK_OK;
}

gk_status gk_compare(const gk_subject *before, const gk_subject *after, int tolerance,
                     gk_comparison *out)
{
    *out = (gk_comparison){0};
    GK_TRY(compare_header(before, after, out));
    GK_TRY(compare_glyphs(before, after, tolerance, out));
    return compare_pairs(&before->descriptor->pairs, &after->descriptor->pairs, out);
}

void gk_comparison_free(gk_comparison *comparison)
{
    free(comparison->header.items);
    free(comparison->added.items);
    free(comparison->removed.items);
    free(comparison->resized.items);
    free(comparison->redrawn.items);
    free(comparison->moved.items);
    free(comparison->pairs_added.items);
    free(comparison->pairs_removed.items);
    free(comparison->pairs_changed.items);
    gk_arena_free(&comparison->arena);
    *comparison = (gk_comparison){0};
}

static bool header_differs(const gk_comparison *comparison, bool in_layout)
{
    for (size_t i = 0; i < comparison->header.count; i++)
        if (comparison->header.items[i].is_layout == in_layout)
            return true;
    return false;
}

bool gk_comparison_differs(const gk_comparison *comparison)
{
    return header_differs(comparison, false) || comparison->added.count ||
           comparison->removed.count || comparison->resized.count || comparison->redrawn.count ||
           comparison->pairs_added.count || comparison->pairs_removed.count ||
           comparison->pairs_changed.count;
}

bool gk_comparison_repacked(const gk_comparison *comparison)
{
    return header_differs(comparison, true) || comparison->moved.count;
}
