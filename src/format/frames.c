/* Frames as the JSON hash that PixiJS and Phaser load as a sprite sheet. */
#include "format/forms.h"
#include "syntax/json_writer.h"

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
    gk_json_put_text(json, "app", "glyphkiln");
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
