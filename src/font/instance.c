/* Variable fonts: choosing one instance for both FreeType and HarfBuzz. */
#include "font/instance.h"

#include <math.h>
#include <stdlib.h>

#include "base/names.h"
#include "base/text.h"
#include "font/features.h"

enum { REGULAR_WEIGHT = 400, FAR_FROM_REGULAR = 100 };

static gk_status apply_named_instance(gk_font *font, gk_diag *diag)
{
    const FT_MM_Var *variations = font->variations;
    gk_located_text wanted = font->entry->instance;
    gk_buffer name = {0}, known = {0};
    const FT_Var_Named_Style *found = NULL;
    for (FT_UInt i = 0; i < variations->num_namedstyles && !found; i++) {
        gk_buffer_resize(&name, 0);
        gk_face_add_name(&font->faces[0].face, variations->namedstyle[i].strid, &name);
        gk_buffer_add_listed(&known, gk_buffer_text(&name));
        if (gk_equal_loosely(wanted.text, gk_buffer_text(&name)))
            found = &variations->namedstyle[i];
    }
    gk_status status = gk_worse(gk_buffer_status(&name), gk_face_status(&font->faces[0].face, 0));
    if (status == GK_OK && !found)
        status =
            gk_error(diag, wanted.place, "unknown-instance", "%s has no instance \"%s\"; it has %s",
                     font->entry->file.text, wanted.text, known.size ? known.bytes : "only axes");
    /* FreeType 2.12 gives these as unsigned, so a slant of -10 would come out upright. */
    for (FT_UInt i = 0; found && i < variations->num_axis; i++)
        font->coordinates[i] = (int32_t)(uint32_t)found->coords[i];
    gk_buffer_free(&name);
    gk_buffer_free(&known);
    return status;
}

static void describe_axis(const FT_Var_Axis *axis, gk_buffer *out)
{
    gk_buffer_add_listed(out, gk_tag_of((uint32_t)axis->tag).text);
    gk_buffer_add_text(out, " from ");
    gk_buffer_add_decimal(out, (double)axis->minimum / GK_FIXED_ONE, 3);
    gk_buffer_add_text(out, " to ");
    gk_buffer_add_decimal(out, (double)axis->maximum / GK_FIXED_ONE, 3);
}

/* FreeType would accept an unknown axis, or a value out of range, without an error. */
static gk_status apply_axis(gk_font *font, gk_axis_value given, gk_diag *diag)
{
    gk_buffer known = {0};
    bool exists = false, applied = false;
    double fixed = round(given.value * GK_FIXED_ONE);
    for (FT_UInt i = 0; i < font->variations->num_axis; i++) {
        const FT_Var_Axis *axis = &font->variations->axis[i];
        describe_axis(axis, &known);
        if (!gk_equal(gk_tag_of((uint32_t)axis->tag).text, given.tag.text))
            continue;
        exists = true;
        applied = fixed >= (double)axis->minimum && fixed <= (double)axis->maximum;
        if (applied)
            font->coordinates[i] = (FT_Fixed)fixed;
    }
    gk_status status = GK_OK;
    if (!exists)
        status = gk_error(diag, given.tag.place, "unknown-axis", "%s has no axis \"%s\"; it has %s",
                          font->entry->file.text, given.tag.text, gk_buffer_text(&known));
    else if (!applied)
        status = gk_error(diag, given.tag.place, "axis-range",
                          "the value of %s is out of range; %s has %s", given.tag.text,
                          font->entry->file.text, gk_buffer_text(&known));
    gk_buffer_free(&known);
    return status;
}

static bool weight_was_chosen(const gk_font_entry *entry)
{
    for (size_t i = 0; i < entry->axes.count; i++)
        if (gk_equal(entry->axes.items[i].tag.text, "wght"))
            return true;
    return entry->instance.text != NULL;
}

static void note_style(gk_font *font, gk_diag *diag)
{
    for (FT_UInt i = 0; i < font->variations->num_axis; i++) {
        const FT_Var_Axis *axis = &font->variations->axis[i];
        if (axis->tag == HB_OT_TAG_VAR_AXIS_SLANT || axis->tag == HB_OT_TAG_VAR_AXIS_ITALIC)
            font->is_slanted |= font->coordinates[i] != 0;
        if (axis->tag != HB_OT_TAG_VAR_AXIS_WEIGHT)
            continue;
        font->weight = (double)font->coordinates[i] / GK_FIXED_ONE;
        bool offers_regular = axis->minimum / GK_FIXED_ONE <= REGULAR_WEIGHT &&
                              axis->maximum / GK_FIXED_ONE >= REGULAR_WEIGHT;
        if (offers_regular && fabs(font->weight - REGULAR_WEIGHT) >= FAR_FROM_REGULAR &&
            !weight_was_chosen(font->entry))
            gk_warning(diag, font->entry->file.place, "default-weight",
                       "%s is a variable font whose default weight is %d; for regular text, set "
                       "`axes: {wght: 400}`",
                       font->entry->file.text, (int)font->weight);
    }
}

static gk_status set_shaper_coordinates(gk_font *font)
{
    FT_UInt count = font->variations->num_axis;
    bool is_default = true;
    for (FT_UInt i = 0; i < count; i++)
        is_default &= font->coordinates[i] == font->variations->axis[i].def;
    if (is_default) {
        free(font->coordinates);
        font->coordinates = NULL;
    }
    if (is_default || !font->shaper)
        return GK_OK;
    float *design = gk_zeroed(count, sizeof *design);
    if (!design)
        return GK_NO_MEMORY;
    for (FT_UInt i = 0; i < count; i++)
        design[i] = (float)font->coordinates[i] / GK_FIXED_ONE;
    hb_font_set_var_coords_design(font->shaper, design, count);
    free(design);
    return GK_OK;
}

gk_status gk_font_choose_instance(gk_font *font, gk_diag *diag)
{
    const gk_font_entry *entry = font->entry;
    if (!font->variations) {
        if (!entry->axes.count && !entry->instance.text)
            return GK_OK;
        gk_located_text asked = entry->axes.count ? entry->axes.items[0].tag : entry->instance;
        return gk_error(diag, asked.place, entry->axes.count ? "unknown-axis" : "unknown-instance",
                        "%s is not a variable font, so it has no \"%s\"", entry->file.text,
                        asked.text);
    }
    font->coordinates = gk_zeroed(font->variations->num_axis, sizeof *font->coordinates);
    if (!font->coordinates)
        return GK_NO_MEMORY;
    for (FT_UInt i = 0; i < font->variations->num_axis; i++)
        font->coordinates[i] = font->variations->axis[i].def;
    if (entry->instance.text)
        GK_TRY(apply_named_instance(font, diag));
    for (size_t i = 0; i < entry->axes.count; i++)
        GK_TRY(apply_axis(font, entry->axes.items[i], diag));
    note_style(font, diag);
    return set_shaper_coordinates(font);
}
