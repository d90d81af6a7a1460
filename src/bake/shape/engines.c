/* Refusing the shaped glyphs that an engine would draw wrong. */
#include "bake/shape/shaped.h"
#include "bake/strings/faults.h"
#include "model/engine.h"

/* What the engine would do wrong with the glyph, or NULL. From right to left, a mark comes before
 * its letter, and so it may start a word. */
static const char *drawing_fault(const gk_engine *engine, const gk_numbered_glyph *shaped,
                                 const gk_glyph *glyph)
{
    bool is_mark = glyph->xadvance == 0 && glyph->width > 0;
    if (is_mark && !engine->draws_zero_advance)
        return "moves the pen by the width of a mark, which has no advance";
    if (is_mark && engine->drops_leading_marks && !shaped->shape.from_base)
        return "leaves out a mark that comes first in its word";
    if (glyph->xadvance < 0 && !engine->draws_negative_advance)
        return "moves the pen by the width of a glyph whose advance is below 0";
    return NULL;
}

gk_status gk_check_shaped_for_engines(const gk_recipe *recipe, const gk_string_set *strings,
                                      const gk_shaped_strings *shaped,
                                      const gk_descriptor *descriptor, gk_diag *diag)
{
    GK_ENGINES_EACH (engine, recipe->engines) {
        const char *fault = NULL;
        size_t first = SIZE_MAX;
        for (size_t i = 0; i < shaped->glyphs.count; i++) {
            const gk_numbered_glyph *glyph = &shaped->glyphs.items[i];
            const char *found =
                drawing_fault(engine, glyph, gk_descriptor_glyph(descriptor, glyph->drawn.id));
            if (found && glyph->first_string < first) {
                fault = found;
                first = glyph->first_string;
            }
        }
        if (fault)
            return gk_error(
                diag, strings->list.items[first].place, "engine-limit",
                "%s would draw %s incorrectly after it is shaped: it %s; draw the glyphs with your "
                "own code, and use `output.formats` instead of `output.engine`",
                engine->title, gk_string_label(&strings->list.items[first]).text, fault);
    }
    return GK_OK;
}
