/* The JSON report of a run. */
#include "tools/report.h"

#include <stdlib.h>

#include "syntax/json_writer.h"
#include "tools/libraries.h"

enum { REPORT_VERSION = 1 };

typedef struct gk_logged_diagnostic {
    gk_diagnostic diagnostic;
    bool in_atlas;
} logged_diagnostic;

typedef struct gk_logged_atlas {
    size_t index;
    size_t first_diagnostic, diagnostics_end;
    gk_status status;
    bool has_ended;
} logged_atlas;

void gk_run_log_start_atlas(gk_run_log *log, size_t index)
{
    logged_atlas atlas = {.index = index, .first_diagnostic = log->diagnostics.count};
    log->failed |= GK_PUSH(&log->atlases, atlas) != GK_OK;
}

void gk_run_log_end_atlas(gk_run_log *log, gk_status status)
{
    if (log->failed)
        return;
    logged_atlas *atlas = &log->atlases.items[log->atlases.count - 1];
    atlas->diagnostics_end = log->diagnostics.count;
    atlas->status = status;
    atlas->has_ended = true;
}

void gk_run_log_add(gk_run_log *log, const gk_diagnostic *diagnostic)
{
    gk_diagnostic copy = *diagnostic;
    copy.code = gk_arena_text(&log->arena, diagnostic->code);
    copy.message = gk_arena_text(&log->arena, diagnostic->message);
    copy.file = diagnostic->file ? gk_arena_text(&log->arena, diagnostic->file) : NULL;
    bool in_atlas = log->atlases.count && !log->atlases.items[log->atlases.count - 1].has_ended;
    log->failed |= !copy.code || !copy.message || (diagnostic->file && !copy.file) ||
                   GK_PUSH(&log->diagnostics, (logged_diagnostic){copy, in_atlas}) != GK_OK;
}

void gk_run_log_free(gk_run_log *log)
{
    free(log->diagnostics.items);
    free(log->atlases.items);
    gk_arena_free(&log->arena);
}

static void put_status(gk_json_writer *json, gk_status status)
{
    static const char *const names[] = {"ok", "stale", "bad-input", "system-error"};
    gk_json_put_text(json, "status", names[GK_MIN(status, GK_SYSTEM_ERROR)]);
}

static void put_place(gk_json_writer *json, gk_place place)
{
    gk_json_put_text(json, "file", place.file);
    gk_json_put_int(json, "line", place.line);
    gk_json_put_int(json, "column", place.column);
    if (place.sheet) {
        gk_json_put_text(json, "sheet", place.sheet);
        gk_json_put_text(json, "cell", gk_label_cell(place).text);
    }
}

/* Those of one atlas, or with NULL, those of none. */
static void put_diagnostics(gk_json_writer *json, const gk_run_log *log, const logged_atlas *atlas)
{
    static const char *const lists[] = {"notes", "warnings", "errors"};
    size_t end = atlas ? atlas->diagnostics_end : log->diagnostics.count;
    for (int severity = GK_ERROR; severity >= GK_NOTE; severity--) {
        gk_json_begin_array(json, lists[severity], GK_JSON_LINES);
        for (size_t i = atlas ? atlas->first_diagnostic : 0; i < end; i++) {
            const gk_diagnostic *found = &log->diagnostics.items[i].diagnostic;
            if ((int)found->severity != severity || (!atlas && log->diagnostics.items[i].in_atlas))
                continue;
            gk_json_begin_object(json, NULL, GK_JSON_INLINE);
            gk_json_put_text(json, "code", found->code);
            gk_json_put_text(json, "message", found->message);
            put_place(json, gk_diagnostic_place(found));
            gk_json_end(json);
        }
        gk_json_end(json);
    }
}

static void put_files(gk_json_writer *json, const gk_record *record)
{
    static const char *const states[] = {"current",   "absent",  "stale",
                                         "left-over", "written", "removed"};
    gk_json_begin_array(json, "inputs", GK_JSON_LINES);
    for (size_t i = 0; i < record->inputs.files.count; i++)
        gk_json_put_text(json, NULL, record->inputs.files.items[i]);
    gk_json_end(json);
    gk_json_begin_array(json, "outputs", GK_JSON_LINES);
    for (size_t i = 0; i < record->output.files.count; i++) {
        gk_json_begin_object(json, NULL, GK_JSON_INLINE);
        gk_json_put_text(json, "file", record->output.files.items[i].path);
        gk_json_put_int(json, "bytes", (int64_t)record->output.files.items[i].bytes);
        gk_json_put_text(json, "state", states[record->output.files.items[i].state]);
        gk_json_end(json);
    }
    gk_json_end(json);
}

