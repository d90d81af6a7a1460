/* JSON and Flutter's ARB: every string that is a value, keyed by its path, as in `menu.items.0`. */
#include "syntax/json.h"
#include "base/text.h"
#include "strings/readers/escapes.h"
#include "strings/readers/readers.h"

/* An open object or array. */
typedef struct level {
    size_t path_size;
    int64_t items;
} level;

static gk_status read_values(gk_reader *reader, gk_json *json, gk_buffer *path, bool is_arb)
{
    level levels[GK_MAX_FILE_DEPTH + 1] = {{0}};
    for (;;) {
        GK_TRY(gk_json_next(json));
        if (json->kind == GK_JSON_END)
            return gk_buffer_status(path);
        if (json->kind == GK_JSON_CLOSE)
            continue;
        /* In ARB, a key that starts with @ describes a message or the file. */
        if (is_arb && json->depth == 1 && json->key && json->key[0] == '@') {
            GK_TRY(gk_json_skip(json));
            continue;
        }
        level *parent = &levels[json->depth];
        gk_buffer_resize(path, parent->path_size);
        if (json->depth > 1)
            gk_buffer_add_byte(path, '.');
        if (json->key)
            gk_buffer_add_text(path, json->key);
        else if (json->depth)
            gk_buffer_add_int(path, parent->items++);

        if (json->kind == GK_JSON_OBJECT || json->kind == GK_JSON_ARRAY) {
            parent[1] = (level){.path_size = path->size};
        } else if (json->kind == GK_JSON_STRING) {
            gk_reader_set_key(reader, gk_buffer_slice(path), GK_NO_SLICE);
            GK_TRY(gk_add_unescaped(reader, json->start + 1, json->at - 1, gk_json_escape));
            gk_reader_emit(reader, &reader->entry, GK_SLICE(json->start, json->at));
        }
    }
}

static gk_status read_document(gk_reader *reader, bool is_arb)
{
    if (!*gk_skip_blanks(reader->text))
        return GK_OK;
    gk_json json = gk_json_open(reader->text, reader->file->path, reader->diag);
    json.advice = GK_READ_AS_TEXT;
    gk_buffer path = {0};
    gk_status status = read_values(reader, &json, &path, is_arb);
    gk_buffer_free(&path);
    gk_json_close(&json);
    return status;
}

gk_status gk_read_json(gk_reader *reader)
{
    return read_document(reader, false);
}

gk_status gk_read_arb(gk_reader *reader)
{
    return read_document(reader, true);
}
