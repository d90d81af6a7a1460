/* Finding which tags of a string belong together. */
#include "text/tag_pairs.h"

#include <string.h>

#include "base/text.h"

/* A closing tag looks this many tags back for its partner, which keeps the time linear. */
enum { FURTHEST_PARTNER = 256 };

static bool is_closing(const gk_part *tag)
{
    return !tag->name.size || *tag->name.text == '/';
}

/* A tag that has a sample stands for something, and `<br/>` closes itself. */
static bool may_open(const gk_part *tag)
{
    return !tag->shown.text && tag->name.text[tag->name.size - 1] != '/';
}

static bool has_name(gk_slice opening, gk_slice name)
{
    if (opening.size < name.size)
        return false;
    for (size_t i = 0; i < name.size; i++)
        if (gk_lower(opening.text[i]) != gk_lower(name.text[i]))
            return false;
    int next = opening.size > name.size ? opening.text[name.size] : ' ';
    return !gk_is_letter(next) && !gk_is_digit(next) && next != '-' && next != '_';
}

static bool closes(const gk_part *closing, const gk_part *opening)
{
    if (closing->is_format_tag != opening->is_format_tag ||
        *closing->written.text != *opening->written.text)
        return false;
    if (closing->name.size <= 1)
        return true;
    gk_slice name = {closing->name.text + 1, closing->name.size - 1};
    while (name.size && name.text[name.size - 1] == ' ')
        name.size--;
    /* TextMeshPro ends `<#ff0000>` with `</color>`. */
    return has_name(opening->name, name) ||
           (*opening->name.text == '#' && has_name(name, (gk_slice){"color", 5}));
}

static void find_partner(gk_parts *parts, int32_t index)
{
    int32_t *open = parts->open_tags.items;
    size_t count = parts->open_tags.count;
    gk_part *closing = &parts->list.items[index];
    for (size_t i = count; i-- > 0 && count - i <= FURTHEST_PARTNER;) {
        gk_part *opening = &parts->list.items[open[i]];
        if (!closes(closing, opening))
            continue;
        opening->kind = GK_PART_OPENING_TAG;
        opening->partner = index;
        closing->kind = GK_PART_CLOSING_TAG;
        closing->partner = open[i];
        memmove(&open[i], &open[i + 1], (--parts->open_tags.count - i) * sizeof *open);
        return;
    }
}

static void find_parents(gk_parts *parts)
{
    gk_part *list = parts->list.items;
    int32_t around = GK_NO_PART;
    for (int32_t i = 0; i < (int32_t)parts->list.count; i++) {
        if (list[i].kind == GK_PART_OPENING_TAG) {
            list[i].parent = around;
            around = i;
        } else if (list[i].kind == GK_PART_CLOSING_TAG && list[i].partner == around) {
            around = list[around].parent;
        } else if (list[i].kind == GK_PART_CLOSING_TAG) {
            parts->crossing_tag = i;
            return;
        }
    }
}

gk_status gk_pair_tags(gk_parts *parts)
{
    parts->open_tags.count = 0;
    for (int32_t i = 0; i < (int32_t)parts->list.count; i++) {
        const gk_part *tag = &parts->list.items[i];
        if (tag->kind != GK_PART_LONE_TAG || !tag->name.text)
            continue;
        if (is_closing(tag))
            find_partner(parts, i);
        else if (may_open(tag))
            GK_TRY(GK_PUSH(&parts->open_tags, i));
    }
    find_parents(parts);
    return GK_OK;
}
