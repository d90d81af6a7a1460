/* An Office Open XML workbook (ECMA-376), read into sheets of cells. */
#pragma once

#include "strings/entries.h"
#include "syntax/xml.h"
#include "syntax/zip.h"

/* Rows and columns count from 0. */
typedef struct gk_cell {
    uint32_t row, column;
    gk_byte_range text; /* in the workbook's `text`; empty for a formula with no stored value */
} gk_cell;

/* Cells that are shown as one, which has the text of the first. The last ones are included. */
typedef struct gk_merge {
    uint32_t first_row, first_column, last_row, last_column;
} gk_merge;

typedef struct gk_sheet {
    const char *name;
    const char *relation_id; /* leads to its part */
    bool is_hidden, is_wanted;
    GK_ARRAY(gk_cell) cells;   /* row by row, from the left; empty ones are left out */
    GK_ARRAY(gk_merge) merges; /* by their first rows */
} gk_sheet;

/* Set `path` and `diag`, and zero the rest. */
typedef struct gk_workbook {
    const char *path;
    gk_diag *diag;
    GK_ARRAY(gk_sheet) sheets;
    gk_buffer text; /* valid UTF-8 */

    /* For the files of this folder. */
    gk_arena arena;
    gk_zip zip;
    bool *is_unpacked;              /* for each file of `zip` */
    GK_ARRAY(gk_byte_range) shared; /* the strings that cells give by number */
    uint64_t cell_bytes;            /* of the text of all cells so far */
} gk_workbook;

/* Reads the cells of the sheets that `wanted` names, or else of every visible sheet. */
gk_status gk_workbook_read(gk_workbook *book, const gk_buffer *bytes, gk_located_texts wanted);
void gk_workbook_free(gk_workbook *book);

/* ---- parts.c ---- */

/* What ECMA-376 calls a relationship: it leads from one part of the archive to another. */
typedef struct gk_relation {
    const char *id;
    const char *type;   /* the last word of its address, such as "worksheet" */
    const char *target; /* the other part's name */
} gk_relation;

typedef GK_ARRAY(gk_relation) gk_relations;

/* Opens the archive, and checks its size against the limit. */
gk_status gk_workbook_open_archive(gk_workbook *book, const gk_buffer *bytes);
gk_status gk_workbook_read_part(gk_workbook *book, const char *name,
                                const gk_xml_handlers *handlers, void *context);
/* The relations that lead from a part, or with "", from the archive. Free `relations->items`. */
gk_status gk_workbook_read_relations(gk_workbook *book, const char *name, gk_relations *relations);
/* Each gives NULL when there is none. */
const gk_relation *gk_relation_with_id(const gk_relations *relations, const char *id);
const gk_relation *gk_relation_of_type(const gk_relations *relations, const char *type);

gk_status gk_workbook_damaged(const gk_workbook *book, gk_place place, const char *format, ...)
    GK_PRINTF(3, 4);

/* ---- cells.c ---- */

gk_status gk_shared_strings_read(gk_workbook *book, const char *part);
gk_status gk_cells_read(gk_workbook *book, const char *part, gk_sheet *sheet);
