/* Turning a BMFont configuration into a config, with the font and the icons that it names. */
#include "tools/import.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "config/bmfc/bmfc.h"
#include "font/facts.h"
#include "font/find.h"
#include "syntax/encoding.h"

typedef struct importer {
    gk_bmfc bmfc;
    gk_bmfc_font font;
    const char *folder; /* of the configuration */
    const char *face;   /* from the command line, or NULL */
    int face_count;     /* of the font's file */
    gk_diag *diag;
} importer;

/* Nothing in the file says which code page it is in. The right one finds the font or the file. */
static const char *const code_pages[] = {"UTF-8", "CP932",  "GBK",    "BIG5",
                                         "CP949", "CP1252", "CP1251", "CP1250"};

/* Sets *text to the bytes as read in a code page, or to NULL when they are not valid there. */
static gk_status decode(gk_arena *arena, const char *bytes, const char *code_page, char **text)
{
    gk_buffer buffer = {0};
    gk_buffer_add_text(&buffer, bytes);
    gk_status status = gk_buffer_status(&buffer);
    if (status == GK_OK)
        status = gk_text_decode(&buffer, code_page, NULL, NULL, &(gk_diag){0});
    *text = status == GK_OK ? gk_arena_text(arena, gk_buffer_text(&buffer)) : NULL;
    gk_buffer_free(&buffer);
    return status == GK_NO_MEMORY || (status == GK_OK && !*text) ? GK_NO_MEMORY : GK_OK;
}

static size_t code_pages_to_try(const char *bytes)
{
    return gk_utf8_check(bytes, strlen(bytes)) == strlen(bytes) ? 1 : GK_COUNT(code_pages);
}

/* ---- Windows paths ---- */

/* Where the system ignores case it finds any spelling, but the config must work elsewhere too. */
static gk_status take_stored_case(gk_arena *arena, const char *folder, const char *name,
                                  const char **path)
{
    gk_arena scratch = {0};
    const char *real = gk_file_resolve(&scratch, *path);
    if (real && gk_equal_nocase(gk_path_name(real), name))
        *path = gk_path_join(arena, folder, gk_path_name(real));
    gk_status status = real && *path ? GK_OK : GK_NO_MEMORY;
    gk_arena_free(&scratch);
    return status;
}

/* Moves *path into its entry called `name`, in any letter case, or sets it to NULL. */
static gk_status step_into(gk_arena *arena, const char *name, const char **path)
{
    const char *folder = *path;
    *path = gk_path_join(arena, folder, name);
    if (!*path)
        return GK_NO_MEMORY;
    gk_file_info found = gk_file_stat(*path);
    if (found.kind != GK_FILE_ABSENT)
        return found.is_link ? GK_OK : take_stored_case(arena, folder, name, path);
    *path = NULL;
    gk_arena scratch = {0};
    gk_paths names = {0};
    gk_status status = gk_folder_list(folder, &scratch, &(gk_diag){0}, GK_NOWHERE, &names);
    for (size_t i = 0; i < names.count && !*path && status == GK_OK; i++) {
        if (gk_equal_nocase(names.items[i], name)) {
            *path = gk_path_join(arena, folder, names.items[i]);
            status = *path ? GK_OK : GK_NO_MEMORY;
        }
    }
    free(names.items);
    gk_arena_free(&scratch);
    return status == GK_NO_MEMORY ? status : GK_OK;
}

static gk_status follow(gk_arena *arena, const char *folder, const char *path, const char **found)
{
    *found = gk_path_is_absolute(path) ? gk_path_root(arena, path) : folder;
    if (!*found)
        return GK_NO_MEMORY;
    for (path += gk_path_root_length(path); *found;) {
        const char *name;
        if (!gk_path_take_part(arena, &path, &name))
            return GK_NO_MEMORY;
        if (!name)
            break;
        GK_TRY(step_into(arena, name, found));
    }
    if (*found && gk_file_stat(*found).kind != GK_FILE_PLAIN)
        *found = NULL;
    return GK_OK;
}

