/* Comparing a baked atlas with its files, and saying what differs in a user's terms. */
#include "descriptor/formats.h"
#include "image/pages.h"
#include "output/check/differences.h"
#include "output/check/frames.h"
#include "output/check/preview.h"
#include "output/copies/files.h"
#include "output/copies/locks.h"
#include "output/pages.h"

/* One descriptor on disk, beside the baked atlas. */
typedef struct on_disk {
    gk_descriptor descriptor;
    gk_descriptor
        rewritten; /* the baked one as its file reads, if the format holds less than that */
    gk_pages pages;
    gk_comparison comparison;
    bool is_valid; /* it was read, and is in the format that its name says */
} on_disk;

static void on_disk_free(on_disk *r)
{
    gk_comparison_free(&r->comparison);
    gk_pages_free(&r->pages);
    gk_descriptor_free(&r->descriptor);
    gk_descriptor_free(&r->rewritten);
}

/* If the descriptor cannot be read, this reports why. */
static gk_status read_descriptor(const gk_outputs *outputs, const gk_output *file, on_disk *r)
{
    gk_format format;
    if (gk_file_stat(file->path).kind != GK_FILE_PLAIN)
        return GK_OK;
    gk_status status =
        gk_descriptor_load_own(file->path, outputs->task.diag, &r->descriptor, &format);
    r->is_valid = status == GK_OK && format == file->format;
    return status == GK_NO_MEMORY ? status : GK_OK;
}

/* If the pages cannot be read, the pixels are not compared. */
static gk_status compare(const gk_outputs *outputs, const gk_output *file, bool with_pages,
                         int tolerance, on_disk *r)
{
    GK_TRY(read_descriptor(outputs, file, r));
    if (!r->is_valid)
        return GK_OK;
    if (with_pages && gk_pages_load(&r->descriptor, file->path, GK_PAGES_BESIDE, outputs->task.pool,
                                    &(gk_diag){0}, &r->pages) == GK_NO_MEMORY)
        return GK_NO_MEMORY;
    const gk_baked *baked = outputs->task.baked;
    gk_storage storage = outputs->task.recipe->storage, stored = storage;
    stored.pixels = r->pages.stored.pixels;
    gk_subject before = {&r->descriptor, r->pages.bitmaps, stored, file->format};
    gk_subject after = {&baked->descriptor, NULL, storage, file->format};
    if (file->format == GK_FORMAT_MSDF_ATLAS) {
        GK_TRY(gk_descriptor_parse(file->content.bytes, file->content.size, file->path,
                                   outputs->task.diag, &r->rewritten, NULL));
        after.descriptor = &r->rewritten;
    }
    gk_pages decoded = {0};
    gk_status status = GK_OK;
    if (r->pages.count)
        status = gk_pages_as_decoded(baked->pages, baked->page_count, storage, outputs->task.pool,
                                     &decoded);
    after.pages = decoded.bitmaps;
    if (status == GK_OK)
        status = gk_compare(&before, &after, tolerance, &r->comparison);
    gk_pages_free(&decoded);
    return status;
}

static gk_status explain(const gk_outputs *outputs, const gk_output *file, const on_disk *r,
                         bool packing_counts)
{
    const gk_output_task *task = &outputs->task;
    GK_TRY(gk_explain_differences(task->baked, &r->comparison, file->path, packing_counts,
                                  task->diag));
    gk_note_other_freetype(task->recipe, &r->descriptor, &task->baked->descriptor, &r->comparison,
                           file->path, task->diag);
    return GK_OK;
}

