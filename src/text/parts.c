/* Splitting a string into text, line breaks, placeholders and tags. */
#include "text/parts.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "text/printf_placeholders.h"
#include "text/tag_pairs.h"

typedef struct splitter {
    const gk_string_rules *rules;
    gk_slice text;
    gk_parts *parts;
    bool has_closers;
    bool starts_a_part[256]; /* by byte */
} splitter;

static bool is_at(const char *at, const char *word)
{
    return *at == *word && gk_starts_with(at, word);
}

/* ---- Brackets ---- */

/* Finds where each bracket of one pair is closed. The brackets that are still open form a stack,
 * which is linked through `closers` itself with negative numbers. */
static void match_pair(const splitter *s, const gk_brackets *pair, bool may_nest)
{
    int32_t *closers = s->parts->closers.items, top = -1;
    for (int32_t i = 0; i < (int32_t)s->text.size; i++) {
        const char *at = s->text.text + i;
        if (top >= 0 && is_at(at, pair->close)) {
            int32_t below = -closers[top] - 2;
            closers[top] = i + (int32_t)strlen(pair->close);
            top = below;
        } else if (!closers[i] && is_at(at, pair->open)) {
            closers[i] = may_nest ? -top - 2 : -1;
            top = i;
        }
    }
}

/* For each byte, the offset just after the bracket that closes the one there; or at most 0. */
static gk_status find_closers(splitter *s)
{
    const gk_string_rules *rules = s->rules;
    if (!GK_RESERVE(&s->parts->closers, s->text.size))
        return GK_NO_MEMORY;
    memset(s->parts->closers.items, 0, s->text.size * sizeof(int32_t));
    for (size_t i = 0; i < rules->markup.count; i++)
        match_pair(s, &rules->markup.items[i], false);
    for (size_t i = 0; i < rules->placeholders.count; i++)
        if (rules->placeholders.items[i].close[0])
            match_pair(s, &rules->placeholders.items[i], true);
    s->has_closers = true;
    return GK_OK;
}

/* Fills in `part` if one of the list's brackets opens at `at`, and is closed. */
static gk_status read_bracketed(splitter *s, gk_bracket_list list, const char *at, gk_part *part)
{
    for (size_t i = 0; i < list.count; i++) {
        const gk_brackets *pair = &list.items[i];
        if (!pair->close[0] || !is_at(at, pair->open))
            continue;
        if (!s->has_closers)
            GK_TRY(find_closers(s));
        int32_t end = s->parts->closers.items[at - s->text.text];
        if (end <= 0)
            return GK_OK;
        size_t size = (size_t)(s->text.text + end - at), open = strlen(pair->open);
        if (size < open + strlen(pair->close))
            return GK_OK;
        part->written = (gk_slice){at, size};
        part->name = (gk_slice){at + open, size - open - strlen(pair->close)};
        return GK_OK;
    }
    return GK_OK;
}

/* ---- Placeholders ---- */

static bool takes_printf(const gk_string_rules *rules)
{
    for (size_t i = 0; i < rules->placeholders.count; i++)
        if (!rules->placeholders.items[i].close[0])
            return true;
    return false;
}

/* As in `{n, plural, ...}` of ICU and `{n:plural:...}` of Unity's Smart Strings. */
static bool chooses_a_text(gk_slice name)
{
    static const char *const words[] = {"plural", "select", "choose", "p:"};
    const char *at = name.text, *end = at + name.size;
    while (at < end && *at != ',' && *at != ':' && *at != '{')
        at++;
    if (at == end || *at == '{')
        return false;
    at += 1 + strspn(at + 1, " \t\n");
    for (size_t i = 0; i < GK_COUNT(words); i++)
        if (gk_starts_with(at, words[i]))
            return true;
    return false;
}

static gk_status read_placeholder(splitter *s, const char *at, gk_part *part)
{
    part->kind = GK_PART_PLACEHOLDER;
    /* `${name}`, `%{name}` and `#{name}` keep their sign. */
    bool has_prefix = strchr("$%#", *at) && at[1] == '{';
    GK_TRY(read_bracketed(s, s->rules->placeholders, at + has_prefix, part));
    if (part->written.size) {
        part->prefix = has_prefix ? *at : '\0';
        part->written = (gk_slice){at, part->written.size + has_prefix};
        part->is_unnumbered = !part->name.size || *part->name.text == ':';
        part->is_plural = chooses_a_text(part->name);
    } else if (*at == '%' && takes_printf(s->rules)) {
        part->written = (gk_slice){at, gk_printf_placeholder_size(at, &part->is_unnumbered)};
    }
    return GK_OK;
}

static int compare_with_sample(const void *written, const void *sample)
{
    const gk_slice *text = written;
    const char *name = ((const gk_sample *)sample)->name.text;
    int order = strncmp(text->text, name, text->size);
    return order ? order : -(name[text->size] != '\0');
}