/* Tries a relative path from the configuration's folder, and then from those above it. A name with
 * no folder says little, so it is tried only one level up. */
static gk_status follow_upward(importer *im, const char *path, const char **found)
{
    enum { MOST_LEVELS = 3 };
    gk_arena *arena = &im->bmfc.arena;
    int levels = gk_path_is_absolute(path) ? 0 : strchr(path, '/') ? MOST_LEVELS : 1;
    const char *folder = im->folder;
    GK_TRY(follow(arena, folder, path, found));
    for (; levels && !*found; levels--) {
        const char *above = gk_path_join(arena, folder, "..");
        const char *tidy = above ? gk_path_tidy(arena, above) : NULL;
        if (!tidy)
            return GK_NO_MEMORY;
        /* They differ where the folder is a link. */
        folder =
            gk_file_is_same(gk_file_stat(above), gk_file_stat(*tidy ? tidy : ".")) ? tidy : above;
        GK_TRY(follow(arena, folder, path, found));
    }
    return GK_OK;
}

/* Finds a file that the configuration names. A path from another machine, such as C:\art\a.png, is
 * tried as art/a.png and then a.png. *path is the best spelling even when nothing is found. */
static gk_status locate(importer *im, const char *written, const char **path)
{
    enum { LONGEST_PATH = 1024 };
    gk_arena *arena = &im->bmfc.arena;
    const char *found = NULL, *guess = NULL;
    for (size_t i = 0; i < code_pages_to_try(written) && !found; i++) {
        char *text;
        GK_TRY(decode(arena, written, code_pages[i], &text));
        if (!text)
            continue;
        if (!(text = gk_path_from_windows(arena, text)))
            return GK_NO_MEMORY;
        guess = guess ? guess : text;
        for (const char *tail = text; tail && !found && strlen(text) <= LONGEST_PATH;) {
            GK_TRY(follow_upward(im, tail, &found));
            tail = gk_path_after_separator(tail);
        }
    }
    guess = guess ? guess : written;
    bool has_drive = guess[0] && guess[1] == ':';
    *path = found ? found : has_drive ? guess : gk_path_join(arena, im->folder, guess);
    return *path ? GK_OK : GK_NO_MEMORY;
}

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
    const char *written = im->bmfc.words[GK_BMFC_FONT_NAME].text;
    for (size_t i = 0; written && i < code_pages_to_try(written) && !im->font.path; i++) {
        char *name;
        GK_TRY(decode(&im->bmfc.arena, written, code_pages[i], &name));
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
    gk_located_text name = im->bmfc.words[GK_BMFC_FONT_NAME];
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
    gk_located_text name = im->bmfc.words[GK_BMFC_FONT_NAME],
                    file = im->bmfc.words[GK_BMFC_FONT_FILE];
    if (font)
        return take_font_file(im, font);
    if (file.text && *file.text)
        GK_TRY(locate(im, file.text, &font));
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

static void make_twin(const importer *im, gk_bmfc_icon *icon, const gk_bmfc_icon *first)
{
    icon->twin = first->codepoint;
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
        GK_TRY(locate(im, icons[i].file.text, &icons[i].file.text));
    gk_sort(icons, count, sizeof *icons, by_file);
    for (size_t i = 0, first = 0; i < count; i++) {
        if (!gk_equal(icons[i].file.text, icons[first].file.text))
            first = i;
        if (i == first)
            GK_TRY(place_icon(im, &icons[i]));
        else
            make_twin(im, &icons[i], &icons[first]);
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
static gk_status choose_stand_in(importer *im)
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
            im->font.stand_in = choices[i];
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
        status = choose_stand_in(&im);
    if (status == GK_OK)
        status = gk_bmfc_write(&im.bmfc, &im.font, diag, out);
    gk_bmfc_free(&im.bmfc);
    gk_buffer_free(&bytes);
    return status;
}
