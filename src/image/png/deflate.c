/* The parts of a deflate block. */
#include "image/png/deflate.h"

enum {
    END_OF_BLOCK = 256,
    FIRST_LENGTH = 257,
    LONGEST_CODE = 15,
    /* The header holds the size of each code, compressed with a Huffman code of its own. */
    SIZE_SYMBOLS = 19,
    LONGEST_SIZE_CODE = 7,
    REPEAT_SIZE = 16,
    FEW_ZEROS = 17,
    MANY_ZEROS = 18,
    /* The longest header, the end of the block, and the 8 bytes that gk_bits_put stores. */
    MOST_OVERHEAD_BYTES = 320,
};

gk_symbol gk_length_symbol(unsigned length)
{
    if (length == GK_MAX_MATCH)
        return (gk_symbol){GK_SYMBOLS - 1, {0, 0}};
    unsigned offset = length - GK_MIN_MATCH, extra = (unsigned)(29 - __builtin_clz(offset | 4));
    return (gk_symbol){FIRST_LENGTH + 4 * extra + (offset >> extra),
                       {offset & ((1U << extra) - 1), extra}};
}

/* ---- Huffman codes ---- */

/* A leaf has a symbol's count in its high bits and the symbol's number in its low bits, so leaves
 * sort as plain numbers. */
enum { SYMBOL_BITS = 9 };

/* Shellsort, which is several times as fast as qsort on so few items. */
static void sort_leaves(uint32_t *leaves, size_t count)
{
    for (size_t gap = 40; gap; gap /= 3) {
        for (size_t i = gap; i < count; i++) {
            uint32_t leaf = leaves[i];
            size_t at = i;
            for (; at >= gap && leaves[at - gap] > leaf; at -= gap)
                leaves[at] = leaves[at - gap];
            leaves[at] = leaf;
        }
    }
}

/* Counts the leaves at each depth of a Huffman tree. Leaves deeper than `longest` are counted at
 * `longest`. The leaves are sorted, and joined nodes are made in order of weight, so the lightest
 * node is always the next leaf or the next joined node. */
static void count_depths(const uint32_t *leaves, size_t count, unsigned longest, unsigned *at_depth)
{
    uint32_t weights[2 * GK_SYMBOLS] = {0};
    uint16_t parents[2 * GK_SYMBOLS] = {0}, depths[2 * GK_SYMBOLS] = {0};
    for (size_t i = 0; i < count; i++)
        weights[i] = leaves[i] >> SYMBOL_BITS;
    size_t next_leaf = 0, next_joined = count, root = 2 * count - 2;
    for (size_t node = count; node <= root; node++) {
        for (int side = 0; side < 2; side++) {
            bool takes_leaf = next_leaf < count &&
                              (next_joined == node || weights[next_leaf] <= weights[next_joined]);
            size_t child = takes_leaf ? next_leaf++ : next_joined++;
            weights[node] += weights[child];
            parents[child] = (uint16_t)node;
        }
    }
    for (size_t node = root; node-- > 0;) {
        depths[node] = depths[parents[node]] + 1;
        at_depth[GK_MIN(depths[node], longest)] += node < count;
    }
}

/* Leaves that were lifted to `longest` overfill the tree. Each round moves the deepest of the other
 * leaves one level down, and gives it one of them as a sibling. */
static void make_tree_fit(unsigned *at_depth, unsigned longest)
{
    uint32_t filled = 0;
    for (unsigned depth = 1; depth <= longest; depth++)
        filled += at_depth[depth] << (longest - depth);
    for (; filled > 1U << longest; filled--) {
        unsigned depth = longest - 1;
        while (depth > 1 && !at_depth[depth])
            depth--;
        at_depth[depth]--;
        at_depth[depth + 1] += 2;
        at_depth[longest]--;
    }
}

static uint64_t reversed(uint32_t value, unsigned size)
{
    uint64_t bits = 0;
    for (unsigned i = 0; i < size; i++, value >>= 1)
        bits = bits << 1 | (value & 1);
    return bits;
}

static void make_codes(const uint32_t *counts, size_t symbols, unsigned longest, gk_code *codes)
{
    uint32_t leaves[GK_SYMBOLS];
    size_t used = 0;
    for (uint32_t symbol = 0; symbol < symbols; symbol++) {
        codes[symbol] = (gk_code){0};
        if (counts[symbol])
            leaves[used++] = counts[symbol] << SYMBOL_BITS | symbol;
    }
    /* Some decoders insist on a full tree, which has two leaves at least. */
    for (uint32_t symbol = 0; used < 2; symbol++)
        if (!counts[symbol])
            leaves[used++] = symbol;
    sort_leaves(leaves, used);

    unsigned at_depth[LONGEST_CODE + 1] = {0};
    count_depths(leaves, used, longest, at_depth);
    make_tree_fit(at_depth, longest);

    uint32_t next_code[LONGEST_CODE + 1] = {0};
    for (unsigned depth = 1; depth <= longest; depth++) {
        next_code[depth] = (next_code[depth - 1] + at_depth[depth - 1]) << 1;
        for (unsigned i = 0; i < at_depth[depth] && used; i++)
            codes[leaves[--used] % (1U << SYMBOL_BITS)].size = depth;
    }
    for (gk_code *code = codes; code < codes + symbols; code++)
        code->bits = reversed(next_code[code->size]++, code->size);
}

