/* Describing a font or a descriptor. docs/commands.md lists the JSON fields. */
#include "tools/inspect.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "charset/sets.h"
#include "descriptor/formats.h"
#include "font/facts.h"
#include "tools/coverage.h"
#include "tools/sheet.h"

enum { SHEET_VERSION = 1 };

static gk_status put_coverage(gk_sheet *sheet, const gk_cpset *coverage)
{
    gk_sheet_int(sheet, "characters", (int64_t)gk_cpset_count(coverage));
    gk_sheet_begin_list(sheet, "sets");
    for (size_t i = 0; gk_set_name(i); i++) {
        gk_share share;
        GK_TRY(gk_share_of_set(coverage, i, &share));
        if (sheet->is_json) {
            gk_json_begin_object(&sheet->json, NULL, GK_JSON_INLINE);
            gk_json_put_text(&sheet->json, "name", gk_set_name(i));
            gk_json_put_int(&sheet->json, "covered", (int64_t)share.had);
            gk_json_put_int(&sheet->json, "size", (int64_t)share.size);
            gk_json_end(&sheet->json);
        } else {
            gk_buffer row = {0};
            gk_buffer_printf(&row, "%-16s %3zu%%  %zu of %zu", gk_set_name(i),
                             share.had * 100 / share.size, share.had, share.size);
            gk_sheet_row(sheet, &row);
        }
    }
    gk_sheet_end_list(sheet);
    return GK_OK;
}

static void put_faces(gk_sheet *sheet, const gk_font_facts *facts)
{
    gk_sheet_begin_list(sheet, "faces");
    for (size_t i = 0; i < facts->faces.count; i++) {
        gk_face_facts face = facts->faces.items[i];
        if (sheet->is_json) {
            gk_json_begin_object(&sheet->json, NULL, GK_JSON_INLINE);
            gk_json_put_text(&sheet->json, "family", face.family);
            gk_json_put_text(&sheet->json, "style", face.style);
            gk_json_end(&sheet->json);
        } else {
            gk_buffer row = {0};
            gk_buffer_printf(&row, "%zu  %s %s", i, face.family, face.style);
            gk_sheet_row(sheet, &row);
        }
    }
    gk_sheet_end_list(sheet);
    gk_sheet_int(sheet, "face", (int64_t)facts->face);
}

static void put_axes(gk_sheet *sheet, const gk_font_facts *facts)
{
    static const char *const keys[] = {"min", "max", "default"};
    static const char *const leads[] = {" from ", " to ", ", default "};
    gk_sheet_begin_list(sheet, "axes");
    for (size_t i = 0; i < facts->axes.count; i++) {
        const gk_axis_facts *axis = &facts->axes.items[i];
        double values[] = {axis->least, axis->most, axis->usual};
        if (sheet->is_json) {
            gk_json_begin_object(&sheet->json, NULL, GK_JSON_INLINE);
            gk_json_put_text(&sheet->json, "tag", axis->tag.text);
            for (size_t j = 0; j < GK_COUNT(values); j++)
                gk_json_put_decimal(&sheet->json, keys[j], values[j], 3);
            gk_json_end(&sheet->json);
            continue;
        }
        gk_buffer row = {0};
        gk_buffer_add_text(&row, axis->tag.text);
        for (size_t j = 0; j < GK_COUNT(values); j++) {
            gk_buffer_add_text(&row, leads[j]);
            gk_buffer_add_decimal(&row, values[j], 3);
        }
        gk_sheet_row(sheet, &row);
    }
    gk_sheet_end_list(sheet);
}

static void put_words(gk_sheet *sheet, const char *key, const char *const *words, size_t count)
{
    gk_sheet_begin_list(sheet, key);
    for (size_t i = 0; i < count; i++)
        gk_sheet_word(sheet, words[i]);
    gk_sheet_end_list(sheet);
}

