/* The config that --font, --size, --chars and --name stand for. */
#include "cli/flag_config.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "charset/ranges.h"
#include "charset/sets.h"
#include "syntax/yaml.h"

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

/* Whether the first word is two characters around a hyphen. That is meant as a range, even if it
 * runs backward or something wrong follows it. */
static bool starts_with_a_range(const char *spec)
{
    size_t characters = 0, hyphen_at = 0;
    for (const char *at = spec; *at && *at != ',' && *at != ' '; at++) {
        characters += (*at & 0xC0) != 0x80;
        hyphen_at = *at == '-' ? characters : hyphen_at;
    }
    return characters == 3 && hyphen_at == 2;
}

static gk_status is_range_or_set(const char *item, bool *is_one)
{
    gk_diag quiet = {0};
    gk_range range;
    bool is_single;
    size_t set;
    gk_status status = gk_is_range_like(item)
                           ? gk_range_parse(item, GK_NOWHERE, &quiet, &range, &is_single)
                           : gk_set_find(item, GK_NOWHERE, "", &quiet, &set);
    *is_one = status == GK_OK || starts_with_a_range(item) || gk_equal_nocase(item, "all");
    return status == GK_NO_MEMORY ? status : GK_OK;
}

/* Anything that is not ASCII is text, unless it starts with a range, or has a hyphen and is all
 * ranges and sets. */
static gk_status find_if_text(const char *spec, gk_arena *arena, bool *is_text)
{
    *is_text = !is_ascii(spec) && !starts_with_a_range(spec);
    if (!*is_text || !strchr(spec, '-'))
        return GK_OK;
    for (bool is_list = true; is_list;) {
        const char *item;
        if (!gk_range_list_next(&spec, arena, &item))
            return GK_NO_MEMORY;
        if (!item) {
            *is_text = false;
            break;
        }
        GK_TRY(is_range_or_set(item, &is_list));
    }
    return GK_OK;
}

/* No range or set has a file's extension. */
static gk_status add_chars_entry(const char *spec, gk_arena *arena, gk_buffer *yaml)
{
    const char *path = gk_path_accept(arena, spec);
    if (!path)
        return GK_NO_MEMORY;
    const char *extension = gk_path_extension(path);
    bool is_file =
        (extension[0] && gk_is_letter(extension[1])) ||
        (gk_path_name(path) != path && gk_file_stat(path).kind != GK_FILE_ABSENT && path[1]);
    bool is_text;
    GK_TRY(find_if_text(spec, arena, &is_text));
    gk_buffer_add_text(yaml, is_file ? "\n- file: " : is_text ? "\n- text: " : "\n- ");
    gk_yaml_add_scalar(yaml, spec);
    return GK_OK;
}

static gk_status compose_config(cli_call *call, gk_arena *arena, gk_buffer *yaml)
{
    const char *font = cli_text(call, "font"), *name = cli_text(call, "name");
    int size = 0;
    GK_TRY(cli_int(call, "size", 1, GK_MAX_SIZE, &size));
    if (!font || !size)
        return cli_usage_error(call, "give a config, or both --font FILE and --size N");
    if (!name && !(name = gk_path_stem(arena, font)))
        return GK_NO_MEMORY;
    gk_buffer_printf(yaml, "size: %d\nname: ", size);
    gk_yaml_add_scalar(yaml, name);
    gk_buffer_add_text(yaml, "\nfonts:\n- ");
    gk_yaml_add_scalar(yaml, font);
    if (cli_has(call, "chars"))
        gk_buffer_add_text(yaml, "\nchars:");
    for (size_t i = 0; cli_nth(call, "chars", i); i++)
        GK_TRY(add_chars_entry(cli_nth(call, "chars", i), arena, yaml));
    return gk_buffer_status(yaml);
}

gk_status cli_load_flags_as_config(cli_call *call, gk_build *build)
{
    gk_arena arena = {0};
    gk_buffer yaml = {0};
    gk_status status = compose_config(call, &arena, &yaml);
    if (status == GK_OK)
        status = gk_build_load_memory(build, yaml.bytes, yaml.size, NULL);
    gk_buffer_free(&yaml);
    gk_arena_free(&arena);
    return status;
}
