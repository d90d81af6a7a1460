/* Frames as the JSON hash that PixiJS and Phaser load as a sprite sheet. */
#include "base/text.h"
#include "descriptor/formats.h"
#include "descriptor/json_walk.h"
#include "descriptor/records.h"
#include "syntax/json_writer.h"

static const char own_app[] = "glyphkiln";

/* ---- Writing ---- */

static void put_size(gk_json_writer *json, const char *key, int32_t width, int32_t height)
{
    gk_json_begin_object(json, key, GK_JSON_INLINE);
    gk_json_put_int(json, "w", width);
    gk_json_put_int(json, "h", height);
    gk_json_end(json);
}

static void put_box(gk_json_writer *json, const char *key, int32_t x, int32_t y,
                    const gk_frame *frame)
{
    gk_json_begin_object(json, key, GK_JSON_INLINE);
    gk_json_put_int(json, "x", x);
    gk_json_put_int(json, "y", y);
    gk_json_put_int(json, "w", frame->width);
    gk_json_put_int(json, "h", frame->height);
    gk_json_end(json);
}

static void put_frame(gk_json_writer *json, const gk_frame *frame)
{
    gk_json_begin_object(json, frame->name, GK_JSON_LINES);
    put_box(json, "frame", frame->x, frame->y, frame);
    gk_json_put_bool(json, "rotated", frame->rotated);
    gk_json_put_bool(json, "trimmed",
                     frame->left || frame->top || frame->width != frame->source.width ||
                         frame->height != frame->source.height);
    put_box(json, "spriteSourceSize", frame->left, frame->top, frame);
    put_size(json, "sourceSize", frame->source.width, frame->source.height);
    gk_json_end(json);
}

static void put_meta(gk_json_writer *json, const gk_descriptor *descriptor, size_t page,
                     const char *const *sheets)
{
    const gk_page *image = &descriptor->pages.items[page];
    gk_json_begin_object(json, "meta", GK_JSON_LINES);
    gk_json_put_text(json, "app", own_app);
    gk_json_put_text(json, "image", image->file);
    gk_json_put_text(json, "format", "RGBA8888");
    put_size(json, "size", image->width, image->height);
    gk_json_put_text(json, "scale", "1");
    /* PixiJS loads the other sheets along with the one that lists them. */
    if (page == 0 && descriptor->pages.count > 1) {
        gk_json_begin_array(json, "related_multi_packs", GK_JSON_INLINE);
        for (size_t i = 1; i < descriptor->pages.count; i++)
            gk_json_put_text(json, NULL, sheets[i]);
        gk_json_end(json);
    }
    gk_json_end(json);
}

gk_status gk_frames_write(const gk_descriptor *descriptor, size_t page, const char *const *sheets,
                          gk_buffer *out)
{
    gk_json_writer json = {.out = out};
    gk_json_begin_object(&json, NULL, GK_JSON_LINES);
    gk_json_begin_object(&json, "frames", GK_JSON_LINES);
    for (size_t i = 0; i < descriptor->frames.count; i++)
        if ((size_t)descriptor->frames.items[i].page == page)
            put_frame(&json, &descriptor->frames.items[i]);
    gk_json_end(&json);
    put_meta(&json, descriptor, page, sheets);
    gk_json_end(&json);
    return gk_buffer_status(out);
}

/* ---- Reading ---- */

typedef struct box {
    int32_t x, y, width, height;
} box;

typedef struct reader {
    gk_json json;
    gk_descriptor *out;
    gk_frame frame;
    box box;
    gk_size page;
    const char *image;
    size_t related_sheets;
    bool has_frames, is_own;
} reader;

static gk_status read_side(void *context)
{
    static const char *const keys[] = {"x", "y", "w", "h", NULL};
    reader *sheet = context;
    gk_json *json = &sheet->json;
    int32_t *sides[] = {&sheet->box.x, &sheet->box.y, &sheet->box.width, &sheet->box.height};
    int side = gk_name_index(keys, json->key);
    if (side < 0)
        return gk_json_skip(json);
    /* Padding puts a frame's corner outside its source image, so any may be negative. */
    int64_t value;
    if (json->kind != GK_JSON_NUMBER || !gk_parse_int(json->text, &value) ||
        value < -GK_FIELD_LIMIT || value > GK_FIELD_LIMIT)
        return gk_error(json->diag, gk_json_place(json), "bad-descriptor",
                        "%s must be a whole number of texels", keys[side]);
    *sides[side] = (int32_t)value;
    return GK_OK;
}

static gk_status read_box(reader *sheet, const char *name)
{
    sheet->box = (box){0};
    return gk_json_each(&sheet->json, GK_JSON_OBJECT, name, read_side, sheet);
}

