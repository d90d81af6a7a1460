/* The JSON Schema and the reference stay in step with the key tables, in both directions. */
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "config/keys.h"
#include "config/values.h"
#include "model/engine.h"
#include "unit.h"

typedef struct documents {
    gk_arena arena;
    gk_buffer reference;
    const gk_yaml_node *definitions;
} documents;

/* JSON is YAML, so the config's own parser reads the schema. */
static int read_documents(void **state)
{
    static documents docs;
    gk_diag diag = {0};
    gk_buffer schema = {0};
    gk_yaml_node roots;
    gk_yaml_rules rules = {NULL, GK_MAX_CONFIG_DEPTH, GK_MAX_CONFIG_NODES, .strict = true};
    assert_ok(
        gk_file_read("docs/config.md", GK_MAX_FILE_BYTES, &diag, GK_NOWHERE, &docs.reference));
    assert_ok(
        gk_file_read("docs/glyphkiln.schema.json", GK_MAX_FILE_BYTES, &diag, GK_NOWHERE, &schema));
    assert_ok(gk_yaml_parse(schema.bytes, schema.size, &rules, &docs.arena, &diag, &roots));
    docs.definitions = gk_yaml_find(&roots.items[0], "definitions");
    gk_buffer_free(&schema);
    *state = &docs;
    return 0;
}

static int free_documents(void **state)
{
    documents *docs = *state;
    gk_arena_free(&docs->arena);
    gk_buffer_free(&docs->reference);
    return 0;
}

/* The first value of a keyword in a schema, its items or its alternatives. */
static const gk_yaml_node *keyword(const gk_yaml_node *schema, const char *name)
{
    const gk_yaml_node *found = gk_yaml_find(schema, name);
    const gk_yaml_node *items = gk_yaml_find(schema, "items"), *any = gk_yaml_find(schema, "anyOf");
    if (!found && items)
        found = keyword(items, name);
    for (size_t i = 0; !found && any && i < any->count; i++)
        found = keyword(&any->items[i], name);
    return found;
}

static void assert_same_names(const gk_key *key, const gk_yaml_node *schema)
{
    gk_buffer ours = {0}, theirs = {0};
    if (key->names)
        gk_list_names(&ours, key->names);
    for (size_t i = 0; key->read == gk_read_engines && gk_engines[i].name; i++)
        gk_buffer_add_listed(&ours, gk_engines[i].name);
    const gk_yaml_node *names = keyword(schema, "enum");
    for (size_t i = 0; names && i < names->count; i++)
        if (!gk_yaml_is_null(&names->items[i]))
            gk_buffer_add_listed(&theirs, names->items[i].text);
    assert_string_equal(gk_buffer_text(&ours), gk_buffer_text(&theirs));
    gk_buffer_free(&ours);
    gk_buffer_free(&theirs);
}

static void assert_same_bound(const gk_key *key, const gk_yaml_node *schema, const char *name,
                              double ours)
{
    const gk_yaml_node *bound = keyword(schema, name);
    double theirs;
    if (!bound || !gk_parse_decimal(bound->text, &theirs) || theirs != ours)
        fail_msg("the schema's %s of %s is not %g", name, key->name, ours);
}

/* A section that takes other values too has its keys in the definition that it names. */
static const gk_yaml_node *keys_of(const documents *docs, const gk_key *key,
                                   const gk_yaml_node *property)
{
    if (!key->is_section)
        return property;
    return gk_yaml_find(docs->definitions, strrchr(keyword(property, "$ref")->text, '/') + 1);
}

/* Checks each property against its row, and returns how many there are at any depth. */
static size_t compare_section(const documents *docs, const gk_key_table *table, const char *section,
                              const gk_yaml_node *schema)
{
    const gk_yaml_node *properties = gk_yaml_find(schema, "properties");
    if (!properties)
        return 0;
    assert_string_equal(gk_yaml_find(schema, "additionalProperties")->text, "false");
    size_t count = properties->count;
    for (size_t i = 0; i < properties->count; i++) {
        const gk_yaml_node *property = gk_yaml_value(properties, i);
        int row = gk_key_index(table, section, gk_yaml_key(properties, i)->text);
        if (row < 0)
            fail_msg("the parser has no key %s", gk_yaml_key(properties, i)->text);
        const gk_key *key = &table->keys[row];
        assert_non_null(gk_yaml_find(property, "description"));
        assert_same_names(key, property);
        if (key->most > 0) {
            assert_same_bound(key, property, "minimum", key->least);
            assert_same_bound(key, property, "maximum", key->most);
        }
        count += compare_section(docs, table, key->name, keys_of(docs, key, property));
    }
    return count;
}

TEST(the_schema_has_the_parsers_keys_choices_and_limits_and_no_others)
{
    const documents *docs = *state;
    for (size_t i = 0; gk_key_tables[i]; i++) {
        const gk_key_table *table = gk_key_tables[i];
        size_t rows = 0;
        while (table->keys[rows].name)
            rows++;
        const gk_yaml_node *schema = gk_yaml_find(docs->definitions, table->name);
        assert_non_null(schema);
        assert_int_equal(compare_section(docs, table, "", schema), rows);
    }
}

static void assert_mentioned(const documents *docs, const char *name)
{
    char quoted[64];
    snprintf(quoted, sizeof quoted, "`%s`", name);
    if (!strstr(docs->reference.bytes, quoted))
        fail_msg("docs/config.md does not mention %s", quoted);
}

TEST(the_reference_names_every_key_and_choice)
{
    for (size_t i = 0; gk_key_tables[i]; i++) {
        for (const gk_key *key = gk_key_tables[i]->keys; key->name; key++) {
            const char *dot = strrchr(key->name, '.');
            assert_mentioned(*state, dot ? dot + 1 : key->name);
            for (size_t j = 0; key->names && key->names[j]; j++)
                assert_mentioned(*state, key->names[j]);
        }
    }
    for (size_t i = 0; gk_engines[i].name; i++)
        assert_mentioned(*state, gk_engines[i].name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_schema_has_the_parsers_keys_choices_and_limits_and_no_others),
        cmocka_unit_test(the_reference_names_every_key_and_choice),
    };
    return cmocka_run_group_tests(tests, read_documents, free_documents);
}
