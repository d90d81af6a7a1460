/* Parses a config for a test, and keeps its first diagnostic. */
#pragma once

#include <stdlib.h>

#include "config/config.h"
#include "unit.h"

/* The least that a config needs, on lines 1 and 2. */
#define FONT "fonts: [a.ttf]\nsize: 32\n"

typedef struct loaded {
    gk_arena arena;
    gk_recipes recipes;
    heard first;
    gk_status status;
} loaded;

static inline void hear_first(void *user, const gk_diagnostic *diagnostic)
{
    if (!((heard *)user)->count)
        hear(user, diagnostic);
}

static inline loaded load_as(const char *bytes, size_t size, const char *path, const char *dir)
{
    loaded result = {0};
    gk_diag diag = {.handler = hear_first, .user = &result.first};
    result.status = gk_config_parse(bytes, size, path, dir, &result.arena, &diag, &result.recipes);
    return result;
}

static inline loaded load(const char *text)
{
    return load_as(text, strlen(text), "conf/ui.yaml", NULL);
}

static inline void unload(loaded *result)
{
    free(result->recipes.items);
    gk_arena_free(&result->arena);
}
