/* One number for all that the public API shows of an atlas, to tell whether two are the same. */
#pragma once

#include <stdlib.h>

#include "base/hash.h"

static inline uint64_t digest_with(uint64_t digest, const void *bytes, size_t size)
{
    return digest * 31 + gk_hash(bytes, size);
}

/* 0 when memory runs out. */
static inline uint64_t digest_of(const gk_atlas *atlas)
{
    const gk_info *info = gk_atlas_info(atlas);
    uint64_t digest = (uint64_t)info->base;
    for (size_t i = 0; i < info->glyph_count; i++)
        digest = digest_with(digest, gk_atlas_glyph(atlas, i), sizeof(gk_glyph));
    for (size_t i = 0; i < info->pair_count; i++)
        digest = digest_with(digest, gk_atlas_pair(atlas, i), sizeof(gk_pair));
    for (size_t i = 0; i < info->page_count && digest; i++) {
        size_t size =
            (size_t)gk_atlas_page(atlas, i)->width * (size_t)gk_atlas_page(atlas, i)->height * 4;
        uint8_t *rgba = malloc(size);
        digest = rgba && gk_atlas_copy_pixels(atlas, i, rgba, size) == GK_OK
                     ? digest_with(digest, rgba, size)
                     : 0;
        free(rgba);
    }
    return digest;
}
