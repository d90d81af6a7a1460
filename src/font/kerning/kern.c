/* All the kerning among a set of glyphs, without shaping every pair.
 *
 * Each script is handled by itself, as one run. GPOS pair lookups are read directly, one row for
 * each first glyph. Only the pairs where that may give a wrong result are shaped: those of the
 * legacy table, of marks, of right-to-left scripts, and of glyphs in contextual lookups. */
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "font/glyphs.h"
#include "font/kerning/legacy.h"
#include "font/kerning/pair_shaper.h"
#include "font/kerning/pairpos.h"

enum { ROWS_IN_A_TASK = 32, MOST_SHAPED = 4 * GK_MAX_PAIRS };

/* What is known of a member of a run. */
enum {
    IN_SCRIPT = 1,        /* it is of the run's script; a pair needs one such member */
    SCRIPTLESS = 2,       /* it has no script; pairs of two such members belong to the Latin run */
    SKIPPABLE = 4,        /* a lookup may skip it, so shape the pairs that were read for it */
    IN_CONTEXT = 8,       /* shape it with every other such member */
    AFTER_ANY_GLYPH = 16, /* a contextual lookup moves it after any glyph */
};

typedef struct scratch {
    gk_kern_row row;
    hb_buffer_t *buffer;
    gk_lone_metrics *lone;
    gk_pairs pairs;
} scratch;

typedef struct run {
    const gk_font *font;
    gk_pair_shaper *shaper;
    size_t count;
    uint32_t *ids, *glyphs;
    uint8_t *traits;
    gk_members members;
    gk_pairpos pairpos;
    gk_member_pairs legacy;
    bool shapes_all_touched;
    GK_ARRAY(uint32_t) in_context;
    /* A member in no contextual lookup, tested in place of all such members; `count` if there is
     * none. */
    size_t stand_in;
    scratch *workers;
    atomic_size_t found, shaped;
} run;

static gk_status prepare_scratch(const run *r, scratch *own)
{
    if (own->buffer)
        return GK_OK;
    own->buffer = hb_buffer_create();
    own->lone = gk_zeroed(r->count, sizeof *own->lone);
    GK_TRY(gk_kern_row_init(&own->row, r->count));
    return own->lone && hb_buffer_pre_allocate(own->buffer, 2) ? GK_OK : GK_NO_MEMORY;
}

static int32_t shape_pair(const run *r, scratch *own, size_t first, size_t second)
{
    return gk_pair_shaper_measure(r->shaper, own->buffer,
                                  (uint32_t[]){r->glyphs[first], r->glyphs[second]},
                                  (gk_lone_metrics *[]){&own->lone[first], &own->lone[second]});
}

static bool belongs(const run *r, unsigned first, unsigned second)
{
    return ((first | second) & IN_SCRIPT) ||
           ((first & second & SCRIPTLESS) && r->shaper->script.script == HB_SCRIPT_LATIN);
}

/* Marks the pairs that contextual lookups may move. Returns whether it marked the whole row. */
static bool touch_context(const run *r, scratch *own, size_t first)
{
    gk_kern_row *row = &own->row;
    bool in_context = r->traits[first] & IN_CONTEXT;
    for (size_t i = 0; i < r->in_context.count; i++)
        if (in_context || (r->traits[r->in_context.items[i]] & AFTER_ANY_GLYPH))
            gk_kern_row_touch(row, r->in_context.items[i]);
    if (!in_context || r->stand_in == r->count ||
        shape_pair(r, own, first, r->stand_in) == row->units[r->stand_in])
        return false;
    for (size_t second = 0; second < r->count; second++)
        gk_kern_row_touch(row, second);
    return true;
}

