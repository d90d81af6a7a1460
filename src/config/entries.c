/* A config's lists: sizes, features, characters, fonts and images. */
#include "config/entries.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "config/map.h"
#include "config/values.h"

gk_status gk_read_version(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                          void *field)
{
    double version;
    if (!gk_parse_decimal(node->text, &version) || version != 1)
        return gk_config_expected(reader, key, node, "1 in this release of glyphkiln");
    *(int32_t *)field = 1;
    return GK_OK;
}

gk_status gk_read_sizes(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                        void *field)
{
    gk_sizes *sizes = field;
    sizes->listed = node->kind == GK_YAML_LIST;
    if (sizes->listed && !node->count)
        return gk_config_expected(reader, key, node, "at least one size");
    GK_TRY(gk_config_list(reader, key, node, gk_read_int, GK_CONFIG_ITEM(int32_t), &sizes->each));
    bool seen[GK_MAX_SIZE + 1] = {0};
    for (size_t i = 0; i < sizes->each.count; i++) {
        int32_t size = sizes->each.items[i];
        if (seen[size])
            return gk_config_error(reader, &node->items[i], "bad-value",
                                   "size %d is listed twice; keep one", size);
        seen[size] = true;
    }
    return GK_OK;
}

static gk_status read_feature(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                              void *field)
{
    bool is_tag = node->size == 4;
    for (size_t i = 0; is_tag && i < node->size; i++)
        is_tag = node->text[i] >= ' ' && node->text[i] <= '~';
    return is_tag ? gk_read_located_text(reader, key, node, field)
                  : gk_config_expected(reader, key, node,
                                       "OpenType tags of four characters, such as [tnum, ss01]");
}

gk_status gk_read_features(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                           void *field)
{
    return gk_config_list(reader, key, node, read_feature, GK_CONFIG_ITEM(gk_located_text), field);
}

/* ---- Characters ---- */

const char *const gk_missing_rule_names[] = {"ignore", "warn", "error", NULL};

/* A map in a list of characters, before it is known which kind of entry it is. */
typedef struct char_draft {
    gk_char_entry entry;
    gk_located_text range, set, text, file;
    bool has_strings;
} char_draft;

#define CHARS(field) GK_KEY_FIELD(char_draft, field)

static const gk_key char_keys[] = {
    {"range", gk_read_located_text, CHARS(range), .takes = "code points such as U+3040-U+30FF"},
    {"set", gk_read_located_text, CHARS(set), .takes = "the name of a set"},
    {"text", gk_read_located_text, CHARS(text), .reads_null = true},
    {"file", gk_read_path, CHARS(file)},
    {"missing", gk_read_choice, CHARS(entry.missing), GK_MISSING_IGNORE,
     .names = gk_missing_rule_names},
    {"case", gk_read_choices, CHARS(entry.cases), .names = gk_case_names},
    {"format", gk_read_located_text, CHARS(entry.format), .takes = "the name of a format"},
    {"encoding", gk_read_located_text, CHARS(entry.encoding), .takes = "the name of an encoding"},
    {"sheet", gk_read_located_texts, CHARS(entry.sheets), .takes = "a sheet's name or number"},
    {"column", gk_read_located_texts, CHARS(entry.columns), .takes = "a column's name or number"},
    {"keys", gk_read_located_texts, CHARS(entry.keys), .takes = "a pattern such as \"menu.*\""},
    {"strings", gk_read_bool, CHARS(has_strings)},
    {0},
};

const gk_key_table gk_char_keys = {"characters", "an entry of `chars`", char_keys};