void gk_block_plan(gk_block *block)
{
    block->counts[END_OF_BLOCK] = 1;
    make_codes(block->counts, GK_SYMBOLS, LONGEST_CODE, block->codes);
    make_codes(block->distance_counts, GK_DISTANCE_SYMBOLS, LONGEST_CODE, block->distance_codes);

    block->bits = 0;
    for (unsigned i = 0; i < GK_SYMBOLS; i++) {
        unsigned extra =
            i < FIRST_LENGTH + 4 || i == GK_SYMBOLS - 1 ? 0 : (i - FIRST_LENGTH) / 4 - 1;
        block->bits += (size_t)block->counts[i] * (block->codes[i].size + extra);
    }
    for (unsigned i = 0; i < GK_DISTANCE_SYMBOLS; i++) {
        unsigned extra = gk_distance_extra_bits(i);
        block->bits += (size_t)block->distance_counts[i] * (block->distance_codes[i].size + extra);
    }
}

/* ---- Headers ---- */

/* Encodes the sizes of both codes, with repeated sizes as runs. Returns the number of symbols. */
static size_t encode_sizes(const gk_block *block, gk_symbol *encoded)
{
    uint8_t sizes[GK_SYMBOLS + GK_DISTANCE_SYMBOLS];
    for (size_t i = 0; i < sizeof sizes; i++)
        sizes[i] = (uint8_t)(i < GK_SYMBOLS ? block->codes[i].size
                                            : block->distance_codes[i - GK_SYMBOLS].size);
    size_t count = 0;
    for (size_t i = 0, run; i < sizeof sizes; i += run) {
        size_t most = GK_MIN(sizeof sizes - i, sizes[i] ? 6U : 138U);
        for (run = 1; run < most && sizes[i + run] == sizes[i];)
            run++;
        if (run < 3 || (sizes[i] && (i == 0 || sizes[i - 1] != sizes[i]))) {
            encoded[count++] = (gk_symbol){sizes[i], {0, 0}};
            run = 1;
        } else {
            encoded[count++] = sizes[i]   ? (gk_symbol){REPEAT_SIZE, {run - 3, 2}}
                               : run < 11 ? (gk_symbol){FEW_ZEROS, {run - 3, 3}}
                                          : (gk_symbol){MANY_ZEROS, {run - 11, 7}};
        }
    }
    return count;
}

gk_status gk_block_open(const gk_block *block, gk_buffer *out, gk_bits *bits)
{
    static const uint8_t order[SIZE_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                11, 4,  12, 3, 13, 2, 14, 1, 15};
    *bits = (gk_bits){.at = (uint8_t *)gk_buffer_room(out, block->bits / 8 + MOST_OVERHEAD_BYTES)};
    if (!bits->at)
        return GK_NO_MEMORY;

    gk_symbol encoded[GK_SYMBOLS + GK_DISTANCE_SYMBOLS];
    size_t count = encode_sizes(block, encoded);
    uint32_t counts[SIZE_SYMBOLS] = {0};
    for (size_t i = 0; i < count; i++)
        counts[encoded[i].number]++;
    gk_code codes[SIZE_SYMBOLS];
    make_codes(counts, SIZE_SYMBOLS, LONGEST_SIZE_CODE, codes);

    gk_bits_put(bits, (gk_code){0, 1}); /* not the last block */
    gk_bits_put(bits, (gk_code){2, 2}); /* with codes of its own */
    gk_bits_put(bits, (gk_code){GK_SYMBOLS - FIRST_LENGTH, 5});
    gk_bits_put(bits, (gk_code){GK_DISTANCE_SYMBOLS - 1, 5});
    gk_bits_put(bits, (gk_code){SIZE_SYMBOLS - 4, 4});
    for (size_t i = 0; i < SIZE_SYMBOLS; i++)
        gk_bits_put(bits, (gk_code){codes[order[i]].size, 3});
    for (size_t i = 0; i < count; i++)
        gk_bits_put(bits, gk_code_join(codes[encoded[i].number], encoded[i].extra));
    return GK_OK;
}

void gk_block_close(const gk_block *block, gk_bits bits, gk_buffer *out)
{
    gk_bits_put(&bits, block->codes[END_OF_BLOCK]);
    gk_bits_put(&bits, (gk_code){0, 3}); /* a stored block */
    gk_bits_put(&bits, (gk_code){0, (8 - bits.pending.size) % 8});
    gk_bits_put(&bits, (gk_code){0xFFFF0000, 32}); /* its size, 0, and the same inverted */
    gk_buffer_resize(out, (size_t)((char *)bits.at - out->bytes));
}
