/* Xcode's string catalogues. One holds every language, so it is a table whose columns are those.
 *
 *     {"sourceLanguage": "en", "strings": {KEY: {"localizations": {LANGUAGE: UNITS}}}}
 *
 * Where a language has no translation, the game shows the source text, which is that of the source
 * language, or else the key. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "strings/readers/escapes.h"
#include "strings/readers/readers.h"
#include "syntax/json.h"

enum { KEYS_COLUMN, SOURCE_COLUMN };

typedef struct catalogue {
    gk_reader *reader;
    gk_json json;
    bool is_emitting; /* the first of two passes only checks the file, and lists its languages */
    const char **languages; /* the table's headers */
    size_t language_count;
    bool has_source_language;
    uint64_t room; /* for more bytes of source text, which is repeated for each language */

    /* About the current string. */
    gk_buffer key;
    GK_ARRAY(gk_slice) sources; /* with their quotes */
    bool is_translated[GK_MAX_COLUMNS];
} catalogue;

typedef gk_status member_fn(catalogue *c);

/* Calls `read` on each member of the object at hand. Any other value is passed over. */
static gk_status read_members(catalogue *c, member_fn *read)
{
    if (c->json.kind != GK_JSON_OBJECT)
        return gk_json_skip(&c->json);
    for (;;) {
        GK_TRY(gk_json_next(&c->json));
        if (c->json.kind == GK_JSON_CLOSE)
            return GK_OK;
        GK_TRY(read(c));
    }
}

/* `quoted` is a string in the file. */
static gk_status emit(catalogue *c, size_t column, gk_slice quoted, bool has_span)
{
    gk_reader *reader = c->reader;
    GK_TRY(
        gk_add_unescaped(reader, quoted.text + 1, quoted.text + quoted.size - 1, gk_json_escape));
    reader->next.column = column;
    gk_reader_emit(reader, &reader->entry, has_span ? quoted : GK_NO_SLICE);
    return GK_OK;
}

static gk_status find_language(catalogue *c, const char *tag, size_t *column)
{
    for (*column = SOURCE_COLUMN; *column < c->language_count; ++*column)
        if (gk_equal(c->languages[*column], tag))
            return GK_OK;
    if (*column == GK_MAX_COLUMNS)
        return gk_error(c->json.diag, gk_json_place(&c->json), "limit",
                        "this catalogue is over the limit of %d languages; split it",
                        GK_MAX_COLUMNS - 1);
    c->languages[c->language_count++] = gk_arena_text(&c->reader->file->arena, tag);
    return c->languages[*column] ? GK_OK : GK_NO_MEMORY;
}

/* Plurals, devices and substitutions nest, and each ends in a "value" or in a list of "values". */
static gk_status read_language(catalogue *c)
{
    gk_json *json = &c->json;
    size_t column;
    GK_TRY(find_language(c, json->key, &column));
    if (!c->is_emitting || json->kind != GK_JSON_OBJECT)
        return gk_json_skip(json);
    bool is_new = false;
    int depth = json->depth;
    do {
        GK_TRY(gk_json_next(json));
        if (json->kind != GK_JSON_STRING || !json->size)
            continue;
        if (json->key && !gk_equal(json->key, "value")) {
            is_new |= gk_equal(json->key, "state") && gk_equal(json->text, "new");
            continue;
        }
        gk_slice quoted = GK_SLICE(json->start, json->at);
        GK_TRY(emit(c, column, quoted, true));
        c->is_translated[column] = true;
        if (column == SOURCE_COLUMN)
            GK_TRY(GK_PUSH(&c->sources, quoted));
    } while (json->depth > depth);
    /* A translation that is marked as new may be left out of the game. */
    c->is_translated[column] &= !is_new || column == SOURCE_COLUMN;
    return GK_OK;
}

static gk_status read_field(catalogue *c)
{
    return gk_equal(c->json.key, "localizations") ? read_members(c, read_language)
                                                  : gk_json_skip(&c->json);
}

