/* The letters that a box with `case` draws. They are baked, though no file may hold them. */
#include "bake/strings/cased.h"

#include <stdlib.h>

#include "bake/strings/faults.h"
#include "text/symbols.h"

static void add_new(const gk_string *string, const gk_symbols *cased, const gk_picker *picker,
                    gk_diag *diag, gk_cpset *chars)
{
    for (size_t i = 0; i < cased->count; i++) {
        uint32_t id = cased->items[i].id;
        if (!gk_is_drawn(cased->items[i]) || !gk_can_have_glyph(id) || gk_cpset_has(chars, id) ||
            gk_cpset_has(gk_charset_wanted(picker->charset), id))
            continue;
        gk_cpset_add(chars, id);
        if (!gk_cpset_has(picker->available, id) && !gk_cpset_has(picker->excluded, id) &&
            picker->recipe->missing != GK_MISSING_IGNORE)
            gk_warning(diag, string->place, "missing-character",
                       "no font of the atlas \"%s\" has %s, which %s needs after the `case` of its "
                       "box has changed it; add a font that has it",
                       picker->recipe->name, gk_char_label(id).text, gk_string_label(string).text);
    }
}

gk_status gk_add_cased_chars(const gk_string_set *strings, const gk_picker *picker, gk_diag *diag,
                             gk_cpset *chars)
{
    const gk_recipe *recipe = picker->recipe;
    gk_parts parts = {0};
    gk_symbols symbols = {0}, cased = {0};
    gk_status status = GK_OK;
    for (size_t i = 0; i < strings->list.count && status == GK_OK; i++) {
        const gk_string *string = &strings->list.items[i];
        if (!string->box || !string->box->letter_case || gk_string_is_too_long(string))
            continue;
        status = gk_parts_split(&recipe->strings, string->text, string->format_parts, &parts);
        if (status == GK_OK)
            status = gk_symbols_of(&parts, &symbols);
        if (status == GK_OK)
            status = gk_symbols_change_case(&symbols, string->box->letter_case, recipe->language,
                                            &cased);
        if (status == GK_OK)
            add_new(string, &cased, picker, diag, chars);
    }
    gk_parts_free(&parts);
    free(symbols.items);
    free(cased.items);
    return status;
}