static gk_status read_char_map(gk_config_reader *reader, const gk_yaml_node *map,
                               gk_char_entry *entry)
{
    char_draft draft = {.has_strings = true};
    GK_TRY(gk_config_entry(reader, &gk_char_keys, map, &draft));
    *entry = draft.entry;
    entry->only_chars = !draft.has_strings;
    const gk_located_text sources[] = {[GK_ENTRY_RANGE] = draft.range,
                                       [GK_ENTRY_SET] = draft.set,
                                       [GK_ENTRY_TEXT] = draft.text,
                                       [GK_ENTRY_FILE] = draft.file};
    int count = 0;
    for (size_t kind = 0; kind < GK_COUNT(sources); kind++) {
        if (sources[kind].text) {
            entry->kind = (gk_entry_kind)kind;
            entry->value = sources[kind];
            count++;
        }
    }
    if (count != 1)
        return gk_config_error(
            reader, map, count ? "conflict" : "missing-key",
            "an entry of characters takes exactly one of `range`, `set`, `text` and `file`%s",
            count ? "; put each in a separate entry" : ", but this one has none");
    const gk_yaml_node *text = gk_yaml_find(map, "text");
    if (text && text->meets_hash)
        return gk_config_error(
            reader, text, "bad-value",
            "# starts a comment, so the rest of this text is lost; put the text in quotes");
    if (gk_config_gives(map, "case") && entry->kind != GK_ENTRY_FILE &&
        entry->kind != GK_ENTRY_TEXT)
        return gk_config_error(reader, gk_yaml_find(map, "case"), "conflict",
                               "`case` applies only to an entry with `text` or `file`");
    static const char *const of_files[] = {"format", "encoding", "sheet",
                                           "column", "keys",     "strings"};
    for (size_t i = 0; i < GK_COUNT(of_files) && entry->kind != GK_ENTRY_FILE; i++)
        if (gk_config_gives(map, of_files[i]))
            return gk_config_error(reader, gk_yaml_find(map, of_files[i]), "conflict",
                                   "`%s` applies only to an entry with `file`", of_files[i]);
    return GK_OK;
}

static gk_status read_char_entry(gk_config_reader *reader, const gk_key *key,
                                 const gk_yaml_node *node, void *field)
{
    gk_char_entry *entry = field;
    if (node->kind == GK_YAML_MAP)
        return read_char_map(reader, node, entry);
    gk_key bare = {key->name, .takes = "ranges, named sets, {text: ...} and {file: ...}"};
    entry->kind = GK_ENTRY_BARE;
    return gk_read_located_text(reader, &bare, node, &entry->value);
}

gk_status gk_read_chars(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                        void *field)
{
    return gk_config_list(reader, key, node, read_char_entry, GK_CONFIG_ITEM(gk_char_entry), field);
}

gk_status gk_config_join_chars(gk_config_reader *reader, gk_char_entries *list,
                               gk_char_entries more)
{
    if (!list->count || !more.count) {
        *list = list->count ? *list : more;
        return GK_OK;
    }
    void *items;
    GK_TRY(
        gk_config_alloc(reader, list->count + more.count, GK_CONFIG_ITEM(gk_char_entry), &items));
    memcpy(items, list->items, list->count * sizeof *more.items);
    memcpy((gk_char_entry *)items + list->count, more.items, more.count * sizeof *more.items);
    *list = (gk_char_entries){items, list->count + more.count};
    return GK_OK;
}

gk_status gk_read_extra_chars(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                              void *field)
{
    gk_char_entries more;
    GK_TRY(gk_read_chars(reader, key, node, &more));
    return gk_config_join_chars(reader, field, more);
}

/* ---- Fonts and images ---- */

#define FONT(field) GK_KEY_FIELD(gk_font_entry, field)

static const gk_key font_keys[] = {
    {"file", gk_read_path, FONT(file)},
    {"face", gk_read_located_text, FONT(face), .takes = "an index or a name"},
    {"axes", gk_read_axes, FONT(axes)},
    {"instance", gk_read_located_text, FONT(instance), .takes = "a name"},
    {"chars", gk_read_chars, FONT(chars)},
    {"exclude", gk_read_chars, FONT(exclude)},
    {"scale", gk_read_decimal, FONT(scale), 0.01, GK_MAX_FONT_SCALE},
    {"shift_y", gk_read_int, FONT(shift_y), -GK_MAX_SIZE, GK_MAX_SIZE},
    {"bold", gk_read_bool, FONT(bold)},
    {"italic", gk_read_bool, FONT(italic)},
    {0},
};

const gk_key_table gk_font_keys = {"font", "an entry of `fonts`", font_keys};

static gk_status read_height(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                             void *field)
{
    gk_image_height *height = field;
    height->is_in_ems = node->size > 2 && gk_equal(node->text + node->size - 2, "em");
    const char *number =
        height->is_in_ems ? gk_arena_copy(reader->arena, node->text, node->size - 2) : node->text;
    if (!number)
        return GK_NO_MEMORY;
    if (!gk_parse_decimal(number, &height->value))
        return gk_config_expected(reader, key, node, "pixels, or ems such as 1.1em");
    if (!height->is_in_ems)
        return gk_read_whole(reader, key, node, &height->value);
    if (height->value < 0.01 || height->value > GK_MAX_FONT_SCALE)
        return gk_config_error(
            reader, node, "limit",
            "`height` is %s, which is outside its limits: it must be from 0.01em to %dem",
            node->text, GK_MAX_FONT_SCALE);
    return GK_OK;
}

