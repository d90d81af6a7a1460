/* A BMFont descriptor, whatever its format on disk. */
#include "model/descriptor.h"

#include <stdlib.h>
#include <string.h>

const char *const gk_format_names[] = {"text",   "xml",        "binary", "json",
                                       "frames", "msdf-atlas", NULL};

void gk_descriptor_free(gk_descriptor *descriptor)
{
    free(descriptor->pages.items);
    free(descriptor->glyphs.items);
    free(descriptor->pairs.items);
    free(descriptor->frames.items);
    free(descriptor->exact.advances.items);
    free(descriptor->exact.pairs.items);
    gk_arena_free(&descriptor->arena);
    *descriptor = (gk_descriptor){0};
}

int gk_glyph_compare(const void *a, const void *b)
{
    return GK_COMPARE(((const gk_glyph *)a)->id, ((const gk_glyph *)b)->id);
}

int gk_pair_compare(const void *a, const void *b)
{
    const gk_pair *left = a, *right = b;
    return left->first != right->first ? GK_COMPARE(left->first, right->first)
                                       : GK_COMPARE(left->second, right->second);
}

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS }; /* a code point has two such digits */

static size_t digit_of(const gk_pair *pair, int place)
{
    return (place < 2 ? pair->second : pair->first) >> (place % 2 * DIGIT_BITS) & (DIGITS - 1);
}

gk_status gk_pairs_sort(gk_pairs *pairs)
{
    gk_pair *from = pairs->items, *spare = gk_zeroed(pairs->count, sizeof *spare), *to = spare;
    if (!spare)
        return GK_NO_MEMORY;
    for (int place = 0; place < 4; place++) {
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < pairs->count; i++)
            starts[digit_of(&from[i], place) + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < pairs->count; i++)
            to[starts[digit_of(&from[i], place)]++] = from[i];
        gk_pair *sorted = to;
        to = from;
        from = sorted;
    }
    free(spare);
    return GK_OK;
}

const gk_glyph *gk_descriptor_glyph(const gk_descriptor *descriptor, uint32_t id)
{
    return gk_find_sorted(&(gk_glyph){.id = id}, descriptor->glyphs.items, descriptor->glyphs.count,
                          sizeof(gk_glyph), gk_glyph_compare);
}

int gk_frame_compare(const void *a, const void *b)
{
    return strcmp(((const gk_frame *)a)->name, ((const gk_frame *)b)->name);
}

const gk_frame *gk_descriptor_frame(const gk_descriptor *descriptor, const char *name)
{
    return gk_find_sorted(&(gk_frame){.name = name}, descriptor->frames.items,
                          descriptor->frames.count, sizeof(gk_frame), gk_frame_compare);
}

int32_t gk_descriptor_kerning(const gk_descriptor *descriptor, uint32_t first, uint32_t second)
{
    const gk_pair *pair = gk_find_sorted(&(gk_pair){first, second, 0}, descriptor->pairs.items,
                                         descriptor->pairs.count, sizeof(gk_pair), gk_pair_compare);
    return pair ? pair->amount : 0;
}
