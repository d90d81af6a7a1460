/* The parts of a workbook, which are XML files in a ZIP archive, and the relations between them. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "strings/workbook/workbook.h"

gk_status gk_workbook_damaged(const gk_workbook *book, gk_place place, const char *format, ...)
{
    gk_buffer cause = {0};
    va_list values;
    va_start(values, format);
    gk_buffer_vprintf(&cause, format, values);
    va_end(values);
    place.file = book->path;
    gk_report(book->diag, GK_ERROR, place, "bad-string-file",
              "this workbook is damaged: %s; get a new copy, or open it and save it again",
              gk_buffer_text(&cause));
    gk_buffer_free(&cause);
    return GK_BAD_INPUT;
}

gk_status gk_workbook_open_archive(gk_workbook *book, const gk_buffer *bytes)
{
    gk_place place = GK_IN_FILE(book->path);
    gk_status status = gk_zip_open(bytes->bytes, bytes->size, &book->arena, &book->zip);
    if (status != GK_OK)
        return status == GK_BAD_INPUT ? gk_workbook_damaged(book, place, "%s", book->zip.fault)
                                      : status;
    uint64_t room = GK_MAX_FILE_BYTES;
    for (size_t i = 0; i < book->zip.file_count; i++) {
        const gk_zip_file *file = &book->zip.files[i];
        if (file->is_encrypted)
            return gk_error(book->diag, place, "bad-string-file",
                            "this workbook is encrypted; save a copy with no password");
        if (file->size > room)
            return gk_error(book->diag, place, "limit",
                            "when it is unpacked, this workbook is over the limit of %d MiB; split "
                            "it, or remove its pictures",
                            GK_MAX_FILE_BYTES >> 20);
        room -= file->size;
    }
    book->is_unpacked = gk_arena_alloc(&book->arena, book->zip.file_count, sizeof(bool));
    return book->is_unpacked ? GK_OK : GK_NO_MEMORY;
}

typedef struct part {
    gk_workbook *book;
    const gk_zip_file *file;
} part;

static gk_status unpack(void *context, char *room)
{
    const part *p = context;
    gk_status status = gk_zip_unpack(&p->book->zip, p->file, room);
    return status == GK_BAD_INPUT ? gk_workbook_damaged(p->book, GK_NOWHERE, "%s (%s)",
                                                        p->book->zip.fault, p->file->name)
                                  : status;
}

static void report_bad_xml(void *book, const gk_diagnostic *found)
{
    gk_workbook_damaged(book, GK_NOWHERE, "at %s:%d:%d, %s", found->file, found->line,
                        found->column, found->message);
}

gk_status gk_workbook_read_part(gk_workbook *book, const char *name,
                                const gk_xml_handlers *handlers, void *context)
{
    part p = {book, gk_zip_find(&book->zip, name)};
    if (!p.file)
        return gk_workbook_damaged(book, GK_NOWHERE, "the part %s is missing", name);
    /* Otherwise a workbook could unpack to more than the limit. */
    bool *is_unpacked = &book->is_unpacked[p.file - book->zip.files];
    if (*is_unpacked)
        return gk_workbook_damaged(book, GK_NOWHERE, "it uses the part %s twice", name);
    *is_unpacked = true;
    gk_xml_source source = {name, (size_t)p.file->size, unpack, &p};
    return gk_xml_read_source(source, handlers, context,
                              &(gk_diag){.handler = report_bad_xml, .user = book});
}

/* ---- Relations ---- */

enum { LONGEST_NAME = 500 }; /* of a part, in bytes */

typedef struct relation_reader {
    gk_arena *arena;
    const char *from; /* the part that the relations lead from */
    size_t folder_size;
    gk_relations *relations;
} relation_reader;

/* A target is an address: from the top if it starts with `/`, and otherwise from the part. */
static const char *target_name(const relation_reader *r, const char *target)
{
    size_t folder_size = *target == '/' ? 0 : r->folder_size;
    for (target += *target == '/'; gk_starts_with(target, "./") || gk_starts_with(target, "../");
         target = strchr(target, '/') + 1) {
        if (target[1] != '.' || !folder_size)
            continue;
        for (folder_size--; folder_size && r->from[folder_size - 1] != '/';)
            folder_size--;
    }
    return gk_arena_printf(r->arena, "%.*s%.*s", (int)folder_size, r->from, LONGEST_NAME, target);
}

static gk_status open_relation(void *context, gk_xml *xml, const char *name,
                               const char **attributes)
{
    (void)xml;
    relation_reader *r = context;
    const char *id = gk_xml_attribute(attributes, "Id");
    const char *type = gk_xml_attribute(attributes, "Type");
    const char *target = gk_xml_attribute(attributes, "Target");
    if (!gk_equal(gk_xml_local_name(name), "Relationship") || !id || !type || !target)
        return GK_OK;
    const char *slash = strrchr(type, '/');
    gk_relation relation = {gk_arena_text(r->arena, id),
                            gk_arena_text(r->arena, slash ? slash + 1 : type),
                            target_name(r, target)};
    return relation.id && relation.type && relation.target ? GK_PUSH(r->relations, relation)
                                                           : GK_NO_MEMORY;
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp(((const gk_relation *)a)->id, ((const gk_relation *)b)->id);
}

gk_status gk_workbook_read_relations(gk_workbook *book, const char *name, gk_relations *relations)
{
    static const gk_xml_handlers handlers = {.open = open_relation};
    const char *slash = strrchr(name, '/');
    relation_reader r = {&book->arena, name, slash ? (size_t)(slash + 1 - name) : 0, relations};
    const char *list = gk_arena_printf(&book->arena, "%.*s_rels/%s.rels", (int)r.folder_size, name,
                                       name + r.folder_size);
    GK_TRY(list ? gk_workbook_read_part(book, list, &handlers, &r) : GK_NO_MEMORY);
    gk_sort(relations->items, relations->count, sizeof *relations->items, compare_ids);
    return GK_OK;
}

const gk_relation *gk_relation_with_id(const gk_relations *relations, const char *id)
{
    return gk_find_sorted(&(gk_relation){.id = id}, relations->items, relations->count,
                          sizeof *relations->items, compare_ids);
}

const gk_relation *gk_relation_of_type(const gk_relations *relations, const char *type)
{
    for (size_t i = 0; i < relations->count; i++)
        if (gk_equal(relations->items[i].type, type))
            return &relations->items[i];
    return NULL;
}
