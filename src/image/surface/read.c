/* Reading surfaces. A file is shown to hold all that its header claims before memory is spent. */
#include "image/surface/read.h"

#include <stdlib.h>

#include "image/blocks/blocks.h"
#include "image/surface/runs.h"

static bool expand_runs(const gk_surface_reader *file, uint8_t *out)
{
    return gk_runs_expand(file->bytes + file->surface.offsets[0], file->bytes + file->size,
                          file->surface.layout.bytes, out,
                          gk_surface_level_bytes(&file->surface, 0));
}

static const char *check_levels(const gk_surface_reader *file)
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

gk_status gk_surface_open(const gk_container *container, gk_size found, gk_surface_reader *file)
{
    file->surface.size = found;
    file->fault = found.width && found.height
                      ? container->read_header(file->bytes, file->size, &file->surface)
                      : "its width or height is 0";
    if (file->fault || (file->fault = check_levels(file)))
        return GK_BAD_INPUT;
    if (!gk_storage_has_runs(file->surface.storage))
        return GK_OK;
    file->expanded = malloc(gk_surface_level_bytes(&file->surface, 0));
    if (!file->expanded)
        return GK_NO_MEMORY;
    expand_runs(file, file->expanded);
    return GK_OK;
}

gk_status gk_surface_read_band(gk_surface_reader *file, int32_t top, gk_bitmap *band)
{
    const gk_surface *surface = &file->surface;
    const uint8_t *rows = file->expanded ? file->expanded : file->bytes + surface->offsets[0];
    size_t row_bytes = gk_surface_row_bytes(surface, 0);
    gk_blocks blocks = surface->storage.blocks;
    for (int32_t y = 0; blocks && y < band->height && !file->fault; y += GK_BLOCK_SIDE)
        if (!gk_blocks_decode_row(blocks, rows + (size_t)((top + y) / GK_BLOCK_SIDE) * row_bytes,
                                  band, y))
            file->fault = "ETC2 is read only as glyphkiln writes it, in white";
    for (int32_t y = 0; !blocks && y < band->height; y++) {
        int32_t stored = surface->is_bottom_up ? surface->size.height - 1 - (top + y) : top + y;
        gk_texels_read(surface->layout, rows + (size_t)stored * row_bytes, (size_t)band->width,
                       gk_bitmap_at(band, 0, y));
    }
    return file->fault ? GK_BAD_INPUT : GK_OK;
}

gk_status gk_surface_decode(const gk_container *container, gk_size found, const uint8_t *bytes,
                            size_t size, const char *path, gk_diag *diag, gk_bitmap *out,
                            gk_storage *stored)
{
    gk_surface_reader file = {.bytes = bytes, .size = size};
    *out = (gk_bitmap){0};
    gk_status status = gk_surface_open(container, found, &file);
    if (status == GK_OK)
        status = gk_bitmap_init(out, found.width, found.height, 4);
    if (status == GK_OK)
        status = gk_surface_read_band(&file, 0, out);
    if (status == GK_BAD_INPUT)
        gk_report(diag, GK_ERROR, GK_IN_FILE(path), container->code,
                  "the %s file cannot be read: %s", container->title, file.fault);
    if (status != GK_OK)
        gk_bitmap_free(out);
    if (stored)
        *stored = file.surface.storage;
    free(file.expanded);
    return status;
}
