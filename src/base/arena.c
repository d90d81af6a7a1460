/* Many small allocations with one lifetime. */
#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BLOCK_BYTES = 2048, LARGEST_BLOCK_BYTES = 1 << 20 };

struct gk_arena_block {
    struct gk_arena_block *older;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
};

void *gk_arena_alloc(gk_arena *arena, size_t count, size_t item_size)
{
    if (item_size && count > SIZE_MAX / 2 / item_size)
        return NULL;
    size_t unit = alignof(max_align_t);
    size_t size = (count * item_size + unit - 1) / unit * unit;
    struct gk_arena_block *block = arena->newest;
    if (!block || block->size - block->used < size) {
        size_t usual = block ? GK_MIN(block->size * 2, LARGEST_BLOCK_BYTES) : FIRST_BLOCK_BYTES;
        block = calloc(1, sizeof *block + GK_MAX(size, usual));
        if (!block)
            return NULL;
        block->size = GK_MAX(size, usual);
        block->older = arena->newest;
        arena->newest = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

char *gk_arena_copy(gk_arena *arena, const void *bytes, size_t size)
{
    char *copy = gk_arena_alloc(arena, size + 1, 1);
    if (copy && size)
        memcpy(copy, bytes, size);
    return copy;
}

char *gk_arena_text(gk_arena *arena, const char *text)
{
    return gk_arena_copy(arena, text, strlen(text));
}

char *gk_arena_printf(gk_arena *arena, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *text = length < 0 ? NULL : gk_arena_alloc(arena, (size_t)length + 1, 1);
    if (text) {
        va_start(values, format);
        vsnprintf(text, (size_t)length + 1, format, values);
        va_end(values);
    }
    return text;
}

void gk_arena_free(gk_arena *arena)
{
    while (arena->newest) {
        struct gk_arena_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}

void gk_arena_take(gk_arena *arena, gk_arena *other)
{
    struct gk_arena_block **end = &other->newest;
    while (*end)
        end = &(*end)->older;
    *end = arena->newest;
    arena->newest = other->newest;
    other->newest = NULL;
}
