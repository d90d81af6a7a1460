/* Many small allocations with one lifetime. A zeroed arena is empty. */
#pragma once

#include "base/common.h"

typedef struct gk_arena {
    struct gk_arena_block *newest;
} gk_arena;

/* Each returns NULL only when memory runs out. */
void *gk_arena_alloc(gk_arena *arena, size_t count, size_t item_size); /* zeroed */
char *gk_arena_copy(gk_arena *arena, const void *bytes, size_t size);  /* adds a NUL */
char *gk_arena_text(gk_arena *arena, const char *text);
char *gk_arena_printf(gk_arena *arena, const char *format, ...) GK_PRINTF(2, 3);

void gk_arena_free(gk_arena *arena);
/* Moves all the memory of `other` to `arena`. Pointers to it stay valid. */
void gk_arena_take(gk_arena *arena, gk_arena *other);
