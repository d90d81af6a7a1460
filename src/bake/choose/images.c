/* Finding and loading the images that are packed with the glyphs. */
#include "bake/choose/images.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"
#include "image/image.h"
#include "model/scale.h"
#include "paint/paint.h"

static const char placeholder[] = GK_CHAR_PLACEHOLDER;

/* One character as itself, or as U+XXXX. 0 for anything else. */
static uint32_t spelled_char(const char *text, size_t size)
{
    uint32_t codepoint = 0;
    if (gk_utf8_decode(text, text + size, &codepoint) == size)
        return codepoint;
    if (size < 6 || size > 8 || gk_lower(text[0]) != 'u' || text[1] != '+')
        return 0;
    codepoint = 0;
    for (size_t i = 2; i < size; i++) {
        if (gk_hex_digit(text[i]) < 0)
            return 0;
        codepoint = codepoint * 16 + (uint32_t)gk_hex_digit(text[i]);
    }
    return gk_is_scalar(codepoint) ? codepoint : 0;
}

/* Finds what stands in `name` where its pattern has the placeholder. */
static gk_status char_in_name(gk_arena *arena, const char *pattern, const char *name,
                              uint32_t *codepoint)
{
    const char *hole = strstr(pattern, placeholder);
    const char *matched = gk_path_for_matching(arena, name);
    const char *wanted = gk_path_for_matching(arena, pattern);
    char *before = wanted ? gk_arena_copy(arena, wanted, (size_t)(hole - pattern)) : NULL;
    char *start_of_name = matched ? gk_arena_text(arena, matched) : NULL;
    if (!before || !start_of_name)
        return GK_NO_MEMORY;
    const char *after = wanted + (hole - pattern) + strlen(placeholder);
    *codepoint = 0;
    size_t length = strlen(name);
    for (size_t start = length; start-- > 0;) {
        start_of_name[start] = '\0';
        if (!gk_match(before, start_of_name))
            continue;
        for (size_t end = start + 1; end <= GK_MIN(start + 8, length); end++) {
            uint32_t spelled = spelled_char(name + start, end - start);
            if (gk_can_have_glyph(spelled) && gk_match(after, matched + end))
                *codepoint = spelled;
        }
    }
    return GK_OK;
}

static gk_status add_image(const gk_finder *finder, const gk_image_entry *entry, const char *path,
                           gk_images *images)
{
    const char *pattern = gk_path_name(entry->file.text), *name = gk_path_name(path);
    gk_image image = {.path = path, .entry = entry, .codepoint = entry->codepoint};
    if (strstr(pattern, placeholder)) {
        GK_TRY(char_in_name(&finder->inputs->arena, pattern, name, &image.codepoint));
        if (!image.codepoint) {
            gk_warning(finder->diag, entry->file.place, "image-name",
                       "%s is left out: where the pattern has {char}, its name must have one "
                       "character or U+XXXX",
                       path);
            return GK_OK;
        }
    }
    if (images->count == GK_MAX_RECTS)
        return gk_error(finder->diag, entry->file.place, "limit",
                        "these images are over the limit of %d rectangles in one atlas; split them "
                        "into several atlases",
                        GK_MAX_RECTS);
    return GK_PUSH(images, image);
}

static gk_status find_images(const gk_finder *finder, const char *folder,
                             const gk_image_entry *entry, gk_images *images)
{
    const char *hole = strstr(entry->file.text, placeholder);
    if (hole && (hole < gk_path_name(entry->file.text) || strstr(hole + 1, placeholder)))
        return gk_error(
            finder->diag, entry->file.place, "image-name",
            "{char} can be used only once, and only in the file's name, not in a folder's");
    const char *pattern = gk_image_pattern(&finder->inputs->arena, entry);
    if (!pattern)
        return GK_NO_MEMORY;
    gk_paths paths = {0};
    gk_status status = gk_glob(finder, folder, pattern, entry->file.place, &paths);
    for (size_t i = 0; i < paths.count && status == GK_OK; i++)
        status = add_image(finder, entry, paths.items[i], images);
    free(paths.items);
    return status;
}

static int compare_names(const void *a, const void *b)
{
    const gk_image *left = a, *right = b;
    int order = strcmp(gk_path_name(left->path), gk_path_name(right->path));
    if (order || left->entry != right->entry)
        return order ? order : GK_COMPARE(left->entry, right->entry);
    return strcmp(left->path, right->path);
}

