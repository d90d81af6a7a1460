/* Warning of an entry's keys that a locale of the top level replaces.
 *
 * A locale's keys always win. That is a surprise when they are at the top of the file, far from an
 * entry that has a value of its own. */
#include "config/replaced.h"

#include "base/text.h"
#include "config/keys.h"

/* Two maps are compared key by key only up to this many pairs of keys, which keeps it quick. */
enum { MOST_KEY_PAIRS = 1 << 16 };

typedef struct search {
    gk_config_reader *reader;
    const char *tag;
} search;

/* What each of them says about one key or section. `own` is the entry's part of the locale, and
 * only it may be NULL. */
typedef struct levels {
    const gk_yaml_node *entry, *shared, *own;
} levels;

static const gk_yaml_node *find(const gk_yaml_node *map, const char *key)
{
    return map && key ? gk_yaml_find(map, key) : NULL;
}

static bool are_equal(const gk_yaml_node *a, const gk_yaml_node *b)
{
    if (gk_yaml_is_null(a) && gk_yaml_is_null(b))
        return true;
    if (a->kind != b->kind || a->count != b->count || !gk_equal(a->text, b->text))
        return false;
    for (size_t i = 0; i < a->count * (a->kind == GK_YAML_MAP ? 2 : 1); i++)
        if (!are_equal(&a->items[i], &b->items[i]))
            return false;
    return true;
}

static void warn(const search *s, const char *section, const char *name, levels values)
{
    gk_warning(
        s->reader->diag, gk_config_place(s->reader, values.entry), "replaced-key",
        "for %s, line %d replaces this entry's `%s%s%s`, because a locale's keys are applied last; "
        "to keep the entry's value, repeat it in this entry under `locales: {%s: ...}`",
        s->tag, values.shared->line, section, *section ? "." : "", name, s->tag);
}

static void compare_maps(const search *s, const char *section, levels maps);

/* `key` is NULL for a name of the user's, such as a character under `aliases`. */
static void compare_values(const search *s, const char *section, const char *name,
                           const gk_key *key, levels values)
{
    bool merges = key && (!key->read || key->is_section || key->read == gk_read_aliases);
    if (key && key->read == gk_read_extra_chars && !gk_yaml_is_null(values.shared))
        return;
    if (merges && values.entry->kind == GK_YAML_MAP && values.shared->kind == GK_YAML_MAP &&
        (!values.own || values.own->kind == GK_YAML_MAP))
        compare_maps(s, key->name, values);
    else if (!values.own && !are_equal(values.entry, values.shared))
        warn(s, section, name, values);
}

static void compare_maps(const search *s, const char *section, levels maps)
{
    if ((uint64_t)maps.entry->count * (maps.shared->count + (maps.own ? maps.own->count : 0)) >
        MOST_KEY_PAIRS)
        return;
    for (size_t i = 0; i < maps.entry->count; i++) {
        const char *name = gk_yaml_key(maps.entry, i)->text;
        int row = gk_key_index(&gk_atlas_keys, section, name);
        const gk_key *key = row < 0 ? NULL : &gk_atlas_keys.keys[row];
        const char *opposite = key ? key->replaces : NULL; /* as `fit` is to `size` */
        levels values = {gk_yaml_value(maps.entry, i), find(maps.shared, name),
                         find(maps.own, name)};
        const gk_yaml_node *shared_opposite = find(maps.shared, opposite);
        values.own = values.own ? values.own : find(maps.own, opposite);
        if (values.shared)
            compare_values(s, section, name, key, values);
        else if (shared_opposite && !values.own && !gk_yaml_is_null(shared_opposite) &&
                 !gk_yaml_is_null(values.entry))
            warn(s, section, name, (levels){values.entry, shared_opposite, NULL});
    }
}

void gk_config_warn_replaced(gk_config_reader *reader, const gk_yaml_node *entry,
                             const gk_config_locale *locale)
{
    search s = {reader, locale->tag->text};
    bool inherits_all = !gk_yaml_find(entry, "locales");
    levels maps = {entry, locale->keys[inherits_all], inherits_all ? NULL : locale->keys[1]};
    if (maps.shared && maps.shared->kind == GK_YAML_MAP)
        compare_maps(&s, "", maps);

    /* The tag itself replaces `language`. */
    const gk_yaml_node *language = gk_yaml_find(entry, "language");
    if (inherits_all && language && !gk_yaml_is_null(language) && !find(maps.shared, "language") &&
        !gk_equal_nocase(language->text, s.tag))
        warn(&s, "", "language", (levels){language, locale->tag, NULL});
}
