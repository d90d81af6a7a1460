/* Reading AngelCode BMFont's configuration file: lines of `key=value`, in any order. */
#include "config/bmfc/bmfc.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/code_pages.h"
#include "syntax/encoding.h"

static const struct setting {
    const char *name;
    int32_t usual, least, most;
} settings[GK_BMFC_KEYS] = {
    [GK_BMFC_VERSION] = {"fileVersion", 1, 1, 1},
    [GK_BMFC_CHARSET] = {"charSet", 0, 0, 255},
    [GK_BMFC_SIZE] = {"fontSize", 32, -GK_MAX_SIZE, GK_MAX_SIZE},
    [GK_BMFC_SUPERSAMPLING] = {"aa", 1, 0, 16},
    [GK_BMFC_STRETCH] = {"scaleH", 100, 0, INT16_MAX},
    [GK_BMFC_SMOOTH] = {"useSmoothing", 1, 0, 1},
    [GK_BMFC_BOLD] = {"isBold", 0, 0, 1},
    [GK_BMFC_ITALIC] = {"isItalic", 0, 0, 1},
    [GK_BMFC_UNICODE] = {"useUnicode", 1, 0, 1},
    [GK_BMFC_NO_BOXES] = {"disableBoxChars", 1, 0, 1},
    [GK_BMFC_INVALID_GLYPH] = {"outputInvalidCharGlyph", 0, 0, 1},
    [GK_BMFC_NO_KERNING] = {"dontIncludeKerningPairs", 0, 0, 1},
    [GK_BMFC_HINTING] = {"useHinting", 1, 0, 1},
    [GK_BMFC_FROM_OUTLINE] = {"renderFromOutline", 0, 0, 1},
    [GK_BMFC_CLEARTYPE] = {"useClearType", 0, 0, 1},
    [GK_BMFC_FIT_PAGES] = {"autoFitNumPages", 0, 0, GK_MAX_PAGES},
    [GK_BMFC_FIT_MIN] = {"autoFitFontSizeMin", 0, -GK_MAX_SIZE, GK_MAX_SIZE},
    [GK_BMFC_FIT_MAX] = {"autoFitFontSizeMax", 0, -GK_MAX_SIZE, GK_MAX_SIZE},
    [GK_BMFC_PADDING_UP] = {"paddingUp", 0, 0, GK_MAX_MARGIN},
    [GK_BMFC_PADDING_RIGHT] = {"paddingRight", 0, 0, GK_MAX_MARGIN},
    [GK_BMFC_PADDING_DOWN] = {"paddingDown", 0, 0, GK_MAX_MARGIN},
    [GK_BMFC_PADDING_LEFT] = {"paddingLeft", 0, 0, GK_MAX_MARGIN},
    [GK_BMFC_SPACING_X] = {"spacingHoriz", 1, 0, GK_MAX_MARGIN},
    [GK_BMFC_SPACING_Y] = {"spacingVert", 1, 0, GK_MAX_MARGIN},
    [GK_BMFC_FIXED_HEIGHT] = {"useFixedHeight", 0, 0, 1},
    [GK_BMFC_FORCE_ZERO] = {"forceZero", 0, 0, 1},
    [GK_BMFC_WIDTH] = {"outWidth", 256, 1, GK_MAX_SIDE},
    [GK_BMFC_HEIGHT] = {"outHeight", 256, 1, GK_MAX_SIDE},
    [GK_BMFC_DEPTH] = {"outBitDepth", 8, 8, 32},
    [GK_BMFC_FORMAT] = {"fontDescFormat", 0, 0, 2},
    [GK_BMFC_PACKED] = {"fourChnlPacked", 0, 0, 1},
    [GK_BMFC_COMPRESSION] = {"textureCompression", 0, 0, 3},
    [GK_BMFC_RED] = {"redChnl", GK_HOLDS_GLYPH, 0, GK_HOLDS_ONE},
    [GK_BMFC_GREEN] = {"greenChnl", GK_HOLDS_GLYPH, 0, GK_HOLDS_ONE},
    [GK_BMFC_BLUE] = {"blueChnl", GK_HOLDS_GLYPH, 0, GK_HOLDS_ONE},
    [GK_BMFC_ALPHA] = {"alphaChnl", GK_HOLDS_OUTLINE, 0, GK_HOLDS_ONE},
    [GK_BMFC_INVERT_RED] = {"invR", 0, 0, 1},
    [GK_BMFC_INVERT_GREEN] = {"invG", 0, 0, 1},
    [GK_BMFC_INVERT_BLUE] = {"invB", 0, 0, 1},
    [GK_BMFC_INVERT_ALPHA] = {"invA", 0, 0, 1},
    [GK_BMFC_OUTLINE] = {"outlineThickness", 0, 0, GK_MAX_MARGIN},
    [GK_BMFC_FONT_NAME] = {.name = "fontName"},
    [GK_BMFC_FONT_FILE] = {.name = "fontFile"},
    [GK_BMFC_TEXTURE_FORMAT] = {.name = "textureFormat"},
    [GK_BMFC_WIDTH_PADDING] = {.name = "widthPaddingFactor"},
};

