/* The inside of a gk_charset, for the files that build it and report on it. */
#pragma once

#include "charset/requests.h"

/* Code points that one request was the first to ask for. */
typedef struct gk_claim {
    gk_range range;
    const gk_request *request;
    const gk_use *use; /* NULL unless it is in text */
} gk_claim;

struct gk_charset {
    const gk_recipe *recipe;
    gk_requests requests;
    GK_ARRAY(gk_claim) claims; /* sorted and apart; together they are `wanted` */
    gk_cpset wanted, blank;
};
