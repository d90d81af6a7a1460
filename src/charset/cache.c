/* The string files that one build has read, and the warnings that it has given about them. */
#include "charset/cache.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/text.h"
#include "text/case.h"

enum { BUCKETS = 4096 };

/* One way of reading one file, or one warning. */
typedef struct record {
    struct record *next; /* in its bucket */
    gk_buffer name;      /* fields with a NUL after each; the first is the file's path */
    bool is_warning;

    gk_file_chars *chars; /* NULL until the file has been read without an error */
    gk_file_stamp stamp;
    bool has_hash; /* only for a file that had changed just before it was read */
    uint64_t hash;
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
    gk_file_chars_release(item->chars);
    free(item);
}

void gk_string_cache_free(gk_string_cache *cache)
{
    for (size_t i = 0; cache && i < BUCKETS; i++) {
        while (cache->buckets[i]) {
            record *item = cache->buckets[i];
            cache->buckets[i] = item->next;
            free_record(item);
        }
    }
    free(cache);
}

static void add_field(gk_buffer *name, const char *field)
{
    gk_buffer_add_text(name, field ? field : "");
    gk_buffer_add_byte(name, '\0');
}

/* The record with this name, which is added if there is none. It takes over the name's memory.
 * NULL when memory runs out. */
static record *find_or_add(gk_string_cache *cache, gk_buffer name)
{
    record **bucket = &cache->buckets[gk_hash(gk_buffer_text(&name), name.size) % BUCKETS];
    record *item = name.failed ? NULL : *bucket;
    while (item &&
           (item->name.size != name.size || memcmp(item->name.bytes, name.bytes, name.size) != 0))
        item = item->next;
    if (!item && !name.failed && (item = malloc(sizeof *item))) {
        *item = (record){.next = *bucket, .name = name};
        *bucket = item;
    } else {
        gk_buffer_free(&name);
    }
    return item;
}

/* Drops what was read from a file that has changed, and the warnings about places in it. */
static void forget_content(gk_string_cache *cache, record *file)
{
    if (!file->chars)
        return;
    gk_file_chars_release(file->chars);
    file->chars = NULL;
    for (size_t i = 0; i < BUCKETS; i++) {
        for (record **link = &cache->buckets[i]; *link;) {
            record *item = *link;
            if (item->is_warning && gk_equal(item->name.bytes, file->name.bytes)) {
                *link = item->next;
                free_record(item);
            } else {
                link = &item->next;
            }
        }
    }
}

/* The stamp of a file that was written a moment ago cannot show that it is unchanged, so the file
 * is read again for each atlas. Its hash then keeps it from being parsed, and warned of, again. */
static gk_status read_file(gk_string_cache *cache, record *file, const gk_string_format *format,
                           const gk_char_entry *entry, gk_diag *diag)
{
    const char *path = file->name.bytes;
    gk_file_stamp stamp = gk_file_stamp_of(path);
    bool is_recent = stamp.info.kind == GK_FILE_PLAIN && !gk_file_is_unchanged(path, stamp);
    gk_buffer bytes = {0};
    gk_status status = gk_file_read(path, GK_MAX_FILE_BYTES, diag, entry->value.place, &bytes);
    uint64_t hash = is_recent || file->has_hash ? gk_hash(gk_buffer_text(&bytes), bytes.size) : 0;
    if (status != GK_OK || !file->has_hash || hash != file->hash)
        forget_content(cache, file);
    if (status == GK_OK && !file->chars)
        status = gk_file_chars_read(format, entry, path, &bytes, diag, &file->chars);
    file->stamp = stamp;
    file->has_hash = is_recent;
    file->hash = hash;
    gk_buffer_free(&bytes);
    return status;
}

gk_status gk_string_cache_get(gk_string_cache *cache, const char *path, const gk_char_entry *entry,
                              gk_diag *diag, gk_file_chars **chars)
{
    const gk_string_format *format;
    GK_TRY(gk_string_format_choose(entry, path, diag, &format));
    gk_buffer name = {0};
    add_field(&name, path);
    add_field(&name, gk_string_format_name(format));
    add_field(&name, entry->encoding.text);
    add_field(&name, entry->is_counted ? "counted" : "");
    gk_buffer_add_int(&name, entry->cases);
    add_field(&name, entry->cases ? gk_case_language(entry->language) : NULL);
    gk_buffer_printf(&name, "%zu:", entry->sheets.count);
    for (size_t i = 0; i < entry->sheets.count; i++)
        add_field(&name, entry->sheets.items[i].text);
    for (size_t i = 0; i < entry->keys.count; i++)
        add_field(&name, entry->keys.items[i].text);
    record *file = find_or_add(cache, name);
    if (!file)
        return GK_NO_MEMORY;
    bool is_stream = file->stamp.info.kind == GK_FILE_OTHER;
    if (!file->chars || (!is_stream && !gk_file_is_unchanged(path, file->stamp)))
        GK_TRY(read_file(cache, file, format, entry, diag));
    *chars = file->chars;
    return GK_OK;
}

gk_status gk_warn_once(const gk_charset_sources *sources, gk_place place, const char *code,
                       const char *format, ...)
{
    gk_diag *diag = sources->finder->diag;
    gk_severity severity = gk_warning_severity(diag, code);
    gk_buffer name = {0};
    add_field(&name, place.file);
    add_field(&name, place.sheet);
    add_field(&name, code);
    gk_buffer_printf(&name, "%d:%d:%d:", place.line, place.column, severity);
    size_t message_start = name.size;
    va_list values;
    va_start(values, format);
    gk_buffer_vprintf(&name, format, values);
    va_end(values);

    record *item = find_or_add(sources->cache, name);
    if (!item)
        return GK_NO_MEMORY;
    bool is_new = !item->is_warning;
    item->is_warning = true;
    if (is_new || severity == GK_ERROR)
        gk_warning(diag, place, code, "%s", item->name.bytes + message_start);
    return GK_OK;
}