const char *gk_bmfc_key_name(gk_bmfc_key key)
{
    return settings[key].name;
}

void gk_bmfc_free(gk_bmfc *bmfc)
{
    free(bmfc->chars);
    free(bmfc->icons.items);
    free(bmfc->unknown_lines.items);
    free(bmfc->stray_lines.items);
    gk_arena_free(&bmfc->arena);
    *bmfc = (gk_bmfc){0};
}

static char *trim(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length && strchr(" \t", text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

/* Cuts the text at the next separator, and returns the piece before it. NULL after the last. */
static char *take_piece(char **rest, char separator)
{
    char *piece = *rest;
    if (!piece)
        return NULL;
    *rest = strchr(piece, separator);
    if (*rest)
        *(*rest)++ = '\0';
    return trim(piece);
}

static gk_status read_number(const char *name, gk_located_text written, int32_t least, int32_t most,
                             gk_diag *diag, int32_t *number)
{
    int64_t value;
    if (!gk_parse_int(written.text, &value) || value < least || value > most)
        return gk_error(diag, written.place, "bad-bmfc",
                        "%s takes a whole number from %d to %d, not \"%.40s\"", name, least, most,
                        written.text);
    *number = (int32_t)value;
    return GK_OK;
}

static gk_status read_chars(gk_bmfc *bmfc, char *rest, gk_place place, gk_diag *diag)
{
    for (char *range = take_piece(&rest, ','); range; range = take_piece(&rest, ',')) {
        if (!*range)
            continue;
        gk_located_text from = {take_piece(&range, '-'), place},
                        to = {range ? trim(range) : from.text, place};
        int32_t first, last;
        GK_TRY(read_number("chars", from, 0, GK_CODEPOINT_END - 1, diag, &first));
        GK_TRY(read_number("chars", to, 0, GK_CODEPOINT_END - 1, diag, &last));
        if (last < first)
            return gk_error(diag, place, "bad-bmfc",
                            "the range %d-%d runs backward; write the smaller number first", first,
                            last);
        gk_cpset_add_range(bmfc->chars, (uint32_t)first, (uint32_t)last);
    }
    return GK_OK;
}

/* icon="FILE",ID,X,Y,ADVANCE, where older versions stop after the id. */
static gk_status read_icon(gk_bmfc *bmfc, char *value, gk_place place, gk_diag *diag)
{
    char *closing_quote = *value == '"' ? strchr(value + 1, '"') : NULL;
    char *rest = closing_quote ? trim(closing_quote + 1) : NULL;
    if (!rest || closing_quote == value + 1 || *rest++ != ',')
        return gk_error(diag, place, "bad-bmfc",
                        "this icon cannot be read; expected icon=\"FILE\",ID,X,Y,ADVANCE");
    *closing_quote = '\0';
    gk_bmfc_icon icon = {.file = {value + 1, place}};
    int32_t id, *const amounts[] = {&icon.x, &icon.y, &icon.extra_advance};
    gk_located_text written = {take_piece(&rest, ','), place};
    GK_TRY(read_number("an icon's id", written, -1, GK_CODEPOINT_END - 1, diag, &id));
    for (size_t i = 0; i < GK_COUNT(amounts) && rest; i++) {
        written.text = i + 1 < GK_COUNT(amounts) ? take_piece(&rest, ',') : trim(rest);
        GK_TRY(read_number("an icon's offset or advance", written, -GK_MAX_SIDE, GK_MAX_SIDE, diag,
                           amounts[i]));
    }
    icon.codepoint = (uint32_t)GK_MAX(id, 0);
    if (gk_can_have_glyph(icon.codepoint) || gk_can_be_alias(icon.codepoint))
        return GK_PUSH(&bmfc->icons, icon);
    gk_warning(diag, place, "no-counterpart",
               "no glyph can have the id %d, so this icon is left out; give it a private-use id, "
               "from 57344 to 63743",
               id);
    return GK_OK;
}

static gk_status read_setting(gk_bmfc *bmfc, size_t key, gk_located_text value, gk_diag *diag)
{
    const struct setting *setting = &settings[key];
    gk_located_text earlier = bmfc->values[key];
    if (earlier.text && !gk_equal(earlier.text, value.text))
        return gk_error(diag, value.place, "bad-bmfc",
                        "%s has another value on line %d; keep one of them", setting->name,
                        earlier.place.line);
    bmfc->values[key] = value;
    if (key >= GK_BMFC_NUMBERS)
        return GK_OK;
    int32_t *number = &bmfc->numbers[key];
    GK_TRY(read_number(setting->name, value, setting->least, setting->most, diag, number));
    if (key == GK_BMFC_DEPTH && *number != 8 && *number != 32)
        return gk_error(diag, value.place, "bad-bmfc", "outBitDepth takes 8 or 32, not %d",
                        *number);
    if (key == GK_BMFC_SIZE && !*number)
        return gk_error(diag, value.place, "bad-bmfc",
                        "fontSize cannot be 0; give a size in pixels");
    return GK_OK;
}

static gk_status read_line(gk_bmfc *bmfc, char *line, gk_place place, gk_diag *diag)
{
    if (!*line || *line == '#')
        return GK_OK;
    const char *name = take_piece(&line, '=');
    if (gk_starts_with(name, "<<<<<<<"))
        return gk_error(
            diag, place, "bad-bmfc",
            "this line marks a merge conflict; keep only the key=value lines of one side");
    if (!line)
        return GK_PUSH(&bmfc->stray_lines, (gk_located_text){name, place});
    char *value = trim(line);
    if (gk_equal_nocase(name, "chars"))
        return read_chars(bmfc, value, place, diag);
    if (gk_equal_nocase(name, "icon"))
        return read_icon(bmfc, value, place, diag);
    for (size_t key = 0; key < GK_BMFC_KEYS; key++)
        if (gk_equal_nocase(name, settings[key].name))
            return read_setting(bmfc, key, (gk_located_text){value, place}, diag);
    const char *whole = gk_arena_printf(&bmfc->arena, "%.40s=%.40s", name, value);
    return whole ? GK_PUSH(&bmfc->unknown_lines, (gk_located_text){whole, place}) : GK_NO_MEMORY;
}

static gk_status read_lines(gk_bmfc *bmfc, const gk_buffer *text, gk_diag *diag)
{
    char *at = gk_arena_copy(&bmfc->arena, text->bytes, text->size);
    if (!at)
        return GK_NO_MEMORY;
    if (strlen(at) != text->size)
        return gk_error(diag, GK_IN_FILE(bmfc->path), "bad-bmfc",
                        "byte %zu is a NUL, but a BMFont configuration is text", strlen(at));
    for (gk_place place = GK_AT(bmfc->path, 1, 1); *at; place.line++) {
        char *line = at, *end = at + strcspn(at, "\r\n");
        at = end + (gk_starts_with(end, "\r\n") ? 2 : *end != '\0');
        *end = '\0';
        GK_TRY(read_line(bmfc, trim(line), place, diag));
    }
    for (size_t key = 0; key < GK_BMFC_KEYS; key++)
        if (bmfc->values[key].text)
            return GK_OK;
    return gk_error(diag, GK_IN_FILE(bmfc->path), "bad-bmfc",
                    "this is not a BMFont configuration: it has no line such as fontSize=32; "
                    "in BMFont, save one with Options > Save configuration as");
}

/* Without useUnicode, ids are bytes of a code page. */
static gk_status convert_bytes(gk_bmfc *bmfc)
{
    const char *page = gk_windows_encoding(bmfc->numbers[GK_BMFC_CHARSET]);
    if (bmfc->numbers[GK_BMFC_UNICODE] || !page)
        return GK_OK;
    uint32_t upper_half[128] = {0};
    GK_CPSET_EACH (id, bmfc->chars) {
        if (id >= 128 && id < 256)
            GK_TRY(gk_decode_one(gk_decoder_find(page), id, &upper_half[id - 128]));
        if (id >= 128)
            gk_cpset_remove(bmfc->chars, id);
    }
    for (size_t i = 0; i < GK_COUNT(upper_half); i++)
        gk_cpset_add(bmfc->chars, upper_half[i]);
    return GK_OK;
}

static int by_codepoint_then_line(const void *a, const void *b)
{
    const gk_bmfc_icon *left = a, *right = b;
    return left->codepoint != right->codepoint
               ? GK_COMPARE(left->codepoint, right->codepoint)
               : GK_COMPARE(left->file.place.line, right->file.place.line);
}

/* As in BMFont, an icon replaces the font's glyph, and the last icon with an id replaces the
 * earlier ones. */
static void remove_replaced_icons(gk_bmfc *bmfc, gk_diag *diag)
{
    gk_bmfc_icon *icons = bmfc->icons.items;
    gk_sort(icons, bmfc->icons.count, sizeof *icons, by_codepoint_then_line);
    size_t kept = 0;
    for (size_t i = 0; i < bmfc->icons.count; i++) {
        gk_cpset_remove(bmfc->chars, icons[i].codepoint);
        if (i + 1 < bmfc->icons.count && icons[i + 1].codepoint == icons[i].codepoint)
            gk_warning(diag, icons[i].file.place, "no-effect",
                       "line %d gives this id another icon, so this one is left out",
                       icons[i + 1].file.place.line);
        else
            icons[kept++] = icons[i];
    }
    bmfc->icons.count = kept;
}

static bool is_taken(const gk_bmfc *bmfc, uint32_t codepoint)
{
    for (size_t i = 0; i < bmfc->icons.count; i++)
        if (bmfc->icons.items[i].codepoint == codepoint)
            return true;
    return gk_cpset_has(bmfc->chars, codepoint);
}

/* An icon whose id can only be an alias takes one of the last private-use code points. */
static gk_status give_aliases(gk_bmfc *bmfc, gk_diag *diag)
{
    enum { FIRST_PRIVATE = 0xE000, LAST_PRIVATE = 0xF8FF };
    uint32_t next = LAST_PRIVATE;
    for (size_t i = 0; i < bmfc->icons.count; i++) {
        gk_bmfc_icon *icon = &bmfc->icons.items[i];
        if (gk_can_have_glyph(icon->codepoint))
            continue;
        while (next >= FIRST_PRIVATE && is_taken(bmfc, next))
            next--;
        if (next < FIRST_PRIVATE)
            return gk_error(diag, icon->file.place, "bad-bmfc",
                            "this icon also needs a private-use id, but all of them are in use; "
                            "remove 63743 (U+F8FF) from `chars`");
        icon->has_alias = true;
        icon->alias = icon->codepoint;
        icon->codepoint = next;
    }
    return GK_OK;
}

gk_status gk_bmfc_read(const char *bytes, size_t size, const char *path, gk_diag *diag,
                       gk_bmfc *bmfc)
{
    *bmfc = (gk_bmfc){.path = path, .chars = gk_cpset_new()};
    for (size_t key = 0; key < GK_BMFC_NUMBERS; key++)
        bmfc->numbers[key] = settings[key].usual;
    gk_buffer text = {0};
    gk_buffer_add(&text, bytes, size);
    gk_status status = bmfc->chars ? gk_buffer_status(&text) : GK_NO_MEMORY;
    if (status == GK_OK && gk_text_has_mark(&text))
        status = gk_text_decode(&text, NULL, path, "save the file as UTF-8", diag);
    if (status == GK_OK)
        status = read_lines(bmfc, &text, diag);
    gk_buffer_free(&text);
    GK_TRY(status);
    GK_TRY(convert_bytes(bmfc));
    GK_CPSET_EACH (id, bmfc->chars)
        if (!gk_can_have_glyph(id))
            gk_cpset_remove(bmfc->chars, id);
    remove_replaced_icons(bmfc, diag);
    return give_aliases(bmfc, diag);
}

bool gk_bmfc_needs_font(const gk_bmfc *bmfc)
{
    return !bmfc->icons.count || gk_cpset_next(bmfc->chars, ' ' + 1) < GK_CODEPOINT_END;
}
