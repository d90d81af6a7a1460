/* One HTML file that shows an atlas: the fixed parts in viewer/, and the atlas as JSON. */
#include "web/preview.h"

#include "image/zlib.h"
#include "syntax/json_writer.h"
#include "web/assets.h"

/* Whatever a name holds, the file can reach nothing but pictures on its own disk or server. */
static const char head[] =
    "<!doctype html>\n"
    "<html lang=\"en\">\n"
    "<meta charset=\"utf-8\">\n"
    "<meta name=\"generator\" content=\"glyphkiln\">\n" /* a later build knows the file by it */
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "img-src 'self' file: data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
    "<title>Atlas preview</title>\n"
    "<link rel=\"icon\" href=\"data:,\">\n";

static bool needs_texels(const gk_descriptor *descriptor, gk_storage storage)
{
    return descriptor->mode != GK_MODE_BITMAP || descriptor->packed || storage.premultiply ||
           storage.pixels == GK_PIXELS_GRAY || storage.format != GK_IMAGE_PNG;
}

static void add_base64(gk_buffer *out, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = gk_buffer_room(out, (size + 2) / 3 * 4);
    if (!text)
        return;
    size_t length = 0;
    for (size_t at = 0; at < size; at += 3) {
        size_t taken = GK_MIN(size - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < taken; i++)
            group |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            text[length++] = (char)(i <= taken ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
    gk_buffer_resize(out, out->size + length);
}

/* One element for each page, so that the script unpacks only those that it shows. */
static gk_status add_texels(gk_buffer *out, const gk_bitmap *pages, size_t count)
{
    gk_buffer stream = {0};
    gk_status status = GK_OK;
    for (size_t i = 0; i < count && status == GK_OK; i++) {
        status = gk_zlib_compress(&pages[i], &stream);
        gk_buffer_printf(out, "<script type=\"text/plain\" id=\"texels-%zu\">", i);
        add_base64(out, (const uint8_t *)stream.bytes, stream.size);
        gk_buffer_add_text(out, "</script>\n");
    }
    gk_buffer_free(&stream);
    return status;
}

static void put_ints(gk_json_writer *json, const int32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        gk_json_put_int(json, NULL, values[i]);
}

/* Glyphs and pairs are flat lists of numbers, in the order that script.js names them. */
static void put_tables(gk_json_writer *json, const gk_descriptor *descriptor)
{
    gk_json_begin_array(json, "glyphs", GK_JSON_INLINE);
    for (size_t i = 0; i < descriptor->glyphs.count; i++) {
        const gk_glyph *glyph = &descriptor->glyphs.items[i];
        const int32_t row[] = {(int32_t)glyph->id, glyph->x,       glyph->y,       glyph->width,
                               glyph->height,      glyph->xoffset, glyph->yoffset, glyph->xadvance,
                               glyph->page,        glyph->channels};
        put_ints(json, row, GK_COUNT(row));
    }
    gk_json_end(json);
    gk_json_begin_array(json, "pairs", GK_JSON_INLINE);
    for (size_t i = 0; i < descriptor->pairs.count; i++) {
        const gk_pair *pair = &descriptor->pairs.items[i];
        const int32_t row[] = {(int32_t)pair->first, (int32_t)pair->second, pair->amount};
        put_ints(json, row, GK_COUNT(row));
    }
    gk_json_end(json);
}

/* Each rectangle as it lies on its page. Channel-packed pages hold no images. */
static void put_frames(gk_json_writer *json, const gk_descriptor *descriptor)
{
    gk_json_begin_array(json, "frames", GK_JSON_LINES);
    for (size_t i = 0; i < descriptor->frames.count; i++) {
        const gk_frame *frame = &descriptor->frames.items[i];
        gk_json_begin_object(json, NULL, GK_JSON_INLINE);
        gk_json_put_text(json, "name", frame->name);
        gk_json_put_int(json, "page", frame->page);
        gk_json_put_int(json, "x", frame->x);
        gk_json_put_int(json, "y", frame->y);
        gk_json_put_int(json, "width", frame->rotated ? frame->height : frame->width);
        gk_json_put_int(json, "height", frame->rotated ? frame->width : frame->height);
        gk_json_end(json);
    }
    gk_json_end(json);
}

static void add_atlas(gk_buffer *out, const char *name, const gk_descriptor *descriptor,
                      const gk_bitmap *pages, gk_storage storage)
{
    gk_json_writer json = {.out = out};
    gk_buffer_add_text(out, "<script type=\"application/json\" id=\"atlas\">\n");
    gk_json_begin_object(&json, NULL, GK_JSON_LINES);
    gk_json_put_text(&json, "name", name);
    gk_json_put_text(&json, "face", descriptor->face);
    gk_json_put_int(&json, "size", descriptor->size);
    gk_json_put_int(&json, "lineHeight", descriptor->line_height);
    gk_json_put_int(&json, "base", descriptor->base);
    gk_json_put_text(&json, "mode", gk_mode_names[descriptor->mode]);
    gk_json_put_decimal(&json, "range", descriptor->distance_range, 6);
    gk_json_put_bool(&json, "packed", descriptor->packed);
    gk_json_put_bool(&json, "premultiplied", storage.premultiply);
    gk_json_begin_array(&json, "pages", GK_JSON_LINES);
    for (size_t i = 0; i < descriptor->pages.count; i++) {
        gk_json_begin_object(&json, NULL, GK_JSON_INLINE);
        gk_json_put_text(&json, "file", descriptor->pages.items[i].file);
        gk_json_put_int(&json, "width", pages[i].width);
        gk_json_put_int(&json, "height", pages[i].height);
        gk_json_put_int(&json, "channels", pages[i].channels);
        gk_json_end(&json);
    }
    gk_json_end(&json);
    put_frames(&json, descriptor);
    put_tables(&json, descriptor);
    gk_json_end(&json);
    gk_buffer_add_text(out, "</script>\n");
}

gk_status gk_html_write(const char *name, const gk_descriptor *descriptor, const gk_bitmap *pages,
                        gk_storage storage, gk_buffer *out)
{
    gk_buffer_printf(out, "%s<style>\n%s</style>\n%s", head, gk_html_style, gk_html_body);
    add_atlas(out, name, descriptor, pages, storage);
    if (needs_texels(descriptor, storage))
        GK_TRY(add_texels(out, pages, descriptor->pages.count));
    gk_buffer_printf(out, "<script type=\"module\">\n%s</script>\n</html>\n", gk_html_script);
    return gk_buffer_status(out);
}
