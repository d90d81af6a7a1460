/* The table of descriptor formats. */
#include "descriptor/formats.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "descriptor/assembly.h"
#include "descriptor/bmfont.h"
#include "descriptor/msdf_atlas.h"
#include "syntax/encoding.h"

static const struct {
    const char *ending;
    const char *opening; /* how a file starts, without its blanks; one that matches none is text */
    gk_status (*write)(const gk_writing *writing);
    gk_status (*read)(gk_reading *reading);
} formats[GK_FORMAT_COUNT] = {
    [GK_FORMAT_TEXT] = {".fnt", NULL, gk_text_descriptor_write, gk_text_descriptor_read},
    [GK_FORMAT_XML] = {".xml", "<", gk_xml_descriptor_write, gk_xml_descriptor_read},
    [GK_FORMAT_BINARY] = {".bin.fnt", "BMF", gk_binary_descriptor_write, gk_binary_descriptor_read},
    [GK_FORMAT_JSON] = {".json", "{", gk_json_descriptor_write, gk_json_descriptor_read},
    [GK_FORMAT_FRAMES] = {".frames.json", NULL, NULL, NULL},
    [GK_FORMAT_MSDF_ATLAS] = {".atlas.json", "{\"atlas\":{", gk_msdf_atlas_write,
                              gk_msdf_atlas_read},
};

const char *gk_format_ending(gk_format format)
{
    return formats[format].ending;
}

gk_status gk_descriptor_write(const gk_descriptor *descriptor, gk_format format, gk_diag *diag,
                              gk_place place, gk_buffer *out)
{
    GK_TRY(formats[format].write(&(gk_writing){descriptor, diag, place, out}));
    return gk_buffer_status(out);
}

static bool opens_with(const char *bytes, size_t size, const char *opening)
{
    return size >= strlen(opening) && memcmp(bytes, opening, strlen(opening)) == 0;
}

/* The last format that matches has the longest opening. */
static gk_format recognize(const char *bytes, size_t size)
{
    char start[16] = {0};
    size_t kept = 0;
    for (size_t i = 0; i < size && kept < sizeof start; i++)
        if (!bytes[i] || !strchr(" \t\r\n", bytes[i]))
            start[kept++] = bytes[i];
    for (gk_format format = GK_FORMAT_COUNT; format-- > 0;)
        if (formats[format].opening && opens_with(start, kept, formats[format].opening))
            return format;
    return GK_FORMAT_TEXT;
}

static gk_status read_any_format(gk_reading *reading, gk_format *format)
{
    if (opens_with(reading->bytes, reading->size, "\x89PNG"))
        return gk_reading_error(reading, "this is a picture, not a descriptor; give the descriptor "
                                         "that belongs to it, such as a .fnt file");
    if (opens_with(reading->bytes, reading->size, "version https://git-lfs"))
        return gk_reading_error(reading, "this is only a Git LFS pointer; run `git lfs pull`");
    gk_format found = recognize(reading->bytes, reading->size);
    if (format)
        *format = found;
    GK_TRY(formats[found].read(reading));
    return gk_reading_finish(reading);
}

static gk_status decode_and_read(gk_reading reading, gk_format *format)
{
    const char *bytes = reading.bytes;
    size_t size = reading.size;
    *reading.out = (gk_descriptor){0};
    if (!opens_with(bytes, size, "\xEF\xBB\xBF") && !opens_with(bytes, size, "\xFF\xFE") &&
        !opens_with(bytes, size, "\xFE\xFF"))
        return read_any_format(&reading, format);

    gk_buffer text = {0};
    gk_buffer_add(&text, bytes, size);
    gk_status status = gk_buffer_status(&text);
    if (status == GK_OK)
        status = gk_text_decode(&text, NULL, reading.path, "save it as UTF-8", reading.diag);
    reading.bytes = gk_buffer_text(&text);
    reading.size = text.size;
    if (status == GK_OK)
        status = read_any_format(&reading, format);
    gk_buffer_free(&text);
    return status;
}

gk_status gk_descriptor_parse(const char *bytes, size_t size, const char *path, gk_diag *diag,
                              gk_descriptor *out, gk_format *format)
{
    return decode_and_read(
        (gk_reading){size ? bytes : "", path, size, diag, out, .forgives = !diag->strict}, format);
}

gk_status gk_descriptor_parse_own(const char *bytes, size_t size, const char *path, gk_diag *diag,
                                  gk_descriptor *out, gk_format *format)
{
    return decode_and_read((gk_reading){size ? bytes : "", path, size, diag, .out = out}, format);
}

gk_status gk_descriptor_parse_pages(const char *bytes, size_t size, gk_descriptor *out)
{
    gk_reading reading = {size ? bytes : "", NULL, size,
                          &(gk_diag){0},     out,  .wants_only_pages = true};
    gk_status status = decode_and_read(reading, NULL);
    for (size_t i = 0; status == GK_DIFFERENT && i < out->pages.count; i++)
        if (!out->pages.items[i].file)
            return GK_BAD_INPUT;
    return status == GK_DIFFERENT ? GK_OK : status;
}

static gk_status load(gk_descriptor_parser *parse, const char *path, gk_diag *diag,
                      gk_descriptor *out, gk_format *format)
{
    *out = (gk_descriptor){0};
    gk_buffer file = {0};
    gk_status status = gk_file_read(path, GK_MAX_FILE_BYTES, diag, GK_NOWHERE, &file);
    if (status == GK_OK)
        status = parse(file.bytes, file.size, path, diag, out, format);
    gk_buffer_free(&file);
    return status;
}

gk_status gk_descriptor_load(const char *path, gk_diag *diag, gk_descriptor *out, gk_format *format)
{
    return load(gk_descriptor_parse, path, diag, out, format);
}

gk_status gk_descriptor_load_own(const char *path, gk_diag *diag, gk_descriptor *out,
                                 gk_format *format)
{
    return load(gk_descriptor_parse_own, path, diag, out, format);
}
