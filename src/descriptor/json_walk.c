/* Walking the JSON of a descriptor or a sheet of frames, member by member. */
#include "descriptor/json_walk.h"

gk_status gk_json_each(gk_json *json, gk_json_kind kind, const char *name, gk_json_visit_fn *visit,
                       void *context)
{
    if (json->kind != kind)
        return gk_error(json->diag, gk_json_place(json), "bad-descriptor", "%s must be an %s", name,
                        kind == GK_JSON_ARRAY ? "array" : "object");
    for (;;) {
        GK_TRY(gk_json_next(json));
        if (json->kind == GK_JSON_CLOSE)
            return GK_OK;
        GK_TRY(visit(context));
    }
}

static gk_status walk_document(gk_json *json, gk_json_visit_fn *visit, void *context)
{
    GK_TRY(gk_json_next(json));
    GK_TRY(gk_json_each(json, GK_JSON_OBJECT, "the file", visit, context));
    return gk_json_next(json); /* refuses anything after it */
}

gk_status gk_json_walk(const char *bytes, size_t size, const char *path, gk_diag *diag,
                       gk_json *json, gk_json_visit_fn *visit, void *context)
{
    gk_buffer text = {0};
    gk_buffer_add(&text, bytes, size);
    gk_status status = gk_buffer_status(&text);
    if (status == GK_OK)
        status = gk_text_decode(&text, NULL, path, "save it as UTF-8", diag);
    if (status == GK_OK) {
        *json = gk_json_open(gk_buffer_text(&text), path, diag);
        status = walk_document(json, visit, context);
        gk_json_close(json);
    }
    gk_buffer_free(&text);
    return status;
}

static gk_place locate(void *cursor)
{
    return gk_json_place(cursor);
}

gk_status gk_json_walk_descriptor(gk_reading *reading, gk_json *json, gk_json_visit_fn *visit,
                                  void *context)
{
    reading->locate = locate;
    reading->cursor = json;
    gk_status status = gk_json_walk(reading->bytes, reading->size, reading->path, reading->diag,
                                    json, visit, context);
    reading->locate = NULL;
    reading->cursor = NULL;
    return status;
}
