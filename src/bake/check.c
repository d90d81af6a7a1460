/* Comparing a baked atlas with its files, and saying what differs in a user's terms. */
#include "bake/outputs.h"
#include "bake/stale.h"
#include "base/store.h"
#include "base/system.h"
#include "descriptor/formats.h"
#include "image/pages.h"

/* One descriptor on disk, beside the baked atlas. */
typedef struct review {
    gk_descriptor descriptor;
    gk_pages pages;
    gk_comparison comparison;
    bool is_sound; /* it was read, and is in the form that its name says */
} review;

static void review_free(review *r)
{
    gk_comparison_free(&r->comparison);
    gk_pages_free(&r->pages);
    gk_descriptor_free(&r->descriptor);
}

/* Why one cannot be read is a part of the answer, so that is reported. */
static gk_status read_descriptor(const gk_outputs *outputs, const gk_output *file, review *r)
{
    gk_format format;
    if (gk_file_stat(file->path).kind != GK_FILE_PLAIN)
        return GK_OK;
    gk_status status =
        gk_descriptor_load(file->path, &outputs->build->diag, &r->descriptor, &format);
    r->is_sound = status == GK_OK && format == file->format;
    return status == GK_NO_MEMORY ? status : GK_OK;
}

/* Pages that cannot be read leave the looks uncompared. */
static gk_status compare(const gk_outputs *outputs, const gk_output *file, bool with_pages,
                         review *r)
{
    GK_TRY(read_descriptor(outputs, file, r));
    if (!r->is_sound)
        return GK_OK;
    if (with_pages && gk_pages_load(&r->descriptor, file->path, GK_PAGES_BESIDE,
                                    outputs->build->pool, &(gk_diag){0}, &r->pages) == GK_NO_MEMORY)
        return GK_NO_MEMORY;
    const gk_atlas *atlas = outputs->atlas;
    gk_storage storage = atlas->record->recipe.storage, stored = storage;
    stored.pixels = r->pages.stored;
    gk_subject before = {&r->descriptor, r->pages.bitmaps, stored, file->format};
    gk_subject after = {&atlas->descriptor, atlas->pages, storage, file->format};
    int tolerance = outputs->build->tolerance;
    return gk_compare(&before, &after, tolerance < 0 ? GK_EXACT : tolerance, &r->comparison);
}

/* A checkout on Windows may have turned each LF into CRLF. */
static gk_status forgive_line_ends(gk_output *file)
{
    gk_mapping old;
    if (gk_file_map(file->path, &(gk_diag){0}, GK_NOWHERE, &old) == GK_NO_MEMORY)
        return GK_NO_MEMORY;
    size_t matched = 0, at = 0;
    for (; at < old.size; at++) {
        if (matched < file->content.size && (char)old.bytes[at] == file->content.bytes[matched])
            matched++;
        else if (old.bytes[at] != '\r' || at + 1 == old.size || old.bytes[at + 1] != '\n')
            break;
    }
    if (at == old.size && matched == file->content.size)
        file->state = GK_STATE_CURRENT;
    gk_file_unmap(&old);
    return GK_OK;
}

static bool any_page_is_stale(const gk_outputs *outputs)
{
    for (size_t i = 0; i < outputs->atlas->descriptor.pages.count; i++)
        if (outputs->files.items[i].state == GK_STATE_STALE)
            return true;
    return false;
}

/* Explains the differences once, from the first descriptor that shows any. */
static gk_status review_exactly(const gk_outputs *outputs, gk_output *file, bool *explained)
{
    bool with_pages = !*explained && any_page_is_stale(outputs);
    if (file->state == GK_STATE_CURRENT && !with_pages)
        return GK_OK;
    review r = {0};
    gk_status status = compare(outputs, file, with_pages, &r);
    if (status == GK_OK && r.is_sound) {
        gk_comparison *found = &r.comparison;
        if (!*explained && (gk_comparison_differs(found) || gk_comparison_repacked(found))) {
            status =
                gk_stale_explain(outputs->atlas, found, file->path, true, &outputs->build->diag);
            *explained = true;
        }
        found->redrawn.count = 0; /* which is the pages' fault */
        if (!gk_comparison_differs(found) && !gk_comparison_repacked(found))
            file->state = GK_STATE_CURRENT;
    }
    review_free(&r);
    return status;
}

