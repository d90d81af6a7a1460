/* The layout of msdf-atlas-gen's JSON, with y running up.
 *
 * That program's files do not name their page. Ours do, under an added `meta`. */
#include "descriptor/msdf_atlas.h"

#include <math.h>

#include "base/text.h"
#include "base/utf8.h"
#include "descriptor/assembly.h"
#include "descriptor/json_walk.h"
#include "syntax/json_writer.h"

enum { EM_DECIMALS = 7, WIDE_RANGE = 4 };

enum { LEFT, BOTTOM, RIGHT, TOP, SIDES };
static const char *const side_names[] = {"left", "bottom", "right", "top", NULL};

/* ---- Writing ---- */

static void put_atlas(gk_json_writer *json, const gk_descriptor *font)
{
    const char *mask = font->smooth ? "softmask" : "hardmask";
    gk_json_begin_object(json, "atlas", GK_JSON_INLINE);
    gk_json_put_text(json, "type", font->mode == GK_MODE_BITMAP ? mask : gk_mode_names[font->mode]);
    if (font->mode != GK_MODE_BITMAP) {
        gk_json_put_decimal(json, "distanceRange", font->distance_range, GK_RANGE_DECIMALS);
        gk_json_put_int(json, "distanceRangeMiddle", 0);
    }
    gk_json_put_decimal(json, "size", font->exact.em, EM_DECIMALS);
    gk_json_put_int(json, "width", font->scale.width);
    gk_json_put_int(json, "height", font->scale.height);
    gk_json_put_text(json, "yOrigin", "bottom");
    gk_json_end(json);

    gk_json_begin_object(json, "meta", GK_JSON_INLINE);
    gk_json_put_text(json, "app", "glyphkiln");
    gk_json_put_text(json, "image", font->pages.items[0].file);
    gk_json_put_int(json, "fontSize", font->size);
    gk_json_end(json);
}

static void put_ems(gk_json_writer *json, const char *key, double px, const gk_descriptor *font)
{
    gk_json_put_decimal(json, key, px / font->exact.em, EM_DECIMALS);
}

static void put_metrics(gk_json_writer *json, const gk_descriptor *font)
{
    gk_json_begin_object(json, "metrics", GK_JSON_INLINE);
    gk_json_put_int(json, "emSize", 1);
    put_ems(json, "lineHeight", font->exact.line_height, font);
    put_ems(json, "ascender", font->exact.ascent, font);
    put_ems(json, "descender", font->exact.descent, font);
    put_ems(json, "underlineY", font->exact.underline.y, font);
    put_ems(json, "underlineThickness", font->exact.underline.thickness, font);
    gk_json_end(json);
}

/* The glyph's rectangle with its bottom left corner at (left, bottom), in units of `unit` texels.
 * The bounds run through the centres of the outer texels, so that filtering never reaches a
 * neighbour. But a bitmap or a narrow field has its edge in those texels, and keeps them whole. */
static void put_bounds(gk_json_writer *json, const char *key, const gk_descriptor *font,
                       const gk_glyph *glyph, int32_t left, int32_t bottom, double unit)
{
    double inset = font->distance_range >= WIDE_RANGE ? 0.5 : 0;
    const double sides[SIDES] = {left + inset, bottom + inset, left + glyph->width - inset,
                                 bottom + glyph->height - inset};
    gk_json_begin_object(json, key, GK_JSON_INLINE);
    for (int side = 0; side < SIDES; side++)
        gk_json_put_decimal(json, side_names[side], sides[side] / unit, EM_DECIMALS);
    gk_json_end(json);
}

static void put_glyph(gk_json_writer *json, const gk_descriptor *font, size_t index)
{
    const gk_glyph *glyph = &font->glyphs.items[index];
    gk_json_begin_object(json, NULL, GK_JSON_INLINE);
    gk_json_put_int(json, "unicode", glyph->id);
    put_ems(json, "advance", font->exact.advances.items[index], font);
    if (glyph->width && glyph->height) {
        put_bounds(json, "planeBounds", font, glyph, glyph->xoffset,
                   font->base - glyph->yoffset - glyph->height, font->exact.em);
        put_bounds(json, "atlasBounds", font, glyph, glyph->x,
                   font->scale.height - glyph->y - glyph->height, 1);
    }
    gk_json_end(json);
}

