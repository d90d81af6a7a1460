/* Lists a workbook's sheets, and reads those that a config asks for. */
#include "strings/workbook/workbook.h"

#include <stdlib.h>

#include "base/names.h"
#include "base/text.h"

enum { SHEETS_LISTED = 40 };

static gk_status open_sheet(void *context, gk_xml *xml, const char *name, const char **attributes)
{
    gk_workbook *book = context;
    if (gk_xml_depth(xml) != 2 || !gk_equal(gk_xml_local_name(name), "sheet"))
        return GK_OK;
    const char *title = gk_xml_attribute(attributes, "name"), *relation = NULL;
    const char *state = gk_xml_attribute(attributes, "state");
    for (; *attributes; attributes += 2)
        if (gk_equal(gk_xml_local_name(attributes[0]), "id"))
            relation = attributes[1];
    gk_sheet sheet = {
        .name = gk_arena_text(&book->arena, title ? title : ""),
        .relation_id = gk_arena_text(&book->arena, relation ? relation : ""),
        .is_hidden = state && !gk_equal(state, "visible"),
    };
    return sheet.name && sheet.relation_id ? GK_PUSH(&book->sheets, sheet) : GK_NO_MEMORY;
}

/* A name counts before a number, since a sheet may be named `2`. */
static gk_sheet *find_sheet(const gk_workbook *book, const char *name)
{
    gk_sheet *sheets = book->sheets.items, *near = NULL;
    for (size_t i = 0; i < book->sheets.count; i++) {
        if (gk_equal(sheets[i].name, name))
            return &sheets[i];
        if (!near && gk_equal_loosely(sheets[i].name, name))
            near = &sheets[i];
    }
    int64_t number;
    if (!near && gk_parse_int(name, &number) && number > 0 &&
        (uint64_t)number <= book->sheets.count)
        return &sheets[number - 1];
    return near;
}

static gk_status refuse_sheet(const gk_workbook *book, gk_located_text name)
{
    gk_buffer list = {0};
    for (size_t i = 0; i < GK_MIN(book->sheets.count, SHEETS_LISTED); i++)
        gk_buffer_printf(&list, "%s%zu \"%s\"%s", i ? ", " : "", i + 1, book->sheets.items[i].name,
                         book->sheets.items[i].is_hidden ? " (hidden)" : "");
    gk_buffer_end_list(&list, book->sheets.count, SHEETS_LISTED);
    gk_report(book->diag, GK_ERROR, name.place, "unknown-sheet",
              "%s has no sheet \"%s\"; its sheets are %s", book->path, name.text,
              gk_buffer_text(&list));
    gk_buffer_free(&list);
    return GK_BAD_INPUT;
}

static gk_status choose_sheets(gk_workbook *book, gk_located_texts wanted)
{
    if (!book->sheets.count)
        return gk_workbook_damaged(book, GK_NOWHERE, "it lists no sheets");
    for (size_t i = 0; !wanted.count && i < book->sheets.count; i++)
        book->sheets.items[i].is_wanted = !book->sheets.items[i].is_hidden;
    for (size_t i = 0; i < wanted.count; i++) {
        gk_sheet *sheet = find_sheet(book, wanted.items[i].text);
        if (!sheet)
            return refuse_sheet(book, wanted.items[i]);
        sheet->is_wanted = true;
    }
    return GK_OK;
}

static gk_status read_sheets(gk_workbook *book, const gk_relations *relations)
{
    const gk_relation *strings = gk_relation_of_type(relations, "sharedStrings");
    /* Some writers link to this part and leave it out, when no cell needs it. */
    if (strings && gk_zip_find(&book->zip, strings->target))
        GK_TRY(gk_shared_strings_read(book, strings->target));
    for (size_t i = 0; i < book->sheets.count; i++) {
        gk_sheet *sheet = &book->sheets.items[i];
        const gk_relation *relation = gk_relation_with_id(relations, sheet->relation_id);
        if (sheet->is_wanted && !relation)
            return gk_workbook_damaged(book, (gk_place){.sheet = sheet->name},
                                       "the cells of this sheet are missing");
        /* A sheet of another type, such as a chart, has no cells. */
        if (sheet->is_wanted && gk_equal(relation->type, "worksheet"))
            GK_TRY(gk_cells_read(book, relation->target, sheet));
    }
    return GK_OK;
}

static gk_status read_parts(gk_workbook *book, gk_located_texts wanted, gk_relations *relations)
{
    static const gk_xml_handlers handlers = {.open = open_sheet};
    GK_TRY(gk_workbook_read_relations(book, "", relations));
    const gk_relation *top = gk_relation_of_type(relations, "officeDocument");
    if (!top)
        return gk_workbook_damaged(book, GK_NOWHERE, "its list of sheets is missing");
    const char *part = top->target;
    GK_TRY(gk_workbook_read_part(book, part, &handlers, book));
    GK_TRY(choose_sheets(book, wanted));
    relations->count = 0;
    GK_TRY(gk_workbook_read_relations(book, part, relations));
    return read_sheets(book, relations);
}

gk_status gk_workbook_read(gk_workbook *book, const gk_buffer *bytes, gk_located_texts wanted)
{
    GK_TRY(gk_workbook_open_archive(book, bytes));
    gk_relations relations = {0};
    gk_status status = read_parts(book, wanted, &relations);
    free(relations.items);
    return status;
}

void gk_workbook_free(gk_workbook *book)
{
    for (size_t i = 0; i < book->sheets.count; i++) {
        free(book->sheets.items[i].cells.items);
        free(book->sheets.items[i].merges.items);
    }
    free(book->sheets.items);
    free(book->shared.items);
    gk_buffer_free(&book->text);
    gk_arena_free(&book->arena);
}
