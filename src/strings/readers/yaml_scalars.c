/* Parses a YAML string file, and finds where each character of a scalar is written. */
#include "strings/readers/yaml_scalars.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/json.h"

enum {
    MAX_NODES = 4000000, /* with aliases expanded */
    LOOK_AHEAD = 200,    /* bytes */
};

/* Counts lines as the parser does, which ends one at U+0085, U+2028 and U+2029 too. */
static gk_status index_lines(gk_yaml_file *file)
{
    const char *at = file->reader->text, *end = at + file->reader->decoded->size;
    GK_TRY(GK_PUSH(&file->lines, at));
    while (at < end) {
        uint32_t codepoint = gk_utf8_take(&at, end);
        if (codepoint == '\n' || codepoint == 0x85 || codepoint == 0x2028 || codepoint == 0x2029)
            GK_TRY(GK_PUSH(&file->lines, at));
    }
    return GK_OK;
}

static const char *skip_characters(const char *at, int count)
{
    for (; count > 0 && *at; count--)
        do
            at++;
        while (gk_utf8_continues(*at));
    return at;
}

static const char *find_start(gk_yaml_file *file, const gk_yaml_node *node)
{
    const char *line =
        file->lines.items[GK_MIN((size_t)GK_MAX(node->line, 1), file->lines.count) - 1];
    /* An alias has the position of an earlier node. The search is kept short, so that many
     * aliases of nodes on one long line stay quick. */
    if (node->line < file->line || (node->line == file->line && node->column < file->column))
        return skip_characters(line, GK_MIN(node->column - 1, LOOK_AHEAD));
    file->at = file->at && node->line == file->line
                   ? skip_characters(file->at, node->column - file->column)
                   : skip_characters(line, node->column - 1);
    file->line = node->line;
    file->column = node->column;
    return file->at;
}

static bool is_written_at(const char *at, const char *character, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (at[i] != character[i] || !at[i])
            return false;
    return true;
}

/* The parser gives a scalar decoded, and says only where it starts. This finds where the next of
 * its characters is written, as itself or as an escape, and moves *source past it. */
static const char *find_written(const char **source, const char *character, size_t size)
{
    for (const char *at = *source; *at && at - *source < LOOK_AHEAD; at++) {
        size_t digits = at[0] != '\\'  ? 0
                        : at[1] == 'x' ? 2
                        : at[1] == 'u' ? 4
                        : at[1] == 'U' ? 8
                                       : 0;
        bool itself = is_written_at(at, character, size);
        if (itself || digits) {
            uint32_t codepoint;
            size_t pair_size = itself ? 0 : gk_json_unicode_escape(at, &codepoint);
            *source = at + (itself ? size : pair_size ? pair_size : strnlen(at, 2 + digits));
            return at;
        }
    }
    return *source;
}

void gk_yaml_file_emit(gk_yaml_file *file, const gk_yaml_node *node)
{
    const char *source = find_start(file, node), *end = node->text + node->size;
    gk_entry_text *entry = &file->reader->entry;
    const char *from = source, *to = source; /* text that is written as it reads, not yet added */
    for (const char *next = node->text; next < end;) {
        uint32_t codepoint;
        size_t size = gk_utf8_decode(next, end, &codepoint);
        size = GK_MAX(size, 1);
        /* Blanks are not searched for, since joining lines adds some that the file lacks. */
        const char *at = codepoint > ' ' ? find_written(&source, next, size) : source;
        bool is_written = is_written_at(at, next, size);
        if (at != to || !is_written) {
            gk_entry_add_written(entry, from, to);
            from = to = at;
        }
        if (is_written)
            to += size;
        else
            gk_entry_add_decoded(entry, (gk_slice){next, size}, at);
        next += size;
    }
    gk_entry_add_written(entry, from, to);
    gk_reader_emit(file->reader, entry, GK_NO_SLICE);
}

/* Appends a scalar in double quotes, with each surrogate pair as the one escape that YAML takes.
 * Returns its end. */
static const char *add_quoted(gk_buffer *out, const char *at)
{
    const char *added_to = at;
    for (at++; *at && *at != '"'; at++) {
        uint32_t codepoint;
        size_t size = gk_json_unicode_escape(at, &codepoint);
        if (size && codepoint > 0xFFFF) {
            gk_buffer_add(out, added_to, (size_t)(at - added_to));
            gk_buffer_printf(out, "\\U%08X", (unsigned)codepoint);
            added_to = at + size;
        }
        at += size ? size - 1 : *at == '\\' && at[1];
    }
    gk_buffer_add(out, added_to, (size_t)(at - added_to));
    return at;
}

/* Unity starts each document with a line such as `--- !u!114 &5 stripped`, though YAML declares
 * `!u!` for the first alone. This writes the file as plain YAML, with each scalar where it was. */
static void add_without_unity_syntax(gk_buffer *out, const char *at)
{
    while (*at) {
        size_t size = strcspn(at, ":\n");
        if (gk_starts_with(at, "--- !u!")) {
            gk_buffer_add_text(out, "---");
            at += strcspn(at, "\n");
        } else if (gk_starts_with(at + size, ": \"")) {
            gk_buffer_add(out, at, size + 2);
            at = add_quoted(out, at + size + 2);
        }
        size = strcspn(at, "\n");
        size += at[size] != '\0';
        gk_buffer_add(out, at, size);
        at += size;
    }
}

gk_status gk_yaml_file_open(gk_reader *reader, gk_diag *diag, gk_yaml_file *file)
{
    *file = (gk_yaml_file){.reader = reader};
    gk_yaml_rules rules = {
        .file = reader->file->path,
        .max_depth = GK_MAX_FILE_DEPTH,
        .max_nodes = MAX_NODES,
        .advice = GK_READ_AS_TEXT,
    };
    gk_buffer plain = {0};
    if (gk_starts_with(reader->text, "--- !u!") || strstr(reader->text, "\n--- !u!"))
        add_without_unity_syntax(&plain, reader->text);
    const gk_buffer *text = plain.size ? &plain : reader->decoded;
    gk_status status = gk_buffer_status(&plain);
    if (status == GK_OK)
        status = gk_yaml_parse(gk_buffer_text(text), text->size, &rules, &file->arena, diag,
                               &file->documents);
    gk_buffer_free(&plain);
    return status == GK_OK ? index_lines(file) : status;
}

void gk_yaml_file_close(gk_yaml_file *file)
{
    free(file->lines.items);
    gk_arena_free(&file->arena);
}
