/* A list of entries, expanded into what each asks for. */
#pragma once

#include "charset/charset.h"
#include "charset/digest.h"
#include "charset/tables.h"

/* One character, range or set; one piece of text; or the chosen columns of one file. */
typedef struct gk_request {
    gk_place place;    /* in the config */
    gk_missing rule;   /* unset for what is not required */
    const char *group; /* a range or set as written, or NULL */
    gk_ranges ranges;
    GK_LIST(gk_use) uses;
    const gk_digest *digest; /* the file that the uses are in; NULL for text in the config */
    bool is_alias;
} gk_request;

/* A zeroed one is empty. */
typedef struct gk_requests {
    gk_arena arena;
    GK_ARRAY(gk_request) list;
    GK_ARRAY(size_t) sets; /* the sets so far, each with its rule, so that a repeat costs nothing */
} gk_requests;

/* Goes on after a bad entry, so that one run reports them all. */
gk_status gk_requests_add(gk_requests *requests, const gk_charset_sources *sources,
                          gk_char_entries entries);
/* Adds `request`, asking for this one range. */
gk_status gk_requests_add_range(gk_requests *requests, gk_request request, gk_range range);
/* Adds what a `{file: ...}` entry asks for. `request` has its place and rule. */
gk_status gk_requests_add_files(gk_requests *requests, const gk_charset_sources *sources,
                                const gk_char_entry *entry, gk_request request);
void gk_requests_free(gk_requests *requests);
