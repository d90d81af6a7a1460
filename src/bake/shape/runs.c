/* Shaping one string, run by run. */
#include "bake/shape/runs.h"

#include "text/direction.h"

typedef struct string_shaper {
    const gk_run_task *task;
    gk_shaping_result *result;
    size_t next_symbol; /* all before it have been passed on or replaced */

    /* The current run. */
    const gk_cluster *first, *end;
    const gk_font *font;
    bool is_right_to_left;
} string_shaper;

/* ---- What stays as it is ---- */

static uint32_t mirrored_if_drawable(const string_shaper *s, gk_symbol symbol)
{
    uint32_t mirrored = symbol.level % 2 ? gk_mirrored(symbol.id) : symbol.id;
    return gk_cpset_has(s->task->picker->available, mirrored) ? mirrored : symbol.id;
}

/* Passes on the symbols before `end`. With `drops_chars`, only those that are not characters. */
static gk_status pass_symbols(string_shaper *s, size_t end, bool drops_chars)
{
    for (; s->next_symbol < end; s->next_symbol++) {
        gk_symbol symbol = s->task->symbols->items[s->next_symbol];
        if (symbol.role == GK_ROLE_CHAR) {
            if (drops_chars || gk_is_direction_control(symbol.id))
                continue;
            symbol.id = mirrored_if_drawable(s, symbol);
            if (symbol.id != symbol.letter)
                gk_cpset_add(s->result->mirrors, symbol.id);
        }
        GK_TRY(GK_PUSH(&s->result->symbols, symbol));
    }
    return GK_OK;
}

/* ---- A run's glyphs ---- */

static gk_symbol symbol_at(const string_shaper *s, uint32_t letter)
{
    return s->task->symbols->items[s->task->clusters->symbols.items[letter]];
}

/* Whether the glyph is a whole cluster that is just a space. */
static bool is_lone_space(const string_shaper *s, const gk_run_glyphs *glyphs, size_t index)
{
    const gk_run_glyph *all = glyphs->items;
    uint32_t letter = all[index].cluster;
    if (symbol_at(s, letter).id != ' ' || (index && all[index - 1].cluster == letter) ||
        (index + 1 < glyphs->count && all[index + 1].cluster == letter))
        return false;
    size_t following = s->is_right_to_left ? index - 1 : index + 1;
    return (following < glyphs->count ? all[following].cluster : s->end->start) == letter + 1;
}

/* A space stays a space, so that an engine can wrap at it. What shaping adds to its advance moves
 * to the glyphs on its right. */
static void move_kerning_off_spaces(const string_shaper *s, gk_run_glyphs *glyphs)
{
    gk_shaped_glyph space = {0};
    int32_t owed = 0;
    for (size_t i = 0; i < glyphs->count; i++) {
        gk_shaped_glyph *shape = &glyphs->items[i].shape;
        if (is_lone_space(s, glyphs, i)) {
            space = space.glyph ? space : gk_font_unshaped(s->font, ' ');
            owed += shape->advance - space.advance;
            *shape = space;
        } else if (owed) {
            shape->x += owed;
            if (shape->advance) {
                shape->advance += owed;
                owed = 0;
            }
        }
    }
}

/* From left to right a mark follows its base, and so depends on where the base leaves the pen. */
static void tie_marks_to_bases(gk_run_glyphs *glyphs)
{
    int32_t from_base = 0;
    for (size_t i = 0; i < glyphs->count; i++) {
        gk_shaped_glyph *shape = &glyphs->items[i].shape;
        if (shape->advance)
            from_base = shape->advance - shape->x;
        else
            shape->from_base = from_base;
    }
}

/* Whether shaping gave a character the glyph and the place that it has anyway. */
static bool is_unchanged(const string_shaper *s, const gk_run_glyph *glyph)
{
    const gk_picker *picker = s->task->picker;
    gk_symbol symbol = symbol_at(s, glyph->cluster);
    uint32_t letter = gk_recipe_shown(picker->recipe, mirrored_if_drawable(s, symbol));
    gk_shaped_glyph own = gk_font_unshaped(s->font, letter), shape = glyph->shape;
    return shape.glyph == own.glyph && shape.advance == own.advance && !shape.x && !shape.y &&
           (symbol.id == ' ' || gk_pick_font(picker, letter) == s->first->font);
}