static gk_status check_exactly(gk_outputs *outputs)
{
    GK_TRY(gk_outputs_survey(outputs, &outputs->atlas->descriptor));
    GK_TRY(gk_outputs_compare(outputs));
    bool explained = false;
    for (size_t i = outputs->files.count; i-- > 0;) {
        gk_output *file = &outputs->files.items[i];
        if (file->kind == GK_OUTPUT_DESCRIPTOR)
            GK_TRY(review_exactly(outputs, file, &explained));
        else if (file->kind != GK_OUTPUT_PAGE && file->state == GK_STATE_STALE)
            GK_TRY(forgive_line_ends(file));
    }
    bool frames_agree;
    for (size_t i = 0; i < outputs->files.count; i++)
        if (outputs->files.items[i].state == GK_STATE_STALE)
            return gk_frames_review(outputs->atlas, 0, &outputs->build->diag, &frames_agree);
    return GK_OK;
}

static bool fits_its_pages(const review *r)
{
    gk_size largest = {0};
    for (size_t i = 0; i < r->pages.count; i++)
        largest = (gk_size){GK_MAX(largest.width, r->pages.bitmaps[i].width),
                            GK_MAX(largest.height, r->pages.bitmaps[i].height)};
    return largest.width == r->descriptor.scale.width &&
           largest.height == r->descriptor.scale.height;
}

/* Under a tolerance the pages are whichever the descriptor lists, and are judged through it. */
static gk_status review_loosely(gk_outputs *outputs, gk_output *file, bool is_first)
{
    review r = {0};
    gk_diag *diag = &outputs->build->diag;
    gk_status status = compare(outputs, file, true, &r);
    if (status == GK_OK && is_first)
        status =
            gk_outputs_survey(outputs, r.is_sound ? &r.descriptor : &outputs->atlas->descriptor);
    if (status == GK_OK && r.is_sound) {
        gk_pixels pixels = outputs->atlas->record->recipe.storage.pixels;
        const char *fault = !r.pages.count             ? "cannot be read"
                            : r.pages.stored != pixels ? "are stored in another pixel format"
                            : !fits_its_pages(&r)      ? "are not of the size that it gives"
                                                       : NULL;
        if (is_first && fault)
            gk_report(diag, GK_ERROR, GK_IN_FILE(file->path), "stale", "its pages %s", fault);
        if (is_first)
            status = gk_stale_explain(outputs->atlas, &r.comparison, file->path, false, diag);
        if (!fault && !gk_comparison_differs(&r.comparison))
            file->state = GK_STATE_CURRENT;
        for (size_t i = 0; !fault && i < outputs->atlas->descriptor.pages.count; i++)
            outputs->files.items[i].state = GK_STATE_CURRENT;
    }
    review_free(&r);
    return status;
}

/* Takes a file that is there for stale until it is found otherwise. */
static void look_for(gk_output *file)
{
    gk_file_info found = gk_file_stat(file->path);
    file->bytes = found.size;
    file->state = found.kind == GK_FILE_ABSENT ? GK_STATE_ABSENT : GK_STATE_STALE;
}

/* Looks for every file, and judges the frames files all together, wherever their frames are packed.
 */
static gk_status look_for_all(gk_outputs *outputs, int tolerance)
{
    bool frames_agree;
    GK_TRY(gk_frames_review(outputs->atlas, tolerance, &outputs->build->diag, &frames_agree));
    for (size_t i = 0; i < outputs->files.count; i++) {
        gk_output *file = &outputs->files.items[i];
        look_for(file);
        if (file->kind == GK_OUTPUT_FRAMES && frames_agree)
            file->state = GK_STATE_CURRENT;
    }
    return GK_OK;
}

/* The preview follows from what may differ, so it need only be there. */
static gk_status check_loosely(gk_outputs *outputs)
{
    GK_TRY(look_for_all(outputs, outputs->build->tolerance));
    for (size_t i = outputs->files.count; i-- > 0;) {
        gk_output *file = &outputs->files.items[i];
        if (file->kind == GK_OUTPUT_DESCRIPTOR)
            GK_TRY(review_loosely(outputs, file, i + 1 == outputs->files.count));
        else if (file->kind == GK_OUTPUT_PREVIEW && file->state == GK_STATE_STALE)
            file->state = GK_STATE_CURRENT;
    }
    return GK_OK;
}