static gk_status put_font(gk_sheet *sheet, const gk_font_facts *facts)
{
    gk_sheet_text(sheet, "type", "font");
    put_faces(sheet, facts);
    gk_sheet_text(sheet, "format", facts->format);
    gk_sheet_int(sheet, "glyphs", (int64_t)facts->glyph_count);
    if (facts->units_per_em || sheet->is_json)
        gk_sheet_int(sheet, "units_per_em", facts->units_per_em);
    if (facts->dots_per_em || sheet->is_json)
        gk_sheet_int(sheet, "pixel_grid", facts->dots_per_em);
    put_axes(sheet, facts);
    put_words(sheet, "instances", facts->instances.items, facts->instances.count);
    gk_sheet_begin_list(sheet, "features");
    for (size_t i = 0; i < facts->features.count; i++)
        gk_sheet_word(sheet, facts->features.items[i].text);
    gk_sheet_end_list(sheet);
    gk_sheet_begin_list(sheet, "strikes");
    for (size_t i = 0; i < facts->strikes.count; i++) {
        char size[16];
        snprintf(size, sizeof size, "%d px", facts->strikes.items[i]);
        if (sheet->is_json)
            gk_json_put_int(&sheet->json, NULL, facts->strikes.items[i]);
        else
            gk_sheet_word(sheet, size);
    }
    gk_sheet_end_list(sheet);
    put_words(sheet, "kerning", facts->kerning_tables.items, facts->kerning_tables.count);
    put_words(sheet, "color", facts->color_tables.items, facts->color_tables.count);
    return put_coverage(sheet, facts->coverage);
}

static gk_status put_descriptor(gk_sheet *sheet, const gk_descriptor *descriptor, gk_format format)
{
    gk_sheet_text(sheet, "type", "descriptor");
    gk_sheet_text(sheet, "format", gk_format_names[format]);
    gk_sheet_text(sheet, "face", descriptor->face ? descriptor->face : "");
    gk_sheet_int(sheet, "size", descriptor->size);
    gk_sheet_int(sheet, "line_height", descriptor->line_height);
    gk_sheet_int(sheet, "base", descriptor->base);
    if (format != GK_FORMAT_TEXT && format != GK_FORMAT_BINARY)
        gk_sheet_text(sheet, "mode", gk_mode_names[descriptor->mode]);
    gk_sheet_int(sheet, "page_width", descriptor->scale.width);
    gk_sheet_int(sheet, "page_height", descriptor->scale.height);
    gk_sheet_begin_list(sheet, "pages");
    for (size_t i = 0; i < descriptor->pages.count; i++)
        gk_sheet_word(sheet, descriptor->pages.items[i].file);
    gk_sheet_end_list(sheet);
    gk_sheet_int(sheet, "pairs", (int64_t)descriptor->pairs.count);
    gk_cpset *coverage = gk_cpset_new();
    if (!coverage)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < descriptor->glyphs.count; i++)
        gk_cpset_add(coverage, descriptor->glyphs.items[i].id);
    gk_status status = put_coverage(sheet, coverage);
    free(coverage);
    return status;
}

/* By its start, or else by its ending, so that a damaged one gets a descriptor's diagnostics. */
static bool is_descriptor(const char *path)
{
    static const char *const starts[] = {"BMF", "info ", "<", "{", "\xEF\xBB\xBF"};
    static const char *const endings[] = {".fnt", ".xml", ".json"};
    char start[8];
    /* A Windows bitmap font may end in .fnt too. It starts with its version, 2.0 or 3.0. */
    if (gk_file_peek(path, start, sizeof start) > 1 && !start[0] &&
        (start[1] == 2 || start[1] == 3))
        return false;
    bool found = false;
    for (size_t i = 0; i < GK_COUNT(starts); i++)
        found |= gk_starts_with(start, starts[i]);
    for (size_t i = 0; i < GK_COUNT(endings); i++)
        found |= gk_equal_nocase(gk_path_extension(path), endings[i]);
    return found;
}

gk_status gk_inspect(const char *path, const char *face, bool as_json, gk_diag *diag,
                     gk_buffer *out)
{
    gk_sheet sheet = {.json = {.out = out}, .is_json = as_json};
    if (as_json) {
        gk_json_begin_object(&sheet.json, NULL, GK_JSON_LINES);
        gk_json_put_int(&sheet.json, "version", SHEET_VERSION);
    }
    gk_sheet_text(&sheet, "file", path);
    gk_status status;
    if (!face && is_descriptor(path)) {
        gk_descriptor descriptor = {0};
        gk_format format;
        status = gk_descriptor_load(path, diag, &descriptor, &format);
        if (status == GK_OK)
            status = put_descriptor(&sheet, &descriptor, format);
        gk_descriptor_free(&descriptor);
    } else {
        gk_font_facts facts;
        status = gk_font_examine(path, face, diag, &facts);
        if (status == GK_OK)
            status = put_font(&sheet, &facts);
        gk_font_facts_free(&facts);
    }
    if (as_json && status == GK_OK)
        gk_json_end(&sheet.json);
    return status;
}