static gk_status kern_row(run *r, scratch *own, size_t first)
{
    gk_kern_row *row = &own->row;
    gk_pairpos_read_row(&r->pairpos, first, row);
    gk_legacy_touch_row(&r->legacy, first, row);
    unsigned first_traits = r->traits[first];
    bool shapes_all =
        touch_context(r, own, first) || r->shapes_all_touched || (first_traits & SKIPPABLE);
    if (!row->is_touched)
        return gk_unless_out_of_memory(GK_OK);
    row->is_touched = false;
    unsigned shapes = SKIPPABLE | AFTER_ANY_GLYPH | (first_traits & IN_CONTEXT);
    double per_em = hb_face_get_upem(hb_font_get_face(r->font->shaper));
    size_t shaped = 0, before = own->pairs.count;
    for (size_t word = 0; word <= r->count / 64; word++) {
        for (; row->touched[word]; row->touched[word] &= row->touched[word] - 1) {
            size_t second = word * 64 + (size_t)gk_lowest_bit(row->touched[word]);
            int32_t units = row->units[second];
            row->units[second] = 0;
            if (!belongs(r, first_traits, r->traits[second]))
                continue;
            if (shapes_all || (r->traits[second] & shapes)) {
                units = shape_pair(r, own, first, second);
                shaped++;
            }
            double px = GK_CLAMP(units * r->font->em_px / per_em, -INT32_MAX, INT32_MAX - 1);
            gk_pair pair = {r->ids[first], r->ids[second], (int32_t)(px + copysign(0.5, px))};
            if (r->pairpos.right_to_left)
                pair = (gk_pair){pair.second, pair.first, pair.amount};
            if (pair.amount)
                GK_TRY(GK_PUSH(&own->pairs, pair));
        }
    }
    size_t found = own->pairs.count - before;
    bool is_too_many = (found && atomic_fetch_add(&r->found, found) + found > GK_MAX_PAIRS) ||
                       (shaped && atomic_fetch_add(&r->shaped, shaped) + shaped > MOST_SHAPED);
    return gk_unless_out_of_memory(is_too_many ? GK_BAD_INPUT : GK_OK);
}

static gk_status kern_rows(void *context, size_t task, int worker)
{
    run *r = context;
    GK_TRY(prepare_scratch(r, &r->workers[worker]));
    size_t end = GK_MIN((task + 1) * ROWS_IN_A_TASK, r->count);
    for (size_t first = task * ROWS_IN_A_TASK; first < end; first++)
        GK_TRY(kern_row(r, &r->workers[worker], first));
    return GK_OK;
}

/* HarfBuzz's list of a lookup's glyphs leaves out class 0, which means "any other glyph". To find
 * the rules that use it, this shapes each listed glyph after one glyph that is not listed. */
static gk_status probe_with_stand_in(run *r)
{
    r->stand_in = 0;
    while (r->stand_in < r->count && (r->traits[r->stand_in] & (IN_CONTEXT | SKIPPABLE)))
        r->stand_in++;
    if (r->stand_in == r->count || !r->in_context.count)
        return GK_OK;
    scratch *own = &r->workers[0];
    GK_TRY(prepare_scratch(r, own));
    gk_pairpos_read_row(&r->pairpos, r->stand_in, &own->row);
    for (size_t i = 0; i < r->in_context.count; i++) {
        size_t second = r->in_context.items[i];
        if (shape_pair(r, own, r->stand_in, second) != own->row.units[second])
            r->traits[second] |= AFTER_ANY_GLYPH;
    }
    memset(own->row.units, 0, r->count * sizeof *own->row.units);
    memset(own->row.touched, 0, (r->count / 64 + 1) * sizeof *own->row.touched);
    return GK_OK;
}

static gk_status read_lookups(run *r, hb_set_t *lookups, hb_set_t *contextual)
{
    hb_face_t *face = hb_font_get_face(r->shaper->font);
    hb_ot_shape_plan_collect_lookups(r->shaper->plan, HB_OT_TAG_GPOS, lookups);
    for (hb_codepoint_t index = HB_SET_VALUE_INVALID; hb_set_next(lookups, &index);) {
        bool needs_shaping;
        GK_TRY(gk_pairpos_add_lookup(&r->pairpos, index, &needs_shaping));
        if (needs_shaping)
            hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, index, contextual, contextual,
                                               contextual, NULL);
    }
    return hb_set_allocation_successful(lookups) && hb_set_allocation_successful(contextual)
               ? GK_OK
               : GK_NO_MEMORY;
}

