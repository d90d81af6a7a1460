/* A config's simple values: numbers, choices, text, colors and characters. */
#include "config/values.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/suggest.h"
#include "base/text.h"
#include "base/utf8.h"
#include "model/engine.h"

gk_status gk_read_node(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                       void *field)
{
    (void)reader;
    (void)key;
    *(const gk_yaml_node **)field = node;
    return GK_OK;
}

gk_status gk_read_bool(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                       void *field)
{
    static const char *const spellings[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < GK_COUNT(spellings); i++) {
        if (gk_equal_nocase(node->text, spellings[i])) {
            *(bool *)field = i % 2;
            return GK_OK;
        }
    }
    return gk_config_expected(reader, key, node, "true or false");
}

/* ---- Numbers ---- */

static gk_status read_number(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                             bool whole, double *value)
{
    bool is_number = gk_parse_decimal(node->text, value) && (!whole || *value == floor(*value));
    if (is_number && *value >= key->least && *value <= key->most)
        return GK_OK;
    gk_buffer takes = {0};
    gk_buffer_printf(&takes, "a %snumber from ", whole ? "whole " : "");
    gk_buffer_add_decimal(&takes, key->least, 2);
    gk_buffer_add_text(&takes, " to ");
    gk_buffer_add_decimal(&takes, key->most, 2);
    gk_status status =
        is_number ? gk_config_error(reader, node, "limit",
                                    "`%s` is %s, which is outside its limits: it must be %s",
                                    key->name, node->text, gk_buffer_text(&takes))
                  : gk_config_expected(reader, key, node, gk_buffer_text(&takes));
    gk_buffer_free(&takes);
    return status;
}

gk_status gk_read_decimal(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                          void *field)
{
    return read_number(reader, key, node, false, field);
}

gk_status gk_read_whole(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                        void *field)
{
    return read_number(reader, key, node, true, field);
}

gk_status gk_read_int(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                      void *field)
{
    double value;
    GK_TRY(read_number(reader, key, node, true, &value));
    memcpy(field, &(int32_t){(int32_t)value}, sizeof(int32_t));
    return GK_OK;
}

gk_status gk_read_ints(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                       void *field)
{
    size_t count = key->size / sizeof(int32_t);
    double lone;
    bool is_lone = gk_parse_decimal(node->text, &lone);
    if (!is_lone && (node->kind != GK_YAML_LIST || node->count != count))
        return gk_config_expected(reader, key, node, key->takes);
    for (size_t i = 0; i < count; i++)
        GK_TRY(gk_read_int(reader, key, is_lone ? node : &node->items[i],
                           (char *)field + i * sizeof(int32_t)));
    return GK_OK;
}

gk_status gk_read_pair(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                       void *field)
{
    return node->kind == GK_YAML_LIST ? gk_read_ints(reader, key, node, field)
                                      : gk_config_expected(reader, key, node, key->takes);
}

/* ---- Choices ---- */

_Static_assert(sizeof(gk_mode) == sizeof(int), "a choice is stored as an int");

gk_status gk_read_choice(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                         void *field)
{
    gk_suggestion suggestion = {.word = node->text};
    for (int i = 0; key->names[i]; i++) {
        if (gk_equal_nocase(node->text, key->names[i])) {
            memcpy(field, &(int){(int)key->least + i}, sizeof(int));
            return GK_OK;
        }
        gk_suggest(&suggestion, key->names[i]);
    }
    gk_buffer takes = {0};
    gk_buffer_add_text(&takes, "one of ");
    gk_list_names(&takes, key->names);
    gk_status status =
        node->size && suggestion.nearest
            ? gk_config_error(reader, node, "bad-value",
                              "`%s` takes %s, not \"%s\"; did you mean `%s`?", key->name,
                              gk_buffer_text(&takes), node->text, suggestion.nearest)
            : gk_config_expected(reader, key, node, gk_buffer_text(&takes));
    gk_buffer_free(&takes);
    return status;
}