static gk_status add_glyphs(string_shaper *s, const gk_run_glyph *glyphs, size_t count)
{
    gk_symbol symbol = symbol_at(s, glyphs->cluster);
    symbol.role = GK_ROLE_GLYPH;
    /* HarfBuzz gives the place of a joiner to the next letter, which is still a unit to turn. */
    symbol.joined = symbol.joined && !s->is_right_to_left;
    for (size_t i = 0; i < count; i++) {
        if (!glyphs[i].shape.glyph)
            continue;
        gk_numbered_glyph glyph = {s->first->font, glyphs[i].shape,
                                   gk_script_joins(s->first->script), .uses = 1,
                                   .first_string = s->task->string};
        uint32_t index;
        GK_TRY(gk_glyph_table_add(&s->result->table, &glyph, &index));
        symbol.id = index;
        GK_TRY(GK_PUSH(&s->result->symbols, symbol));
        symbol.joined = true;
    }
    return GK_OK;
}

/* Takes the glyphs that draw the letters from their cluster up to `end`. *at is the cluster of the
 * string that holds the first of those letters, or an earlier one. */
static gk_status take_cluster(string_shaper *s, const gk_run_glyph *glyphs, size_t count,
                              uint32_t end, const gk_cluster **at)
{
    const uint32_t *origins = s->task->clusters->symbols.items;
    uint32_t start = glyphs->cluster;
    while ((*at)[1].start <= start)
        ++*at;
    bool is_needed = (*at)->is_needed;
    if (!is_needed && count == 1 && end == start + 1 && is_unchanged(s, glyphs))
        return GK_OK;
    GK_TRY(pass_symbols(s, origins[start], false));
    GK_TRY(add_glyphs(s, glyphs, count));
    for (uint32_t i = start; is_needed && i < end; i++)
        gk_cpset_add(s->result->consumed, symbol_at(s, i).id);
    return pass_symbols(s, origins[end - 1] + 1, true);
}

/* Goes through HarfBuzz's clusters in reading order. */
static gk_status take_glyphs(string_shaper *s, const gk_run_glyphs *glyphs)
{
    const gk_run_glyph *all = glyphs->items;
    const gk_cluster *at = s->first;
    size_t count = glyphs->count;
    for (size_t taken = 0, size; taken < count; taken += size) {
        size_t index = s->is_right_to_left ? count - 1 - taken : taken;
        uint32_t end = s->end->start;
        for (size = 1; taken + size < count; size++) {
            uint32_t cluster = all[s->is_right_to_left ? index - size : index + size].cluster;
            if (cluster != all[index].cluster) {
                end = cluster;
                break;
            }
        }
        const gk_run_glyph *leftmost = &all[s->is_right_to_left ? index + 1 - size : index];
        GK_TRY(take_cluster(s, leftmost, size, GK_MAX(end, leftmost->cluster + 1), &at));
    }
    return GK_OK;
}

static gk_status shape_run(string_shaper *s)
{
    const gk_run_task *task = s->task;
    s->font = task->picker->chain->fonts.items[s->first->font].font;
    s->is_right_to_left = s->first->level % 2;
    gk_run run = {task->clusters->letters.items,
                  task->clusters->letters.count,
                  s->first->start,
                  s->end->start,
                  s->first->script,
                  s->is_right_to_left};
    GK_TRY(gk_font_shape(s->font, task->shaper, run, task->scratch));
    move_kerning_off_spaces(s, task->scratch);
    if (!s->is_right_to_left)
        tie_marks_to_bases(task->scratch);
    return take_glyphs(s, task->scratch);
}

static bool share_a_run(const gk_cluster *a, const gk_cluster *b)
{
    return b->is_shaped && a->font == b->font && a->script == b->script && a->level == b->level;
}

gk_status gk_shape_runs(const gk_run_task *task, gk_shaping_result *result)
{
    string_shaper s = {.task = task, .result = result};
    const gk_cluster *last = task->clusters->list.items + task->clusters->list.count;
    for (s.first = task->clusters->list.items; s.first < last; s.first = s.end) {
        for (s.end = s.first + 1; s.first->is_shaped && share_a_run(s.first, s.end);)
            s.end++;
        if (s.first->is_shaped)
            GK_TRY(shape_run(&s));
    }
    return pass_symbols(&s, task->symbols->count, false);
}
