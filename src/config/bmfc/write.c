/* A BMFont configuration written as a config of ours. */
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "config/bmfc/bmfc.h"
#include "syntax/yaml.h"

enum { LINE_COLUMNS = 100 };

typedef struct writer {
    const gk_bmfc *bmfc;
    const int32_t *numbers;
    const gk_bmfc_font *font;
    gk_diag *diag;
    gk_buffer *out;
    gk_buffer unconverted; /* comments, for the end of the config */
} writer;

/* Adds text from the file to a comment. Bytes that could end the comment or make it invalid become
 * `?`. */
static void add_comment_text(gk_buffer *out, const char *text)
{
    for (; *text; text++)
        gk_buffer_add_byte(out, *text >= ' ' && *text <= '~' ? *text : '?');
}

static void warn_of_line(writer *w, gk_place place, const char *name, const char *value,
                         const char *outcome)
{
    const char *equals = value ? "=" : "";
    value = value ? value : "";
    gk_warning(w->diag, place, "no-counterpart", "%s%s%.40s cannot be converted: %s", name, equals,
               value, outcome);
    gk_buffer_add_text(&w->unconverted, "#   ");
    add_comment_text(&w->unconverted, name);
    add_comment_text(&w->unconverted, equals);
    add_comment_text(&w->unconverted, value);
    gk_buffer_printf(&w->unconverted, ": %s\n", outcome);
}

static void warn_of_setting(writer *w, gk_bmfc_key key, const char *outcome)
{
    gk_located_text written = w->bmfc->values[key];
    warn_of_line(w, written.text ? written.place : GK_IN_FILE(w->bmfc->path), gk_bmfc_key_name(key),
                 written.text, outcome);
}

static void warn_of_unconverted(writer *w)
{
    const int32_t *n = w->numbers;
    const char *widening = w->bmfc->values[GK_BMFC_WIDTH_PADDING].text;
    bool glyphs = w->font->path;
    const struct {
        gk_bmfc_key key;
        bool matters;
        const char *outcome;
    } rows[] = {
        {GK_BMFC_SUPERSAMPLING, glyphs && n[GK_BMFC_SUPERSAMPLING] > 1,
         "antialiasing is exact without supersampling"},
        {GK_BMFC_STRETCH, glyphs && n[GK_BMFC_STRETCH] != 100, "glyphs are not stretched"},
        {GK_BMFC_UNICODE, !n[GK_BMFC_UNICODE], "ids are Unicode code points, not bytes"},
        {GK_BMFC_CLEARTYPE,
         glyphs && n[GK_BMFC_CLEARTYPE] && n[GK_BMFC_SMOOTH] && !n[GK_BMFC_FROM_OUTLINE],
         "antialiasing is gray, without ClearType"},
        {GK_BMFC_FIT_PAGES, !glyphs && n[GK_BMFC_FIT_PAGES], "icons keep their own size"},
        {GK_BMFC_FIXED_HEIGHT, n[GK_BMFC_FIXED_HEIGHT],
         "each rectangle is trimmed to its visible pixels"},
        {GK_BMFC_FORCE_ZERO, n[GK_BMFC_FORCE_ZERO],
         "glyphs have offsets, which an engine must add"},
        {GK_BMFC_WIDTH_PADDING, widening && widening[strspn(widening, "0.,")],
         "use `padding` or `letter_spacing`, which are in pixels"},
    };
    for (size_t i = 0; i < GK_COUNT(rows); i++)
        if (rows[i].matters)
            warn_of_setting(w, rows[i].key, rows[i].outcome);
    for (size_t i = 0; i < w->bmfc->unknown_lines.count; i++) {
        gk_located_text line = w->bmfc->unknown_lines.items[i];
        warn_of_line(w, line.place, line.text, NULL, "the key is unknown");
    }
    for (size_t i = 0; i < w->bmfc->stray_lines.count; i++) {
        gk_located_text line = w->bmfc->stray_lines.items[i];
        gk_warning(w->diag, line.place, "stray-line",
                   "this line is not key=value, so it is left out: \"%.40s\"", line.text);
        gk_buffer_add_text(&w->unconverted, "#   ");
        add_comment_text(&w->unconverted, line.text);
        gk_buffer_add_text(&w->unconverted, ": the line has no `=`\n");
    }
}

