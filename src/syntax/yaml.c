/* YAML read into a tree with positions, from libyaml's events. */
#include "syntax/yaml.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/array.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/encoding.h"
#include "syntax/yaml_hints.h"
#include "syntax/yaml_maps.h"

/* Behind an alias, this much text counts as one more node, so that long strings cannot multiply. */
enum { BYTES_PER_NODE = 64 };

/* How big a node is with its aliases expanded. */
typedef struct extent {
    size_t nodes, bytes, depth;
} extent;

typedef struct anchor {
    const char *name; /* NULL in a free slot */
    gk_yaml_node node;
    extent size;
    bool whole; /* false until its node ends */
} anchor;

/* A list or a map that has not ended yet. */
typedef struct level {
    gk_yaml_node node;
    size_t first; /* its first item among the pending nodes */
    extent size;
    const char *anchor;
} level;

typedef struct reader {
    const char *text, *end;
    const char *cursor; /* libyaml counts characters: this is the one numbered `cursor_index` */
    size_t cursor_index;
    const gk_yaml_rules *rules;
    gk_arena *arena;
    gk_diag *diag;
    GK_ARRAY(gk_yaml_node) pending; /* the documents so far, then the items of each open level */
    GK_ARRAY(level) levels;
    anchor *anchors; /* a hash table, at most half full */
    size_t anchor_count, anchor_slots, nodes;
} reader;

static gk_yaml_node node_at(yaml_mark_t mark)
{
    return (gk_yaml_node){.text = "", .line = (int)mark.line + 1, .column = (int)mark.column + 1};
}

static const char *source_at(reader *r, yaml_mark_t mark)
{
    for (; r->cursor_index > mark.index; r->cursor_index--)
        do
            r->cursor--;
        while (r->cursor > r->text && gk_utf8_continues(*r->cursor));
    for (; r->cursor_index < mark.index && r->cursor < r->end; r->cursor_index++)
        do
            r->cursor++;
        while (r->cursor < r->end && gk_utf8_continues(*r->cursor));
    return r->cursor;
}

/* ---- Anchors ---- */

static anchor *slot_for(anchor *table, size_t slots, const char *name)
{
    size_t at = (size_t)gk_hash(name, strlen(name)) & (slots - 1);
    while (table[at].name && !gk_equal(table[at].name, name))
        at = (at + 1) & (slots - 1);
    return &table[at];
}

/* Starts an anchor, in the place of any earlier one of that name. */
static gk_status declare_anchor(reader *r, const yaml_char_t *name, const char **kept)
{
    if (!name)
        return GK_OK;
    if (r->anchor_count >= r->anchor_slots / 2) {
        size_t slots = GK_MAX(r->anchor_slots * 2, 16);
        anchor *table = gk_zeroed(slots, sizeof *table);
        if (!table)
            return GK_NO_MEMORY;
        for (size_t i = 0; i < r->anchor_slots; i++)
            if (r->anchors[i].name)
                *slot_for(table, slots, r->anchors[i].name) = r->anchors[i];
        free(r->anchors);
        r->anchors = table;
        r->anchor_slots = slots;
    }
    *kept = gk_arena_text(r->arena, (const char *)name);
    if (!*kept)
        return GK_NO_MEMORY;
    anchor *slot = slot_for(r->anchors, r->anchor_slots, *kept);
    r->anchor_count += !slot->name;
    *slot = (anchor){.name = *kept};
    return GK_OK;
}

/* ---- Events ---- */

/* Gives a list or a map the pending nodes from `first` on. */
static gk_status take_items(reader *r, size_t first, gk_yaml_node *node)
{
    size_t count = r->pending.count - first;
    if (!count)
        return GK_OK;
    r->pending.count = first;
    node->items = &r->pending.items[first];
    node->count = node->kind == GK_YAML_MAP ? count / 2 : count;
    if (node->kind == GK_YAML_MAP)
        return gk_yaml_keep_pairs(node, r->rules, r->arena, r->diag);
    gk_yaml_node *items = gk_arena_alloc(r->arena, count, sizeof *items);
    if (!items)
        return GK_NO_MEMORY;
    node->items = memcpy(items, node->items, count * sizeof *items);
    return GK_OK;
}

/* Counts what is about to join the tree against the limits. */
static gk_status admit(reader *r, const gk_yaml_node *node, size_t nodes, size_t depth)
{
    if (r->levels.count + depth > r->rules->max_depth)
        return gk_error(r->diag, gk_yaml_place(r->rules, node), "limit",
                        "lists and maps are nested deeper than the limit of %zu levels",
                        r->rules->max_depth);
    if (nodes > r->rules->max_nodes - r->nodes)
        return gk_error(r->diag, gk_yaml_place(r->rules, node), "limit",
                        "with its aliases expanded, this file is over the limit of %zu nodes (keys "
                        "and values); split it into several files",
                        r->rules->max_nodes);
    r->nodes += nodes;
    return GK_OK;
}

