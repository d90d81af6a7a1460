/* Fuzzes the readers of descriptors and frames. A descriptor that is read must have the properties
 * that formats.h states. It must also stay the same when it is written and read again, in each
 * format that can hold it. */
#include <stdlib.h>

#include "base/utf8.h"
#include "descriptor/formats.h"
#include "model/compare.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool promise)
{
    if (!promise)
        abort();
}

static void check_promises(const gk_descriptor *font)
{
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const gk_glyph *glyph = &font->glyphs.items[i];
        require(glyph->id < GK_CODEPOINT_END && (size_t)glyph->page < font->pages.count);
        require(glyph->x >= 0 && glyph->y >= 0 && glyph->width >= 0 && glyph->height >= 0);
        require(i == 0 || glyph[-1].id < glyph->id);
    }
    for (size_t i = 1; i < font->pairs.count; i++)
        require(gk_pair_compare(&font->pairs.items[i - 1], &font->pairs.items[i]) < 0);
}

static void check_round_trip(const gk_descriptor *font, gk_format format)
{
    static uint8_t texels[4 * 4 * 4] = {1, 2, 3, 4, 5, 6, 7, 8};
    gk_bitmap pages[256];
    for (size_t i = 0; i < font->pages.count; i++)
        pages[i] = (gk_bitmap){4, 4, 4, texels};

    gk_buffer file = {0};
    if (gk_descriptor_write(font, format, &(gk_diag){0}, GK_NOWHERE, &file) == GK_OK) {
        gk_descriptor again;
        gk_comparison changes;
        require(gk_descriptor_parse_own(file.bytes, file.size, "f", &(gk_diag){0}, &again, NULL) ==
                GK_OK);
        require(gk_compare(&(gk_subject){font, pages, {0}, format},
                           &(gk_subject){&again, pages, {0}, format}, GK_EXACT, &changes) == GK_OK);
        require(!gk_comparison_differs(&changes) && !gk_comparison_repacked(&changes));
        gk_comparison_free(&changes);
        gk_descriptor_free(&again);
    }
    gk_buffer_free(&file);
}

static void check_message(void *user, const gk_diagnostic *diagnostic)
{
    (void)user;
    require(*diagnostic->message && diagnostic->line >= 0 && diagnostic->column >= 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gk_diag diag = {.handler = check_message};
    gk_descriptor font;
    gk_status status = gk_descriptor_parse((const char *)data, size, "f", &diag, &font, NULL);
    require(diag.errors == (status != GK_OK));
    if (status == GK_OK) {
        check_promises(&font);
        for (gk_format format = GK_FORMAT_TEXT; format < GK_FORMAT_FRAMES; format++)
            check_round_trip(&font, format);
    }
    gk_descriptor_free(&font);

    gk_frames_parse((const char *)data, size, "f", &diag, &font);
    gk_descriptor_free(&font);
    return 0;
}
