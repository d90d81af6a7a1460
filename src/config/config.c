/* From a YAML config to recipes: one for each entry, locale, size and scale. */
#include "config/config.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/path.h"
#include "config/draft_style.h"
#include "config/keys.h"
#include "config/locales.h"
#include "config/replaced.h"
#include "config/rules.h"
#include "config/scales.h"
#include "config/strings.h"
#include "config/templates.h"
#include "model/engine.h"
#include "syntax/encoding.h"

typedef struct expansion {
    gk_config_reader reader;
    const char *output_dir;
    gk_recipes *recipes;
} expansion;

/* A texel of the smallest level must be free between two glyphs, and a block should show only one.
 */
static void finish_texture(gk_draft *draft)
{
    gk_storage *storage = &draft->recipe.storage;
    gk_pack_rules *packing = &draft->recipe.packing;
    int32_t texel = 1 << storage->mipmaps, block = storage->blocks ? GK_BLOCK_SIDE : 1;
    if (storage->mipmaps && !gk_draft_gives(draft, "spacing"))
        packing->spacing_x = packing->spacing_y = texel;
    if (!gk_draft_gives(draft, "align"))
        packing->align = GK_MAX(texel, block);
    packing->min = (gk_size){GK_MAX(packing->min.width, block), GK_MAX(packing->min.height, block)};
    if (gk_blocks_have_one_channel(storage->blocks) && !gk_draft_gives(draft, "texture.pixels"))
        storage->pixels = GK_PIXELS_GRAY;
    storage->alpha_is_apart = draft->channel_packing || draft->recipe.mode == GK_MODE_MTSDF;
}

/* Moves the values that the draft keeps in its own fields into its recipe, and sets the defaults
 * that depend on other keys. */
static void finish_recipe(gk_draft *draft)
{
    gk_recipe *recipe = &draft->recipe;
    if (recipe->fonts.count) {
        recipe->fit_min = draft->fit[0];
        recipe->fit_max = draft->fit[1];
    }
    if (recipe->fit_max && !gk_draft_gives(draft, "texture.max_pages"))
        recipe->packing.max_pages = 1;
    if (!recipe->antialias && !gk_draft_gives(draft, "hinting"))
        recipe->hinting = GK_HINTING_FULL;
    if (recipe->mode != GK_MODE_BITMAP)
        recipe->hinting = GK_HINTING_NONE;
    recipe->has_line_height = gk_draft_gives(draft, "line_height");
    recipe->has_base = gk_draft_gives(draft, "base");
    recipe->strings.is_given = gk_draft_gives(draft, "strings");
    recipe->packing.spacing_x = draft->spacing[0];
    recipe->packing.spacing_y = draft->spacing[1];
    recipe->packing.layers = draft->channel_packing ? 4 : 1;
    finish_texture(draft);

    gk_draft_finish_style(draft);

    if (!recipe->engines && !gk_draft_gives(draft, "output.formats"))
        recipe->formats = 1U << GK_FORMAT_TEXT;
    GK_ENGINES_EACH (engine, recipe->engines) {
        recipe->formats |= 1U << engine->format;
        if (!recipe->endings[engine->format])
            recipe->endings[engine->format] = engine->own_ending;
    }
}

static gk_status finish_chars(gk_config_reader *reader, gk_draft *draft)
{
    gk_recipe *recipe = &draft->recipe;
    if (recipe->fonts.count && !gk_draft_gives(draft, "chars")) {
        void *entry;
        GK_TRY(gk_config_alloc(reader, 1, GK_CONFIG_ITEM(gk_char_entry), &entry));
        *(gk_char_entry *)entry = (gk_char_entry){GK_ENTRY_SET, .value = {"ascii", recipe->place}};
        recipe->chars = (gk_char_entries){entry, 1};
    }
    GK_TRY(gk_config_join_chars(reader, &recipe->chars, draft->extra_chars));
    return gk_config_resolve_aliases(reader, draft->aliases, recipe);
}

static gk_status list_given_keys(gk_config_reader *reader, gk_draft *draft)
{
    size_t count = 0;
    for (size_t i = 0; i < GK_MOST_KEYS; i++)
        count += draft->given[i].value != NULL;
    void *items;
    GK_TRY(gk_config_alloc(reader, count, GK_CONFIG_ITEM(gk_located_text), &items));
    draft->recipe.keys = (gk_located_texts){items, count};
    gk_located_text *next = items;
    for (size_t i = 0; i < GK_MOST_KEYS; i++)
        if (draft->given[i].value)
            *next++ = (gk_located_text){gk_atlas_keys.keys[i].name,
                                        gk_config_place(reader, draft->given[i].value)};
    return GK_OK;
}

