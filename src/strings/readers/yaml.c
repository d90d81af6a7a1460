/* YAML: every scalar that is a value, keyed by its path, as in `menu.items.0`. */
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"
#include "strings/readers/readers.h"
#include "syntax/yaml.h"

enum {
    MAX_NODES = 4000000, /* with aliases expanded */
    LOOK_AHEAD = 200,    /* bytes */
};

typedef struct walk {
    gk_reader *reader;
    gk_buffer path;
    GK_ARRAY(const char *) lines;
    int line, column; /* of `at`, so that a long line is walked only once */
    const char *at;
} walk;

/* Counts lines as the parser does, which ends one at U+0085, U+2028 and U+2029 too. */
static gk_status index_lines(walk *w)
{
    const char *at = w->reader->text, *end = at + w->reader->decoded->size;
    GK_TRY(GK_PUSH(&w->lines, at));
    while (at < end) {
        uint32_t codepoint;
        size_t size = gk_utf8_decode(at, end, &codepoint);
        at += GK_MAX(size, 1);
        if (codepoint == '\n' || codepoint == 0x85 || codepoint == 0x2028 || codepoint == 0x2029)
            GK_TRY(GK_PUSH(&w->lines, at));
    }
    return GK_OK;
}

static const char *skip_characters(const char *at, int count)
{
    for (; count > 0 && *at; count--)
        do
            at++;
        while ((*at & 0xC0) == 0x80);
    return at;
}

static const char *find_start(walk *w, const gk_yaml_node *node)
{
    const char *line = w->lines.items[GK_MIN((size_t)GK_MAX(node->line, 1), w->lines.count) - 1];
    /* An alias has the position of an earlier node. The search is kept short, so that many
     * aliases of nodes on one long line stay quick. */
    if (node->line < w->line || (node->line == w->line && node->column < w->column))
        return skip_characters(line, GK_MIN(node->column - 1, LOOK_AHEAD));
    w->at = w->at && node->line == w->line ? skip_characters(w->at, node->column - w->column)
                                           : skip_characters(line, node->column - 1);
    w->line = node->line;
    w->column = node->column;
    return w->at;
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
            *source = at + (itself ? size : strnlen(at, 2 + digits));
            return at;
        }
    }
    return *source;
}

static void emit_scalar(walk *w, const gk_yaml_node *node)
{
    const char *source = find_start(w, node), *end = node->text + node->size;
    gk_reader_set_key(w->reader, gk_buffer_slice(&w->path), GK_NO_SLICE);
    gk_entry_text *entry = &w->reader->entry;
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
    gk_reader_emit(w->reader, entry, GK_NO_SLICE);
}

static void emit_node(walk *w, const gk_yaml_node *node)
{
    if (node->kind == GK_YAML_SCALAR) {
        if (!gk_yaml_is_null(node))
            emit_scalar(w, node);
        return;
    }
    size_t size = w->path.size;
    for (size_t i = 0; i < node->count; i++) {
        gk_buffer_add_text(&w->path, size ? "." : "");
        if (node->kind == GK_YAML_MAP)
            gk_buffer_add_text(&w->path, gk_yaml_key(node, i)->text);
        else
            gk_buffer_add_int(&w->path, (int64_t)i);
        emit_node(w, node->kind == GK_YAML_MAP ? gk_yaml_value(node, i) : &node->items[i]);
        gk_buffer_resize(&w->path, size);
    }
}

/* Paradox's files start with a key such as `l_english`. They are not YAML, but some parse as one
 * long scalar, which would lose the text after the first `#`. */
static bool is_paradox(const gk_yaml_node *root)
{
    return root->kind == GK_YAML_MAP && root->count == 1 &&
           gk_starts_with(gk_yaml_key(root, 0)->text, "l_") && gk_yaml_value(root, 0)->plain &&
           strchr(gk_yaml_value(root, 0)->text, '"');
}

gk_status gk_read_yaml(gk_reader *reader)
{
    gk_yaml_rules rules = {
        .file = reader->file->path,
        .max_depth = GK_MAX_FILE_DEPTH,
        .max_nodes = MAX_NODES,
        .advice = GK_READ_AS_TEXT,
    };
    gk_arena arena = {0};
    gk_yaml_node documents = {0};
    walk w = {.reader = reader};
    gk_status status = gk_yaml_parse(reader->text, reader->decoded->size, &rules, &arena,
                                     reader->diag, &documents);
    if (status == GK_OK)
        status = index_lines(&w);
    for (size_t i = 0; status == GK_OK && i < documents.count; i++) {
        if (documents.count == 1 && is_paradox(&documents.items[i]))
            status = gk_read_text(reader);
        else
            emit_node(&w, &documents.items[i]);
    }
    status = gk_worse(status, gk_buffer_status(&w.path));
    free(w.lines.items);
    gk_buffer_free(&w.path);
    gk_arena_free(&arena);
    return status;
}