static gk_status read_frame_member(void *context)
{
    reader *sheet = context;
    gk_frame *frame = &sheet->frame;
    const box *found = &sheet->box;
    const char *key = sheet->json.key;
    if (gk_equal(key, "frame")) {
        GK_TRY(read_box(sheet, "frame"));
        frame->x = found->x;
        frame->y = found->y;
        frame->width = found->width;
        frame->height = found->height;
    } else if (gk_equal(key, "spriteSourceSize")) {
        GK_TRY(read_box(sheet, "spriteSourceSize"));
        frame->left = found->x;
        frame->top = found->y;
    } else if (gk_equal(key, "sourceSize")) {
        GK_TRY(read_box(sheet, "sourceSize"));
        frame->source = (gk_size){found->width, found->height};
    } else if (gk_equal(key, "rotated")) {
        frame->rotated = sheet->json.kind == GK_JSON_TRUE;
    }
    return gk_json_skip(&sheet->json);
}

static gk_status read_frame(void *context)
{
    reader *sheet = context;
    gk_json *json = &sheet->json;
    gk_frame *frame = &sheet->frame;
    *frame = (gk_frame){.name = gk_arena_text(&sheet->out->arena, json->key),
                        .page = (int32_t)sheet->out->pages.count,
                        .width = -1};
    if (!frame->name)
        return GK_NO_MEMORY;
    GK_TRY(gk_json_each(json, GK_JSON_OBJECT, "a frame", read_frame_member, sheet));
    if (frame->x < 0 || frame->y < 0 || frame->width < 0 || frame->height < 0)
        return gk_error(json->diag, gk_json_place(json), "bad-descriptor",
                        "the frame %s has no rectangle on the page", frame->name);
    return GK_PUSH(&sheet->out->frames, *frame);
}

static gk_status count_related_sheet(void *context)
{
    reader *sheet = context;
    sheet->related_sheets++;
    return gk_json_skip(&sheet->json);
}

static gk_status read_meta_member(void *context)
{
    reader *sheet = context;
    gk_json *json = &sheet->json;
    if (gk_equal(json->key, "app"))
        sheet->is_own = gk_equal(json->text, own_app);
    if (gk_equal(json->key, "image") &&
        !(sheet->image = gk_arena_text(&sheet->out->arena, json->text)))
        return GK_NO_MEMORY;
    if (gk_equal(json->key, "related_multi_packs") && json->kind == GK_JSON_ARRAY)
        return gk_json_each(json, GK_JSON_ARRAY, "", count_related_sheet, sheet);
    if (!gk_equal(json->key, "size"))
        return gk_json_skip(json);
    GK_TRY(read_box(sheet, "size"));
    sheet->page = (gk_size){sheet->box.width, sheet->box.height};
    return GK_OK;
}

static gk_status read_section(void *context)
{
    reader *sheet = context;
    gk_json *json = &sheet->json;
    if (gk_equal(json->key, "meta"))
        return gk_json_each(json, GK_JSON_OBJECT, "meta", read_meta_member, sheet);
    if (!gk_equal(json->key, "frames"))
        return gk_json_skip(json);
    sheet->has_frames = true;
    return gk_json_each(json, GK_JSON_OBJECT, "frames", read_frame, sheet);
}

static gk_status read_sheet(reader *sheet, const char *bytes, size_t size, const char *path,
                            gk_diag *diag)
{
    GK_TRY(gk_json_walk(bytes, size, path, diag, &sheet->json, read_section, sheet));
    if (!sheet->has_frames || sheet->page.width < 1 || sheet->page.height < 1)
        return gk_error(diag, GK_IN_FILE(path), "bad-descriptor",
                        "this is not a sheet of frames: it needs `frames` and `meta.size`");
    const char *image = sheet->image ? sheet->image : "";
    return GK_PUSH(&sheet->out->pages, (gk_page){image, sheet->page.width, sheet->page.height});
}

gk_status gk_frames_parse(const char *bytes, size_t size, const char *path, gk_diag *diag,
                          gk_descriptor *out)
{
    return read_sheet(&(reader){.out = out}, bytes, size, path, diag);
}

gk_status gk_frames_parse_own(const char *bytes, size_t size, gk_descriptor *out,
                              size_t *sheet_count)
{
    reader sheet = {.out = out};
    GK_TRY(read_sheet(&sheet, bytes, size, NULL, &(gk_diag){0}));
    *sheet_count = sheet.related_sheets + 1;
    return sheet.is_own ? GK_OK : GK_BAD_INPUT;
}