static int compare_chars(const void *a, const void *b)
{
    const gk_image *left = a, *right = b;
    return left->codepoint != right->codepoint ? GK_COMPARE(left->codepoint, right->codepoint)
                                               : compare_names(a, b);
}

/* Leaves the images sorted by name. */
static gk_status refuse_repeats(gk_image *images, size_t count, gk_diag *diag)
{
    gk_sort(images, count, sizeof *images, compare_chars);
    for (size_t i = 1; i < count; i++)
        if (images[i].codepoint && images[i].codepoint == images[i - 1].codepoint)
            return gk_error(diag, images[i].entry->file.place, "repeated-image",
                            "%s and %s are both the character %s; keep one", images[i - 1].path,
                            images[i].path, gk_char_label(images[i].codepoint).text);
    gk_sort(images, count, sizeof *images, compare_names);
    for (size_t i = 1; i < count; i++) {
        const char *path = images[i].path, *other = images[i - 1].path;
        if (gk_equal(path, other))
            return gk_error(diag, images[i].entry->file.place, "repeated-image",
                            "%s is listed twice; list it once, and give it more characters "
                            "with `aliases`",
                            path);
        if (gk_equal(gk_path_name(path), gk_path_name(other)))
            return gk_error(diag, images[i].entry->file.place, "repeated-image",
                            "%s and %s are both the frame \"%s\"; rename one", other, path,
                            gk_path_name(path));
    }
    return GK_OK;
}

gk_status gk_read_image_file(const char *path, gk_place asked, gk_diag *diag, gk_bitmap *bitmap)
{
    gk_buffer file = {0};
    gk_status status = gk_file_read(path, INT32_MAX, diag, asked, &file);
    if (status == GK_OK) {
        status = gk_image_decode((const uint8_t *)gk_buffer_text(&file), file.size, path, diag,
                                 bitmap, NULL);
        if (status == GK_BAD_INPUT)
            gk_note(diag, asked, "named-here", "the config names %s here", path);
    }
    gk_buffer_free(&file);
    return status;
}

static gk_status load_image(gk_image *image, gk_diag *diag)
{
    gk_bitmap *bitmap = &image->sprite.bitmap;
    GK_TRY(gk_read_image_file(image->path, image->entry->file.place, diag, bitmap));
    image->source = (gk_size){bitmap->width, bitmap->height};
    if (image->entry->trim)
        gk_sprite_trim(&image->sprite);
    if (!bitmap->texels)
        return GK_OK;
    gk_paint_bleed(bitmap, (gk_color){255, 255, 255, 0});
    uint8_t *shrunk = realloc(bitmap->texels, gk_bitmap_bytes(bitmap));
    bitmap->texels = shrunk ? shrunk : bitmap->texels;
    return GK_OK;
}

gk_status gk_images_load(const gk_finder *finder, const gk_recipe *recipe, gk_images *images)
{
    *images = (gk_images){0};
    for (size_t i = 0; i < recipe->images.count; i++) {
        const gk_image_entry *entry = &recipe->images.items[i];
        GK_TRY(find_images(finder, recipe->folder, entry, images));
        if (recipe->mode != GK_MODE_BITMAP && !entry->has_field)
            gk_warning(finder->diag, entry->file.place, "image-in-field",
                       "%s is copied as it is, but the shader of a distance field will read it as "
                       "distances; add `field: true` to make a field of its alpha, or `field: "
                       "false` if the game draws it another way",
                       entry->file.text);
    }
    GK_TRY(refuse_repeats(images->items, images->count, finder->diag));
    double texels = 0;
    for (size_t i = 0; i < images->count; i++) {
        gk_image *image = &images->items[i];
        GK_TRY(load_image(image, finder->diag));
        texels += (double)image->sprite.bitmap.width * image->sprite.bitmap.height;
        if (texels > GK_MAX_TEXELS)
            return gk_error(finder->diag, image->entry->file.place, "limit",
                            "with %s, the images are over the limit of 2^30 texels in one atlas; "
                            "split them into several atlases",
                            image->path);
    }
    return GK_OK;
}

void gk_images_free(gk_images *images)
{
    for (size_t i = 0; i < images->count; i++)
        gk_bitmap_free(&images->items[i].sprite.bitmap);
    free(images->items);
}

gk_size gk_scaled_size(gk_size size, double scale)
{
    return (gk_size){GK_MAX(gk_scale_whole(size.width, scale), 1),
                     GK_MAX(gk_scale_whole(size.height, scale), 1)};
}