static void put_counts(gk_json_writer *json, const gk_record *record)
{
    gk_info info = record->pages.count ? record->info : (gk_info){0};
    gk_json_put_int(json, "size", info.size);
    gk_json_put_int(json, "glyphs", (int64_t)info.glyph_count);
    gk_json_put_int(json, "pairs", (int64_t)info.pair_count);
    gk_json_begin_array(json, "pages", GK_JSON_INLINE);
    for (size_t i = 0; i < record->pages.count; i++) {
        gk_size page = record->pages.items[i];
        gk_json_begin_object(json, NULL, GK_JSON_INLINE);
        gk_json_put_int(json, "width", page.width);
        gk_json_put_int(json, "height", page.height);
        gk_json_end(json);
    }
    gk_json_end(json);
    gk_json_put_decimal(json, "fill", info.fill, 4);
    gk_json_put_int(json, "texture_bytes",
                    (int64_t)gk_texture_bytes(record->recipe.storage, record->pages.items,
                                              record->pages.count));
}

static void put_missing(gk_json_writer *json, const gk_origins *missing)
{
    gk_json_begin_array(json, "missing", GK_JSON_LINES);
    for (size_t i = 0; i < missing->count; i++) {
        const gk_origin *origin = &missing->items[i];
        char character[5] = "", label[12];
        gk_utf8_encode(origin->codepoint, character);
        snprintf(label, sizeof label, "U+%04X", (unsigned)origin->codepoint);
        gk_json_begin_object(json, NULL, GK_JSON_INLINE);
        gk_json_put_text(json, "codepoint", label);
        gk_json_put_text(json, "char", character);
        put_place(json, origin->place);
        gk_json_put_text(json, "key", origin->key);
        gk_json_end(json);
    }
    gk_json_end(json);
}

static void put_overflows(gk_json_writer *json, const gk_laid_strings *overflows)
{
    gk_json_begin_array(json, "overflows", GK_JSON_LINES);
    for (size_t i = 0; i < overflows->count; i++) {
        const gk_laid_string *string = &overflows->items[i];
        gk_json_begin_object(json, NULL, GK_JSON_INLINE);
        gk_json_put_text(json, "key", *string->key ? string->key : NULL);
        put_place(json, string->place);
        gk_json_put_int(json, "width", string->width);
        gk_json_put_int(json, "lines", string->lines);
        gk_json_put_int(json, "box_width", string->box_width);
        gk_json_put_int(json, "box_lines", string->box_lines);
        gk_json_end(json);
    }
    gk_json_end(json);
}

static void put_atlas(gk_json_writer *json, const gk_run_log *log, const logged_atlas *atlas,
                      const gk_record *record)
{
    static const char *const stages[GK_STAGE_COUNT] = {
        "resolve", "render", "pack", "kern", "compose", "strings", "encode", "files", "total"};
    gk_json_begin_object(json, NULL, GK_JSON_LINES);
    gk_json_put_text(json, "name", record->recipe.name);
    put_status(json, atlas->status);
    put_files(json, record);
    put_counts(json, record);
    put_missing(json, &record->bake.missing.origins);
    put_overflows(json, &record->bake.overflows.list);
    put_diagnostics(json, log, atlas);
    gk_json_begin_object(json, "milliseconds", GK_JSON_INLINE);
    for (int stage = 0; stage < GK_STAGE_COUNT; stage++)
        gk_json_put_decimal(json, stages[stage], record->bake.seconds[stage] * 1000, 2);
    gk_json_end(json);
    gk_json_end(json);
}

gk_status gk_run_log_write(const gk_run_log *log, const gk_build *build, const char *command,
                           gk_status status, gk_buffer *out)
{
    if (log->failed)
        return GK_NO_MEMORY;
    gk_json_writer json = {.out = out};
    gk_json_begin_object(&json, NULL, GK_JSON_LINES);
    gk_json_put_int(&json, "version", REPORT_VERSION);
    gk_json_put_text(&json, "command", command);
    put_status(&json, status);

    gk_libraries libraries = gk_list_libraries();
    gk_json_begin_object(&json, "libraries", GK_JSON_LINES);
    for (size_t i = 0; i < GK_COUNT(libraries.items); i++)
        gk_json_put_text(&json, libraries.items[i].name, libraries.items[i].number);
    gk_json_end(&json);

    put_diagnostics(&json, log, NULL);
    gk_json_begin_array(&json, "atlases", GK_JSON_LINES);
    for (size_t i = 0; i < log->atlases.count; i++)
        put_atlas(&json, log, &log->atlases.items[i],
                  gk_build_record(build, log->atlases.items[i].index));
    gk_json_end(&json);
    gk_json_end(&json);
    return gk_buffer_status(out);
}
