/* Requests: what each entry of a list of characters asks for. */
#pragma once

#include "charset/charset.h"
#include "charset/collect.h"
#include "charset/tables.h"

/* One character, range or set; one piece of text; or the chosen columns of one file. */
typedef struct gk_request {
    gk_place place;    /* in the config */
    gk_missing rule;   /* unset for what is not required */
    const char *group; /* a range or set as written, or NULL */
    gk_ranges ranges;
    gk_use_list uses;
    gk_file_chars *chars; /* of the file that the uses are in; NULL for text in the config */
    bool is_alias;
} gk_request;

/* A zeroed one is empty. */
typedef struct gk_requests {
    gk_arena arena;
    GK_ARRAY(gk_request) list;
    GK_ARRAY(size_t) sets; /* the sets so far, each with its rule, so that a repeat costs nothing */
} gk_requests;

/* ---- requests.c ---- */

/* Adds `request`, with a reference to its file if it has one. */
gk_status gk_requests_push(gk_requests *requests, gk_request request);
/* Adds `request`, asking for this one range. */
gk_status gk_requests_add_range(gk_requests *requests, gk_request request, gk_range range);
void gk_requests_free(gk_requests *requests);

/* ---- entries.c ---- */

/* Goes on after a bad entry, so that one run reports them all. */
gk_status gk_requests_add(gk_requests *requests, const gk_charset_sources *sources,
                          gk_char_entries entries);

/* ---- files.c ---- */

/* Adds what a `{file: ...}` entry asks for. `request` has its place and rule. */
gk_status gk_requests_add_files(gk_requests *requests, const gk_charset_sources *sources,
                                const gk_char_entry *entry, gk_request request);
