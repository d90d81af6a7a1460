/* What an unknown key may have meant. */
#include "config/suggest.h"

#include <string.h>

#include "base/suggest.h"

/* A key in some table, and the last part of its name. */
typedef struct match {
    const gk_key_table *table;
    const gk_key *key;
    gk_suggestion leaf;
} match;

static bool is_directly_in(const gk_key *key, const char *section)
{
    return gk_key_within(key, section) == gk_key_leaf(key->name);
}

/* Offers the keys of one section, or of the whole table when `section` is NULL. */
static void offer(match *best, const gk_key_table *table, const char *section)
{
    for (const gk_key *key = table->keys; key->name; key++) {
        if (section && !is_directly_in(key, section))
            continue;
        size_t before = best->leaf.nearest ? best->leaf.distance : SIZE_MAX;
        gk_suggest(&best->leaf, gk_key_leaf(key->name));
        if (best->leaf.nearest && best->leaf.distance < before) {
            best->table = table;
            best->key = key;
        }
    }
}

static void add_right_place(gk_buffer *out, const match *found)
{
    const gk_key *key = found->key;
    int section_length = (int)(gk_key_leaf(key->name) - key->name) - 1;
    if (section_length > 0)
        gk_buffer_printf(out, "; `%s` belongs under `%.*s`", gk_key_leaf(key->name), section_length,
                         key->name);
    else
        gk_buffer_printf(out, "; `%s` is a key of %s", key->name, found->table->title);
}

static void add_known(gk_buffer *out, const gk_key_table *table, const char *section)
{
    const char *before = "; the keys here are ";
    for (const gk_key *key = table->keys; key->name; key++) {
        if (is_directly_in(key, section) && !(key->not_in & GK_LEVEL_TOP)) {
            gk_buffer_printf(out, "%s%s", before, gk_key_leaf(key->name));
            before = ", ";
        }
    }
}

static void add_advice(const gk_config_reader *reader, gk_buffer *out, const gk_key_table *table,
                       const char *section, const gk_yaml_node *key)
{
    match here = {.leaf = {.word = key->text}}, anywhere = here;
    offer(&here, table, section);
    offer(&anywhere, table, NULL);
    for (size_t i = 0; reader->tables[i]; i++)
        offer(&anywhere, reader->tables[i], NULL);
    const gk_yaml_node *value = key + 1;
    bool lacks_value = value->plain && !value->size && !value->meets_hash;
    bool is_misplaced = anywhere.key && !anywhere.leaf.distance;

    if (strchr(key->text, '.') && gk_key_index(table, section, key->text) >= 0) {
        gk_buffer_add_text(out,
                           "; instead of writing a dot, indent the second key under the first");
    } else if (strstr(key->text, "\u00A0") || strstr(key->text, "\u3000")) {
        gk_buffer_add_text(
            out, "; it contains a no-break or full-width space, so type an ASCII space instead");
    } else if (lacks_value && strchr(key->text, ':')) {
        gk_buffer_add_text(out, "; put a space after the colon");
    } else if (here.key && (here.leaf.distance <= 1 || !is_misplaced)) {
        gk_buffer_printf(out, "; did you mean `%s`?", here.leaf.nearest);
    } else if (lacks_value && table != reader->tables[0] && !is_misplaced) {
        gk_buffer_add_text(
            out,
            "; inside braces a comma ends a value, so a value that contains a comma needs quotes");
    } else {
        bool has_right_place = anywhere.key && anywhere.leaf.distance <= 2;
        if (has_right_place)
            add_right_place(out, &anywhere);
        if (!has_right_place || table != reader->tables[0] || *section)
            add_known(out, table, section);
    }
}

gk_status gk_config_unknown_key(gk_config_reader *reader, const gk_key_table *table,
                                const char *section, const gk_yaml_node *key)
{
    gk_buffer rest = {0};
    if (*section)
        gk_buffer_printf(&rest, " under `%s`", section);
    else if (table != reader->tables[0])
        gk_buffer_printf(&rest, " in %s", table->title);
    add_advice(reader, &rest, table, section, key);
    gk_status status = gk_config_error(reader, key, "unknown-key", "unknown key `%.80s`%s",
                                       key->text, gk_buffer_text(&rest));
    gk_buffer_free(&rest);
    return status;
}
