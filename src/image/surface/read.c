/* Reading surfaces. A file is shown to hold all that its header claims before memory is spent. */
#include <stdlib.h>
#include <string.h>

#include "image/blocks/blocks.h"
#include "image/surface/runs.h"
#include "image/surface/surface.h"

typedef struct reader {
    const uint8_t *bytes;
    size_t size;
    gk_surface surface;
    gk_bitmap rgba;
    const char *fault; /* why the status is GK_BAD_INPUT */
} reader;

static const uint8_t *level_at(const reader *file, int level)
{
    return file->bytes + file->surface.offsets[level];
}

static bool expand_runs(const reader *file, uint8_t *out)
{
    return gk_runs_expand(level_at(file, 0), file->bytes + file->size, file->surface.layout.bytes,
                          out, gk_surface_level_bytes(&file->surface, 0));
}

static const char *check_levels(const reader *file)
{
    const gk_surface *surface = &file->surface;
    bool has_runs = gk_storage_has_runs(surface->storage);
    for (int level = 0; level < surface->level_count; level++)
        if (surface->offsets[level] > file->size ||
            (!has_runs &&
             gk_surface_level_bytes(surface, level) > file->size - surface->offsets[level]))
            return gk_cut_short;
    return has_runs && !expand_runs(file, NULL) ? "it is cut short, or its runs are damaged" : NULL;
}

static gk_status read_blocks(reader *file)
{
    const gk_surface *surface = &file->surface;
    const uint8_t *row = level_at(file, 0);
    for (int32_t y = 0; y < surface->size.height && !file->fault; y += GK_BLOCK_SIDE) {
        if (!gk_blocks_decode_row(surface->storage.blocks, row, &file->rgba, y))
            file->fault = "ETC2 is read only as glyphkiln writes it, in white";
        row += gk_surface_row_bytes(surface, 0);
    }
    return file->fault ? GK_BAD_INPUT : GK_OK;
}

static gk_status read_rows(reader *file)
{
    const gk_surface *surface = &file->surface;
    const uint8_t *row = level_at(file, 0);
    uint8_t *expanded = NULL;
    if (gk_storage_has_runs(surface->storage)) {
        row = expanded = malloc(gk_surface_level_bytes(surface, 0));
        if (!expanded)
            return GK_NO_MEMORY;
        expand_runs(file, expanded);
    }
    int32_t height = surface->size.height;
    for (int32_t y = 0; y < height; y++, row += gk_surface_row_bytes(surface, 0))
        gk_texels_read(surface->layout, row, (size_t)surface->size.width,
                       gk_bitmap_at(&file->rgba, 0, surface->is_bottom_up ? height - 1 - y : y));
    free(expanded);
    return GK_OK;
}

/* The size is within the limit. The caller frees the bitmap, also on failure. */
static gk_status read_file(const gk_container *container, gk_size size, reader *file)
{
    file->surface.size = size;
    file->fault = size.width && size.height
                      ? container->read_header(file->bytes, file->size, &file->surface)
                      : "its width or height is 0";
    if (file->fault || (file->fault = check_levels(file)))
        return GK_BAD_INPUT;
    GK_TRY(gk_bitmap_init(&file->rgba, size.width, size.height, 4));
    return file->surface.storage.blocks ? read_blocks(file) : read_rows(file);
}

gk_status gk_surface_decode(const gk_container *container, gk_size found, const uint8_t *bytes,
                            size_t size, const char *path, gk_diag *diag, gk_bitmap *out,
                            gk_storage *stored)
{
    reader file = {.bytes = bytes, .size = size};
    gk_status status = read_file(container, found, &file);
    if (status == GK_BAD_INPUT)
        gk_report(diag, GK_ERROR, GK_IN_FILE(path), container->code,
                  "the %s file cannot be read: %s", container->title, file.fault);
    if (status != GK_OK)
        gk_bitmap_free(&file.rgba);
    *out = file.rgba;
    if (stored)
        *stored = file.surface.storage;
    return status;
}

static gk_image_match match_of(const reader *old, const reader *fresh)
{
    if (memcmp(old->rgba.texels, fresh->rgba.texels, gk_bitmap_bytes(&old->rgba)) != 0)
        return GK_IMAGE_OTHER_PIXELS;
    const gk_surface *surface = &fresh->surface;
    if (!gk_is_stored_as(old->surface.storage, surface->storage) ||
        old->surface.level_count != surface->level_count ||
        old->surface.layout.bytes != surface->layout.bytes)
        return GK_IMAGE_SAME_PIXELS;
    for (int level = 1; level < surface->level_count; level++)
        if (memcmp(level_at(old, level), level_at(fresh, level),
                   gk_surface_level_bytes(surface, level)) != 0)
            return GK_IMAGE_OTHER_PIXELS;
    return GK_IMAGE_SAME;
}

/* Blocks lose a little, so the page too is encoded and read back. */
gk_status gk_surface_compare(const gk_container *container, gk_size found, const uint8_t *bytes,
                             size_t size, const gk_bitmap *page, gk_storage storage,
                             gk_image_match *match)
{
    *match = GK_IMAGE_OTHER_PIXELS;
    if (found.width != page->width || found.height != page->height)
        return GK_OK;
    gk_buffer encoded = {0};
    gk_status status =
        gk_surface_encode(container, page, 1, storage, NULL, &(gk_diag){0}, GK_NOWHERE, &encoded);
    reader old = {.bytes = bytes, .size = size};
    reader fresh = {.bytes = (const uint8_t *)encoded.bytes, .size = encoded.size};
    if (status == GK_OK)
        status = read_file(container, found, &old);
    if (status == GK_OK)
        status = read_file(container, found, &fresh);
    *match = status == GK_OK ? match_of(&old, &fresh) : GK_IMAGE_BROKEN;
    gk_bitmap_free(&old.rgba);
    gk_bitmap_free(&fresh.rgba);
    gk_buffer_free(&encoded);
    return status == GK_NO_MEMORY ? status : GK_OK;
}
