/* The atlas handle: reading one from a descriptor, and looking into one. */
#include <stdlib.h>

#include "api/handles.h"
#include "descriptor/formats.h"
#include "image/pages.h"

static int compare_corners(const void *a, const void *b)
{
    const gk_glyph *left = a, *right = b;
    if (left->page != right->page || left->channels != right->channels)
        return left->page != right->page ? GK_COMPARE(left->page, right->page)
                                         : GK_COMPARE(left->channels, right->channels);
    return left->y != right->y ? GK_COMPARE(left->y, right->y) : GK_COMPARE(left->x, right->x);
}

/* Counts a rectangle once, however many glyphs share it. */
static gk_status measure_covered(const gk_descriptor *descriptor, double *covered)
{
    gk_glyph *inked = gk_zeroed(descriptor->glyphs.count, sizeof *inked);
    if (!inked)
        return GK_NO_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < descriptor->glyphs.count; i++)
        if (descriptor->glyphs.items[i].width > 0 && descriptor->glyphs.items[i].height > 0)
            inked[count++] = descriptor->glyphs.items[i];
    gk_sort(inked, count, sizeof *inked, compare_corners);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || compare_corners(&inked[i - 1], &inked[i]) != 0)
            *covered += (double)inked[i].width * inked[i].height;
    free(inked);
    return GK_OK;
}

void gk_atlas_summarize(gk_atlas *atlas)
{
    const gk_descriptor *descriptor = &atlas->baked.descriptor;
    double room = 0;
    for (size_t i = 0; i < descriptor->pages.count; i++)
        room += (double)descriptor->pages.items[i].width * descriptor->pages.items[i].height;
    atlas->info = (gk_info){
        .face = descriptor->face ? descriptor->face : "",
        .size = descriptor->size,
        .line_height = descriptor->line_height,
        .base = descriptor->base,
        .glyph_count = descriptor->glyphs.count,
        .pair_count = descriptor->pairs.count,
        .page_count = descriptor->pages.count,
        .fill = room > 0
                    ? GK_MIN(atlas->baked.covered_texels / room / (descriptor->packed ? 4 : 1), 1)
                    : 0,
    };
}

gk_status gk_build_read(gk_build *build, const char *path, gk_atlas **atlas)
{
    *atlas = calloc(1, sizeof **atlas);
    if (!*atlas)
        return GK_NO_MEMORY;
    gk_baked *baked = &(*atlas)->baked;
    gk_status status = gk_descriptor_load(path, &build->diag, &baked->descriptor, NULL);
    if (status == GK_OK)
        status = measure_covered(&baked->descriptor, &baked->covered_texels);
    if (status == GK_OK) {
        gk_atlas_summarize(*atlas);
        return GK_OK;
    }
    gk_atlas_free(*atlas);
    *atlas = NULL;
    return status;
}

void gk_atlas_free(gk_atlas *atlas)
{
    if (!atlas)
        return;
    gk_baked_free(&atlas->baked);
    gk_copies_free(&atlas->copies);
    free(atlas);
}

const gk_info *gk_atlas_info(const gk_atlas *atlas)
{
    return &atlas->info;
}

const gk_glyph *gk_atlas_glyph(const gk_atlas *atlas, size_t index)
{
    return index < atlas->baked.descriptor.glyphs.count
               ? &atlas->baked.descriptor.glyphs.items[index]
               : NULL;
}

const gk_glyph *gk_atlas_find_glyph(const gk_atlas *atlas, uint32_t id)
{
    return gk_descriptor_glyph(&atlas->baked.descriptor, id);
}

const gk_pair *gk_atlas_pair(const gk_atlas *atlas, size_t index)
{
    return index < atlas->baked.descriptor.pairs.count ? &atlas->baked.descriptor.pairs.items[index]
                                                       : NULL;
}

const gk_page *gk_atlas_page(const gk_atlas *atlas, size_t index)
{
    return index < atlas->baked.descriptor.pages.count ? &atlas->baked.descriptor.pages.items[index]
                                                       : NULL;
}

typedef struct page_copy {
    gk_storage storage;
    uint8_t *rgba;
} page_copy;

static gk_status copy_band(void *context, int32_t top, const gk_bitmap *band)
{
    const page_copy *copy = context;
    return gk_band_as_decoded(band, copy->storage,
                              copy->rgba + (size_t)top * (size_t)band->width * 4);
}

gk_status gk_atlas_copy_pixels(const gk_atlas *atlas, size_t page, uint8_t *rgba, size_t size)
{
    if (page >= atlas->baked.page_count)
        return GK_BAD_INPUT;
    const gk_page_source *source = &atlas->baked.pages[page];
    if (size / 4 / (size_t)source->size.width < (size_t)source->size.height)
        return GK_BAD_INPUT;
    return gk_visit_bands(source, copy_band, &(page_copy){atlas->record->recipe.storage, rgba});
}