gk_status gk_read_choices(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                          void *field)
{
    GK_LIST(int) chosen;
    GK_TRY(gk_config_list(reader, key, node, gk_read_choice, GK_CONFIG_ITEM(int), &chosen));
    uint32_t bits = 0;
    for (size_t i = 0; i < chosen.count; i++)
        bits |= (uint32_t)1 << chosen.items[i];
    *(uint32_t *)field = bits;
    return GK_OK;
}

gk_status gk_read_engines(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                          void *field)
{
    const char *names[32 + 1] = {0};
    for (size_t i = 0; i + 1 < GK_COUNT(names) && gk_engines[i].name; i++)
        names[i] = gk_engines[i].name;
    return gk_read_choices(reader, &(gk_key){key->name, .names = names}, node, field);
}

static gk_status refuse_code(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node)
{
    if (!node->size)
        return gk_config_expected(reader, key, node, "codes of warnings, such as [off-grid]");
    gk_suggestion suggestion = {.word = node->text};
    for (size_t i = 0; gk_allowable_codes[i]; i++)
        gk_suggest(&suggestion, gk_allowable_codes[i]);
    if (suggestion.nearest)
        return gk_config_error(reader, node, "bad-value",
                               "no warning has the code \"%.80s\"; did you mean `%s`?", node->text,
                               suggestion.nearest);
    return gk_config_error(reader, node, "bad-value",
                           "no warning has the code \"%.80s\", and errors cannot be allowed; to "
                           "see the code of each warning, use --report",
                           node->text);
}

gk_status gk_read_codes(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                        void *field)
{
    gk_config_items codes = gk_config_items_of(node);
    GK_TRY(gk_config_spend(reader, (uint64_t)codes.count * GK_BYTES_PER_VALUE));
    gk_code_set set = 0;
    for (size_t i = 0; i < codes.count; i++) {
        gk_code_set bit = gk_code_bit(codes.items[i].text);
        if (!bit)
            return refuse_code(reader, key, &codes.items[i]);
        set |= bit;
    }
    *(gk_code_set *)field = set;
    return GK_OK;
}

/* ---- Text ---- */

gk_status gk_read_located_text(gk_config_reader *reader, const gk_key *key,
                               const gk_yaml_node *node, void *field)
{
    bool may_be_empty = key->reads_null && node->kind == GK_YAML_SCALAR && !node->plain;
    if ((!node->size && !may_be_empty) || (gk_yaml_is_null(node) && !key->reads_null))
        return gk_config_expected(reader, key, node, key->takes ? key->takes : "text");
    *(gk_located_text *)field = (gk_located_text){node->text, gk_config_place(reader, node)};
    return GK_OK;
}

gk_status gk_read_located_texts(gk_config_reader *reader, const gk_key *key,
                                const gk_yaml_node *node, void *field)
{
    if (node->kind == GK_YAML_LIST && !node->count)
        return gk_config_expected(reader, key, node, key->takes);
    return gk_config_list(reader, key, node, gk_read_located_text, GK_CONFIG_ITEM(gk_located_text),
                          field);
}

gk_status gk_read_path(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                       void *field)
{
    if (node->letter_escape)
        return gk_config_error(reader, node, "bad-value",
                               "inside double quotes a backslash starts an escape, so `%s` is read "
                               "as \"%.200s\"; write the path with /",
                               key->name, node->text);
    gk_key path = {key->name, .takes = key->takes ? key->takes : "a path"};
    GK_TRY(gk_read_located_text(reader, &path, node, field));
    gk_located_text *read = field;
    if (!(read->text = gk_path_accept(reader->arena, node->text)))
        return GK_NO_MEMORY;
    return read->text == node->text ? GK_OK : gk_config_spend(reader, node->size);
}