static gk_status check_tag(const reader *r, const gk_yaml_node *node, const yaml_char_t *tag)
{
    if (!r->rules->strict || !tag || gk_starts_with((const char *)tag, "tag:yaml.org,2002:"))
        return GK_OK;
    return gk_error(r->diag, gk_yaml_place(r->rules, node), "yaml-syntax",
                    "! starts a tag, which has no meaning here; put the value in quotes");
}

/* Hands a finished node to its parent, and to its anchor if it has one. */
static gk_status finish_node(reader *r, const gk_yaml_node *node, extent size, const char *name)
{
    anchor *slot = name ? slot_for(r->anchors, r->anchor_slots, name) : NULL;
    if (slot && slot->name == name)
        *slot = (anchor){name, *node, size, true};
    if (r->levels.count) {
        extent *parent = &r->levels.items[r->levels.count - 1].size;
        parent->nodes += size.nodes;
        parent->bytes += size.bytes;
        parent->depth = GK_MAX(parent->depth, size.depth + 1);
    }
    return GK_PUSH(&r->pending, *node);
}

static bool meets_hash(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    return end - at >= 2 && at[0] == '#' && !strchr(" \t\n", at[1]);
}

static bool has_letter_escape(const char *at, const char *end)
{
    for (; end - at >= 2; at++)
        if (*at == '\\' && strchr("0abtnvfreNLP_", *++at))
            return true;
    return false;
}

static gk_status on_scalar(reader *r, const yaml_event_t *event)
{
    gk_yaml_node node = node_at(event->start_mark);
    GK_TRY(admit(r, &node, 1, 0));
    GK_TRY(check_tag(r, &node, event->data.scalar.tag));
    node.size = event->data.scalar.length;
    node.text = gk_arena_copy(r->arena, event->data.scalar.value, node.size);
    if (!node.text)
        return GK_NO_MEMORY;
    if (r->rules->strict && strlen(node.text) != node.size)
        return gk_error(r->diag, gk_yaml_place(r->rules, &node), "yaml-syntax",
                        "inside double quotes, \\0 means a NUL, which no value may contain; use "
                        "single quotes, or write a path with /");
    node.plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && !event->data.scalar.tag;
    if (node.plain)
        node.meets_hash = meets_hash(source_at(r, event->end_mark), r->end);
    if (event->data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE) {
        const char *start = source_at(r, event->start_mark);
        node.letter_escape = has_letter_escape(start, source_at(r, event->end_mark));
    }
    const char *name = NULL;
    GK_TRY(declare_anchor(r, event->data.scalar.anchor, &name));
    return finish_node(r, &node, (extent){1, node.size, 0}, name);
}

static gk_status on_alias(reader *r, const yaml_event_t *event)
{
    gk_yaml_node here = node_at(event->start_mark);
    const char *name = (const char *)event->data.alias.anchor;
    const anchor *slot = r->anchors ? slot_for(r->anchors, r->anchor_slots, name) : NULL;
    if (!slot || !slot->name)
        return gk_error(r->diag, gk_yaml_place(r->rules, &here), "yaml-syntax",
                        "* starts an alias, but no anchor &%.80s comes before it; if the value is "
                        "text, put it in quotes%s%s",
                        name, r->rules->advice ? "; " : "",
                        r->rules->advice ? r->rules->advice : "");
    if (!slot->whole)
        return gk_error(
            r->diag, gk_yaml_place(r->rules, &here), "yaml-syntax",
            "the alias *%.80s is inside the value that it refers to; move it outside that value",
            name);
    GK_TRY(admit(r, &here, slot->size.nodes + slot->size.bytes / BYTES_PER_NODE, slot->size.depth));
    return finish_node(r, &slot->node, slot->size, NULL);
}

static gk_status on_start(reader *r, yaml_mark_t mark, gk_yaml_kind kind, const yaml_char_t *name,
                          const yaml_char_t *tag)
{
    level opened = {.node = node_at(mark), .first = r->pending.count, .size = {1, 0, 1}};
    opened.node.kind = kind;
    GK_TRY(admit(r, &opened.node, 1, 1));
    GK_TRY(check_tag(r, &opened.node, tag));
    GK_TRY(declare_anchor(r, name, &opened.anchor));
    return GK_PUSH(&r->levels, opened);
}

static gk_status on_end(reader *r)
{
    level closed = r->levels.items[--r->levels.count];
    GK_TRY(take_items(r, closed.first, &closed.node));
    return finish_node(r, &closed.node, closed.size, closed.anchor);
}