/* ---- The font, the characters and the icons ---- */

static void add_font(const gk_bmfc *bmfc, const gk_bmfc_font *font, gk_buffer *out)
{
    gk_buffer_add_text(out, "fonts:\n  - file: ");
    gk_yaml_add_scalar(out, font->path);
    if (font->face)
        gk_buffer_printf(out, "\n    face: %d", font->face);
    if (bmfc->numbers[GK_BMFC_BOLD] && !font->bold)
        gk_buffer_add_text(out,
                           "\n    bold: true  # synthetic; the family's own bold looks better");
    if (bmfc->numbers[GK_BMFC_ITALIC] && !font->italic)
        gk_buffer_add_text(out,
                           "\n    italic: true  # synthetic; the family's own italic looks better");
    /* A negative size is the em. Either way Windows gives BMFont the `win` line metrics. */
    gk_buffer_add_text(out, bmfc->numbers[GK_BMFC_SIZE] > 0 ? "\nsize_mode: cell\n"
                                                            : "\nmetrics: win\n");
}

static void add_rendering(writer *w)
{
    const int32_t *n = w->numbers;
    add_font(w->bmfc, w->font, w->out);
    int least = GK_MAX(abs(n[GK_BMFC_FIT_MIN]), 1);
    int most = n[GK_BMFC_FIT_MAX] ? abs(n[GK_BMFC_FIT_MAX]) : GK_MAX_SIZE;
    if (n[GK_BMFC_FIT_PAGES])
        gk_buffer_printf(w->out, "fit: [%d, %d]\n", GK_MIN(least, most), GK_MAX(least, most));
    else
        gk_buffer_printf(w->out, "size: %d\n", abs(n[GK_BMFC_SIZE]));
    gk_buffer_printf(w->out, "hinting: %s\n", n[GK_BMFC_HINTING] ? "full" : "none");
    if (!n[GK_BMFC_SMOOTH] && n[GK_BMFC_SUPERSAMPLING] <= 1)
        gk_buffer_add_text(w->out, "antialias: false\n");
    if (n[GK_BMFC_NO_KERNING])
        gk_buffer_add_text(w->out, "kerning: false\n");
}

static void add_chars(writer *w)
{
    const gk_cpset *chars = w->bmfc->chars;
    uint32_t first = gk_cpset_next(chars, 0);
    if (first == GK_CODEPOINT_END) {
        gk_buffer_add_text(w->out, w->bmfc->icons.count ? "chars: []\n"
                                                        : "chars: [ascii]  # none were selected\n");
        return;
    }
    gk_buffer_add_text(w->out, "missing: warn  # BMFont leaves out what the font lacks\nchars: [");
    for (size_t line_start = 0; first < GK_CODEPOINT_END;) {
        uint32_t last = first;
        while (gk_cpset_has(chars, last + 1))
            last++;
        bool wraps =
            !line_start || w->out->size - line_start + sizeof " U+10FFFF-U+10FFFF" > LINE_COLUMNS;
        if (wraps)
            line_start = w->out->size;
        gk_buffer_printf(w->out, "%s U+%04X", wraps ? "\n " : "", (unsigned)first);
        if (last > first)
            gk_buffer_printf(w->out, "-U+%04X", (unsigned)last);
        first = gk_cpset_next(chars, last + 1);
        gk_buffer_add_text(w->out, first < GK_CODEPOINT_END ? "," : "]\n");
    }
}

static void begin_icon(const gk_bmfc_icon *icon, gk_buffer *out)
{
    gk_buffer_add_text(out, "  - {file: ");
    gk_yaml_add_scalar(out, icon->file.text);
    gk_buffer_printf(out, ", char: U+%04X", (unsigned)icon->codepoint);
}

