/* The `locales` of an entry: a list, or a map that merges tag by tag with the top level's. */
#include "config/locales.h"

#include "base/limits.h"
#include "base/text.h"
#include "config/values.h"

static const gk_key locales_key = {.name = "locales"};

static gk_config_locale *find(const gk_config_locales *locales, const char *tag)
{
    for (size_t i = 0; i < locales->count; i++)
        if (gk_equal_nocase(locales->items[i].tag->text, tag))
            return &locales->items[i];
    return NULL;
}

/* `keys` is the tag's value in a map, or NULL in a list. `source` is the index into the locale's
 * `keys`: 0 for the top level, and 1 for the entry. */
static gk_status add(gk_config_reader *reader, const gk_yaml_node *tag, const gk_yaml_node *keys,
                     int source, gk_config_locales *locales)
{
    const char *language;
    GK_TRY(gk_read_language(reader, &locales_key, tag, (void *)&language));
    if (keys && keys->kind != GK_YAML_MAP && !gk_yaml_is_null(keys))
        return gk_config_expected(reader, &locales_key, keys,
                                  "a map of keys under each tag, such as {id: zh_CN}");
    GK_TRY(gk_config_spend(reader, locales->count));
    gk_config_locale *locale = find(locales, language);
    if (locale && (!source || locale->keys[source] || !locale->keys[0]))
        return gk_config_error(reader, tag, "repeated-key",
                               "the locale %s is already given on line %d; keep one of them",
                               language, locale->tag->line);
    if (locale) {
        locale->keys[source] = keys;
        return GK_OK;
    }
    if (locales->count == GK_MAX_ATLASES)
        return gk_config_error(reader, tag, "limit",
                               "there are more locales than the limit of %d atlases",
                               GK_MAX_ATLASES);
    gk_config_locale added = {.tag = tag};
    added.keys[source] = keys;
    return GK_PUSH(locales, added);
}

static gk_status add_all(gk_config_reader *reader, const gk_yaml_node *node, int source,
                         gk_config_locales *locales)
{
    if (node->kind == GK_YAML_MAP) {
        for (size_t i = 0; i < node->count; i++)
            GK_TRY(add(reader, gk_yaml_key(node, i), gk_yaml_value(node, i), source, locales));
        return GK_OK;
    }
    gk_config_items tags = gk_config_items_of(node);
    for (size_t i = 0; i < tags.count; i++)
        GK_TRY(add(reader, &tags.items[i], NULL, source, locales));
    return GK_OK;
}

/* An entry removes an inherited locale by writing null as its value. A tag with an empty value
 * keeps the locale. */
static bool is_dropped(const gk_config_locale *locale)
{
    const gk_yaml_node *own = locale->keys[1];
    return locale->keys[0] && own && own->size && gk_yaml_is_null(own);
}

gk_status gk_config_list_locales(gk_config_reader *reader, const gk_yaml_node *inherited,
                                 const gk_yaml_node *own, gk_config_locales *locales)
{
    if (!own)
        return GK_OK;
    if (inherited && inherited != own && inherited->kind == GK_YAML_MAP && own->kind == GK_YAML_MAP)
        GK_TRY(add_all(reader, inherited, 0, locales));
    GK_TRY(add_all(reader, own, 1, locales));
    size_t kept = 0;
    for (size_t i = 0; i < locales->count; i++)
        if (!is_dropped(&locales->items[i]))
            locales->items[kept++] = locales->items[i];
    locales->count = kept;
    return kept ? GK_OK
                : gk_config_error(reader, own, "bad-value",
                                  "`locales` leaves no locale to bake; list one, or write "
                                  "`locales: null` for an atlas that has none");
}