/* A `---` with nothing after it, or before it, makes no document. */
static gk_status on_document_end(reader *r)
{
    const gk_yaml_node *root = &r->pending.items[r->pending.count - 1];
    if (root->plain && !root->size)
        r->pending.count--;
    else if (r->rules->strict && r->pending.count > 1)
        return gk_error(r->diag, gk_yaml_place(r->rules, root), "extra-document",
                        "a second document starts here, but the file may contain only one; remove "
                        "the `---`, or move the rest to another file");
    return GK_OK;
}

static gk_status on_event(reader *r, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return on_scalar(r, event);
    case YAML_ALIAS_EVENT:
        return on_alias(r, event);
    case YAML_SEQUENCE_START_EVENT:
        return on_start(r, event->start_mark, GK_YAML_LIST, event->data.sequence_start.anchor,
                        event->data.sequence_start.tag);
    case YAML_MAPPING_START_EVENT:
        return on_start(r, event->start_mark, GK_YAML_MAP, event->data.mapping_start.anchor,
                        event->data.mapping_start.tag);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return r->levels.count ? on_end(r) : GK_OK;
    case YAML_DOCUMENT_END_EVENT:
        return r->pending.count ? on_document_end(r) : GK_OK;
    default:
        return GK_OK;
    }
}

/* ---- Errors ---- */

/* For a character that YAML forbids, libyaml gives only the byte offset. */
static gk_status refuse_character(const reader *r, const yaml_parser_t *parser)
{
    gk_locator locator = {.text = r->text, .place.file = r->rules->file};
    const char *at = r->text + GK_MIN(parser->problem_offset, (size_t)(r->end - r->text));
    gk_place place = r->rules->file ? gk_locate(&locator, at) : GK_NOWHERE;
    const char *advice = r->rules->advice;
    return gk_error(
        r->diag, place, "yaml-syntax",
        "this is not valid YAML: %s (U+%04X); remove it, or escape it in double quotes%s%s",
        parser->problem, (unsigned)parser->problem_value, advice ? "; " : "", advice ? advice : "");
}

static gk_status refuse_syntax(reader *r, const yaml_parser_t *parser)
{
    /* libyaml leaves the error unset after some failed allocations. */
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return GK_NO_MEMORY;
    if (parser->error == YAML_READER_ERROR)
        return refuse_character(r, parser);
    const char *at = source_at(r, parser->problem_mark), *advice = r->rules->advice;
    const char *from = parser->context ? source_at(r, parser->context_mark) : at;
    const char *hint = gk_yaml_hint(parser->problem, r->text, from, at, r->end);
    /* A scalar or a bracket that never ends is noticed late, so the error points at its start. */
    bool blame_start =
        parser->context && (at == r->end || (parser->error == YAML_SCANNER_ERROR && *at != '\t'));
    gk_yaml_node here = node_at(blame_start ? parser->context_mark : parser->problem_mark);
    gk_buffer context = {0};
    if (parser->context)
        gk_buffer_printf(&context, " %s", parser->context);
    if (parser->context && (int)parser->context_mark.line + 1 != here.line)
        gk_buffer_printf(&context, " from line %zu", parser->context_mark.line + 1);
    gk_status status =
        gk_error(r->diag, gk_yaml_place(r->rules, &here), "yaml-syntax",
                 "this is not valid YAML: %s%s%s%s%s", parser->problem, gk_buffer_text(&context),
                 hint, advice ? "; " : "", advice ? advice : "");
    gk_buffer_free(&context);
    return status;
}

gk_status gk_yaml_parse(const char *text, size_t size, const gk_yaml_rules *rules, gk_arena *arena,
                        gk_diag *diag, gk_yaml_node *documents)
{
    *documents = (gk_yaml_node){.kind = GK_YAML_LIST, .text = "", .line = 1, .column = 1};
    if (!size)
        return GK_OK;
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return GK_NO_MEMORY;
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);

    reader r = {text, text + size, text, .rules = rules, .arena = arena, .diag = diag};
    gk_status status = GK_OK;
    for (bool ended = false; !ended && status == GK_OK;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            status = refuse_syntax(&r, &parser);
            break;
        }
        ended = event.type == YAML_STREAM_END_EVENT;
        status = on_event(&r, &event);
        yaml_event_delete(&event);
    }
    if (status == GK_OK)
        status = take_items(&r, 0, documents);
    if (status != GK_OK)
        documents->count = 0;
    yaml_parser_delete(&parser);
    free(r.pending.items);
    free(r.levels.items);
    free(r.anchors);
    return status;
}

bool gk_yaml_is_null(const gk_yaml_node *node)
{
    static const char *const spellings[] = {"", "~", "null", "Null", "NULL", NULL};
    return node->plain && gk_name_index(spellings, node->text) >= 0;
}