static gk_status emit_sources(catalogue *c, size_t column)
{
    for (size_t i = 0; i < c->sources.count; i++) {
        gk_slice source = c->sources.items[i];
        if (source.size > c->room)
            return gk_error(c->reader->diag, gk_reader_place(c->reader, source.text), "limit",
                            "the source text, counted once for each language that has no "
                            "translation, is over the limit of %d MiB; split the catalogue",
                            GK_MAX_FILE_BYTES >> 20);
        c->room -= source.size;
        GK_TRY(emit(c, column, source, false));
    }
    return GK_OK;
}

static gk_status read_string(catalogue *c)
{
    if (!c->is_emitting)
        return read_members(c, read_field);
    gk_slice written_key = GK_SLICE(c->json.key_start, c->json.key_end);
    gk_buffer_resize(&c->key, 0);
    gk_buffer_add_text(&c->key, c->json.key);
    GK_TRY(gk_buffer_status(&c->key));
    gk_reader_set_key(c->reader, gk_buffer_slice(&c->key), GK_NO_SLICE);
    c->sources.count = 0;
    memset(c->is_translated, 0, c->language_count);
    GK_TRY(read_members(c, read_field));
    if (!c->sources.count)
        GK_TRY(GK_PUSH(&c->sources, written_key));
    for (size_t column = SOURCE_COLUMN; column < c->language_count; column++)
        if (!c->is_translated[column])
            GK_TRY(emit_sources(c, column));
    return GK_OK;
}

/* Xcode writes this first, but another tool may not, so the languages change places. */
static gk_status set_source_language(catalogue *c)
{
    size_t column;
    GK_TRY(find_language(c, c->json.text, &column));
    const char *tag = c->languages[column];
    c->languages[column] = c->languages[SOURCE_COLUMN];
    c->languages[SOURCE_COLUMN] = tag;
    c->has_source_language = true;
    return GK_OK;
}

static gk_status read_top_field(catalogue *c)
{
    if (gk_equal(c->json.key, "strings"))
        return read_members(c, read_string);
    if (!c->is_emitting && gk_equal(c->json.key, "sourceLanguage") &&
        c->json.kind == GK_JSON_STRING)
        return set_source_language(c);
    return gk_json_skip(&c->json);
}

static gk_status read_pass(catalogue *c, gk_diag *diag)
{
    c->json = gk_json_open(c->reader->text, c->reader->file->path, diag);
    c->json.advice = GK_READ_AS_TEXT;
    gk_status status = gk_json_next(&c->json);
    if (status == GK_OK)
        status = read_members(c, read_top_field);
    if (status == GK_OK)
        status = gk_json_next(&c->json);
    gk_json_close(&c->json);
    if (status == GK_OK && !c->has_source_language)
        return gk_error(diag, GK_IN_FILE(c->reader->file->path), "bad-string-file",
                        "this is not a string catalogue: it has no \"sourceLanguage\"; for any "
                        "other JSON, add `format: json`, or " GK_READ_AS_TEXT);
    return status;
}

static gk_status read_catalogue(catalogue *c)
{
    gk_string_file *file = c->reader->file;
    c->languages = gk_arena_alloc(&file->arena, GK_MAX_COLUMNS, sizeof *c->languages);
    if (!c->languages)
        return GK_NO_MEMORY;
    c->languages[KEYS_COLUMN] = "key";
    c->language_count = 1;
    gk_diag trial = gk_reader_trial(c->reader);
    gk_status status = read_pass(c, &trial);
    if (status != GK_OK)
        return gk_reader_fall_back(c->reader, status);
    file->is_table = true;
    file->table = (gk_table){
        .headers = {c->languages, c->language_count},
        .header_place = GK_IN_FILE(file->path),
        .column_count = c->language_count,
    };
    c->is_emitting = true;
    return read_pass(c, c->reader->diag);
}

gk_status gk_read_xcstrings(gk_reader *reader)
{
    if (!*gk_skip_blanks(reader->text))
        return GK_OK;
    catalogue c = {.reader = reader, .room = GK_MAX_FILE_BYTES};
    gk_status status = read_catalogue(&c);
    gk_buffer_free(&c.key);
    free(c.sources.items);
    return status;
}