static gk_status review_coverage(const gk_outputs *outputs, gk_output *file, bool *explained)
{
    const gk_atlas *atlas = outputs->atlas;
    review r = {0};
    gk_status status = read_descriptor(outputs, file, &r);
    for (size_t i = 0; r.is_sound && i < atlas->descriptor.glyphs.count && status == GK_OK; i++) {
        uint32_t id = atlas->descriptor.glyphs.items[i].id;
        if (!gk_descriptor_glyph(&r.descriptor, id) &&
            gk_charset_origin(atlas->charset, id).missing != GK_MISSING_UNSET)
            status = GK_PUSH(&r.comparison.added, id);
    }
    if (status == GK_OK && r.comparison.added.count && !*explained) {
        status = gk_stale_explain(atlas, &r.comparison, file->path, false, &outputs->build->diag);
        *explained = true;
    }
    if (r.is_sound && !r.comparison.added.count)
        file->state = GK_STATE_CURRENT;
    review_free(&r);
    return status;
}

/* Only descriptors and frames files are looked at, so only they stay in the list. */
static gk_status check_coverage(gk_outputs *outputs)
{
    size_t kept = 0;
    for (size_t i = 0; i < outputs->files.count; i++) {
        gk_output_kind kind = outputs->files.items[i].kind;
        if (kind == GK_OUTPUT_DESCRIPTOR || kind == GK_OUTPUT_FRAMES)
            outputs->files.items[kept++] = outputs->files.items[i];
        else
            gk_buffer_free(&outputs->files.items[i].content);
    }
    outputs->files.count = kept;
    GK_TRY(look_for_all(outputs, GK_NAMES_ONLY));
    bool explained = false;
    for (size_t i = kept; i-- > 0;)
        if (outputs->files.items[i].kind == GK_OUTPUT_DESCRIPTOR)
            GK_TRY(review_coverage(outputs, &outputs->files.items[i], &explained));
    return GK_OK;
}

static gk_status list_wrong_files(const gk_outputs *outputs)
{
    gk_diag *diag = &outputs->build->diag;
    size_t wrong = outputs->left_over.count;
    for (size_t i = 0; i < outputs->files.count; i++) {
        const gk_output *file = &outputs->files.items[i];
        if (file->state == GK_STATE_CURRENT)
            continue;
        wrong++;
        bool is_absent = file->state == GK_STATE_ABSENT;
        gk_report(diag, GK_ERROR, GK_IN_FILE(file->path), is_absent ? "absent" : "stale", "%s",
                  is_absent                       ? "this file is absent"
                  : file->differs_only_in_storage ? "this page is stored in another pixel format"
                                                  : "this file is out of date");
    }
    for (size_t i = 0; i < outputs->left_over.count; i++)
        gk_report(diag, GK_ERROR, GK_IN_FILE(outputs->left_over.items[i]), "left-over",
                  "this file is left over from an earlier build");
    return wrong ? GK_DIFFERENT : GK_OK;
}

static gk_status check(gk_outputs *outputs)
{
    /* Quick compression costs less than decoding does, and the best costs far more. */
    const gk_build *build = outputs->build;
    const gk_record *record = outputs->atlas->record;
    bool has_descriptor = (record->recipe.formats & ~(1U << GK_FORMAT_FRAMES));
    bool is_loose = has_descriptor && build->tolerance >= 0;
    bool is_quick = record->recipe.storage.compression == GK_COMPRESSION_FAST;
    GK_TRY(gk_outputs_plan(outputs, is_quick && !is_loose && !build->coverage));
    gk_lock lock = gk_folder_lock(outputs->atlas->record->recipe.output_dir, false);
    gk_status status = build->coverage ? check_coverage(outputs)
                       : is_loose      ? check_loosely(outputs)
                                       : check_exactly(outputs);
    gk_folder_unlock(&lock);
    return status;
}

gk_status gk_build_check(gk_build *build, gk_atlas *atlas)
{
    double start = gk_now();
    gk_outputs outputs;
    GK_TRY(gk_outputs_init(&outputs, build, atlas));
    gk_status status = check(&outputs);
    if (status == GK_OK)
        status = gk_outputs_record(&outputs, GK_STATE_LEFT_OVER, start);
    if (status == GK_OK)
        status = list_wrong_files(&outputs);
    gk_outputs_free(&outputs);
    return status;
}
