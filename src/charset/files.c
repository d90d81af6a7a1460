/* What a `{file: ...}` entry asks for: its files, their columns, and the keys in them. */
#include <stdlib.h>

#include "charset/cache.h"
#include "charset/columns.h"
#include "charset/requests.h"

/* One entry on its way through its files. */
typedef struct visit {
    gk_requests *requests;
    const gk_charset_sources *sources;
    const gk_char_entry *entry;
    gk_request request;
    bool *selectors; /* for each pattern of `keys`, whether any file had such a key */
    bool met_table;
} visit;

static gk_uses part_of(const gk_digest *digest, size_t part)
{
    return part < digest->parts.count ? digest->parts.items[part] : (gk_uses){0};
}

static bool has_text(const gk_use *uses, size_t count)
{
    return count > 1 || (count == 1 && uses[0].codepoint != ' ');
}

static int compare_uses(const void *a, const void *b)
{
    const gk_use *x = a, *y = b;
    if (x->line != y->line)
        return GK_COMPARE(x->line, y->line);
    if (x->column != y->column)
        return GK_COMPARE(x->column, y->column);
    return x->kind != y->kind ? GK_COMPARE(x->kind, y->kind)
                              : GK_COMPARE(x->codepoint, y->codepoint);
}

/* Gathers the chosen parts in the file's order, so that a first use is first in any column. */
static gk_status merge_parts(visit *v, const gk_digest *digest, const bool *chosen)
{
    size_t count = 0;
    for (size_t i = 0; i < digest->parts.count; i++)
        count += chosen[i] ? digest->parts.items[i].count : 0;
    gk_use *uses = gk_arena_alloc(&v->requests->arena, count, sizeof *uses);
    if (!uses)
        return GK_NO_MEMORY;
    count = 0;
    for (size_t i = 0; i < digest->parts.count; i++)
        for (size_t k = 0; chosen[i] && k < digest->parts.items[i].count; k++)
            uses[count++] = digest->parts.items[i].items[k];
    gk_sort(uses, count, sizeof *uses, compare_uses);
    v->request.uses.items = uses;
    v->request.uses.count = count;
    return GK_OK;
}

/* Sets *named when the columns were asked for, each of which then answers for its own text. */
static gk_status take_columns(visit *v, const gk_digest *digest, bool *named)
{
    size_t parts = GK_MAX(digest->parts.count, gk_body_part(digest->headers.count));
    bool *chosen = gk_arena_alloc(&v->requests->arena, parts, sizeof *chosen);
    if (!chosen)
        return GK_NO_MEMORY;
    GK_TRY(gk_columns_choose(digest, v->entry, v->sources->recipe, v->sources->finder->diag, chosen,
                             named));
    for (size_t i = 0; *named && !v->entry->keys.count && i < digest->headers.count; i++) {
        gk_uses body = part_of(digest, gk_body_part(i)), head = part_of(digest, gk_head_part(i));
        if (chosen[gk_body_part(i)] && !has_text(body.items, body.count) &&
            !(chosen[gk_head_part(i)] && has_text(head.items, head.count)))
            GK_TRY(gk_warn_once(
                v->sources, (gk_place){.file = digest->path, .line = digest->header_line},
                "no-text", "column %zu, \"%s\", has no text", i + 1, digest->headers.items[i]));
    }
    return merge_parts(v, digest, chosen);
}

static gk_status take_file(visit *v, const char *path)
{
    const gk_digest *digest;
    GK_TRY(
        gk_string_cache_get(v->sources->cache, path, v->entry, v->sources->finder->diag, &digest));
    for (size_t i = 0; i < v->entry->keys.count; i++)
        v->selectors[i] |= digest->selectors[i];
    v->met_table |= digest->is_table;
    v->request.digest = digest;
    v->request.uses.items = part_of(digest, 0).items;
    v->request.uses.count = part_of(digest, 0).count;
    bool named = false;
    if (digest->headers.count)
        GK_TRY(take_columns(v, digest, &named));
    if (!named && !v->entry->keys.count && !has_text(v->request.uses.items, v->request.uses.count))
        GK_TRY(gk_warn_once(v->sources, v->request.place, "no-text", "%s has no text", path));
    return GK_PUSH(&v->requests->list, v->request);
}

/* Options that did nothing in any of the files are most likely slips. */
static gk_status check_options(const visit *v)
{
    const gk_char_entry *entry = v->entry;
    if (entry->columns.count && !v->met_table)
        return gk_error(v->sources->finder->diag, entry->columns.items[0].place, "unknown-column",
                        "%s has no columns: only CSV and TSV do; give its `format`, or select "
                        "entries with `keys`",
                        entry->value.text);
    for (size_t i = 0; i < entry->keys.count; i++)
        if (!v->selectors[i])
            GK_TRY(gk_warn_once(v->sources, entry->keys.items[i].place, "no-text",
                                "no key in %s matches \"%s\"", entry->value.text,
                                entry->keys.items[i].text));
    return GK_OK;
}

gk_status gk_requests_add_files(gk_requests *requests, const gk_charset_sources *sources,
                                const gk_char_entry *entry, gk_request request)
{
    visit v = {.requests = requests, .sources = sources, .entry = entry, .request = request};
    v.selectors = gk_arena_alloc(&requests->arena, entry->keys.count, sizeof *v.selectors);
    if (!v.selectors)
        return GK_NO_MEMORY;
    gk_paths paths = {0};
    gk_status status =
        gk_glob(sources->finder, sources->recipe->folder, entry->value.text, request.place, &paths);
    for (size_t i = 0; i < paths.count && status == GK_OK; i++)
        status = take_file(&v, paths.items[i]);
    free(paths.items);
    return status == GK_OK ? check_options(&v) : status;
}
