/* The copies of string files that go with a baked atlas. */
#pragma once

#include "output/copies/plan.h"

typedef struct gk_copy {
    const char *name, *path; /* as in the plan */
    gk_place place;
    gk_buffer content;
} gk_copy;

/* A zeroed one is empty. */
typedef struct gk_copies {
    gk_arena arena; /* owns the names */
    GK_ARRAY(gk_copy) list;
    /* For removing the copies that the config no longer makes; NULL if there can be none. */
    const gk_copy_plan *plan;
    size_t config;
} gk_copies;

void gk_copies_free(gk_copies *copies);

/* Whether an earlier build may have left copies in the recipe's folder for them. */
bool gk_has_copy_list(const gk_recipe *recipe);