gk_status gk_msdf_atlas_write(const gk_writing *writing)
{
    const gk_descriptor *font = writing->descriptor;
    GK_TRY(gk_check_page_names(writing, "msdf-atlas", gk_is_scalar));
    gk_json_writer json = {.out = writing->out};
    gk_json_begin_object(&json, NULL, GK_JSON_LINES);
    put_atlas(&json, font);
    put_metrics(&json, font);
    gk_json_begin_array(&json, "glyphs", GK_JSON_LINES);
    for (size_t i = 0; i < font->glyphs.count; i++)
        put_glyph(&json, font, i);
    gk_json_end(&json);
    gk_json_begin_array(&json, "kerning", GK_JSON_LINES);
    for (size_t i = 0; i < font->exact.pairs.count; i++) {
        gk_pair pair = font->exact.pairs.items[i];
        gk_json_begin_object(&json, NULL, GK_JSON_INLINE);
        gk_json_put_int(&json, "unicode1", pair.first);
        gk_json_put_int(&json, "unicode2", pair.second);
        put_ems(&json, "advance", (double)pair.amount / GK_STEPS_IN_A_PIXEL, font);
        gk_json_end(&json);
    }
    gk_json_end(&json);
    gk_json_end(&json);
    return GK_OK;
}

/* ---- Reading ---- */

/* The numbers that the file's objects have, except the sides of bounds. */
enum { SIZE, WIDTH, HEIGHT, RANGE, FONT_SIZE, LINE_HEIGHT, ASCENDER, ADVANCE, ID, FIRST, SECOND };
static const char *const number_names[] = {"size",     "width",      "height",   "distanceRange",
                                           "fontSize", "lineHeight", "ascender", "advance",
                                           "unicode",  "unicode1",   "unicode2", NULL};

typedef struct reader {
    gk_reading *reading;
    gk_json json;
    double numbers[GK_COUNT(number_names)];
    double plane[SIDES], texels[SIDES], *open_bounds;
} reader;

static gk_status read_number(reader *file, double *number)
{
    const gk_json *json = &file->json;
    if (json->kind != GK_JSON_NUMBER || !gk_parse_decimal(json->text, number) ||
        fabs(*number) > GK_CODEPOINT_END)
        return gk_reading_error(file->reading, "%s must be a number from -%d to %d", json->key,
                                GK_CODEPOINT_END, GK_CODEPOINT_END);
    return GK_OK;
}

static gk_status read_side(void *context)
{
    reader *file = context;
    int side = gk_name_index(side_names, file->json.key);
    return side < 0 ? gk_json_skip(&file->json) : read_number(file, &file->open_bounds[side]);
}

static gk_status read_member(void *context)
{
    reader *file = context;
    gk_json *json = &file->json;
    gk_descriptor *font = file->reading->out;
    int number = gk_name_index(number_names, json->key);
    if (number >= 0)
        return read_number(file, &file->numbers[number]);
    if (gk_equal(json->key, "planeBounds") || gk_equal(json->key, "atlasBounds")) {
        file->open_bounds = gk_equal(json->key, "planeBounds") ? file->plane : file->texels;
        return gk_json_each(json, GK_JSON_OBJECT, "bounds", read_side, file);
    }
    if (gk_equal(json->key, "image") && json->kind == GK_JSON_STRING) {
        gk_page_entry page = {0, gk_arena_text(&font->arena, json->text)};
        return page.file ? gk_reading_add_page(file->reading, page) : GK_NO_MEMORY;
    }
    if (gk_equal(json->key, "type")) {
        int mode = gk_name_index(gk_mode_names, json->text);
        font->mode = mode < 0 ? GK_MODE_BITMAP : (gk_mode)mode;
        file->reading->header.smooth = !gk_equal(json->text, "hardmask");
    }
    return gk_json_skip(json);
}

static int32_t whole(double number)
{
    return (int32_t)lround(GK_CLAMP(number, -GK_FIELD_LIMIT, GK_FIELD_LIMIT));
}

static int32_t in_pixels(const reader *file, double ems)
{
    return whole(ems * file->numbers[SIZE]);
}

static gk_status read_id(const reader *file, int which, uint32_t *id)
{
    double number = file->numbers[which];
    if (number < 0 || number >= GK_CODEPOINT_END)
        return gk_reading_error(file->reading, "%s must be a code point", number_names[which]);
    *id = (uint32_t)number;
    return GK_OK;
}

