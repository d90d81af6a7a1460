/* Which clusters of a string are shaped, and with which font and script. */
#include "bake/shape/clusters.h"

#include <stdlib.h>

#include "base/text.h"
#include "charset/unicode.h"
#include "text/direction.h"

enum { FIRST_MARK = 0x300, TEXT_STYLE = 0xFE0E, EMOJI_STYLE = 0xFE0F, AN_OBJECT = 0xFFFC };

static bool is_selector(uint32_t codepoint)
{
    return (codepoint >= 0xFE00 && codepoint <= EMOJI_STYLE) ||
           (codepoint >= 0xE0100 && codepoint <= 0xE01EF);
}

static bool is_ignorable(uint32_t codepoint)
{
    return codepoint >= 0xAD && gk_is_ignorable(codepoint);
}

/* ---- What needs shaping ---- */

static bool first_needs_shaping(const gk_shaping_rules *rules, uint32_t first)
{
    if (first < FIRST_MARK || is_ignorable(first))
        return false;
    return gk_script_needs_shaping(gk_script_tag(first)) || gk_is_right_to_left(first) ||
           (first > 0xFFFF && rules->only_up_to_ffff);
}

/* For a character that continues a cluster. *whole is the cluster as one character, while Unicode
 * has one for it. */
static bool next_needs_shaping(uint32_t *whole, uint32_t next)
{
    bool is_flag_tag = next >= 0xE0020 && next <= 0xE007F;
    if (is_ignorable(next))
        return is_selector(next) || is_flag_tag;
    *whole = gk_compose(*whole, next);
    return !*whole;
}

gk_needs gk_find_needs(const gk_shaping_rules *rules, const gk_symbols *symbols)
{
    gk_needs needs = {0};
    uint32_t whole = 0;
    for (size_t i = 0; i < symbols->count && !(needs.shaping && needs.reordering); i++) {
        gk_symbol symbol = symbols->items[i];
        if (symbol.role != GK_ROLE_CHAR)
            continue;
        needs.reordering |= gk_is_right_to_left(symbol.id);
        if (!symbol.joined)
            whole = symbol.id;
        if (!needs.shaping)
            needs.shaping = symbol.joined ? next_needs_shaping(&whole, symbol.id)
                                          : first_needs_shaping(rules, symbol.id);
    }
    return needs;
}

/* ---- Fonts ---- */

static bool font_has(const gk_picker *picker, int32_t font, uint32_t letter)
{
    return gk_cpset_has(&picker->drawable[font], letter) || is_ignorable(letter);
}

static bool follows_selector(const gk_font *font, uint32_t base, uint32_t selector)
{
    if (selector == EMOJI_STYLE || selector == TEXT_STYLE)
        return gk_font_is_in_color(font) == (selector == EMOJI_STYLE);
    return gk_font_has_variant(font, base, selector);
}

/* The first font that has all the letters, in the form that they ask for; or else in any form; or
 * else the font of the first letter. */
static int32_t font_for(const gk_picker *picker, const uint32_t *letters, size_t count,
                        uint32_t *lacks_variant)
{
    int32_t found = GK_NONE;
    uint32_t selector = count > 1 && is_selector(letters[1]) ? letters[1] : 0;
    for (int32_t font = 0; count > 1 && font < (int32_t)picker->chain->fonts.count; font++) {
        size_t had = 0;
        while (had < count && font_has(picker, font, letters[had]))
            had++;
        if (had < count)
            continue;
        if (!selector ||
            follows_selector(picker->chain->fonts.items[font].font, letters[0], selector))
            return font;
        found = found == GK_NONE ? font : found;
    }
    if (found != GK_NONE && selector != EMOJI_STYLE && selector != TEXT_STYLE && !*lacks_variant)
        *lacks_variant = letters[0];
    return found != GK_NONE ? found : gk_pick_font(picker, letters[0]);
}

/* ---- Listing the clusters ---- */

static gk_status list_letters(const gk_picker *picker, const gk_symbols *symbols, gk_clusters *out)
{
    out->letters.count = out->symbols.count = 0;
    if (!GK_RESERVE(&out->letters, symbols->count) || !GK_RESERVE(&out->symbols, symbols->count))
        return GK_NO_MEMORY;
    for (uint32_t i = 0; i < symbols->count; i++) {
        gk_symbol symbol = symbols->items[i];
        bool is_char = symbol.role == GK_ROLE_CHAR && !gk_is_direction_control(symbol.id);
        bool starts_sample =
            symbol.role == GK_ROLE_SAMPLE && symbols->items[i - 1].role != GK_ROLE_SAMPLE;
        if (!is_char && !starts_sample && symbol.role != GK_ROLE_BREAK)
            continue;
        out->letters.items[out->letters.count++] =
            is_char ? gk_recipe_shown(picker->recipe, symbol.id) : AN_OBJECT;
        out->symbols.items[out->symbols.count++] = i;
    }
    return GK_OK;
}