static bool may_be_skipped(const run *r, uint32_t glyph)
{
    switch (hb_ot_layout_get_glyph_class(hb_font_get_face(r->shaper->font), glyph)) {
    case HB_OT_LAYOUT_GLYPH_CLASS_MARK:
        return true;
    case HB_OT_LAYOUT_GLYPH_CLASS_LIGATURE:
        return r->pairpos.flags & GK_LOOKUP_IGNORES_LIGATURES;
    default:
        return r->pairpos.flags & GK_LOOKUP_IGNORES_BASES;
    }
}

static gk_status prepare_run(run *r, hb_set_t *lookups, hb_set_t *contextual)
{
    unsigned axis_count;
    const int *coordinates = hb_font_get_var_coords_normalized(r->font->shaper, &axis_count);
    bool right_to_left = r->shaper->script.direction == HB_DIRECTION_RTL;
    r->pairpos = (gk_pairpos){.members = &r->members,
                              .gpos = gk_font_table(r->font, "GPOS"),
                              .gdef = gk_font_table(r->font, "GDEF"),
                              .coordinates = coordinates,
                              .axis_count = axis_count,
                              .right_to_left = right_to_left};
    GK_TRY(gk_members_init(&r->members, r->glyphs, r->count));
    GK_TRY(read_lookups(r, lookups, contextual));

    /* HarfBuzz uses the `kern` and `kerx` tables when GPOS does not kern this script. */
    bool all_listed = true;
    r->shapes_all_touched = right_to_left || hb_set_is_empty(lookups);
    if (r->shapes_all_touched) {
        all_listed = !gk_font_table(r->font, "kerx").size;
        GK_TRY(gk_legacy_list_pairs(gk_font_table(r->font, "kern"), &r->members, &r->legacy,
                                    &all_listed));
    }
    for (uint32_t i = 0; i < r->count; i++) {
        if (r->pairpos.subtables.count && may_be_skipped(r, r->glyphs[i]))
            r->traits[i] |= SKIPPABLE;
        /* Apple's state-machine tables list no glyphs, so any pair may be kerned. Shape all pairs
         * except those with Han or Hangul characters, which are too many. */
        if (hb_set_has(contextual, r->glyphs[i]) ||
            (!all_listed && gk_script_of(r->ids[i]) != HB_SCRIPT_HAN &&
             gk_script_of(r->ids[i]) != HB_SCRIPT_HANGUL)) {
            r->traits[i] |= IN_CONTEXT;
            GK_TRY(GK_PUSH(&r->in_context, i));
        }
    }
    return probe_with_stand_in(r);
}

static gk_status kern_run(run *r, gk_pool *pool, gk_pairs *pairs)
{
    hb_set_t *lookups = hb_set_create(), *contextual = hb_set_create();
    r->workers = gk_zeroed((size_t)gk_pool_size(pool), sizeof *r->workers);
    gk_status status = r->workers ? prepare_run(r, lookups, contextual) : GK_NO_MEMORY;
    if (status == GK_OK && (r->pairpos.subtables.count || r->legacy.count || r->in_context.count))
        status = gk_pool_run(pool, (r->count + ROWS_IN_A_TASK - 1) / ROWS_IN_A_TASK, kern_rows, r);

    for (int i = 0; r->workers && i < gk_pool_size(pool); i++) {
        scratch *own = &r->workers[i];
        if (status == GK_OK && !GK_RESERVE(pairs, own->pairs.count))
            status = GK_NO_MEMORY;
        for (size_t j = 0; status == GK_OK && j < own->pairs.count; j++)
            pairs->items[pairs->count++] = own->pairs.items[j];
        free(own->pairs.items);
        free(own->lone);
        gk_kern_row_free(&own->row);
        hb_buffer_destroy(own->buffer);
    }
    free(r->workers);
    free(r->in_context.items);
    free(r->legacy.items);
    gk_pairpos_free(&r->pairpos);
    gk_members_free(&r->members);
    hb_set_destroy(contextual);
    hb_set_destroy(lookups);
    return status;
}