/* A checkout on Windows may have turned each LF into CRLF. */
static gk_status allow_crlf(gk_output *file)
{
    gk_buffer old = {0};
    gk_status status = gk_plain_file_try(file->path, INT32_MAX, &old);
    size_t matched = 0, at = 0;
    for (; at < old.size; at++) {
        if (matched < file->content.size && old.bytes[at] == file->content.bytes[matched])
            matched++;
        else if (old.bytes[at] != '\r' || old.bytes[at + 1] != '\n')
            break;
    }
    if (status == GK_OK && at == old.size && matched == file->content.size)
        file->state = GK_STATE_CURRENT;
    gk_buffer_free(&old);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static bool any_page_is_stale(const gk_outputs *outputs)
{
    for (size_t i = 0; i < outputs->task.baked->descriptor.pages.count; i++)
        if (outputs->files.items[i].state == GK_STATE_STALE)
            return true;
    return false;
}

/* Explains the differences once, from the first descriptor that shows any. */
static gk_status compare_exactly(const gk_outputs *outputs, gk_output *file, bool *explained)
{
    /* What is read back is rounded, so only the bytes show that exact numbers are the same. */
    bool needs_same_bytes = file->format == GK_FORMAT_MSDF_ATLAS;
    if (needs_same_bytes && file->state == GK_STATE_STALE)
        GK_TRY(allow_crlf(file));
    bool with_pages = !*explained && any_page_is_stale(outputs);
    if (file->state == GK_STATE_CURRENT && !with_pages)
        return GK_OK;
    on_disk r = {0};
    gk_status status = compare(outputs, file, with_pages, GK_EXACT, &r);
    if (status == GK_OK && r.is_valid) {
        gk_comparison *found = &r.comparison;
        if (!*explained && (gk_comparison_differs(found) || gk_comparison_repacked(found))) {
            status = explain(outputs, file, &r, true);
            *explained = true;
        }
        found->redrawn.count = 0; /* the pages are out of date then, not the descriptor */
        if (!needs_same_bytes && !gk_comparison_differs(found) && !gk_comparison_repacked(found))
            file->state = GK_STATE_CURRENT;
    }
    on_disk_free(&r);
    return status;
}

static gk_status check_exactly(gk_outputs *outputs)
{
    GK_TRY(gk_outputs_find_left_overs(outputs, &outputs->task.baked->descriptor));
    GK_TRY(gk_outputs_compare(outputs));
    GK_TRY(gk_outputs_measure_pages(outputs));
    bool explained = false;
    for (size_t i = outputs->files.count; i-- > 0;) {
        gk_output *file = &outputs->files.items[i];
        if (file->kind == GK_OUTPUT_DESCRIPTOR)
            GK_TRY(compare_exactly(outputs, file, &explained));
        else if (file->kind == GK_OUTPUT_PREVIEW && file->state == GK_STATE_STALE)
            GK_TRY(gk_preview_review(file, outputs->task.diag));
        else if (file->kind != GK_OUTPUT_PAGE && file->state == GK_STATE_STALE)
            GK_TRY(allow_crlf(file));
    }
    bool frames_agree;
    for (size_t i = 0; i < outputs->files.count; i++)
        if (outputs->files.items[i].state == GK_STATE_STALE)
            return gk_frames_review(&outputs->task, 0, &frames_agree);
    return GK_OK;
}

static bool fits_its_pages(const on_disk *r)
{
    gk_size largest = {0};
    for (size_t i = 0; i < r->pages.count; i++)
        largest = (gk_size){GK_MAX(largest.width, r->pages.bitmaps[i].width),
                            GK_MAX(largest.height, r->pages.bitmaps[i].height)};
    return largest.width == r->descriptor.scale.width &&
           largest.height == r->descriptor.scale.height;
}

/* An optimizer may have dropped the alpha of a PNG file in which all is solid. */
static bool has_storage(const on_disk *r, gk_storage wanted)
{
    gk_storage stored = r->pages.stored;
    if (stored.format == GK_IMAGE_PNG && stored.pixels == GK_PIXELS_RGB &&
        wanted.pixels == GK_PIXELS_RGBA)
        stored.pixels = GK_PIXELS_RGBA;
    return gk_is_stored_as(stored, wanted);
}

/* Under a tolerance the pages are whichever the descriptor lists, and are judged through it. */
static gk_status compare_with_tolerance(gk_outputs *outputs, gk_output *file, int tolerance,
                                        bool is_first)
{
    on_disk r = {0};
    gk_diag *diag = outputs->task.diag;
    gk_status status = compare(outputs, file, true, tolerance, &r);
    if (status == GK_OK && is_first)
        status = gk_outputs_find_left_overs(outputs, r.is_valid ? &r.descriptor
                                                                : &outputs->task.baked->descriptor);
    if (status == GK_OK && r.is_valid) {
        gk_storage storage = outputs->task.recipe->storage;
        const char *fault = !r.pages.count              ? "cannot be read"
                            : !has_storage(&r, storage) ? "are stored in another pixel format"
                            : !fits_its_pages(&r)       ? "are not of the size that it gives"
                                                        : NULL;
        if (is_first && fault)
            gk_report(diag, GK_ERROR, GK_IN_FILE(file->path), "stale", "its pages %s", fault);
        if (is_first)
            status = explain(outputs, file, &r, false);
        if (!fault && !gk_comparison_differs(&r.comparison))
            file->state = GK_STATE_CURRENT;
        for (size_t i = 0; !fault && i < outputs->task.baked->descriptor.pages.count; i++)
            outputs->files.items[i].state = GK_STATE_CURRENT;
    }
    on_disk_free(&r);
    return status;
}

/* A file that is there counts as stale until it is shown to be current. */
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
    GK_TRY(gk_frames_review(&outputs->task, tolerance, &frames_agree));
    for (size_t i = 0; i < outputs->files.count; i++) {
        gk_output *file = &outputs->files.items[i];
        look_for(file);
        if (file->kind == GK_OUTPUT_FRAMES && frames_agree)
            file->state = GK_STATE_CURRENT;
        else if (file->kind == GK_OUTPUT_COPY && file->state == GK_STATE_STALE)
            GK_TRY(allow_crlf(file));
    }
    return GK_OK;
}

