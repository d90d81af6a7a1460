/* Filling {locale}, {size} and {scale} into names and paths. */
#include "config/templates.h"

#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "base/text.h"

/* Leaves room for a page's number and extension within the 255 bytes that file systems allow. */
enum { LONGEST_NAME = 200 };

/* Replaces each `placeholder` in the text with `value`. */
static gk_status replace(gk_config_reader *reader, gk_located_text *located,
                         const char *placeholder, const char *value)
{
    size_t count = 0, length = strlen(placeholder), value_length = strlen(value);
    for (const char *at = strstr(located->text, placeholder); at; at = strstr(at + 1, placeholder))
        count++;
    uint64_t size = strlen(located->text) + (uint64_t)count * value_length + 1;
    void *text;
    GK_TRY(gk_config_alloc(reader, size, GK_CONFIG_ITEM(char), &text));
    char *out = text;
    for (const char *at = located->text; *at;) {
        if (gk_starts_with(at, placeholder)) {
            memcpy(out, value, value_length + 1);
            out += value_length;
            at += length;
        } else {
            *out++ = *at++;
        }
    }
    located->text = text;
    return GK_OK;
}

/* `locale` is NULL for an atlas that has none. */
static gk_status fill_locale(gk_config_reader *reader, gk_located_text *located, const char *locale)
{
    GK_TRY(gk_config_spend(reader, strlen(located->text)));
    if (!strstr(located->text, "{locale}"))
        return GK_OK;
    if (!locale)
        return gk_error(reader->diag, located->place, "conflict",
                        "\"%.200s\" contains {locale}, but the atlas has no `locales`; add "
                        "`locales`, or remove {locale}",
                        located->text);
    return replace(reader, located, "{locale}", locale);
}

/* Gives an error for a `{placeholder}` that was not filled in, since it would end up in the name of
 * an output. */
static gk_status check_filled(gk_config_reader *reader, gk_located_text located, const char *key,
                              const char *known)
{
    for (const char *at = strchr(located.text, '{'); at; at = strchr(at + 1, '{')) {
        size_t length = 1;
        while (gk_is_letter(at[length]) || at[length] == '_')
            length++;
        if (length > 1 && at[length] == '}')
            return gk_error(reader->diag, located.place, "bad-value",
                            "`%s` contains %.*s, but only %s filled in there", key,
                            (int)GK_MIN(length + 1, 80), at, known);
    }
    return GK_OK;
}

/* ---- Paths ---- */

static gk_status fill_texts(gk_config_reader *reader, gk_located_texts *texts, const char *id)
{
    void *copy;
    GK_TRY(gk_config_unshare(reader, texts->items, texts->count, GK_CONFIG_ITEM(gk_located_text),
                             &copy));
    texts->items = copy;
    for (size_t i = 0; i < texts->count; i++)
        GK_TRY(fill_locale(reader, (gk_located_text *)copy + i, id));
    return GK_OK;
}

static gk_status fill_chars(gk_config_reader *reader, gk_char_entries *entries,
                            const gk_recipe *recipe)
{
    const char *id = recipe->locale_id;
    bool varies = false;
    GK_TRY(gk_config_spend(reader, entries->count));
    for (size_t i = 0; i < entries->count; i++)
        varies |= entries->items[i].kind == GK_ENTRY_FILE || entries->items[i].cases;
    if (!varies)
        return GK_OK;
    void *copy;
    GK_TRY(gk_config_unshare(reader, entries->items, entries->count, GK_CONFIG_ITEM(gk_char_entry),
                             &copy));
    entries->items = copy;
    for (size_t i = 0; i < entries->count; i++) {
        gk_char_entry *entry = (gk_char_entry *)copy + i;
        entry->language = recipe->language;
        if (entry->kind != GK_ENTRY_FILE)
            continue;
        GK_TRY(fill_locale(reader, &entry->value, id));
        GK_TRY(fill_texts(reader, &entry->sheets, id));
        GK_TRY(fill_texts(reader, &entry->columns, id));
        GK_TRY(fill_texts(reader, &entry->keys, id));
    }
    return GK_OK;
}

static gk_status fill_fonts(gk_config_reader *reader, gk_recipe *recipe)
{
    void *copy;
    GK_TRY(gk_config_unshare(reader, recipe->fonts.items, recipe->fonts.count,
                             GK_CONFIG_ITEM(gk_font_entry), &copy));
    recipe->fonts.items = copy;
    for (size_t i = 0; i < recipe->fonts.count; i++) {
        gk_font_entry *font = (gk_font_entry *)copy + i;
        GK_TRY(fill_chars(reader, &font->chars, recipe));
        GK_TRY(fill_chars(reader, &font->exclude, recipe));
        GK_TRY(fill_locale(reader, &font->file, recipe->locale_id));
        GK_TRY(gk_config_spend(reader, strlen(recipe->folder)));
        font->file.text = gk_path_join(reader->arena, recipe->folder, font->file.text);
        if (!font->file.text)
            return GK_NO_MEMORY;
    }
    return GK_OK;
}