/* Its `yoffset` counts from the baseline until the whole file is read. */
static gk_status read_glyph(void *context)
{
    reader *file = context;
    double *plane = file->plane, *texels = file->texels, em = file->numbers[SIZE];
    for (int side = 0; side < SIDES; side++)
        plane[side] = texels[side] = 0;
    file->numbers[ID] = -1;
    file->numbers[ADVANCE] = 0;
    GK_TRY(gk_json_each(&file->json, GK_JSON_OBJECT, "a glyph", read_member, file));
    gk_glyph glyph = {.xadvance = in_pixels(file, file->numbers[ADVANCE])};
    GK_TRY(read_id(file, ID, &glyph.id));
    double left = floor(texels[LEFT]), top = ceil(texels[TOP]);
    glyph.width = whole(ceil(texels[RIGHT]) - left);
    glyph.height = whole(top - floor(texels[BOTTOM]));
    if (glyph.width || glyph.height) {
        glyph.x = whole(left);
        glyph.y = whole(file->numbers[HEIGHT] - top);
        glyph.xoffset = whole(plane[LEFT] * em - (texels[LEFT] - left));
        glyph.yoffset = -whole(plane[TOP] * em + (top - texels[TOP]));
    }
    if (glyph.x < 0 || glyph.y < 0 || glyph.width < 0 || glyph.height < 0)
        return gk_reading_error(file->reading, "%s has no rectangle on the page",
                                gk_char_label(glyph.id).text);
    return gk_reading_add_glyph(file->reading, glyph);
}

static gk_status read_pair(void *context)
{
    reader *file = context;
    file->numbers[FIRST] = file->numbers[SECOND] = -1;
    file->numbers[ADVANCE] = 0;
    GK_TRY(gk_json_each(&file->json, GK_JSON_OBJECT, "a pair", read_member, file));
    gk_pair pair = {.amount = in_pixels(file, file->numbers[ADVANCE])};
    GK_TRY(read_id(file, FIRST, &pair.first));
    GK_TRY(read_id(file, SECOND, &pair.second));
    return pair.amount ? gk_reading_add_pair(file->reading, pair) : GK_OK;
}

static gk_status read_section(void *context)
{
    static const char *const objects[] = {"atlas", "meta", "metrics", NULL};
    reader *file = context;
    gk_json *json = &file->json;
    int object = gk_name_index(objects, json->key);
    if (object >= 0)
        return gk_json_each(json, GK_JSON_OBJECT, objects[object], read_member, file);
    if (gk_equal(json->key, "glyphs"))
        return gk_json_each(json, GK_JSON_ARRAY, "glyphs", read_glyph, file);
    if (gk_equal(json->key, "kerning"))
        return gk_json_each(json, GK_JSON_ARRAY, "kerning", read_pair, file);
    return gk_json_skip(json);
}

static gk_status finish(const reader *file)
{
    gk_reading *reading = file->reading;
    gk_descriptor *font = reading->out;
    gk_header *header = &reading->header;
    header->size = whole(file->numbers[FONT_SIZE]);
    header->line_height = in_pixels(file, file->numbers[LINE_HEIGHT]);
    header->base = in_pixels(file, file->numbers[ASCENDER]);
    header->scale_width = whole(file->numbers[WIDTH]);
    header->scale_height = whole(file->numbers[HEIGHT]);
    font->distance_range = font->mode == GK_MODE_BITMAP ? 0 : file->numbers[RANGE];
    for (size_t i = 0; i < font->glyphs.count; i++)
        if (font->glyphs.items[i].height)
            font->glyphs.items[i].yoffset = whole(font->glyphs.items[i].yoffset + header->base);
    reading->has_common = true;
    if (header->scale_width < 1 || header->scale_height < 1 || file->numbers[SIZE] <= 0 ||
        (font->mode != GK_MODE_BITMAP && font->distance_range <= 0))
        return gk_reading_error(reading, "`atlas` needs a size, a width and a height above 0, and "
                                         "a distance field also needs a distanceRange above 0");
    return GK_OK;
}

gk_status gk_msdf_atlas_read(gk_reading *reading)
{
    reader file = {.reading = reading};
    GK_TRY(gk_json_walk_descriptor(reading, &file.json, read_section, &file));
    if (!reading->out->pages.count)
        return gk_reading_error(reading, "this msdf-atlas file does not name its page; add the "
                                         "page's file name as `meta.image`, as glyphkiln does");
    return finish(&file);
}
