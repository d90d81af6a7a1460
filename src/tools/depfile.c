/* What a run read, as a dependency file for Make and Ninja. */
#include "tools/depfile.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "descriptor/formats.h"

static gk_status add_escaped(const char *path, gk_diag *diag, gk_place place, gk_buffer *out)
{
    if (strpbrk(path, "\n\r\t"))
        return gk_error(
            diag, place, "depfile",
            "a depfile cannot list %s, because the path contains a line break or a tab; rename it",
            path);
    for (const char *at = path; *at; at++) {
        /* Backslashes stand for themselves, except in a run that ends at a space. */
        bool guards_a_space = *at == '\\' && at[strspn(at, "\\")] == ' ';
        /* On Windows, Make and Ninja know the colon of a drive. */
        bool ends_targets = *at == ':' && at >= path + gk_path_root_length(path);
        if (*at == ' ' || *at == '#' || ends_targets || guards_a_space)
            gk_buffer_add_byte(out, '\\');
        else if (*at == '$')
            gk_buffer_add_byte(out, '$');
        gk_buffer_add_byte(out, *at);
    }
    return GK_OK;
}

/* Make takes a name that ends like `a (b)` for a member of an archive. */
static gk_status add_name(const char *path, gk_diag *diag, gk_place place, gk_buffer *out)
{
    GK_TRY(add_escaped(path, diag, place, out));
    if (gk_ends_with(path, ")") && gk_file_stat(path).kind == GK_FILE_FOLDER)
        gk_buffer_add_text(out, "/.");
    return GK_OK;
}

static void warn_of_odd_name(const char *path, gk_diag *diag, gk_place place)
{
    const char *odd = strpbrk(path, "\"&'*;<=>?[^`|%"), *last = path + strlen(path) - 1;
    if (*path == '~')
        odd = path;
    if (*last == '\\' || (*last == ')' && gk_file_stat(path).kind != GK_FILE_FOLDER))
        odd = last;
    if (odd)
        gk_warning(diag, place, "depfile",
                   "Make or Ninja may misread the %c in %s; use a name without that character",
                   *odd, path);
}

static gk_status add_rules(const gk_paths *targets, const gk_paths *inputs, gk_diag *diag,
                           gk_place place, gk_buffer *out)
{
    for (size_t i = 0; i < targets->count; i++) {
        warn_of_odd_name(targets->items[i], diag, place);
        GK_TRY(add_name(targets->items[i], diag, place, out));
        gk_buffer_add_text(out, i + 1 < targets->count ? " " : ":");
    }
    for (size_t i = 0; i < inputs->count; i++) {
        warn_of_odd_name(inputs->items[i], diag, place);
        gk_buffer_add_text(out, " \\\n  ");
        GK_TRY(add_name(inputs->items[i], diag, place, out));
    }
    gk_buffer_add_text(out, "\n");
    /* An empty rule for each input keeps Make going when that file is deleted. */
    for (size_t i = 0; i < inputs->count; i++) {
        gk_buffer_add_text(out, "\n");
        GK_TRY(add_name(inputs->items[i], diag, place, out));
        gk_buffer_add_text(out, ":\n");
    }
    return gk_buffer_status(out);
}

/* An atlas's first descriptor is the last of its files to be replaced. */
static const char *first_descriptor(const gk_record *record)
{
    size_t end = record->output.files.count;
    while (record->output.files.items[end - 1].state == GK_STATE_REMOVED)
        end--;
    return record->output.files.items[end - 1].path;
}

gk_status gk_depfile_write(const gk_build *build, const size_t *atlases, size_t count,
                           gk_diag *diag, gk_place place, gk_buffer *out)
{
    gk_paths targets = {0}, inputs = {0};
    gk_status status = gk_build_list_inputs(build, atlases, count, &inputs, &inputs);
    for (size_t i = 0; i < count && status == GK_OK; i++) {
        const gk_record *record = gk_build_record(build, atlases[i]);
        if (record->output.files.count)
            status = GK_PUSH(&targets, first_descriptor(record));
    }
    if (status == GK_OK && targets.count)
        status = add_rules(&targets, &inputs, diag, place, out);
    free(targets.items);
    free(inputs.items);
    return status;
}

/* Cuts the next line off *text, without its line break. */
static const char *take_line(char **text)
{
    char *line = *text;
    size_t size = strcspn(line, "\n");
    *text += size + (line[size] != '\0');
    line[size - (size && line[size - 1] == '\r')] = '\0';
    return line;
}

static bool has_ending(const char *start, const char *end, const char *ending)
{
    return ending && (size_t)(end - start) > strlen(ending) &&
           gk_starts_with(end - strlen(ending), ending);
}

static bool names_a_descriptor(const gk_build *build, const char *targets)
{
    const char *colon = strrchr(targets, ':');
    if (!colon || !(gk_equal(colon, ":") || gk_equal(colon, ": \\")))
        return false;
    for (gk_format format = 0; format < GK_FORMAT_COUNT; format++) {
        if (has_ending(targets, colon, gk_format_ending(format)))
            return true;
        for (size_t i = 0; i < gk_build_atlas_count(build); i++)
            if (has_ending(targets, colon, gk_build_record(build, i)->recipe.endings[format]))
                return true;
    }
    return false;
}

/* One rule for descriptors, with one input on each line, and then an empty rule for each input. */
static bool has_our_rules(const gk_build *build, char *text)
{
    const char *line = take_line(&text);
    size_t inputs = 0;
    if (!names_a_descriptor(build, line))
        return false;
    for (; gk_ends_with(line, " \\"); inputs++)
        if (!gk_starts_with(line = take_line(&text), "  "))
            return false;
    for (size_t i = 0; i < inputs; i++)
        if (*take_line(&text) || !gk_ends_with(take_line(&text), ":"))
            return false;
    return inputs && !*text;
}

gk_status gk_is_depfile(const gk_build *build, const char *path, bool *is_depfile)
{
    gk_buffer text = {0};
    gk_status status = gk_plain_file_try(path, GK_MAX_FILE_BYTES, &text);
    *is_depfile = status == GK_OK && text.size && strlen(text.bytes) == text.size &&
                  has_our_rules(build, text.bytes);
    gk_buffer_free(&text);
    return status == GK_NO_MEMORY ? status : GK_OK;
}