static void add_icons(writer *w)
{
    if (w->bmfc->icons.count)
        gk_buffer_add_text(w->out, "images:\n");
    for (size_t i = 0; i < w->bmfc->icons.count; i++) {
        const gk_bmfc_icon *icon = &w->bmfc->icons.items[i];
        if (icon->same_image_as)
            continue;
        begin_icon(icon, w->out);
        int down = icon->measured ? icon->y - icon->standing_y : 0;
        if (icon->x || down)
            gk_buffer_printf(w->out, ", offset: [%d, %d]", icon->x,
                             GK_CLAMP(down, -GK_MAX_SIDE, GK_MAX_SIDE));
        if (icon->measured && icon->extra_advance)
            gk_buffer_printf(w->out, ", advance: %d",
                             GK_CLAMP(icon->width + icon->extra_advance, 0, INT16_MAX));
        gk_buffer_add_text(w->out, "}");
        if (!icon->measured)
            gk_buffer_printf(w->out, "  # not applied: yoffset %d, advance %+d", icon->y,
                             icon->extra_advance);
        gk_buffer_add_text(w->out, "\n");
    }
}

static void add_alias(gk_buffer *out, const char **heading, uint32_t codepoint, uint32_t shows)
{
    gk_buffer_printf(out, "%s  U+%04X: U+%04X\n", *heading, (unsigned)codepoint, (unsigned)shows);
    *heading = "";
}

/* A config may list each image only once, so further icons with the same file become aliases. So
 * does the glyph for missing characters, which is an icon, or else a character of the font. */
static void add_aliases(writer *w)
{
    const char *heading = "aliases:\n";
    bool needs_replacement = w->numbers[GK_BMFC_INVALID_GLYPH];
    for (size_t i = 0; i < w->bmfc->icons.count; i++) {
        const gk_bmfc_icon *icon = &w->bmfc->icons.items[i];
        if (icon->has_alias)
            add_alias(w->out, &heading, icon->alias,
                      icon->same_image_as ? icon->same_image_as : icon->codepoint);
        else if (icon->same_image_as)
            add_alias(w->out, &heading, icon->codepoint, icon->same_image_as);
        needs_replacement = needs_replacement && !(icon->has_alias && icon->alias == 0);
    }
    if (needs_replacement && w->font->replacement)
        add_alias(w->out, &heading, 0, w->font->replacement);
    else if (needs_replacement)
        warn_of_setting(w, GK_BMFC_INVALID_GLYPH,
                        "choose the glyph with `aliases: {U+0000: CHARACTER}`");
}

void gk_bmfc_write_probe(const gk_bmfc *bmfc, const gk_bmfc_font *font, const gk_bmfc_icon *icon,
                         gk_buffer *out)
{
    if (font->path) {
        add_font(bmfc, font, out);
        gk_buffer_printf(out, "size: %d\n", abs(bmfc->numbers[GK_BMFC_SIZE]));
    } else {
        gk_buffer_printf(out, "base: %d\n", abs(bmfc->numbers[GK_BMFC_SIZE]));
    }
    gk_buffer_printf(out,
                     "chars: []\nmissing: ignore\nkerning: false\ntexture: {max: %d}\nimages:\n",
                     GK_MAX_SIDE);
    begin_icon(icon, out);
    gk_buffer_add_text(out, ", trim: false}\n");
}

/* ---- Channels ---- */

/* The look of a page, worked out from what BMFont is told to put in each channel. */
typedef struct look {
    bool gray, packed, premultiplied, outlined;
    uint32_t fill, outline; /* 0xRRGGBB */
} look;

/* What a channel holds in effect. With no outline, the outline is the glyph. */
static int holds(writer *w, gk_bmfc_key channel, bool outlined)
{
    gk_bmfc_key inversion = channel + (GK_BMFC_INVERT_RED - GK_BMFC_RED);
    int content = w->numbers[channel];
    if (content >= GK_HOLDS_ZERO)
        return (content == GK_HOLDS_ONE) != w->numbers[inversion] ? GK_HOLDS_ONE : GK_HOLDS_ZERO;
    if (w->numbers[inversion])
        warn_of_setting(w, inversion, "no channel is inverted");
    return outlined ? content : GK_HOLDS_GLYPH;
}

