/* Reading the strings that an atlas selects, and finding the box of each. */
#include "bake/strings/set.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"
#include "text/boxes.h"

typedef struct set_reader {
    const gk_charset_sources *sources;
    gk_string_set *set;
    gk_box_index boxes;
    bool keeps_all; /* or else only the strings that have a box */
    bool read_twice;
    uint32_t file;
    const char *sheet;
    gk_buffer keys; /* the current entry's two */
} set_reader;

/* ---- One string ---- */

static gk_status keep_placeholders(gk_arena *arena, const gk_string_entry *entry, gk_string *string)
{
    size_t count = entry->placeholders.count;
    gk_format_part *parts = count ? gk_arena_alloc(arena, count, sizeof *parts) : NULL;
    for (size_t i = 0; parts && i < count; i++)
        parts[i].range = entry->placeholders.items[i];
    string->format_parts = (gk_format_parts){parts, count};
    string->text =
        (gk_slice){gk_arena_copy(arena, entry->text.text, entry->text.size), entry->text.size};
    return string->text.text && (parts || !count) ? GK_OK : GK_NO_MEMORY;
}

static gk_status keep_with_tags(gk_arena *arena, const gk_string_entry *entry, gk_string *string)
{
    size_t count = entry->tags.count, size = entry->text.size;
    for (size_t i = 0; i < count; i++)
        size += entry->tags.items[i].written.size;
    gk_format_part *parts = gk_arena_alloc(arena, count, sizeof *parts);
    char *text = gk_arena_alloc(arena, size + 1, 1), *end = text;
    if (!parts || !text)
        return GK_NO_MEMORY;
    size_t taken = 0;
    for (size_t i = 0; i < count; i++) {
        gk_inner_tag tag = entry->tags.items[i];
        memcpy(end, entry->text.text + taken, tag.offset - taken);
        end += tag.offset - taken;
        taken = tag.offset;
        memcpy(end, tag.written.text, tag.written.size);
        parts[i] = (gk_format_part){{end - text, end - text + tag.written.size}, .is_tag = true};
        end += tag.written.size;
    }
    memcpy(end, entry->text.text + taken, entry->text.size - taken);
    string->format_parts = (gk_format_parts){parts, count};
    string->text = (gk_slice){text, size};
    return GK_OK;
}

/* The reader's name for a sheet does not outlast its file. */
static gk_status keep_sheet(set_reader *r, gk_place *place)
{
    if (!place->sheet)
        return GK_OK;
    if (!r->sheet || !gk_equal(r->sheet, place->sheet))
        r->sheet = gk_arena_text(&r->set->arena, place->sheet);
    place->sheet = r->sheet;
    return r->sheet ? GK_OK : GK_NO_MEMORY;
}

static gk_status take_entry(void *context, const gk_string_entry *entry)
{
    set_reader *r = context;
    gk_string_set *set = r->set;
    gk_buffer_resize(&r->keys, 0);
    gk_buffer_add(&r->keys, entry->key.text, entry->key.size);
    gk_buffer_add_byte(&r->keys, '\0');
    gk_buffer_add(&r->keys, entry->other_key.text, entry->other_key.size);
    GK_TRY(gk_buffer_status(&r->keys));
    const gk_box *box = gk_box_for(&r->boxes, r->keys.bytes, r->keys.bytes + entry->key.size + 1);
    if (box)
        set->box_is_used[box - r->sources->recipe->strings.boxes.items] = true;
    else if (!r->keeps_all)
        return GK_OK;
    gk_string string = {
        .key = gk_arena_text(&set->arena, r->keys.bytes),
        .place = gk_string_place(entry, 0),
        .span = entry->span,
        .box = box,
        .file = r->file,
    };
    GK_TRY(keep_sheet(r, &string.place));
    GK_TRY(entry->tags.count ? keep_with_tags(&set->arena, entry, &string)
                             : keep_placeholders(&set->arena, entry, &string));
    return string.key ? GK_PUSH(&set->list, string) : GK_NO_MEMORY;
}

/* ---- One file ---- */

static gk_status find_or_add_file(set_reader *r, const char *path)
{
    gk_string_sources *files = &r->set->files;
    for (r->file = 0; r->file < files->count; r->file++) {
        if (gk_equal(files->items[r->file].path, path)) {
            r->read_twice = true;
            return GK_OK;
        }
    }
    const char *kept = gk_arena_text(&r->set->arena, path);
    return kept ? GK_PUSH(files, (gk_string_source){.path = kept}) : GK_NO_MEMORY;
}