static gk_status fill_images(gk_config_reader *reader, gk_recipe *recipe)
{
    void *copy;
    GK_TRY(gk_config_unshare(reader, recipe->images.items, recipe->images.count,
                             GK_CONFIG_ITEM(gk_image_entry), &copy));
    recipe->images.items = copy;
    for (size_t i = 0; i < recipe->images.count; i++)
        GK_TRY(fill_locale(reader, &((gk_image_entry *)copy)[i].file, recipe->locale_id));
    return GK_OK;
}

static gk_status fill_boxes(gk_config_reader *reader, gk_boxes *boxes, const char *id)
{
    bool names_locale = false;
    for (size_t i = 0; i < boxes->count; i++) {
        gk_located_texts keys = boxes->items[i].keys;
        GK_TRY(gk_config_spend(reader, keys.count));
        for (size_t k = 0; k < keys.count; k++)
            names_locale |= strstr(keys.items[k].text, "{locale}") != NULL;
    }
    if (!names_locale)
        return GK_OK;
    void *copy;
    GK_TRY(gk_config_unshare(reader, boxes->items, boxes->count, GK_CONFIG_ITEM(gk_box), &copy));
    boxes->items = copy;
    for (size_t i = 0; i < boxes->count; i++)
        GK_TRY(fill_texts(reader, &((gk_box *)copy)[i].keys, id));
    return GK_OK;
}

/* Sets *path to a folder that the config names under `key`, as seen from the working folder. */
static gk_status fill_folder(gk_config_reader *reader, const gk_recipe *recipe, const char *key,
                             gk_located_text dir, const char *locale, const char **path)
{
    GK_TRY(fill_locale(reader, &dir, locale));
    if (strchr(dir.text, '\\'))
        return gk_error(reader->diag, dir.place, "bad-value",
                        "`%s` contains a backslash; write the path with /", key);
    GK_TRY(check_filled(reader, dir, key, "{locale} is"));
    *path = gk_path_join(reader->arena, recipe->folder, dir.text);
    return *path ? GK_OK : GK_NO_MEMORY;
}

static gk_status fill_output_dir(gk_config_reader *reader, const char *output_dir, gk_draft *draft)
{
    gk_recipe *recipe = &draft->recipe;
    if (!output_dir)
        return fill_folder(reader, recipe, "output.dir", draft->dir, recipe->locale,
                           &recipe->output_dir);
    gk_located_text dir = {output_dir, recipe->place};
    GK_TRY(fill_locale(reader, &dir, recipe->locale));
    recipe->output_dir = gk_path_join(reader->arena, "", dir.text);
    return recipe->output_dir ? GK_OK : GK_NO_MEMORY;
}

static gk_status fill_copies_dir(gk_config_reader *reader, gk_draft *draft)
{
    gk_recipe *recipe = &draft->recipe;
    if (draft->copies_dir.text)
        return fill_folder(reader, recipe, "strings.dir", draft->copies_dir, recipe->locale_id,
                           &recipe->strings.dir);
    const char *dir = gk_path_join(reader->arena, recipe->output_dir, "strings");
    recipe->strings.dir =
        dir && recipe->locale ? gk_path_join(reader->arena, dir, recipe->locale) : dir;
    return recipe->strings.dir ? GK_OK : GK_NO_MEMORY;
}

gk_status gk_config_fill_paths(gk_config_reader *reader, const char *output_dir, gk_draft *draft)
{
    gk_recipe *recipe = &draft->recipe;
    GK_TRY(fill_fonts(reader, recipe));
    GK_TRY(fill_images(reader, recipe));
    GK_TRY(fill_chars(reader, &recipe->chars, recipe));
    GK_TRY(fill_chars(reader, &recipe->exclude, recipe));
    GK_TRY(fill_boxes(reader, &recipe->strings.boxes, recipe->locale_id));
    GK_TRY(fill_output_dir(reader, output_dir, draft));
    return fill_copies_dir(reader, draft);
}

/* ---- Pictures ---- */

/* The recipe's scale as names have it: "2" or "1.5". NULL when memory runs out. */
static const char *scale_text(gk_config_reader *reader, const gk_recipe *recipe)
{
    gk_buffer digits = {0};
    gk_buffer_add_decimal(&digits, recipe->scale, 6);
    const char *text = gk_buffer_status(&digits) == GK_OK
                           ? gk_arena_text(reader->arena, gk_buffer_text(&digits))
                           : NULL;
    gk_buffer_free(&digits);
    return text;
}