static void choose_colors(writer *w, int alpha, look *result)
{
    int glyph_channels = 0, fill = 0, outline = 0;
    for (gk_bmfc_key channel = GK_BMFC_RED; channel <= GK_BMFC_BLUE; channel++) {
        int content = holds(w, channel, result->outlined);
        glyph_channels += content == GK_HOLDS_GLYPH;
        fill = fill << 8 | (content == GK_HOLDS_ZERO ? 0 : 0xFF);
        outline =
            outline << 8 | (content == GK_HOLDS_ONE || content == GK_HOLDS_OUTLINE ? 0xFF : 0);
        if (content == GK_HOLDS_BOTH)
            warn_of_setting(w, channel, "glyph and outline do not share a channel");
    }
    result->fill = (uint32_t)fill;
    if (alpha == (result->outlined ? GK_HOLDS_OUTLINE : GK_HOLDS_GLYPH)) {
        result->outline = (uint32_t)outline;
        result->premultiplied = !result->outlined && glyph_channels == 3;
    } else if (alpha == GK_HOLDS_ONE && glyph_channels == 3 && !result->outlined &&
               !w->bmfc->icons.count) {
        result->gray = true;
    } else {
        warn_of_setting(w, GK_BMFC_ALPHA,
                        "alpha covers both glyph and outline, and each has its own colour");
    }
}

static look choose_look(writer *w)
{
    look result = {.fill = 0xFFFFFF, .outlined = w->font->path && w->numbers[GK_BMFC_OUTLINE]};
    bool one_channel = w->numbers[GK_BMFC_DEPTH] == 8 || w->numbers[GK_BMFC_PACKED];
    if (one_channel && (result.outlined || w->bmfc->icons.count)) {
        warn_of_setting(w, w->numbers[GK_BMFC_DEPTH] == 8 ? GK_BMFC_DEPTH : GK_BMFC_PACKED,
                        "outlines and icons need RGBA pages");
    } else if (one_channel) {
        result.gray = w->numbers[GK_BMFC_DEPTH] == 8;
        result.packed = !result.gray;
        if (holds(w, GK_BMFC_ALPHA, false) != GK_HOLDS_GLYPH)
            warn_of_setting(w, GK_BMFC_ALPHA, "the channel holds the glyph");
    } else if (w->font->path) {
        choose_colors(w, holds(w, GK_BMFC_ALPHA, result.outlined), &result);
    }
    /* BMFont copies icons as they are, with straight alpha. */
    if (result.premultiplied && w->bmfc->icons.count) {
        warn_of_setting(w, GK_BMFC_RED, "glyphs have straight alpha, as the icons do");
        result.premultiplied = false;
    }
    return result;
}

/* BMFont compresses only pages of 32 bits. Its 1, 2 and 3 are DXT1, DXT3 and DXT5. */
static void add_blocks(writer *w, look chosen)
{
    const int32_t *n = w->numbers;
    if (chosen.packed || n[GK_BMFC_DEPTH] == 8) {
        warn_of_setting(w, GK_BMFC_COMPRESSION,
                        "8-bit pages and packed channels are not compressed");
    } else if (n[GK_BMFC_WIDTH] % GK_BLOCK_SIDE || n[GK_BMFC_HEIGHT] % GK_BLOCK_SIDE) {
        warn_of_setting(w, GK_BMFC_COMPRESSION,
                        "compression needs a page whose sides are multiples of 4");
    } else if (chosen.gray) {
        gk_buffer_add_text(w->out, "  blocks: bc4\n");
        warn_of_setting(w, GK_BMFC_COMPRESSION, "a page with no alpha is BC4, which has only red");
    } else {
        gk_buffer_add_text(w->out, "  blocks: bc3\n");
        if (n[GK_BMFC_COMPRESSION] != 3)
            warn_of_setting(w, GK_BMFC_COMPRESSION,
                            "pages are DXT5, which has the smoothest edges");
    }
}