gk_status gk_read_ending(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                         void *field)
{
    const char *text = node->text;
    size_t size = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789._-");
    if (text[0] != '.' || size != node->size || size > GK_MAX_ENDING_BYTES || text[size - 1] == '.')
        return gk_config_expected(reader, key, node,
                                  "an extension such as .bin: a dot, then up to 30 characters "
                                  "from a-z, 0-9, `-`, `_` and `.`, with no dot at the end");
    *(const char **)field = text;
    return GK_OK;
}

gk_status gk_read_color(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                        void *field)
{
    if (gk_color_parse(node->text, field))
        return GK_OK;
    return gk_config_expected(reader, key, node,
                              "a colour written as \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"");
}

/* ---- Characters and languages ---- */

static bool parse_char(const gk_yaml_node *node, uint32_t *codepoint)
{
    const char *text = node->text;
    if (node->size && gk_utf8_decode(text, text + node->size, codepoint) == node->size)
        return true;
    if (node->size < 3 || node->size > 8 || gk_lower(text[0]) != 'u' || text[1] != '+')
        return false;
    return gk_read_digits(text + 2, 16, 6, codepoint) == node->size - 2;
}

static gk_status read_codepoint(gk_config_reader *reader, const gk_key *key,
                                const gk_yaml_node *node, bool is_alias, uint32_t *codepoint)
{
    if (!parse_char(node, codepoint))
        return gk_config_expected(reader, key, node,
                                  "one character, or a code point such as U+E000");
    if (is_alias ? gk_can_be_alias(*codepoint) : gk_can_have_glyph(*codepoint))
        return GK_OK;
    return gk_config_error(
        reader, node, "bad-value", "U+%04X cannot have a glyph%s", (unsigned)*codepoint,
        gk_can_be_alias(*codepoint)
            ? " of its own; to make it show another character's glyph, add it under `aliases`"
            : "; use a private-use code point, from U+E000 to U+F8FF");
}

gk_status gk_read_char(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                       void *field)
{
    *(uint32_t *)field = 0;
    /* `~` is null to YAML, but here one character is itself. */
    bool is_none = node->size > 1 && gk_yaml_is_null(node);
    return is_none ? GK_OK : read_codepoint(reader, key, node, false, field);
}

gk_status gk_read_alias_id(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                           void *field)
{
    return read_codepoint(reader, key, node, true, field);
}

/* A language of two or three letters, then subtags of up to eight letters or digits. */
static bool is_language_tag(const char *tag, const char *separators)
{
    for (bool first = true;; first = false) {
        size_t length = strcspn(tag, separators);
        bool is_private = length == 1 && gk_lower(*tag) == 'x' && tag[1];
        if (first ? (length < 2 || length > 3) && !is_private : length < 1 || length > 8)
            return false;
        for (; length; length--, tag++)
            if (!gk_is_letter(*tag) && (first || !gk_is_digit(*tag)))
                return false;
        if (!*tag++)
            return true;
    }
}

gk_status gk_read_language(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                           void *field)
{
    enum { LONGEST_TAG = 63 };
    const char *tag = node->text;
    const char *advice =
        gk_equal(key->name, "locales")
            ? ", and put the spelling that your files use in `id`, as in zh-CN: {id: zh_CN}"
            : "";
    if (node->size > LONGEST_TAG || !is_language_tag(tag, "-_"))
        return gk_config_expected(reader, key, node, "a BCP 47 tag such as en, ja or zh-Hans");
    if (!is_language_tag(tag, "-"))
        return gk_config_error(reader, node, "bad-value",
                               "\"%s\" is not a BCP 47 tag; write it with hyphens%s", tag, advice);
    if (gk_equal_nocase(tag, "jp") || gk_equal_nocase(tag, "cn"))
        return gk_config_error(reader, node, "bad-value",
                               "\"%s\" is a country, not a language; write %s%s", tag,
                               gk_equal_nocase(tag, "jp") ? "ja" : "zh-Hans", advice);
    *(const char **)field = tag;
    return GK_OK;
}
