/* Markup, direction and line breaking together. The first byte is the width of the box. Whatever
 * the text, nothing but spaces may be lost, and tags must come out well nested. */
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "text/clusters.h"
#include "text/direction.h"
#include "text/reorder.h"
#include "text/wrap.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const gk_brackets markup[] = {{"<", ">"}, {"【", "】"}};
static const gk_brackets placeholders[] = {{"{", "}"}, {"$", "$"}, {"%", ""}};
static const gk_sample samples[] = {{{.text = "<i>"}, "ab c"}, {{.text = "{a}"}, ""}};
static const gk_string_rules rules = {
    .markup = {markup, GK_COUNT(markup)},
    .placeholders = {placeholders, GK_COUNT(placeholders)},
    .samples = {samples, GK_COUNT(samples)},
    .newline = "|",
};

static void require(bool holds)
{
    if (!holds)
        abort();
}

/* A sum over what is written, in which the order does not count. */
static uint64_t sum_of(const gk_symbols *symbols)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < symbols->count; i++) {
        gk_symbol symbol = symbols->items[i];
        bool may_change = symbol.id == ' ' || symbol.id == '-' || symbol.id == 0xAD;
        if (symbol.role == GK_ROLE_PART)
            sum += ((uint64_t)symbol.id + 1) << 32;
        else if (symbol.role == GK_ROLE_CHAR || symbol.role == GK_ROLE_OTHER_CASE)
            sum += may_change ? 0 : symbol.id;
    }
    return sum;
}

static void require_nested(const gk_symbols *symbols, const gk_parts *parts)
{
    int32_t inside = GK_NO_PART;
    for (size_t i = 0; i < symbols->count; i++) {
        gk_symbol symbol = symbols->items[i];
        if (symbol.role == GK_ROLE_OPEN) {
            require(parts->list.items[symbol.id].parent == inside);
            inside = symbol.id;
        } else if (symbol.role == GK_ROLE_CLOSE) {
            require(parts->list.items[symbol.id].partner == inside);
            inside = parts->list.items[inside].parent;
        }
    }
    require(inside == GK_NO_PART);
}

typedef struct layout {
    gk_parts parts;
    gk_symbols symbols, cased, broken, reordered;
    gk_directions directions;
    gk_text_lines lines;
    gk_reordering scratch;
    gk_buffer written;
} layout;

static void lay_out(gk_slice text, gk_room room, const gk_cpset *pictures, layout *l)
{
    require(gk_parts_split(&rules, text, (gk_format_parts){0}, &l->parts) == GK_OK);
    require(gk_symbols_of(&l->parts, &l->symbols) == GK_OK);
    gk_symbols_write(&l->symbols, &l->parts, "|", &l->written);
    require(l->written.size == text.size && !strcmp(gk_buffer_text(&l->written), text.text));

    gk_mark_clusters(&l->symbols);
    require(gk_find_directions(&l->symbols, NULL, pictures, &l->directions) == GK_OK);
    require(gk_symbols_change_case(&l->symbols, GK_CASE_UPPER, "el", &l->cased) == GK_OK);
    for (int way = 0; way < 3; way++) {
        gk_wrapping how = {{&room, 1}, way ? GK_WRAP_UNICODE : GK_WRAP_WORDS, way == 2, "ja"};
        require(gk_wrap_symbols(&l->cased, &how, &l->lines) == GK_OK);
    }
    require(gk_insert_breaks(&l->cased, &l->lines, &l->broken) == GK_OK);
    require(sum_of(&l->broken) == sum_of(&l->symbols));
    if (l->parts.crossing_tag != GK_NO_PART)
        return;
    require(gk_reorder(&l->broken, &l->parts, &l->scratch, &l->reordered) == GK_OK);
    require(sum_of(&l->reordered) == sum_of(&l->symbols));
    require_nested(&l->reordered, &l->parts);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static gk_glyph glyphs[] = {{0, .xadvance = 7},
                                {' ', .xadvance = 3},
                                {'-', .xadvance = 4},
                                {'A', .xadvance = -2},
                                {0xAD, .xadvance = 0}};
    static gk_descriptor font = {.glyphs = {.items = glyphs, .count = GK_COUNT(glyphs)}};
    static gk_advances advances;
    static gk_cpset pictures;
    if (!size)
        return 0;
    if (!advances.font)
        require(gk_advances_index(&font, &advances) == GK_OK);
    gk_buffer text = {0};
    gk_buffer_add(&text, bytes + 1, gk_utf8_check((const char *)bytes + 1, size - 1));
    layout l = {0};
    lay_out((gk_slice){gk_buffer_text(&text), strlen(gk_buffer_text(&text))},
            (gk_room){&advances, bytes[0] + 1}, &pictures, &l);
    gk_symbols *all[] = {&l.symbols, &l.cased, &l.broken, &l.reordered};
    for (size_t i = 0; i < GK_COUNT(all); i++)
        free(all[i]->items);
    gk_parts_free(&l.parts);
    gk_directions_free(&l.directions);
    gk_text_lines_free(&l.lines);
    gk_reordering_free(&l.scratch);
    gk_buffer_free(&l.written);
    gk_buffer_free(&text);
    return 0;
}