/* The glyphs of one font, sorted into runs. */
typedef struct sorter {
    const gk_font_glyph *chosen;
    size_t count;
    hb_script_t *scripts; /* by glyph; HB_SCRIPT_INVALID for one that is not kerned */
    GK_ARRAY(hb_script_t) runs;
    uint32_t *ids, *glyphs; /* large enough for any run */
    uint8_t *traits;
} sorter;

static gk_status find_scripts(sorter *s)
{
    GK_TRY(GK_PUSH(&s->runs, HB_SCRIPT_LATIN));
    for (size_t i = 0; i < s->count; i++) {
        /* Shaping hides the soft hyphen, the one ignorable character that fonts draw. */
        bool takes_part = s->chosen[i].codepoint != 0xAD && s->chosen[i].glyph <= UINT16_MAX;
        hb_script_t script = takes_part ? gk_script_of(s->chosen[i].codepoint) : HB_SCRIPT_INVALID;
        s->scripts[i] = script = script == HB_SCRIPT_HIRAGANA ? HB_SCRIPT_KATAKANA : script;
        size_t known = s->runs.count;
        while (known && s->runs.items[known - 1] != script)
            known--;
        if (!known && takes_part && script != HB_SCRIPT_COMMON)
            GK_TRY(GK_PUSH(&s->runs, script));
    }
    return GK_OK;
}

/* Collects the members of one script's run. A pair of a kana and a Han character belongs to the
 * kana run. */
static size_t gather(sorter *s, hb_script_t script)
{
    size_t count = 0;
    for (size_t i = 0; i < s->count; i++) {
        hb_script_t own = s->scripts[i];
        if (own != script && own != HB_SCRIPT_COMMON &&
            !(script == HB_SCRIPT_KATAKANA && own == HB_SCRIPT_HAN))
            continue;
        s->ids[count] = s->chosen[i].id;
        s->glyphs[count] = s->chosen[i].glyph;
        s->traits[count++] = own == script ? IN_SCRIPT : own == HB_SCRIPT_COMMON ? SCRIPTLESS : 0;
    }
    return count;
}

gk_status gk_font_kern(const gk_font *font, const gk_font_glyph *chosen, size_t count,
                       gk_pool *pool, gk_pairs *pairs)
{
    if (!font->shaper || !count)
        return GK_OK;
    sorter s = {.chosen = chosen,
                .count = count,
                .scripts = gk_zeroed(count, sizeof *s.scripts),
                .ids = gk_zeroed(count, sizeof *s.ids),
                .glyphs = gk_zeroed(count, sizeof *s.glyphs),
                .traits = gk_zeroed(count, sizeof *s.traits)};
    gk_pair_shaper shaper;
    gk_status status = gk_pair_shaper_init(&shaper, font);
    if (status == GK_OK)
        status = s.scripts && s.ids && s.glyphs && s.traits ? find_scripts(&s) : GK_NO_MEMORY;
    for (size_t i = 0; i < s.runs.count && status == GK_OK; i++) {
        run r = {.font = font,
                 .shaper = &shaper,
                 .ids = s.ids,
                 .glyphs = s.glyphs,
                 .traits = s.traits,
                 .count = gather(&s, s.runs.items[i]),
                 .found = pairs->count};
        status = gk_pair_shaper_set_script(&shaper, s.runs.items[i]);
        if (status == GK_OK)
            status = kern_run(&r, pool, pairs);
    }
    gk_pair_shaper_free(&shaper);
    free(s.runs.items);
    free(s.scripts);
    free(s.ids);
    free(s.glyphs);
    free(s.traits);
    return gk_unless_out_of_memory(status);
}

gk_status gk_font_kern_exactly(const gk_font *font, const gk_font_glyph *chosen, size_t count,
                               gk_pool *pool, gk_pairs *pairs)
{
    /* Kerning is found in font units, and uses the em only to scale its results. */
    gk_font larger = *font;
    larger.em_px *= GK_STEPS_IN_A_PIXEL;
    return gk_font_kern(&larger, chosen, count, pool, pairs);
}