static void add_page_format(writer *w, look chosen)
{
    const char *format = w->bmfc->values[GK_BMFC_TEXTURE_FORMAT].text;
    bool is_compressed = w->numbers[GK_BMFC_COMPRESSION];
    if (!format || gk_equal_nocase(format, "png"))
        return;
    if (gk_equal_nocase(format, "tga")) {
        gk_buffer_printf(w->out, "  format: tga\n%s", is_compressed ? "  compression: best\n" : "");
    } else if (gk_equal_nocase(format, "dds")) {
        gk_buffer_add_text(w->out, "  format: dds\n");
        if (is_compressed)
            add_blocks(w, chosen);
        if (chosen.gray && w->numbers[GK_BMFC_DEPTH] == 8)
            warn_of_setting(w, GK_BMFC_DEPTH,
                            "the one channel of a DDS page is luminance, not alpha");
    } else {
        warn_of_setting(w, GK_BMFC_TEXTURE_FORMAT, "pages are PNG");
    }
}

static void add_pages(writer *w)
{
    const int32_t *n = w->numbers;
    gk_buffer *out = w->out;
    look chosen = choose_look(w);
    gk_buffer_printf(out, "padding: [%d, %d, %d, %d]\nspacing: [%d, %d]\n", n[GK_BMFC_PADDING_UP],
                     n[GK_BMFC_PADDING_RIGHT], n[GK_BMFC_PADDING_DOWN], n[GK_BMFC_PADDING_LEFT],
                     n[GK_BMFC_SPACING_X], n[GK_BMFC_SPACING_Y]);
    if (chosen.outlined || chosen.fill != 0xFFFFFF)
        gk_buffer_printf(out, "style:\n  fill: \"#%06x\"\n", (unsigned)chosen.fill);
    if (chosen.outlined)
        gk_buffer_printf(out, "  outline: {width: %d, color: \"#%06x\"}\n", n[GK_BMFC_OUTLINE],
                         (unsigned)chosen.outline);

    int width = n[GK_BMFC_WIDTH], height = n[GK_BMFC_HEIGHT];
    gk_buffer_printf(out,
                     "texture:\n  max: [%d, %d]\n"
                     "  min: [%d, %d]  # without this, a page is only as large as it must be\n",
                     width, height, width, height);
    if ((width & (width - 1)) || (height & (height - 1)))
        gk_buffer_add_text(out, "  power_of_two: false\n");
    if (n[GK_BMFC_FIT_PAGES] && w->font->path)
        gk_buffer_printf(out, "  max_pages: %d\n", n[GK_BMFC_FIT_PAGES]);
    if (chosen.gray)
        gk_buffer_add_text(out, "  pixels: gray\n");
    if (chosen.premultiplied)
        gk_buffer_add_text(out, "  premultiply: true\n");
    if (chosen.packed)
        gk_buffer_add_text(out, "  channel_packing: true\n");
    add_page_format(w, chosen);
    /* BMFont numbers its three formats as gk_format does. */
    gk_buffer_printf(out, "output:\n  formats: [%s]\n", gk_format_names[n[GK_BMFC_FORMAT]]);
}

gk_status gk_bmfc_write(const gk_bmfc *bmfc, const gk_bmfc_font *font, gk_diag *diag,
                        gk_buffer *out)
{
    writer w = {bmfc, bmfc->numbers, font, diag, out, {0}};
    gk_buffer_add_text(out, "# Imported from ");
    add_comment_text(out, gk_path_name(bmfc->path));
    gk_buffer_add_text(
        out, ". The atlas is named after this file, and paths are relative to its folder.\n");
    if (font->path) {
        add_rendering(&w);
        add_chars(&w);
    } else {
        int size = abs(bmfc->numbers[GK_BMFC_SIZE]);
        gk_buffer_printf(out, "line_height: %d\nbase: %d\n", size, size);
    }
    add_icons(&w);
    add_aliases(&w);
    warn_of_unconverted(&w);
    add_pages(&w);
    if (w.unconverted.size)
        gk_buffer_printf(out, "\n# These settings could not be converted:\n%s",
                         w.unconverted.bytes);
    gk_status status = gk_worse(gk_buffer_status(out), gk_buffer_status(&w.unconverted));
    gk_buffer_free(&w.unconverted);
    return status;
}