/* Adds the recipe for the size that the draft has now. `scale` is one of its `scales`, or NULL. */
static gk_status add_recipe(expansion *e, const gk_draft *draft, const gk_yaml_node *scale)
{
    gk_config_reader *reader = &e->reader;
    if (e->recipes->count >= GK_MAX_ATLASES)
        return gk_error(
            reader->diag, draft->recipe.place, "limit",
            "with its locales, sizes and scales, this entry goes over the limit of %d atlases in "
            "one run; split it into several configs, and build each one separately",
            GK_MAX_ATLASES);
    gk_recipe recipe = draft->recipe;
    GK_TRY(gk_config_scale(reader, scale, &recipe));
    GK_TRY(gk_config_fill_pictures(reader, &recipe));
    GK_TRY(gk_config_fill_name(reader, draft, &recipe));
    return GK_PUSH(e->recipes, recipe);
}

/* Adds a recipe for each size and scale of a draft that has all of its levels. */
static gk_status add_sizes(expansion *e, gk_draft *draft)
{
    gk_config_reader *reader = &e->reader;
    finish_recipe(draft);
    GK_TRY(list_given_keys(reader, draft));
    GK_TRY(gk_config_check(reader, draft));
    GK_TRY(finish_chars(reader, draft));
    GK_TRY(gk_config_fill_paths(reader, e->output_dir, draft));
    size_t sizes = draft->recipe.fonts.count ? draft->sizes.each.count : 0;
    gk_config_items scales =
        draft->scales ? gk_config_items_of(draft->scales) : (gk_config_items){0};
    for (size_t i = 0; i < GK_MAX(sizes, 1); i++) {
        draft->recipe.size = draft->recipe.unscaled_size = sizes ? draft->sizes.each.items[i] : 0;
        if (!draft->scales)
            GK_TRY(add_recipe(e, draft, NULL));
        for (size_t j = 0; j < scales.count; j++)
            GK_TRY(add_recipe(e, draft, &scales.items[j]));
    }
    return GK_OK;
}

static gk_status merge_locale(expansion *e, const gk_config_locale *locale, gk_draft *draft)
{
    gk_recipe *recipe = &draft->recipe;
    recipe->language = recipe->locale = locale->tag->text;
    for (size_t i = 0; i < GK_COUNT(locale->keys); i++)
        if (locale->keys[i] && locale->keys[i]->kind == GK_YAML_MAP)
            GK_TRY(gk_draft_merge(&e->reader, locale->keys[i], GK_LEVEL_LOCALE, draft));
    recipe->locale_id = draft->id.text ? draft->id.text : recipe->locale;
    return GK_OK;
}

/* `entry` holds the top level's keys and those of `map`, which is NULL if the file is one atlas. */
static gk_status add_entry(expansion *e, const gk_draft *top, const gk_yaml_node *map,
                           gk_draft *entry)
{
    entry->recipe.group = e->recipes->count;
    gk_config_locales locales = {0};
    gk_status status = gk_config_list_locales(&e->reader, top->locales, entry->locales, &locales);
    /* A key that has no effect for one locale may have an effect for another locale that has keys
     * of its own. So the warning is given only when no locale has its own keys. */
    bool uniform = !entry->locales || entry->locales->kind != GK_YAML_MAP;
    for (size_t i = 0; i < GK_MAX(locales.count, 1) && status == GK_OK; i++) {
        gk_draft draft = *entry;
        if (locales.count)
            status = merge_locale(e, &locales.items[i], &draft);
        e->reader.diag->allowed = draft.recipe.allowed;
        if (status == GK_OK && locales.count && map)
            gk_config_warn_replaced(&e->reader, map, &locales.items[i]);
        if (status == GK_OK)
            status = add_sizes(e, &draft);
        if (status == GK_OK && uniform && i == 0)
            gk_config_warn_no_effect(&e->reader, &draft,
                                     top->atlases ? GK_LEVEL_ENTRY : GK_LEVEL_TOP);
    }
    e->reader.diag->allowed = 0;
    free(locales.items);
    return status;
}

