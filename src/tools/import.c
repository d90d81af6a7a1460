/* Turning a BMFont configuration into a config, with the font and the icons that it names. */
#include "tools/import.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "config/bmfc/bmfc.h"
#include "font/facts.h"
#include "font/find.h"
#include "tools/windows_names.h"

typedef struct importer {
    gk_bmfc bmfc;
    gk_bmfc_font font;
    const char *folder; /* of the configuration */
    const char *face;   /* from the command line, or NULL */
    int face_count;     /* of the font's file */
    gk_diag *diag;
} importer;

/* ---- The font ---- */

/* Looks in a folder, or among the faces of one file. A NULL name matches any face. */
static gk_status find_face(importer *im, const char *where, const char *name)
{
    const int32_t *numbers = im->bmfc.numbers;
    gk_font_match match = {0};
    GK_TRY(gk_font_find(where, name, numbers[GK_BMFC_BOLD], numbers[GK_BMFC_ITALIC],
                        &im->bmfc.arena, im->diag, &match));
    im->font = (gk_bmfc_font){match.path, match.face, match.bold, match.italic, 0};
    im->face_count = match.face_count;
    return GK_OK;
}

static gk_status find_by_name(importer *im, const char *where)
{
    const char *written = im->bmfc.values[GK_BMFC_FONT_NAME].text;
    for (size_t i = 0; written && i < gk_code_pages_to_try(written) && !im->font.path; i++) {
        char *name;
        GK_TRY(gk_decode_in_code_page(&im->bmfc.arena, written, i, &name));
        if (name) /* Windows lists a face again with an @, for vertical text. */
            GK_TRY(find_face(im, where, name + (*name == '@')));
    }
    return GK_OK;
}

static gk_status take_chosen_face(importer *im, const char *path)
{
    gk_font_facts facts;
    gk_status status = gk_font_examine(path, im->face, im->diag, &facts);
    im->font = (gk_bmfc_font){path, (int)facts.face, facts.bold, facts.italic, 0};
    gk_font_facts_free(&facts);
    return status;
}

static void warn_of_guessed_face(const importer *im)
{
    gk_located_text name = im->bmfc.values[GK_BMFC_FONT_NAME];
    gk_warning(im->diag, name.text ? name.place : GK_IN_FILE(im->bmfc.path), "guessed-face",
               "none of the %d faces of %s is called \"%.80s\", so face %d is used; to choose "
               "another, use --face (`glyphkiln inspect` lists the faces)",
               im->face_count, im->font.path, name.text ? name.text : "", im->font.face);
}

static gk_status take_font_file(importer *im, const char *path)
{
    /* A search would skip a file that it cannot read. Mapping it first reports the reason. */
    gk_mapping mapping = {0};
    GK_TRY(gk_file_map(path, true, im->diag, GK_NOWHERE, &mapping));
    gk_file_unmap(&mapping);
    if (im->face)
        return take_chosen_face(im, path);
    GK_TRY(find_by_name(im, path));
    if (im->font.path)
        return GK_OK;
    GK_TRY(find_face(im, path, NULL));
    if (im->face_count > 1)
        warn_of_guessed_face(im);
    return im->font.path ? GK_OK
                         : gk_error(im->diag, GK_IN_FILE(path), "bad-font",
                                    "this is not a font, or it is damaged");
}

static gk_status choose_font(importer *im, const char *font, const char *font_dir)
{
    gk_located_text name = im->bmfc.values[GK_BMFC_FONT_NAME],
                    file = im->bmfc.values[GK_BMFC_FONT_FILE];
    if (font)
        return take_font_file(im, font);
    if (file.text && *file.text)
        GK_TRY(gk_find_windows_path(&im->bmfc.arena, im->folder, file.text, &font));
    if (font && gk_file_stat(font).kind == GK_FILE_PLAIN)
        return take_font_file(im, font);
    if (font_dir && gk_file_stat(font_dir).kind != GK_FILE_FOLDER)
        return gk_error(im->diag, GK_NOWHERE, "usage", "--font-dir: %s is not a folder", font_dir);
    if (font_dir)
        GK_TRY(find_by_name(im, font_dir));
    if (im->font.path && im->face)
        return take_chosen_face(im, im->font.path);
    if (im->font.path || !gk_bmfc_needs_font(&im->bmfc))
        return GK_OK;
    if (font && !font_dir)
        return gk_error(im->diag, file.place, "no-font",
                        "there is no file %s; give the font with --font or --font-dir", font);
    if (!name.text)
        return gk_error(im->diag, GK_IN_FILE(im->bmfc.path), "no-font",
                        "there is no fontName; give the font's file with --font");
    if (font_dir)
        return gk_error(im->diag, name.place, "no-font",
                        "no font under %s is called \"%s\"; give its file with --font", font_dir,
                        name.text);
    return gk_error(im->diag, name.place, "no-font",
                    "the configuration does not say which file has the font \"%s\"; give the file "
                    "with --font, or a folder to search with --font-dir",
                    name.text);
}

/* ---- Icons ---- */

/* BMFont measures an icon's offset from the top of the line, and adds to its advance. A config
 * measures it from the baseline, and replaces the advance. Baking the icon with no offset gives the
 * difference. */