static bool take_sample(const gk_string_rules *rules, gk_slice written, gk_part *part)
{
    const gk_sample *sample = gk_find_sorted(&written, rules->samples.items, rules->samples.count,
                                             sizeof *sample, compare_with_sample);
    if (sample)
        part->shown = (gk_slice){sample->text, strlen(sample->text)};
    return sample != NULL;
}

static void choose_shown(const gk_string_rules *rules, gk_part *part)
{
    gk_slice written = part->written;
    if (take_sample(rules, written, part)) {
        part->prefix = '\0';
    } else if (part->kind == GK_PART_PLACEHOLDER) {
        bool is_percent = written.size == 2 && gk_starts_with(written.text, "%%");
        size_t skipped = part->prefix || is_percent;
        part->shown = (gk_slice){written.text + skipped, written.size - skipped};
        if (part->prefix)
            take_sample(rules, part->shown, part);
    }
}

/* ---- The string ---- */

/* Leaves `part->written` empty if no part starts at `at`. */
static gk_status read_part(splitter *s, const char *at, gk_part *part)
{
    const char *newline = s->rules->newline;
    *part = (gk_part){.kind = GK_PART_BREAK, .written.text = at};
    if (*at == '\n' || is_at(at, "\r\n"))
        part->written.size = *at == '\n' ? 1 : 2;
    else if (newline && is_at(at, newline))
        part->written.size = strlen(newline);
    if (part->written.size)
        return GK_OK;
    part->kind = GK_PART_LONE_TAG;
    GK_TRY(read_bracketed(s, s->rules->markup, at, part));
    return part->written.size ? GK_OK : read_placeholder(s, at, part);
}

static gk_status add_part(splitter *s, gk_part part)
{
    gk_parts *parts = s->parts;
    if (!part.written.size)
        return GK_OK;
    if (part.is_plural && parts->plural == GK_NO_PART)
        parts->plural = (int32_t)parts->list.count;
    if (part.kind == GK_PART_PLACEHOLDER || part.kind == GK_PART_LONE_TAG)
        choose_shown(s->rules, &part);
    part.partner = part.parent = GK_NO_PART;
    return GK_PUSH(&parts->list, part);
}

static gk_status add_text(splitter *s, const char *from, const char *to)
{
    return add_part(s, (gk_part){GK_PART_TEXT, .written = {from, (size_t)(to - from)}});
}

static gk_status split_range(splitter *s, size_t start, size_t end)
{
    const char *text = s->text.text + start, *stop = s->text.text + end;
    for (const char *at = text; at < stop;) {
        gk_part part;
        part.written.size = 0;
        if (s->starts_a_part[(uint8_t)*at])
            GK_TRY(read_part(s, at, &part));
        if (!part.written.size || part.written.size > (size_t)(stop - at)) {
            at++;
            continue;
        }
        GK_TRY(add_text(s, text, at));
        GK_TRY(add_part(s, part));
        text = at += part.written.size;
    }
    return add_text(s, text, stop);
}

/* Of Fluent's syntax, only a whole `{ ... }` is filled in with text. */
static gk_status add_given(splitter *s, gk_format_part given)
{
    gk_slice written = {s->text.text + given.range.start, given.range.end - given.range.start};
    gk_part part = {GK_PART_LONE_TAG, written, .is_format_tag = given.is_tag};
    for (size_t i = 1; !given.is_tag && i < written.size; i++)
        part.is_plural |= written.text[i - 1] == '-' && written.text[i] == '>';
    if (given.is_tag)
        part.name = (gk_slice){written.text + 1, written.size - 2};
    else if (written.size && *written.text == '{' && written.text[written.size - 1] == '}')
        part.kind = GK_PART_PLACEHOLDER;
    return add_part(s, part);
}

static void mark_first_bytes(splitter *s)
{
    const gk_string_rules *rules = s->rules;
    for (const char *at = "\r\n$%#"; *at; at++)
        s->starts_a_part[(uint8_t)*at] = true;
    if (rules->newline)
        s->starts_a_part[(uint8_t)*rules->newline] = true;
    for (size_t i = 0; i < rules->markup.count; i++)
        s->starts_a_part[(uint8_t)*rules->markup.items[i].open] = true;
    for (size_t i = 0; i < rules->placeholders.count; i++)
        s->starts_a_part[(uint8_t)*rules->placeholders.items[i].open] = true;
}

gk_status gk_parts_split(const gk_string_rules *rules, gk_slice text, gk_format_parts given,
                         gk_parts *parts)
{
    splitter s = {.rules = rules, .text = text, .parts = parts};
    mark_first_bytes(&s);
    parts->list.count = 0;
    parts->plural = parts->crossing_tag = GK_NO_PART;
    size_t start = 0;
    for (size_t i = 0; i < given.count; i++) {
        GK_TRY(split_range(&s, start, given.items[i].range.start));
        GK_TRY(add_given(&s, given.items[i]));
        start = given.items[i].range.end;
    }
    GK_TRY(split_range(&s, start, text.size));
    return gk_pair_tags(parts);
}

void gk_parts_free(gk_parts *parts)
{
    free(parts->list.items);
    free(parts->closers.items);
    free(parts->open_tags.items);
}
