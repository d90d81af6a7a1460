/* A commented config to start from, fitted to a font. */
#include "tools/starter.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "charset/sets.h"
#include "font/facts.h"
#include "model/engine.h"
#include "syntax/yaml.h"
#include "tools/coverage.h"

enum { USUAL_SIZE = 32, REGULAR_WEIGHT = 400, ENOUGH_PERCENT = 90, ENGINES_ON_A_LINE = 8 };

/* What a CJK font is for: the region in its name, or else the first here whose set it covers.
 * Chinese comes first, since its fonts cover the Japanese set but Japanese fonts do not cover the
 * Chinese sets. */
static const struct region {
    const char *name_endings[2], *language, *test_set, *sets;
} regions[] = {
    {{" SC", " CN"}, "zh-Hans", "gb2312", "gb2312"},
    {{" TC", " TW"}, "zh-Hant", "big5", "big5"},
    {{" HK", " HC"}, "zh-HK", "big5", "big5"},
    {{" JP", " J"},
     "ja",
     "jis-level-1",
     "hiragana, katakana, cjk-punctuation, fullwidth, jis-level-1"},
    {{" KR", " K"}, "ko", "ks-x-1001", "ks-x-1001"},
};

static gk_status covers(const gk_font_facts *facts, const char *name, bool *enough)
{
    size_t set = 0;
    while (!gk_equal(gk_set_name(set), name))
        set++;
    gk_share share;
    GK_TRY(gk_share_of_set(facts->coverage, set, &share));
    *enough = share.had * 100 >= share.size * ENOUGH_PERCENT;
    return GK_OK;
}

static gk_status find_region(const gk_font_facts *facts, const struct region **found)
{
    *found = NULL;
    for (size_t i = 0; i < GK_COUNT(regions); i++) {
        bool enough;
        GK_TRY(covers(facts, regions[i].test_set, &enough));
        const char *family = facts->faces.items[facts->face].family;
        bool is_named = gk_ends_with(family, regions[i].name_endings[0]) ||
                        gk_ends_with(family, regions[i].name_endings[1]);
        if (enough && (!*found || is_named))
            *found = &regions[i];
    }
    return GK_OK;
}

static void add_axes(const gk_font_facts *facts, gk_buffer *out)
{
    gk_buffer_add_text(out, "    axes:\n");
    for (size_t i = 0; i < facts->axes.count; i++) {
        const gk_axis_facts *axis = &facts->axes.items[i];
        bool is_weight = gk_equal(axis->tag.text, "wght") && axis->most >= REGULAR_WEIGHT;
        gk_buffer_add_text(out, "      ");
        gk_yaml_add_scalar(out, axis->tag.text);
        gk_buffer_add_text(out, ": ");
        gk_buffer_add_decimal(out, is_weight ? GK_MAX(axis->least, REGULAR_WEIGHT) : axis->usual,
                              6);
        gk_buffer_add_text(out, " # from ");
        gk_buffer_add_decimal(out, axis->least, 3);
        gk_buffer_add_text(out, " to ");
        gk_buffer_add_decimal(out, axis->most, 3);
        gk_buffer_add_text(out, "\n");
    }
}

static void add_font(const gk_font_facts *facts, const char *path, gk_buffer *out)
{
    gk_face_facts face = facts->faces.items[facts->face];
    gk_buffer_add_text(out, "# A glyphkiln config for ");
    gk_buffer_add_printable(out, face.family);
    gk_buffer_add_text(out,
                       ". Bake it with `glyphkiln build FILE`.\n"
                       "# Paths are relative to this file, and the outputs are named after it.\n"
                       "version: 1\n\n"
                       "# A character comes from the first font that has it.\n"
                       "fonts:\n  - file: ");
    gk_yaml_add_scalar(out, path);
    gk_buffer_add_text(out, "\n");
    if (facts->faces.count > 1)
        gk_buffer_printf(out, "    face: %zu # of %zu; `glyphkiln inspect` lists them\n",
                         facts->face, facts->faces.count);
    if (facts->axes.count)
        add_axes(facts, out);
}

static void add_size(const gk_font_facts *facts, gk_buffer *out)
{
    if (facts->dots_per_em) {
        gk_buffer_printf(out,
                         "\n# A pixel font: use multiples of %d, without antialiasing.\n"
                         "size: %d\nantialias: false\n",
                         facts->dots_per_em, facts->dots_per_em);
    } else if (!facts->has_outlines && !facts->scales_strikes) {
        int nearest = facts->strikes.items[0];
        gk_buffer_add_text(out, "\n# A bitmap font, with only these sizes:");
        for (size_t i = 0; i < facts->strikes.count; i++) {
            int size = facts->strikes.items[i];
            nearest = abs(size - USUAL_SIZE / 2) < abs(nearest - USUAL_SIZE / 2) ? size : nearest;
            gk_buffer_printf(out, " %d", size);
        }
        gk_buffer_printf(out, "\nsize: %d\nantialias: false\n", nearest);
    } else {
        gk_buffer_printf(
            out, "\n# The font size in pixels. A list bakes one atlas for each size.\nsize: %d\n",
            USUAL_SIZE);
    }
}

static gk_status add_chars(const gk_font_facts *facts, gk_buffer *out)
{
    const struct region *region;
    bool has_ascii, has_latin;
    GK_TRY(find_region(facts, &region));
    GK_TRY(covers(facts, "ascii", &has_ascii));
    GK_TRY(covers(facts, "latin-1", &has_latin));
    const char *latin = !has_ascii || facts->is_symbol ? "all" : has_latin ? "latin-1" : "ascii";
    if (region)
        gk_buffer_printf(
            out, "\n# Chooses the glyphs and the punctuation of this region.\nlanguage: %s\n",
            region->language);
    gk_buffer_printf(out,
                     "\n# `glyphkiln chars --sets` lists the named sets. To bake just what a game\n"
                     "# shows, name its string files instead: {file: \"locale/*.po\"}\n"
                     "chars: [%s%s]\n",
                     region || gk_equal(latin, "latin-1") ? "ascii, " : "",
                     region ? region->sets : latin);
    return GK_OK;
}

static void add_output(const gk_font_facts *facts, gk_buffer *out)
{
    if (!facts->color_tables.count)
        gk_buffer_add_text(out, "\n# style:\n#   outline: {width: 1, color: \"#000000\"}\n");
    gk_buffer_add_text(out, "\noutput:\n  dir: out\n"
                            "  # preview: true # adds an HTML page to try the font in\n"
                            "  # `engine` chooses the descriptor format, and refuses settings that "
                            "it draws wrong:\n  #");
    for (size_t i = 0; gk_engines[i].name; i++)
        gk_buffer_printf(out, "%s %s", i == ENGINES_ON_A_LINE ? "\n  #" : "", gk_engines[i].name);
    gk_buffer_add_text(out, "\n  # engine: godot4\n");
}

gk_status gk_starter_write(const char *path, const char *face, gk_diag *diag, gk_buffer *out)
{
    gk_font_facts facts;
    gk_status status = gk_font_examine(path, face, diag, &facts);
    if (status == GK_OK) {
        add_font(&facts, path, out);
        add_size(&facts, out);
        status = add_chars(&facts, out);
        add_output(&facts, out);
    }
    gk_font_facts_free(&facts);
    return status;
}
