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
#include "tools/fact_writer.h"

enum { JSON_VERSION = 1 };

static gk_status put_coverage(gk_fact_writer *writer, const gk_cpset *coverage)
{
    gk_fact_int(writer, "characters", (int64_t)gk_cpset_count(coverage));
    gk_fact_begin_list(writer, "sets");
    for (size_t i = 0; gk_set_name(i); i++) {
        gk_share share;
        GK_TRY(gk_share_of_set(coverage, i, &share));
        if (writer->is_json) {
            gk_json_begin_object(&writer->json, NULL, GK_JSON_INLINE);
            gk_json_put_text(&writer->json, "name", gk_set_name(i));
            gk_json_put_int(&writer->json, "covered", (int64_t)share.had);
            gk_json_put_int(&writer->json, "size", (int64_t)share.size);
            gk_json_end(&writer->json);
        } else {
            gk_buffer row = {0};
            gk_buffer_printf(&row, "%-16s %3zu%%  %zu of %zu", gk_set_name(i),
                             share.had * 100 / share.size, share.had, share.size);
            gk_fact_row(writer, &row);
        }
    }
    gk_fact_end_list(writer);
    return GK_OK;
}

static void put_faces(gk_fact_writer *writer, const gk_font_facts *facts)
{
    gk_fact_begin_list(writer, "faces");
    for (size_t i = 0; i < facts->faces.count; i++) {
        gk_face_facts face = facts->faces.items[i];
        if (writer->is_json) {
            gk_json_begin_object(&writer->json, NULL, GK_JSON_INLINE);
            gk_json_put_text(&writer->json, "family", face.family);
            gk_json_put_text(&writer->json, "style", face.style);
            gk_json_end(&writer->json);
        } else {
            gk_buffer row = {0};
            gk_buffer_printf(&row, "%zu  %s %s", i, face.family, face.style);
            gk_fact_row(writer, &row);
        }
    }
    gk_fact_end_list(writer);
    gk_fact_int(writer, "face", (int64_t)facts->face);
}

static void put_axes(gk_fact_writer *writer, const gk_font_facts *facts)
{
    static const char *const keys[] = {"min", "max", "default"};
    static const char *const leads[] = {" from ", " to ", ", default "};
    gk_fact_begin_list(writer, "axes");
    for (size_t i = 0; i < facts->axes.count; i++) {
        const gk_axis_facts *axis = &facts->axes.items[i];
        double values[] = {axis->least, axis->most, axis->usual};
        if (writer->is_json) {
            gk_json_begin_object(&writer->json, NULL, GK_JSON_INLINE);
            gk_json_put_text(&writer->json, "tag", axis->tag.text);
            for (size_t j = 0; j < GK_COUNT(values); j++)
                gk_json_put_decimal(&writer->json, keys[j], values[j], 3);
            gk_json_end(&writer->json);
            continue;
        }
        gk_buffer row = {0};
        gk_buffer_add_text(&row, axis->tag.text);
        for (size_t j = 0; j < GK_COUNT(values); j++) {
            gk_buffer_add_text(&row, leads[j]);
            gk_buffer_add_decimal(&row, values[j], 3);
        }
        gk_fact_row(writer, &row);
    }
    gk_fact_end_list(writer);
}

static void put_words(gk_fact_writer *writer, const char *key, const char *const *words,
                      size_t count)
{
    gk_fact_begin_list(writer, key);
    for (size_t i = 0; i < count; i++)
        gk_fact_word(writer, words[i]);
    gk_fact_end_list(writer);
}

static gk_status put_font(gk_fact_writer *writer, const gk_font_facts *facts)
{
    gk_fact_text(writer, "type", "font");
    put_faces(writer, facts);
    gk_fact_text(writer, "format", facts->format);
    gk_fact_int(writer, "glyphs", (int64_t)facts->glyph_count);
    if (facts->units_per_em || writer->is_json)
        gk_fact_int(writer, "units_per_em", facts->units_per_em);
    if (facts->dots_per_em || writer->is_json)
        gk_fact_int(writer, "pixel_grid", facts->dots_per_em);
    put_axes(writer, facts);
    put_words(writer, "instances", facts->instances.items, facts->instances.count);
    gk_fact_begin_list(writer, "features");
    for (size_t i = 0; i < facts->features.count; i++)
        gk_fact_word(writer, facts->features.items[i].text);
    gk_fact_end_list(writer);
    gk_fact_begin_list(writer, "strikes");
    for (size_t i = 0; i < facts->strikes.count; i++) {
        char size[16];
        snprintf(size, sizeof size, "%d px", facts->strikes.items[i]);
        if (writer->is_json)
            gk_json_put_int(&writer->json, NULL, facts->strikes.items[i]);
        else
            gk_fact_word(writer, size);
    }
    gk_fact_end_list(writer);
    put_words(writer, "kerning", facts->kerning_tables.items, facts->kerning_tables.count);
    put_words(writer, "color", facts->color_tables.items, facts->color_tables.count);
    return put_coverage(writer, facts->coverage);
}

static gk_status put_descriptor(gk_fact_writer *writer, const gk_descriptor *descriptor,
                                gk_format format)
{
    gk_fact_text(writer, "type", "descriptor");
    gk_fact_text(writer, "format", gk_format_names[format]);
    gk_fact_text(writer, "face", descriptor->face ? descriptor->face : "");
    gk_fact_int(writer, "size", descriptor->size);
    gk_fact_int(writer, "line_height", descriptor->line_height);
    gk_fact_int(writer, "base", descriptor->base);
    if (format != GK_FORMAT_TEXT && format != GK_FORMAT_BINARY)
        gk_fact_text(writer, "mode", gk_mode_names[descriptor->mode]);
    gk_fact_int(writer, "page_width", descriptor->scale.width);
    gk_fact_int(writer, "page_height", descriptor->scale.height);
    gk_fact_begin_list(writer, "pages");
    for (size_t i = 0; i < descriptor->pages.count; i++)
        gk_fact_word(writer, descriptor->pages.items[i].file);
    gk_fact_end_list(writer);
    gk_fact_int(writer, "pairs", (int64_t)descriptor->pairs.count);
    gk_cpset *coverage = gk_cpset_new();
    if (!coverage)
        return GK_NO_MEMORY;
    for (size_t i = 0; i < descriptor->glyphs.count; i++)
        gk_cpset_add(coverage, descriptor->glyphs.items[i].id);
    gk_status status = put_coverage(writer, coverage);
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
    gk_fact_writer writer = {.json = {.out = out}, .is_json = as_json};
    if (as_json) {
        gk_json_begin_object(&writer.json, NULL, GK_JSON_LINES);
        gk_json_put_int(&writer.json, "version", JSON_VERSION);
    }
    gk_fact_text(&writer, "file", path);
    gk_status status;
    if (!face && is_descriptor(path)) {
        gk_descriptor descriptor = {0};
        gk_format format;
        status = gk_descriptor_load(path, diag, &descriptor, &format);
        if (status == GK_OK)
            status = put_descriptor(&writer, &descriptor, format);
        gk_descriptor_free(&descriptor);
    } else {
        gk_font_facts facts;
        status = gk_font_examine(path, face, diag, &facts);
        if (status == GK_OK)
            status = put_font(&writer, &facts);
        gk_font_facts_free(&facts);
    }
    if (as_json && status == GK_OK)
        gk_json_end(&writer.json);
    return status;
}