static gk_status add_atlases(expansion *e, const gk_draft *top)
{
    static const gk_key key = {.name = "atlases"};
    static const char takes[] = "a list of maps, each starting with a dash, as in `- name: title`";
    if (top->atlases->kind != GK_YAML_LIST || !top->atlases->count)
        return gk_config_expected(&e->reader, &key, top->atlases, takes);
    for (size_t i = 0; i < top->atlases->count; i++) {
        const gk_yaml_node *map = &top->atlases->items[i];
        if (map->kind != GK_YAML_MAP)
            return gk_config_expected(&e->reader, &key, map, takes);
        gk_draft entry = *top;
        entry.recipe.place = gk_config_place(&e->reader, map);
        GK_TRY(gk_draft_merge(&e->reader, map, GK_LEVEL_ENTRY, &entry));
        GK_TRY(add_entry(e, top, map, &entry));
    }
    return GK_OK;
}

static gk_status expand(expansion *e, const gk_yaml_node *documents)
{
    gk_config_reader *reader = &e->reader;
    const gk_yaml_node *root = documents->count ? &documents->items[0] : NULL;
    if (!root || root->kind != GK_YAML_MAP)
        return gk_config_error(reader, root, "bad-value",
                               "%s lines of `key: value`, such as `fonts: [MyFont.ttf]` and "
                               "`size: 32`; `glyphkiln init FONT` prints one to start from",
                               root ? "this is not a config; a config has"
                                    : "the config is empty; it needs");
    gk_draft top = gk_draft_default();
    top.recipe.config = reader->path;
    top.recipe.folder = reader->path ? gk_path_folder(reader->arena, reader->path) : "";
    top.recipe.place = gk_config_place(reader, root);
    if (!top.recipe.folder)
        return GK_NO_MEMORY;
    /* Check the version first. A config for a later version may have unknown keys, and an error
     * about its version is more useful than an error about those. */
    const gk_yaml_node *version = gk_yaml_find(root, "version");
    if (version && !gk_yaml_is_null(version))
        GK_TRY(gk_read_version(reader, &(gk_key){.name = "version"}, version, &top.version));
    GK_TRY(gk_draft_merge(reader, root, GK_LEVEL_TOP, &top));
    return top.atlases ? add_atlases(e, &top) : add_entry(e, &top, NULL, &top);
}

static gk_status read_documents(gk_config_reader *reader, const char *bytes, size_t size,
                                gk_yaml_node *documents)
{
    if (size > GK_MAX_CONFIG_BYTES)
        return gk_config_error(reader, NULL, "limit",
                               "the config is larger than the limit of %d MiB; move long text to "
                               "a file, and name that under `chars`",
                               GK_MAX_CONFIG_BYTES >> 20);
    gk_yaml_rules rules = {reader->path, GK_MAX_CONFIG_DEPTH, GK_MAX_CONFIG_NODES, .strict = true};
    gk_buffer text = {0};
    gk_buffer_add(&text, bytes, size);
    gk_status status = gk_buffer_status(&text);
    if (status == GK_OK)
        status =
            gk_text_decode(&text, NULL, reader->path, "save the config as UTF-8", reader->diag);
    if (status == GK_OK)
        status = gk_yaml_parse(gk_buffer_text(&text), text.size, &rules, reader->arena,
                               reader->diag, documents);
    gk_buffer_free(&text);
    return status;
}

gk_status gk_config_parse(const char *bytes, size_t size, const char *path, const char *output_dir,
                          gk_arena *arena, gk_diag *diag, gk_recipes *recipes)
{
    expansion e = {{path ? gk_arena_text(arena, path) : NULL, arena, diag, 0, gk_key_tables},
                   output_dir,
                   recipes};
    if (path && !e.reader.path)
        return GK_NO_MEMORY;
    size_t count_before = recipes->count, errors_before = diag->errors;
    gk_yaml_node documents;
    GK_TRY(read_documents(&e.reader, bytes, size, &documents));
    gk_status status = expand(&e, &documents);
    if (status == GK_OK)
        status = gk_config_check_box_sizes(&e.reader, recipes->items + count_before,
                                           recipes->count - count_before);
    if (status == GK_OK && diag->errors > errors_before) /* a warning, under `strict` */
        status = GK_BAD_INPUT;
    if (status != GK_OK)
        recipes->count = count_before;
    return status;
}