static gk_status measure(const importer *im, gk_bmfc_icon *icon)
{
    gk_buffer probe = {0};
    gk_bmfc_write_probe(&im->bmfc, &im->font, icon, &probe);
    gk_build *build = gk_build_new();
    gk_atlas *atlas = NULL;
    gk_status status = build ? gk_buffer_status(&probe) : GK_NO_MEMORY;
    if (status == GK_OK)
        status = gk_build_set(build, GK_BUILD_THREADS, 1);
    if (status == GK_OK)
        status = gk_build_load_memory(build, probe.bytes, probe.size, NULL);
    if (status == GK_OK)
        status = gk_build_bake(build, 0, &atlas);
    const gk_glyph *glyph = atlas ? gk_atlas_find_glyph(atlas, icon->codepoint) : NULL;
    if (glyph) {
        icon->measured = true;
        icon->standing_y = glyph->yoffset;
        icon->width = glyph->xadvance;
    }
    gk_atlas_free(atlas);
    gk_build_free(build);
    gk_buffer_free(&probe);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static gk_status place_icon(const importer *im, gk_bmfc_icon *icon)
{
    bool exists = gk_file_stat(icon->file.text).kind == GK_FILE_PLAIN;
    if (exists)
        GK_TRY(measure(im, icon));
    if (!icon->measured)
        gk_warning(im->diag, icon->file.place, "unplaced-icon",
                   "%s %s, so its yoffset and advance are not applied; %s, then import again",
                   icon->file.text, exists ? "cannot be baked" : "was not found",
                   exists ? "save it as a PNG" : "put it beside this file");
    return GK_OK;
}

static void share_image(const importer *im, gk_bmfc_icon *icon, const gk_bmfc_icon *first)
{
    icon->same_image_as = first->codepoint;
    if (icon->x != first->x || icon->y != first->y || icon->extra_advance != first->extra_advance)
        gk_warning(im->diag, icon->file.place, "no-counterpart",
                   "an image can have only one offset and advance, so this icon uses those of line "
                   "%d; to give it its own, use a copy of the image file",
                   first->file.place.line);
}

static int by_file(const void *a, const void *b)
{
    const gk_bmfc_icon *left = a, *right = b;
    int order = strcmp(left->file.text, right->file.text);
    return order ? order : GK_COMPARE(left->codepoint, right->codepoint);
}

static gk_status place_icons(importer *im)
{
    gk_bmfc_icon *icons = im->bmfc.icons.items;
    size_t count = im->bmfc.icons.count;
    for (size_t i = 0; i < count; i++)
        GK_TRY(gk_find_windows_path(&im->bmfc.arena, im->folder, icons[i].file.text,
                                    &icons[i].file.text));
    gk_sort(icons, count, sizeof *icons, by_file);
    for (size_t i = 0, first = 0; i < count; i++) {
        if (!gk_equal(icons[i].file.text, icons[first].file.text))
            first = i;
        if (i == first)
            GK_TRY(place_icon(im, &icons[i]));
        else
            share_image(im, &icons[i], &icons[first]);
    }
    return GK_OK;
}

static gk_status resolve(importer *im, const char *font, const char *font_dir)
{
    im->folder = gk_path_folder(&im->bmfc.arena, im->bmfc.path);
    if (!im->folder)
        return GK_NO_MEMORY;
    GK_TRY(choose_font(im, font, font_dir));
    return place_icons(im);
}

/* BMFont draws the font's own box for a missing character, which no code point selects. */
static gk_status choose_replacement(importer *im)
{
    static const uint32_t choices[] = {0xFFFD, 0x25A1, '?'};
    if (!im->font.path || !im->bmfc.numbers[GK_BMFC_INVALID_GLYPH])
        return GK_OK;
    const char *face = gk_arena_printf(&im->bmfc.arena, "%d", im->font.face);
    gk_font_facts facts = {0};
    gk_status status =
        face ? gk_font_examine(im->font.path, face, &(gk_diag){0}, &facts) : GK_NO_MEMORY;
    for (size_t i = GK_COUNT(choices); status == GK_OK && i-- > 0;)
        if (gk_cpset_has(facts.coverage, choices[i]))
            im->font.replacement = choices[i];
    gk_font_facts_free(&facts);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

gk_status gk_import(const char *path, const char *font, const char *font_dir, const char *face,
                    gk_diag *diag, gk_buffer *out)
{
    importer im = {.face = face, .diag = diag};
    gk_buffer bytes = {0};
    gk_status status = gk_file_read(path, GK_MAX_CONFIG_BYTES, diag, GK_NOWHERE, &bytes);
    if (status == GK_OK)
        status = gk_bmfc_read(bytes.bytes, bytes.size, path, diag, &im.bmfc);
    if (status == GK_OK)
        status = resolve(&im, font, font_dir);
    if (status == GK_OK)
        status = choose_replacement(&im);
    if (status == GK_OK)
        status = gk_bmfc_write(&im.bmfc, &im.font, diag, out);
    gk_bmfc_free(&im.bmfc);
    gk_buffer_free(&bytes);
    return status;
}
