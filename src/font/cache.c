/* The font files that one build has read, so that each is read only once. */
#include "font/cache.h"

#include <stdlib.h>

struct gk_font_cache {
    GK_ARRAY(gk_font_file) files;
    bool maps_files;
};

gk_font_cache *gk_font_cache_new(void)
{
    return calloc(1, sizeof(gk_font_cache));
}

void gk_font_cache_map_files(gk_font_cache *cache)
{
    cache->maps_files = true;
}

void gk_font_cache_rest(const gk_font_cache *cache)
{
    for (size_t i = 0; i < cache->files.count; i++)
        gk_mapping_rest(&cache->files.items[i].content);
}

static void free_file(gk_font_file *file)
{
    for (size_t i = 0; i < file->unpacked.count; i++)
        free(file->unpacked.items[i].bytes);
    free(file->unpacked.items);
    gk_file_unmap(&file->content);
    gk_buffer_free(&file->path);
}

void gk_font_cache_free(gk_font_cache *cache)
{
    if (!cache)
        return;
    for (size_t i = 0; i < cache->files.count; i++)
        free_file(&cache->files.items[i]);
    free(cache->files.items);
    free(cache);
}

static gk_status refuse_if_cut_short(const gk_font_file *file, gk_diag *diag)
{
    gk_file_info now = gk_file_stat(file->path.bytes);
    if (!gk_file_is_same(now, file->stamp.info) || now.size >= file->stamp.info.size)
        return GK_OK;
    return gk_system_error(diag, GK_IN_FILE(file->path.bytes), "unreadable",
                           "this font changed while it was being read; try again");
}

gk_status gk_font_cache_drop_changed(gk_font_cache *cache, gk_diag *diag)
{
    gk_status status = GK_OK;
    size_t kept = 0;
    for (size_t i = 0; i < cache->files.count; i++) {
        gk_font_file *file = &cache->files.items[i];
        if (gk_file_is_unchanged(file->path.bytes, file->stamp)) {
            file->was_used = false;
            cache->files.items[kept++] = *file;
            continue;
        }
        if (file->was_used)
            status = gk_worse(status, refuse_if_cut_short(file, diag));
        free_file(file);
    }
    cache->files.count = kept;
    return status;
}

gk_status gk_font_cache_read(gk_font_cache *cache, gk_located_text path, gk_diag *diag,
                             gk_font_file **file)
{
    gk_file_stamp stamp = gk_file_stamp_of(path.text);
    for (size_t i = 0; i < cache->files.count; i++) {
        *file = &cache->files.items[i];
        gk_file_info known = (*file)->stamp.info;
        if (gk_file_is_same(known, stamp.info) && known.changed_ns == stamp.info.changed_ns) {
            (*file)->was_used = true;
            return GK_OK;
        }
    }
    if (!GK_RESERVE(&cache->files, 1))
        return GK_NO_MEMORY;
    *file = &cache->files.items[cache->files.count];
    **file = (gk_font_file){.stamp = stamp, .was_used = true};
    gk_buffer_add_text(&(*file)->path, path.text);
    gk_status status = gk_buffer_status(&(*file)->path);
    if (status == GK_OK)
        status = gk_file_map(path.text, cache->maps_files, diag, path.place, &(*file)->content);
    if (status == GK_OK)
        cache->files.count++;
    else
        free_file(*file);
    return status;
}
