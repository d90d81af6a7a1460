/* Putting into words how a baked atlas differs from the one on disk. */
#include "output/check/differences.h"

#include "font/versions.h"

enum { NEW_CHARS_PLACED = 20, EXAMPLES = 5 };

static gk_status report_ids(gk_diag *diag, gk_place place, const char *code, const uint32_t *ids,
                            size_t count, const char *noun, const char *one, const char *many)
{
    if (!count)
        return GK_OK;
    gk_buffer examples = {0};
    for (size_t i = 0; i < GK_MIN(count, EXAMPLES); i++)
        gk_buffer_add_listed(&examples, gk_char_label(ids[i]).text);
    gk_buffer_end_list(&examples, count, EXAMPLES);
    gk_report(diag, GK_ERROR, place, code, "%zu %s%s %s: %s", count, noun, gk_plural(count),
              count == 1 ? one : many, gk_buffer_text(&examples));
    gk_status status = gk_buffer_status(&examples);
    gk_buffer_free(&examples);
    return status;
}

static gk_status report_new(const gk_baked *baked, const gk_ids *added, const char *path,
                            gk_diag *diag)
{
    size_t placed = GK_MIN(added->count, NEW_CHARS_PLACED);
    for (size_t i = 0; i < placed; i++) {
        gk_origin origin = gk_baked_origin(baked, added->items[i]);
        const char *source = origin.key ? origin.key : origin.group;
        gk_report(diag, GK_ERROR, origin.place.file ? origin.place : GK_IN_FILE(path),
                  "new-character", "%s%s%s%s is new, and not in %s",
                  gk_char_label(added->items[i]).text, source ? " in \"" : "", source ? source : "",
                  source ? "\"" : "", path);
    }
    return added->count == placed
               ? GK_OK
               : report_ids(diag, GK_IN_FILE(path), "new-character", added->items + placed,
                            added->count - placed, "more character", "is new", "are new");
}

static void report_pairs(gk_diag *diag, gk_place place, const gk_pair_changes *changes,
                         const char *what)
{
    if (!changes->count)
        return;
    gk_pair_change first = changes->items[0];
    gk_report(diag, GK_ERROR, place, "changed-kerning",
              "%zu kerning pair%s %s, such as %s then %s: %d px there, and %d now", changes->count,
              changes->count == 1 ? " is" : "s are", what, gk_char_label(first.first).text,
              gk_char_label(first.second).text, first.before, first.after);
}

gk_status gk_explain_differences(const gk_baked *baked, const gk_comparison *found,
                                 const char *path, bool packing_counts, gk_diag *diag)
{
    gk_place place = GK_IN_FILE(path);
    GK_TRY(report_new(baked, &found->added, path, diag));
    GK_TRY(report_ids(diag, place, "removed-character", found->removed.items, found->removed.count,
                      "character", "is no longer baked", "are no longer baked"));
    for (size_t i = 0; i < found->header.count; i++) {
        const gk_header_change *change = &found->header.items[i];
        if (packing_counts || !change->is_layout)
            gk_report(diag, GK_ERROR, place, "changed-metrics", "%s is %s there, and %s now",
                      change->name, change->before, change->after);
    }
    GK_TRY(report_ids(diag, place, "changed-metrics", found->resized.items, found->resized.count,
                      "glyph", "has another size, offset or advance",
                      "have another size, offset or advance"));
    GK_TRY(report_ids(diag, place, "changed-pixels", found->redrawn.items, found->redrawn.count,
                      "glyph", "looks different", "look different"));
    report_pairs(diag, place, &found->pairs_added, "new");
    report_pairs(diag, place, &found->pairs_removed, "gone");
    report_pairs(diag, place, &found->pairs_changed, "changed");
    if (!packing_counts || gk_comparison_differs(found))
        return GK_OK;
    return report_ids(diag, place, "changed-packing", found->moved.items, found->moved.count,
                      "glyph", "is packed elsewhere", "are packed elsewhere");
}

/* Only full hinting lets FreeType choose the advances. */
static bool has_same_advances(const gk_descriptor *before, const gk_descriptor *after,
                              const gk_ids *ids)
{
    for (size_t i = 0; i < ids->count; i++)
        if (gk_descriptor_glyph(before, ids->items[i])->xadvance !=
            gk_descriptor_glyph(after, ids->items[i])->xadvance)
            return false;
    return true;
}

static bool differs_only_in_drawing(const gk_comparison *found)
{
    gk_comparison rest = *found;
    rest.resized.count = rest.redrawn.count = 0;
    return gk_comparison_differs(found) && !gk_comparison_differs(&rest);
}

void gk_note_other_freetype(const gk_recipe *recipe, const gk_descriptor *before,
                            const gk_descriptor *after, const gk_comparison *found,
                            const char *path, gk_diag *diag)
{
    if (!recipe->fonts.count || !differs_only_in_drawing(found) ||
        (recipe->hinting != GK_HINTING_FULL && !has_same_advances(before, after, &found->resized)))
        return;
    gk_library_version versions[2];
    gk_font_versions(versions);
    gk_note(diag, GK_IN_FILE(path), "other-freetype",
            "only pixels or boxes differ. If the config and the fonts have not changed, the atlas "
            "was probably baked with another FreeType than %s; use the released program for both "
            "`build` and `check`, since it bakes the same bytes on every system",
            versions[0].number);
}
