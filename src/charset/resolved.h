/* The inside of a gk_charset, for the files that build it and report on it. */
#pragma once

#include "charset/requests.h"

/* Code points that one request was the first to ask for. */
typedef struct gk_wanted_range {
    gk_range range;
    const gk_request *request;
    const gk_use *use; /* NULL unless it is in text */
} gk_wanted_range;

struct gk_charset {
    const gk_recipe *recipe;
    gk_requests requests;
    GK_ARRAY(gk_wanted_range) ranges; /* sorted, with no overlap; together they are `wanted` */
    gk_cpset wanted, blank;
};