/* Takes over `decoded` if the file will have a copy. */
static gk_status keep_original(const set_reader *r, const gk_char_entry *entry,
                               const gk_string_file *file, const gk_buffer *bytes,
                               gk_buffer *decoded)
{
    gk_string_source *source = &r->set->files.items[r->file];
    gk_diag *diag = r->sources->finder->diag;
    const gk_string_format *format;
    GK_TRY(gk_string_format_choose(entry, source->path, diag, &format));
    const gk_copy_syntax *syntax = gk_copy_syntax_for(format, file, true);
    uint64_t hash = gk_hash(gk_buffer_text(decoded), decoded->size);
    if (source->is_read && (hash != source->hash || syntax != source->original.syntax))
        return gk_error(
            diag, entry->value.place, "cannot-copy",
            "%s is read in two ways, so no copy of it can be written; use the same `format` and "
            "`encoding` in each of its entries, or add `strings: false` to one of them",
            source->path);
    bool is_wanted = syntax && !source->is_read;
    source->is_read = true;
    source->hash = hash;
    if (!is_wanted)
        return GK_OK;
    source->original = (gk_original){syntax, .text = *decoded};
    *decoded = (gk_buffer){0};
    if (gk_original_has_old_escapes(&source->original))
        return gk_error(diag, GK_IN_FILE(source->path), "cannot-copy",
                        "a copy is UTF-8, but this file has escapes such as \\351 for the bytes of "
                        "another charset; convert it with `msgconv --to-code=UTF-8`");
    return gk_original_note_layout(&source->original, bytes);
}

static gk_status read_file(set_reader *r, const gk_char_entry *entry, const char *path)
{
    GK_TRY(find_or_add_file(r, path));
    bool is_copied = gk_makes_copies(&r->sources->recipe->strings);
    gk_string_file file = {.path = r->set->files.items[r->file].path};
    gk_buffer bytes = {0}, decoded = {0};
    gk_status status = gk_plain_file_read(path, GK_MAX_FILE_BYTES, r->sources->finder->diag,
                                          entry->value.place, &decoded);
    if (is_copied)
        gk_buffer_add(&bytes, decoded.bytes, decoded.size);
    status = gk_worse(status, gk_buffer_status(&bytes));
    if (status == GK_OK)
        status =
            gk_read_selected(r->sources, entry, &decoded, (gk_string_sink){take_entry, r}, &file);
    if (status == GK_OK && is_copied)
        status = keep_original(r, entry, &file, &bytes, &decoded);
    gk_arena_free(&file.arena);
    gk_buffer_free(&bytes);
    gk_buffer_free(&decoded);
    return status;
}

static gk_status read_entry(set_reader *r, const gk_char_entry *entry)
{
    gk_paths paths = {0};
    gk_status status = gk_glob(r->sources->finder, r->sources->recipe->folder, entry->value.text,
                               entry->value.place, &paths);
    for (size_t i = 0; i < paths.count && status == GK_OK; i++)
        status = read_file(r, entry, paths.items[i]);
    free(paths.items);
    return status;
}

/* ---- The set ---- */

static int compare_strings(const void *left, const void *right)
{
    const gk_string *a = left, *b = right;
    if (a->file != b->file)
        return GK_COMPARE(a->file, b->file);
    if (a->place.line != b->place.line)
        return GK_COMPARE(a->place.line, b->place.line);
    if (a->place.column != b->place.column)
        return GK_COMPARE(a->place.column, b->place.column);
    int order = strcmp(a->key, b->key);
    return order ? order : strcmp(a->text.text, b->text.text);
}

gk_status gk_string_set_read(const gk_charset_sources *sources, gk_string_set *set)
{
    const gk_recipe *recipe = sources->recipe;
    const gk_string_rules *rules = &recipe->strings;
    *set = (gk_string_set){0};
    set_reader r = {sources, set, .keeps_all = recipe->preview || rules->shape != GK_SHAPE_NONE};
    set->box_is_used = gk_arena_alloc(&set->arena, rules->boxes.count, sizeof(bool));
    gk_status status = set->box_is_used ? gk_box_index_build(rules->boxes, &r.boxes) : GK_NO_MEMORY;
    for (size_t i = 0; i < recipe->chars.count && status == GK_OK; i++)
        if (gk_has_strings(&recipe->chars.items[i]))
            status = read_entry(&r, &recipe->chars.items[i]);
    /* Two entries may select the same string of a file. */
    if (r.read_twice)
        set->list.count =
            gk_sort_unique(set->list.items, set->list.count, sizeof(gk_string), compare_strings);
    gk_box_index_free(&r.boxes);
    gk_buffer_free(&r.keys);
    return status;
}

void gk_string_sources_free(gk_string_sources *files)
{
    for (size_t i = 0; i < files->count; i++)
        gk_original_free(&files->items[i].original);
    free(files->items);
}

void gk_string_set_free(gk_string_set *set)
{
    gk_string_sources_free(&set->files);
    free(set->list.items);
    gk_arena_free(&set->arena);
    *set = (gk_string_set){0};
}

bool gk_string_is_too_long(const gk_string *string)
{
    gk_slice text = string->text;
    return text.size > GK_MAX_STRING_LENGTH &&
           gk_utf8_count(text.text, text.size) > GK_MAX_STRING_LENGTH;
}