/* Sets *was_there to whether the path had the placeholder. */
static gk_status fill_scale(gk_config_reader *reader, const gk_recipe *recipe,
                            gk_located_text *path, bool *was_there)
{
    *was_there = strstr(path->text, "{scale}") != NULL;
    if (!*was_there)
        return GK_OK;
    const char *scale = scale_text(reader, recipe);
    return scale ? replace(reader, path, "{scale}", scale) : GK_NO_MEMORY;
}

static gk_status fill_paint(gk_config_reader *reader, const gk_recipe *recipe, gk_paint *paint)
{
    GK_TRY(fill_locale(reader, &paint->image, recipe->locale_id));
    GK_TRY(fill_scale(reader, recipe, &paint->image, &paint->is_made_to_scale));
    GK_TRY(gk_config_spend(reader, strlen(recipe->folder)));
    paint->image.text = gk_path_join(reader->arena, recipe->folder, paint->image.text);
    return paint->image.text ? GK_OK : GK_NO_MEMORY;
}

gk_status gk_config_fill_pictures(gk_config_reader *reader, gk_recipe *recipe)
{
    for (size_t number = 0; number < GK_PAINTS; number++) {
        gk_paint *paint = (gk_paint *)gk_style_paint(&recipe->style, number);
        if (paint->image.text)
            GK_TRY(fill_paint(reader, recipe, paint));
    }
    bool names_scale = false;
    for (size_t i = 0; i < recipe->images.count; i++)
        names_scale |= strstr(recipe->images.items[i].file.text, "{scale}") != NULL;
    if (!names_scale)
        return GK_OK;
    void *copy;
    GK_TRY(gk_config_unshare(reader, recipe->images.items, recipe->images.count,
                             GK_CONFIG_ITEM(gk_image_entry), &copy));
    gk_image_entry *images = copy;
    recipe->images.items = images;
    for (size_t i = 0; i < recipe->images.count; i++)
        GK_TRY(fill_scale(reader, recipe, &images[i].file, &images[i].is_made_to_scale));
    return GK_OK;
}

/* ---- Names ---- */

static gk_status check_name(gk_config_reader *reader, gk_located_text name)
{
    const char *fault = NULL;
    for (const char *at = name.text; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7F)
            fault = "contains a control character; give the atlas another `name`";
    if (strpbrk(name.text, "/\\"))
        fault = "contains a path separator; put folders in `output.dir`";
    if (strlen(name.text) > LONGEST_NAME)
        return gk_error(
            reader->diag, name.place, "limit",
            "the atlas's name is longer than the limit of %d bytes; give it a shorter `name`",
            LONGEST_NAME);
    if (!fault && gk_path_name_fault(name.text))
        return gk_error(reader->diag, name.place, "bad-value",
                        "the name \"%s\" %s; give the atlas another `name`", name.text,
                        gk_path_name_fault(name.text));
    return fault ? gk_error(reader->diag, name.place, "bad-value", "the name \"%s\" %s", name.text,
                            fault)
                 : GK_OK;
}

static gk_status fill_given_name(gk_config_reader *reader, const gk_recipe *recipe,
                                 const char *size, gk_located_text *name)
{
    if (!recipe->size && strstr(name->text, "{size}"))
        return gk_error(
            reader->diag, name->place, "conflict", "`name` contains {size}, but %s; remove {size}",
            recipe->fit_max
                ? "with `fit` the size changes with the text, and the name must stay the same"
                : "an atlas with no fonts has no size");
    GK_TRY(fill_locale(reader, name, recipe->locale));
    GK_TRY(replace(reader, name, "{size}", size));
    return check_filled(reader, *name, "name", "{locale} and {size} are");
}

gk_status gk_config_fill_name(gk_config_reader *reader, const gk_draft *draft, gk_recipe *recipe)
{
    gk_located_text name = draft->name;
    const char *written = name.text ? name.text : "";
    bool adds_locale = recipe->locale && !strstr(written, "{locale}");
    bool adds_size = recipe->size && draft->sizes.listed && !strstr(written, "{size}");
    char size[16];
    snprintf(size, sizeof size, "%d", recipe->unscaled_size);
    if (name.text)
        GK_TRY(fill_given_name(reader, recipe, size, &name));
    else
        name = (gk_located_text){reader->path ? gk_path_stem(reader->arena, reader->path) : "font",
                                 recipe->place};
    if (name.text)
        name.text = gk_arena_printf(reader->arena, "%s%s%s%s%s", name.text, adds_locale ? "-" : "",
                                    adds_locale ? recipe->locale : "", adds_size ? "-" : "",
                                    adds_size ? size : "");
    if (name.text && recipe->scale != 1) {
        const char *scale = scale_text(reader, recipe);
        name.text = scale ? gk_arena_printf(reader->arena, "%s@%sx", name.text, scale) : NULL;
    }
    recipe->name = name.text;
    return name.text ? check_name(reader, name) : GK_NO_MEMORY;
}
