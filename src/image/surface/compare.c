/* Comparing a surface's file with a page. */
#include <stdlib.h>
#include <string.h>

#include "image/pages.h"
#include "image/surface/mipmap.h"
#include "image/surface/read.h"

typedef struct comparison {
    gk_surface_reader old;
    gk_storage storage;
    gk_bitmap old_band, new_band; /* RGBA, with room for any band */
} comparison;

static gk_status compare_band(void *context, int32_t top, const gk_bitmap *band)
{
    comparison *c = context;
    gk_bitmap old = c->old_band;
    old.height = band->height;
    GK_TRY(gk_surface_read_band(&c->old, top, &old));
    GK_TRY(gk_band_as_decoded(band, c->storage, c->new_band.texels));
    return memcmp(old.texels, c->new_band.texels, gk_bitmap_bytes(&old)) ? GK_DIFFERENT : GK_OK;
}

static gk_status compare_first_level(comparison *c, const gk_page_source *page)
{
    int32_t width = page->size.width, rows = GK_MIN(gk_band_rows(width), page->size.height);
    GK_TRY(gk_bitmap_init(&c->old_band, width, rows, 4));
    GK_TRY(gk_bitmap_init(&c->new_band, width, rows, 4));
    return gk_visit_bands(page, compare_band, c);
}

/* The context points to the old bytes, and moves past them. */
static gk_status compare_bytes(void *context, const void *bytes, size_t size)
{
    const uint8_t **old = context;
    *old += size;
    return memcmp(*old - size, bytes, size) ? GK_DIFFERENT : GK_OK;
}

static gk_status compare_smaller_levels(const gk_surface_reader *old, const gk_surface *fresh,
                                        const gk_page_source *page)
{
    gk_mipmaps smaller = {0};
    gk_status status = gk_mipmaps_make(page, fresh->storage, fresh->level_count, NULL, &smaller);
    for (int level = 1; level < fresh->level_count && status == GK_OK; level++) {
        const uint8_t *bytes = old->bytes + old->surface.offsets[level];
        gk_page_source texels = gk_source_of(&smaller.levels[level]);
        status =
            gk_surface_send_level(fresh, level, &texels, NULL, (gk_sink){compare_bytes, &bytes});
    }
    gk_mipmaps_free(&smaller);
    return status;
}

/* For a file that has the right pixels. */
static gk_status compare_storage(const gk_container *container, const comparison *c,
                                 const gk_page_source *page, bool *is_same)
{
    gk_buffer header = {0};
    gk_surface fresh = gk_surface_plan(container, page->size, c->storage, &header);
    gk_surface read_back = {.size = page->size};
    const gk_surface *old = &c->old.surface;
    gk_status status = gk_buffer_status(&header);
    *is_same = status == GK_OK &&
               !container->read_header((const uint8_t *)header.bytes, header.size, &read_back) &&
               gk_is_stored_as(old->storage, read_back.storage) &&
               old->level_count == read_back.level_count &&
               old->layout.bytes == read_back.layout.bytes;
    gk_buffer_free(&header);
    return *is_same ? compare_smaller_levels(&c->old, &fresh, page) : status;
}

gk_status gk_surface_compare(const gk_container *container, gk_size found, const uint8_t *bytes,
                             size_t size, const gk_page_source *page, gk_storage storage,
                             gk_image_match *match)
{
    comparison c = {.old = {.bytes = bytes, .size = size}, .storage = storage};
    bool has_size = found.width == page->size.width && found.height == page->size.height;
    bool has_storage = false;
    gk_status status = has_size ? gk_surface_open(container, found, &c.old) : GK_DIFFERENT;
    if (status == GK_OK)
        status = compare_first_level(&c, page);
    if (status == GK_OK)
        status = compare_storage(container, &c, page, &has_storage);
    *match = gk_image_match_of(status, has_storage);
    free(c.old.expanded);
    gk_bitmap_free(&c.old_band);
    gk_bitmap_free(&c.new_band);
    return status == GK_NO_MEMORY ? status : GK_OK;
}
