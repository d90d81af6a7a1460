/* One HTML file that shows an atlas: the fixed parts in viewer/, and the atlas as JSON. */
#include "web/preview.h"

#include <string.h>

#include "base/text.h"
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

/* In every version, all that `check` compares lies between these two. The rest is the viewer. */
static const char atlas_start[] = "<script type=\"application/json\" id=\"atlas\">";
static const char script_start[] = "<script type=\"module\">";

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

/* Glyphs and pairs are flat lists of numbers, in the order that viewer/atlas.js names them. */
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
    gk_buffer_printf(out, "%s\n", atlas_start);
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

static bool is_white(const gk_glyph *glyph, const gk_bitmap *page, bool is_premultiplied)
{
    for (int32_t y = 0; y < glyph->height; y++) {
        for (int32_t x = 0; x < glyph->width; x++) {
            const uint8_t *texel = gk_bitmap_at(page, glyph->x + x, glyph->y + y);
            uint8_t white = is_premultiplied ? texel[3] : 255;
            if (texel[3] && (texel[0] != white || texel[1] != white || texel[2] != white))
                return false;
        }
    }
    return true;
}

/* Which glyphs of colored pages are white, for the viewer to tint on its light background. It
 * cannot find that out itself, since it may not read a page's texels. */
static void add_white_glyphs(gk_buffer *out, const gk_html_atlas *atlas)
{
    const gk_descriptor *descriptor = atlas->descriptor;
    if (descriptor->mode != GK_MODE_BITMAP || descriptor->packed || atlas->pages[0].channels != 4)
        return;
    gk_buffer_add_text(out, "<script type=\"text/plain\" id=\"white\">");
    for (size_t i = 0; i < descriptor->glyphs.count; i++) {
        const gk_glyph *glyph = &descriptor->glyphs.items[i];
        bool white = is_white(glyph, &atlas->pages[glyph->page], atlas->storage.premultiply);
        gk_buffer_add_byte(out, white ? '1' : '0');
    }
    gk_buffer_add_text(out, "</script>\n");
}

/* A row is a list, in the order that viewer/strings.js names its values. */
static void put_string(gk_json_writer *json, const gk_laid_string *string)
{
    int32_t flags = string->is_shaped | string->is_right_to_left << 1 | string->overflows << 2;
    const int32_t numbers[] = {flags, string->width, string->lines, string->box_width,
                               string->box_lines};
    gk_json_begin_array(json, NULL, GK_JSON_INLINE);
    gk_json_put_text(json, NULL, string->key);
    gk_json_put_text(json, NULL, string->file);
    gk_json_put_int(json, NULL, string->place.line);
    gk_json_put_text(json, NULL, string->text);
    gk_json_put_text(json, NULL, gk_equal(string->shown, string->text) ? NULL : string->shown);
    put_ints(json, numbers, GK_COUNT(numbers));
    gk_json_end(json);
}

static void add_strings(gk_buffer *out, const gk_html_atlas *atlas)
{
    if (!atlas->strings.count)
        return;
    gk_json_writer json = {.out = out};
    gk_buffer_add_text(out, "<script type=\"application/json\" id=\"strings\">\n");
    gk_json_begin_object(&json, NULL, GK_JSON_LINES);
    gk_json_put_text(&json, "language", atlas->language);
    gk_json_begin_array(&json, "rows", GK_JSON_LINES);
    for (size_t i = 0; i < atlas->strings.count; i++)
        put_string(&json, &atlas->strings.items[i]);
    gk_json_end(&json);
    gk_json_end(&json);
    gk_buffer_add_text(out, "</script>\n");
}

gk_status gk_html_write(const gk_html_atlas *atlas, gk_buffer *out)
{
    const gk_descriptor *descriptor = atlas->descriptor;
    gk_buffer_printf(out, "%s<style>\n%s</style>\n%s", head, gk_html_style, gk_html_body);
    add_white_glyphs(out, atlas);
    add_atlas(out, atlas->name, descriptor, atlas->pages, atlas->storage);
    add_strings(out, atlas);
    if (needs_texels(descriptor, atlas->storage))
        GK_TRY(add_texels(out, atlas->pages, descriptor->pages.count));
    gk_buffer_printf(out, "%s\n%s</script>\n</html>\n", script_start, gk_html_script);
    return gk_buffer_status(out);
}

bool gk_html_same_atlas(const char *a, const char *b)
{
    const char *a_start = strstr(a, atlas_start), *b_start = strstr(b, atlas_start);
    const char *a_end = a_start ? strstr(a_start, script_start) : NULL;
    const char *b_end = b_start ? strstr(b_start, script_start) : NULL;
    return a_end && b_end && strstr(a_end, "</html>") && strstr(b_end, "</html>") &&
           a_end - a_start == b_end - b_start &&
           memcmp(a_start, b_start, (size_t)(a_end - a_start)) == 0;
}
