/* The parts of a deflate block (RFC 1951): its Huffman codes, its header, and a writer of bits. */
#pragma once

#include <string.h>

#include "base/buffer.h"
#include "image/bytes.h"

enum {
    GK_MIN_MATCH = 3,
    GK_MAX_MATCH = 258,
    GK_MAX_DISTANCE = 32768,
    GK_SYMBOLS = 286, /* bytes, the end of a block, and lengths */
    GK_DISTANCE_SYMBOLS = 30,
};

/* Up to 56 bits. The first to be written is the lowest. */
typedef struct gk_code {
    uint64_t bits;
    unsigned size;
} gk_code;

static inline gk_code gk_code_join(gk_code first, gk_code second)
{
    return (gk_code){first.bits | second.bits << first.size, first.size + second.size};
}

typedef struct gk_bits {
    uint8_t *at;
    gk_code pending; /* fewer than 8 bits */
} gk_bits;

/* Always stores 8 bytes, so that there is no branch. */
static inline void gk_bits_put(gk_bits *out, gk_code code)
{
    gk_code all = gk_code_join(out->pending, code);
    uint64_t word = gk_little_endian(all.bits);
    memcpy(out->at, &word, sizeof word);
    out->at += all.size / 8;
    out->pending = (gk_code){all.bits >> (all.size & 56), all.size % 8};
}

/* A length or a distance is a symbol and then `extra` bits. */
typedef struct gk_symbol {
    unsigned number;
    gk_code extra;
} gk_symbol;

gk_symbol gk_length_symbol(unsigned length);

static inline gk_symbol gk_distance_symbol(unsigned distance)
{
    unsigned offset = distance - 1, extra = (unsigned)(30 - __builtin_clz(offset | 2));
    return (gk_symbol){2 * extra + (offset >> extra), {offset & ((1U << extra) - 1), extra}};
}

static inline unsigned gk_distance_extra_bits(unsigned symbol)
{
    return symbol < 2 ? 0 : symbol / 2 - 1;
}

/* To write a block, count its symbols, call gk_block_plan, and then open, fill and close it. A
 * zeroed block is empty. */
typedef struct gk_block {
    uint32_t counts[GK_SYMBOLS], distance_counts[GK_DISTANCE_SYMBOLS];
    gk_code codes[GK_SYMBOLS], distance_codes[GK_DISTANCE_SYMBOLS];
    size_t bits; /* the size of its content, without the header */
} gk_block;

/* Makes the codes from the counts, which are below 2^23. */
void gk_block_plan(gk_block *block);

static inline gk_code gk_block_length(const gk_block *block, unsigned length)
{
    gk_symbol symbol = gk_length_symbol(length);
    return gk_code_join(block->codes[symbol.number], symbol.extra);
}

static inline gk_code gk_block_distance(const gk_block *block, unsigned distance)
{
    gk_symbol symbol = gk_distance_symbol(distance);
    return gk_code_join(block->distance_codes[symbol.number], symbol.extra);
}

/* Makes room in `out` for the whole block, and writes its header there. */
gk_status gk_block_open(const gk_block *block, gk_buffer *out, gk_bits *bits);
/* Ends the block, and adds an empty one that ends on a byte boundary, so that blocks can be joined
 * as bytes. Neither block is marked as the stream's last. */
void gk_block_close(const gk_block *block, gk_bits bits, gk_buffer *out);
