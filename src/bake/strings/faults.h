/* What can be wrong with one string, and the messages for it. */
#pragma once

#include "bake/strings/set.h"

typedef enum gk_fault_kind {
    GK_FAULT_NONE,
    /* Warnings. */
    GK_FAULT_NO_VARIANT,
    GK_FAULT_PLURAL_IN_BOX,
    /* Errors. */
    GK_FAULT_TOO_LONG,
    GK_FAULT_PLURAL_TO_SHAPE,
    GK_FAULT_CROSSING_TAGS,
    GK_FAULT_REORDERED,
    GK_FAULT_NO_COPY,
    GK_FAULT_NO_SPAN,
    GK_FAULT_ONE_LINE_EACH,
} gk_fault_kind;

/* Tasks report nothing, so they note this, and it is reported afterwards. */
typedef struct gk_fault {
    gk_fault_kind kind;
    uint32_t character; /* the one that it is about, or 0 */
    gk_slice part;      /* the tag or the placeholder, in the string's text */
} gk_fault;

/* Counts the faults of one stage, so that only the first few of each kind are reported. Set `diag`
 * and `recipe`, and zero the rest. */
typedef struct gk_fault_report {
    gk_diag *diag;
    const gk_recipe *recipe;
    size_t counts[GK_FAULT_ONE_LINE_EACH + 1];
} gk_fault_report;

void gk_report_fault(gk_fault_report *report, const gk_string *string, gk_fault fault);
/* Says how many were left out, and fails if any fault was an error. */
gk_status gk_fault_report_end(const gk_fault_report *report);

/* A string as messages name it: its key in quotes, or "this string". Use the result within the
 * statement. */
typedef struct gk_string_name {
    char text[96];
} gk_string_name;

gk_string_name gk_string_label(const gk_string *string);