/* Whether a font may draw the letter: it is text, and it is not excluded, an image or blank. */
static bool is_for_a_font(const gk_picker *picker, gk_symbol symbol, uint32_t letter)
{
    return symbol.role == GK_ROLE_CHAR && gk_can_have_glyph(symbol.id) &&
           !gk_cpset_has(picker->excluded, symbol.id) && !gk_cpset_has(picker->pictures, letter) &&
           !is_ignorable(letter);
}

/* Reads the cluster at the letter `start`, and returns its end. It ends early at a mark that its
 * font lacks, so that another font can draw the mark. */
static uint32_t read_cluster(const gk_shaping_rules *rules, const gk_symbols *symbols,
                             uint32_t start, gk_clusters *out, gk_cluster *cluster)
{
    const gk_picker *picker = rules->picker;
    const uint32_t *letters = out->letters.items, *origins = out->symbols.items;
    gk_symbol first = symbols->items[origins[start]];
    *cluster = (gk_cluster){start, GK_NONE, GK_NO_SCRIPT, first.level, false, false};
    if (!is_for_a_font(picker, first, letters[start]))
        return start + 1;
    uint32_t end = start + 1;
    enum { LONGEST_CLUSTER = 64 };
    while (end < out->letters.count && end - start < LONGEST_CLUSTER &&
           symbols->items[origins[end]].joined &&
           !gk_cpset_has(picker->excluded, symbols->items[origins[end]].id))
        end++;
    int32_t font = font_for(picker, letters + start, end - start, &out->lacks_variant);
    if (font == GK_NONE || !gk_font_can_shape(picker->chain->fonts.items[font].font))
        return start + 1;
    cluster->font = font;
    cluster->script = gk_script_tag(letters[start]);
    /* Punctuation that is turned round gets an id too. As a character, an engine would kern it with
     * its new neighbour, and a game could take it for the start of a tag. */
    cluster->is_needed = first_needs_shaping(rules, first.id) ||
                         (first.level % 2 && first.id != ' ' && !gk_is_digit((int)first.id));
    for (uint32_t i = start + 1, whole = letters[start]; i < end; i++) {
        if (!font_has(picker, font, letters[i]))
            return i;
        cluster->is_needed |= next_needs_shaping(&whole, letters[i]);
    }
    return end;
}

/* Punctuation and spaces take the script of the letter before them, or else of the one after. They
 * are shaped along with that letter when one font draws both. */
static void lend_script(const gk_shaping_rules *rules, const gk_cluster *letter, uint32_t first,
                        gk_cluster *cluster)
{
    if (!letter || letter->font == GK_NONE)
        return;
    cluster->script = letter->script;
    bool shapes_all = rules->picker->recipe->strings.shape == GK_SHAPE_ALL;
    if (cluster->is_needed || !(shapes_all || gk_script_needs_shaping(letter->script)))
        return;
    const gk_font *font = rules->picker->chain->fonts.items[letter->font].font;
    if (first == ' ' && gk_font_unshaped(font, ' ').glyph)
        cluster->font = letter->font;
    cluster->is_shaped |= cluster->font == letter->font && !gk_is_digit((int)first);
}

static void choose_shaped(const gk_shaping_rules *rules, gk_clusters *clusters)
{
    bool shapes_all = rules->picker->recipe->strings.shape == GK_SHAPE_ALL;
    gk_cluster *list = clusters->list.items, *end = list + clusters->list.count;
    const gk_cluster *letter = list;
    while (letter < end && !letter->script)
        letter++;
    letter = letter < end ? letter : NULL;
    for (gk_cluster *at = list; at < end; at++) {
        at->is_shaped = at->font != GK_NONE && (at->is_needed || shapes_all);
        if (at->script)
            letter = at;
        else if (at->font != GK_NONE)
            lend_script(rules, letter, clusters->letters.items[at->start], at);
    }
}

gk_status gk_clusters_find(const gk_shaping_rules *rules, const gk_symbols *symbols,
                           gk_clusters *clusters)
{
    GK_TRY(list_letters(rules->picker, symbols, clusters));
    clusters->list.count = clusters->lacks_variant = 0;
    if (!GK_RESERVE(&clusters->list, clusters->letters.count + 1))
        return GK_NO_MEMORY;
    uint32_t start = 0;
    while (start < clusters->letters.count)
        start = read_cluster(rules, symbols, start, clusters,
                             &clusters->list.items[clusters->list.count++]);
    clusters->list.items[clusters->list.count] = (gk_cluster){.start = start, .font = GK_NONE};
    choose_shaped(rules, clusters);
    return GK_OK;
}

void gk_clusters_free(gk_clusters *clusters)
{
    free(clusters->letters.items);
    free(clusters->symbols.items);
    free(clusters->list.items);
}