#define IMAGE(field) GK_KEY_FIELD(gk_image_entry, field)

static const gk_key image_keys[] = {
    {"file", gk_read_path, IMAGE(file)},
    {"char", gk_read_char, IMAGE(codepoint), .reads_null = true},
    {"offset", gk_read_pair, offsetof(gk_image_entry, offset_x), 2 * sizeof(int32_t), -GK_MAX_SIDE,
     GK_MAX_SIDE, .takes = "[right, down]"},
    {"advance", gk_read_int, IMAGE(advance), 0, INT16_MAX},
    {"trim", gk_read_bool, IMAGE(trim)},
    {"height", read_height, IMAGE(height), 1, GK_MAX_SIDE},
    {"field", gk_read_bool, IMAGE(is_field)},
    {0},
};

_Static_assert(offsetof(gk_image_entry, offset_y) ==
                   offsetof(gk_image_entry, offset_x) + sizeof(int32_t),
               "`offset` fills both");

const gk_key_table gk_image_keys = {"image", "an entry of `images`", image_keys};

/* Reads a path, or a map with `file`. */
static gk_status read_file_entry(gk_config_reader *reader, const gk_key *key,
                                 const gk_yaml_node *node, const gk_key_table *table, void *entry,
                                 gk_located_text *file)
{
    if (node->kind != GK_YAML_MAP)
        return gk_read_path(reader, key, node, file);
    GK_TRY(gk_config_entry(reader, table, node, entry));
    return file->text
               ? GK_OK
               : gk_config_error(reader, node, "missing-key", "%s needs a `file`", table->title);
}

gk_status gk_read_axes(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                       void *field)
{
    enum { MOST = INT16_MAX }; /* OpenType keeps an axis value in 16.16 bits */
    if (node->kind != GK_YAML_MAP)
        return gk_config_expected(reader, key, node, "a map such as {wght: 500}");
    void *items;
    GK_TRY(gk_config_alloc(reader, node->count, GK_CONFIG_ITEM(gk_axis_value), &items));
    gk_key number = {key->name, .least = -MOST, .most = MOST, .takes = "tags such as wght"};
    for (size_t i = 0; i < node->count; i++) {
        gk_axis_value *axis = (gk_axis_value *)items + i;
        GK_TRY(gk_read_located_text(reader, &number, gk_yaml_key(node, i), &axis->tag));
        GK_TRY(gk_read_decimal(reader, &number, gk_yaml_value(node, i), &axis->value));
    }
    GK_LIST(void) view = {items, node->count};
    memcpy(field, &view, sizeof view);
    return GK_OK;
}

static gk_status read_font(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                           void *field)
{
    gk_font_entry *font = field;
    font->scale = 1;
    GK_TRY(read_file_entry(reader, key, node, &gk_font_keys, font, &font->file));
    if (gk_config_gives(node, "chars") && !font->chars.count)
        return gk_config_error(reader, gk_yaml_find(node, "chars"), "bad-value",
                               "`chars` is empty, so this font could draw nothing; list some "
                               "characters, or remove `chars` to allow all");
    return GK_OK;
}

gk_status gk_read_fonts(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                        void *field)
{
    return gk_config_list(reader, key, node, read_font, GK_CONFIG_ITEM(gk_font_entry), field);
}

static gk_status read_image(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                            void *field)
{
    gk_image_entry *image = field;
    image->trim = true;
    GK_TRY(read_file_entry(reader, key, node, &gk_image_keys, image, &image->file));
    image->has_advance = gk_config_gives(node, "advance");
    image->has_field = gk_config_gives(node, "field");
    const char *placeholder = strstr(image->file.text, "{char}");
    if (placeholder && image->codepoint)
        return gk_config_error(
            reader, gk_yaml_find(node, "char"), "conflict",
            "`file` has {char}, so the character comes from each file's name; remove `char`");
    if (!placeholder && !image->codepoint &&
        (image->has_advance || gk_config_gives(node, "offset")))
        return gk_config_error(reader, node, "conflict",
                               "`offset` and `advance` apply only to an image that is a glyph; "
                               "give the image a `char`, or remove them");
    return GK_OK;
}

gk_status gk_read_images(gk_config_reader *reader, const gk_key *key, const gk_yaml_node *node,
                         void *field)
{
    return gk_config_list(reader, key, node, read_image, GK_CONFIG_ITEM(gk_image_entry), field);
}