/* The preview holds what may differ within the tolerance, so it only has to exist. */
static gk_status check_with_tolerance(gk_outputs *outputs, int tolerance)
{
    GK_TRY(look_for_all(outputs, tolerance));
    for (size_t i = outputs->files.count; i-- > 0;) {
        gk_output *file = &outputs->files.items[i];
        if (file->kind == GK_OUTPUT_DESCRIPTOR)
            GK_TRY(compare_with_tolerance(outputs, file, tolerance, i + 1 == outputs->files.count));
        else if (file->kind == GK_OUTPUT_PREVIEW && file->state == GK_STATE_STALE)
            file->state = GK_STATE_CURRENT;
    }
    return GK_OK;
}

static gk_status compare_coverage(const gk_outputs *outputs, gk_output *file, bool *explained)
{
    const gk_baked *baked = outputs->task.baked;
    on_disk r = {0};
    gk_status status = read_descriptor(outputs, file, &r);
    for (size_t i = 0; r.is_valid && i < baked->descriptor.glyphs.count && status == GK_OK; i++) {
        uint32_t id = baked->descriptor.glyphs.items[i].id;
        if (!gk_descriptor_glyph(&r.descriptor, id) &&
            gk_baked_origin(baked, id).missing != GK_MISSING_UNSET)
            status = GK_PUSH(&r.comparison.added, id);
    }
    if (status == GK_OK && r.comparison.added.count && !*explained) {
        status = explain(outputs, file, &r, false);
        *explained = true;
    }
    if (r.is_valid && !r.comparison.added.count)
        file->state = GK_STATE_CURRENT;
    on_disk_free(&r);
    return status;
}

/* Only descriptors, frames files and copies are looked at, so only they stay in the list. */
static gk_status check_coverage(gk_outputs *outputs)
{
    size_t kept = 0;
    for (size_t i = 0; i < outputs->files.count; i++) {
        gk_output_kind kind = outputs->files.items[i].kind;
        if (kind == GK_OUTPUT_DESCRIPTOR || kind == GK_OUTPUT_FRAMES || kind == GK_OUTPUT_COPY)
            outputs->files.items[kept++] = outputs->files.items[i];
        else
            gk_buffer_free(&outputs->files.items[i].content);
    }
    outputs->files.count = kept;
    GK_TRY(look_for_all(outputs, GK_NAMES_ONLY));
    bool explained = false;
    for (size_t i = kept; i-- > 0;)
        if (outputs->files.items[i].kind == GK_OUTPUT_DESCRIPTOR)
            GK_TRY(compare_coverage(outputs, &outputs->files.items[i], &explained));
    return GK_OK;
}

static gk_status list_wrong_files(const gk_outputs *outputs)
{
    gk_diag *diag = outputs->task.diag;
    size_t wrong = 0;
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
    const gk_paths *left_overs[] = {&outputs->staged_files, &outputs->old_pages,
                                    &outputs->old_copies};
    for (size_t list = 0; list < GK_COUNT(left_overs); list++)
        for (size_t i = 0; i < left_overs[list]->count; i++, wrong++)
            gk_report(diag, GK_ERROR, GK_IN_FILE(left_overs[list]->items[i]), "left-over",
                      "this file is left over from an earlier build");
    return wrong ? GK_DIFFERENT : GK_OK;
}

gk_status gk_output_check(const gk_output_task *task, gk_check_options options, gk_output_log *log)
{
    const gk_recipe *recipe = task->recipe;
    bool has_descriptor = (recipe->formats & ~(1U << GK_FORMAT_FRAMES)) != 0;
    bool has_tolerance = has_descriptor && options.tolerance >= 0;
    /* Quick compression costs less than decoding does, and the best costs far more. */
    bool is_quick = recipe->storage.compression == GK_COMPRESSION_FAST;
    gk_outputs outputs;
    gk_status status =
        gk_outputs_plan(task, is_quick && !has_tolerance && !options.coverage, &outputs);
    gk_output_locks locks = {0};
    if (status == GK_OK)
        status = gk_outputs_lock(&outputs, false, &locks);
    if (status == GK_OK)
        status = gk_outputs_add_copies(&outputs);
    if (status == GK_OK)
        status = options.coverage ? check_coverage(&outputs)
                 : has_tolerance  ? check_with_tolerance(&outputs, options.tolerance)
                                  : check_exactly(&outputs);
    gk_outputs_unlock(&locks);
    /* A game would not find such a file on a system that tells letter cases apart. */
    for (size_t i = 0; i < outputs.files.count; i++)
        if (outputs.files.items[i].other_case)
            outputs.files.items[i].state = GK_STATE_STALE;
    if (status == GK_OK)
        status = gk_outputs_log(&outputs, GK_STATE_LEFT_OVER, log);
    if (status == GK_OK)
        status = list_wrong_files(&outputs);
    gk_outputs_free(&outputs);
    return status;
}
