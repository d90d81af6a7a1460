/* Reporting the strings that do not fit their boxes. */
#include "bake/strings/overflow.h"

#include "bake/strings/faults.h"

enum { LISTED = 100 };

static gk_severity severity_of(const gk_recipe *recipe)
{
    return recipe->strings.overflow == GK_OVERFLOW_ERROR ? GK_ERROR : GK_WARNING;
}

static gk_status report(const gk_recipe *recipe, const gk_string *string, gk_laid_string laid,
                        gk_diag *diag)
{
    gk_buffer text = {0};
    int32_t extra_width = laid.width - laid.box_width, extra_lines = laid.lines - laid.box_lines;
    gk_buffer_printf(&text, "%s is ", gk_string_label(string).text);
    if (extra_width > 0)
        gk_buffer_printf(&text, "%d px too wide%s", extra_width, extra_lines > 0 ? " and " : "");
    if (extra_lines > 0)
        gk_buffer_printf(&text, "%d line%s too long", extra_lines, gk_plural((size_t)extra_lines));
    gk_buffer_printf(&text, " in the atlas \"%s\": it takes %d px in %d line%s, ", recipe->name,
                     laid.width, laid.lines, gk_plural((size_t)laid.lines));
    gk_buffer_printf(&text, "and its box has %d px and %d line%s", laid.box_width, laid.box_lines,
                     gk_plural((size_t)laid.box_lines));
    gk_buffer_add_text(&text, "; shorten the text, or give it a larger box in `strings.boxes`");
    gk_status status = gk_buffer_status(&text);
    if (status == GK_OK)
        gk_report(diag, severity_of(recipe), string->place, "overflow", "%s", text.bytes);
    gk_buffer_free(&text);
    return status;
}

gk_status gk_add_overflow(const gk_recipe *recipe, const gk_string *string, gk_laid_string laid,
                          gk_diag *diag, gk_overflows *overflows)
{
    /* The report is written when the strings are gone. */
    const char **texts[] = {&laid.key, &laid.place.file, &laid.place.sheet};
    for (size_t i = 0; i < GK_COUNT(texts); i++)
        if (*texts[i] && !(*texts[i] = gk_arena_text(&overflows->arena, *texts[i])))
            return GK_NO_MEMORY;
    laid.file = laid.text = laid.shown = NULL;
    GK_TRY(GK_PUSH(&overflows->list, laid));
    bool is_listed =
        recipe->strings.overflow != GK_OVERFLOW_IGNORE && overflows->list.count <= LISTED;
    return is_listed ? report(recipe, string, laid, diag) : GK_OK;
}

gk_status gk_end_overflows(const gk_recipe *recipe, const gk_overflows *overflows, gk_diag *diag)
{
    size_t count = overflows->list.count;
    if (count > LISTED && recipe->strings.overflow != GK_OVERFLOW_IGNORE)
        gk_report(diag, severity_of(recipe), gk_recipe_place(recipe, "strings.boxes"), "overflow",
                  "the atlas \"%s\" has %zu more string%s that %s not fit, %zu in all; --report "
                  "lists every one",
                  recipe->name, count - LISTED, gk_plural(count - LISTED),
                  count - LISTED == 1 ? "does" : "do", count);
    return count && recipe->strings.overflow == GK_OVERFLOW_ERROR ? GK_BAD_INPUT : GK_OK;
}
