/* The string files that one build has read, and the warnings that it has given about them. */
#include "charset/cache.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "charset/readers.h"

enum { BUCKETS = 4096 };

typedef struct record {
    struct record *next; /* in its bucket */
    gk_buffer name;      /* fields with a NUL after each, so that no two records run together */
    gk_digest digest;    /* empty for a warning */
} record;

struct gk_string_cache {
    record *buckets[BUCKETS];
};

gk_string_cache *gk_string_cache_new(void)
{
    return calloc(1, sizeof(gk_string_cache));
}

static void free_record(record *item)
{
    gk_buffer_free(&item->name);
    gk_digest_free(&item->digest);
}

void gk_string_cache_free(gk_string_cache *cache)
{
    for (size_t i = 0; cache && i < BUCKETS; i++) {
        while (cache->buckets[i]) {
            record *item = cache->buckets[i];
            cache->buckets[i] = item->next;
            free_record(item);
            free(item);
        }
    }
    free(cache);
}

static void add_field(record *item, const char *field)
{
    gk_buffer_add_text(&item->name, field ? field : "");
    gk_buffer_add_byte(&item->name, '\0');
}

static record **bucket_of(gk_string_cache *cache, const gk_buffer *name)
{
    return &cache->buckets[gk_hash(name->bytes, name->size) % BUCKETS];
}

static const record *find(gk_string_cache *cache, const gk_buffer *name)
{
    const record *item = name->failed ? NULL : *bucket_of(cache, name);
    while (item && (item->name.size != name->size ||
                    memcmp(item->name.bytes, name->bytes, name->size) != 0))
        item = item->next;
    return item;
}

/* Moves `fresh` into the cache and leaves it empty. NULL when memory runs out. */
static const record *keep(gk_string_cache *cache, record *fresh)
{
    record *item = fresh->name.failed ? NULL : malloc(sizeof *item);
    if (item) {
        record **bucket = bucket_of(cache, &fresh->name);
        *item = (record){*bucket, fresh->name, fresh->digest};
        *bucket = item;
        *fresh = (record){0};
    }
    return item;
}

static gk_status read_digest(const gk_reader *reader, const char *path, const gk_char_entry *entry,
                             gk_diag *diag, gk_digest *digest)
{
    digest->path = gk_arena_text(&digest->arena, path);
    if (!digest->path)
        return GK_NO_MEMORY;
    gk_buffer bytes = {0};
    gk_status status = gk_file_read(path, GK_MAX_FILE_BYTES, diag, entry->value.place, &bytes);
    if (status == GK_OK)
        status = gk_reader_run(reader, entry, &bytes, diag, digest);
    gk_buffer_free(&bytes);
    return status;
}

gk_status gk_string_cache_get(gk_string_cache *cache, const char *path, const gk_char_entry *entry,
                              gk_diag *diag, const gk_digest **digest)
{
    const gk_reader *reader;
    GK_TRY(gk_reader_choose(entry, path, diag, &reader));
    record fresh = {0};
    add_field(&fresh, reader->name);
    add_field(&fresh, path);
    add_field(&fresh, entry->encoding.text);
    for (size_t i = 0; i < entry->keys.count; i++)
        add_field(&fresh, entry->keys.items[i].text);

    const record *item = find(cache, &fresh.name);
    gk_status status = item ? GK_OK : read_digest(reader, path, entry, diag, &fresh.digest);
    if (!item && status == GK_OK)
        item = keep(cache, &fresh);
    free_record(&fresh);
    *digest = item ? &item->digest : NULL;
    return item || status != GK_OK ? status : GK_NO_MEMORY;
}

gk_status gk_warn_once(const gk_charset_sources *sources, gk_place place, const char *code,
                       const char *format, ...)
{
    record fresh = {0};
    add_field(&fresh, code);
    add_field(&fresh, place.file);
    gk_buffer_printf(&fresh.name, "%d:%d:", place.line, place.column);
    size_t message = fresh.name.size;
    va_list values;
    va_start(values, format);
    gk_buffer_vprintf(&fresh.name, format, values);
    va_end(values);

    gk_diag *diag = sources->finder->diag;
    const record *known = find(sources->cache, &fresh.name);
    const record *item = known ? known : keep(sources->cache, &fresh);
    if (item && (!known || diag->strict))
        gk_warning(diag, place, code, "%s", item->name.bytes + message);
    free_record(&fresh);
    return item ? GK_OK : GK_NO_MEMORY;
}
