/* Deflating rows of colors, a whole texel at a time.
 *
 * Styled glyphs use few colors, so a run's first texel is usually a match to the place where that
 * color last appeared. One lookup in a table finds it. */
#include "image/png/strip_coders.h"

/* A step's head is a byte, or MATCH plus a length. A match adds HEADS times a number that is one
 * more than its distance's symbol, and has that symbol's extra bits as its tail. So no branch is
 * needed to count or write a step. */
enum { MATCH = 256, HEADS = 1024, DISTANCES = 1 + GK_DISTANCE_SYMBOLS };

/* `texel_bytes` is 2, 3 or 4. It is a constant wherever these functions are put in line. */
static inline uint32_t color_at(const uint8_t *row, size_t x, size_t texel_bytes)
{
    uint32_t color = 0;
    memcpy(&color, row + x * texel_bytes, texel_bytes);
    return color;
}

/* Bit i is set when texel i of the 64 at `a` equals that at `b`. */
static inline uint64_t equal_colors(const uint8_t *a, const uint8_t *b, size_t texel_bytes)
{
    static const uint8_t zeros[64];
    uint8_t differs[64];
    for (size_t i = 0; i < 64; i++)
        differs[i] = color_at(a, i, texel_bytes) != color_at(b, i, texel_bytes);
    return gk_equal_bytes(differs, zeros);
}

static inline gk_step match_of(size_t bytes, size_t distance)
{
    gk_symbol symbol = gk_distance_symbol((unsigned)distance);
    return (gk_step){(uint16_t)(MATCH + bytes + (size_t)HEADS * (symbol.number + 1)),
                     (uint16_t)symbol.extra.bits};
}

static inline gk_step *add_match(gk_step *step, size_t bytes, size_t distance)
{
    for (size_t piece; bytes > GK_MAX_MATCH; bytes -= piece) {
        piece = gk_match_piece(bytes);
        *step++ = match_of(piece, distance);
    }
    *step = match_of(bytes, distance);
    return step + (bytes > 0);
}

/* `position` is that of the run's first byte. */
static inline gk_step *add_run(gk_step *step, gk_color_position *color_positions,
                               const uint8_t *texel, size_t bytes, int32_t position,
                               size_t texel_bytes)
{
    /* Not color_at, since the slots must be the same in either byte order. */
    uint32_t color = 0;
    for (size_t i = 0; i < texel_bytes; i++)
        color |= (uint32_t)texel[i] << 8 * i;
    for (size_t i = 0; i < texel_bytes; i++)
        step[i] = (gk_step){color >> 8 * i & 255, 0};
    if (texel_bytes < GK_MIN_MATCH)
        return add_match(step + texel_bytes, bytes - texel_bytes, texel_bytes);

    gk_color_position *last = &color_positions[color * 0x9E3779B1U >> (32 - GK_COLOR_SLOT_BITS)];
    int32_t distance = position - last->position;
    bool is_known = (last->color == color) & (last->position != 0) & (distance <= GK_MAX_DISTANCE);
    *last = (gk_color_position){color, position + (int32_t)(bytes - texel_bytes)};
    /* The match replaces the bytes, or else it is written past them. */
    step += texel_bytes * !is_known;
    *step = match_of(texel_bytes, (size_t)distance);
    return add_match(step + is_known, bytes - texel_bytes, texel_bytes);
}

__attribute__((always_inline)) static inline void
add_texels(gk_strip_scratch *work, const uint8_t *row, const uint8_t *above, size_t texel_bytes)
{
    size_t width = work->raster->width, stride = gk_raster_stride(work->raster);
    gk_spans *spans = &work->spans;
    for (size_t x = 0; x <= width; x += 64) {
        const uint8_t *texels = row + x * texel_bytes;
        spans->as_left[x / 64] = equal_colors(texels, texels - texel_bytes, texel_bytes);
        spans->as_above[x / 64] =
            above ? equal_colors(texels, above + x * texel_bytes, texel_bytes) : 0;
    }
    gk_spans_cut(spans, width, texel_bytes < GK_MIN_MATCH);

    if (!work->checksum.size)
        memset(work->color_positions, 0, sizeof work->color_positions);
    int32_t position = (int32_t)work->checksum.size + 1;
    gk_step *step = work->steps + work->step_count;
    *step++ = (gk_step){work->filter, 0};
    size_t start = 0;
    for (size_t word = 0; word <= width / 64; word++) {
        uint64_t starts = spans->starts[word] & (word ? UINT64_MAX : UINT64_MAX - 1);
        for (; starts; starts &= starts - 1) {
            size_t end = word * 64 + (size_t)gk_lowest_bit(starts);
            step = spans->copied[start / 64] >> start % 64 & 1
                       ? add_match(step, (end - start) * texel_bytes, stride)
                       : add_run(step, work->color_positions, row + start * texel_bytes,
                                 (end - start) * texel_bytes,
                                 position + (int32_t)(start * texel_bytes), texel_bytes);
            start = end;
        }
    }
    work->step_count = (size_t)(step - work->steps);
    gk_checksum_append(&work->checksum, (gk_checksum){work->filter, work->filter, 1});
    gk_checksum_append(&work->checksum, gk_checksum_of(row, width * texel_bytes));
}

static void add_row(gk_strip_scratch *work, const uint8_t *row, const uint8_t *above)
{
    if (work->raster->channels == 4)
        add_texels(work, row, above, 4);
    else if (work->raster->channels == 3)
        add_texels(work, row, above, 3);
    else
        add_texels(work, row, above, 2);
}

static void count_symbols(gk_strip_scratch *work)
{
    uint32_t heads[HEADS] = {0}, distances[DISTANCES][GK_COUNT_TURNS] = {0};
    for (size_t i = 0; i < work->step_count; i++) {
        unsigned head = work->steps[i].head;
        heads[head % HEADS]++;
        distances[head / HEADS][i % GK_COUNT_TURNS]++;
    }
    gk_block *block = &work->block;
    memcpy(block->counts, heads, MATCH * sizeof *heads);
    for (unsigned length = GK_MIN_MATCH; length <= GK_MAX_MATCH; length++)
        block->counts[gk_length_symbol(length).number] += heads[MATCH + length];
    for (unsigned i = 0; i < GK_DISTANCE_SYMBOLS * GK_COUNT_TURNS; i++)
        block->distance_counts[i / GK_COUNT_TURNS] +=
            distances[1 + i / GK_COUNT_TURNS][i % GK_COUNT_TURNS];
}

static gk_bits write_steps(const gk_strip_scratch *work, const gk_bits *start)
{
    const gk_block *block = &work->block;
    gk_code heads[MATCH + GK_MAX_MATCH + 1] = {0};
    memcpy(heads, block->codes, MATCH * sizeof *heads);
    for (unsigned length = GK_MIN_MATCH; length <= GK_MAX_MATCH; length++)
        heads[MATCH + length] = gk_block_length(block, length);
    struct {
        uint32_t bits, tail_factor, size;
    } distances[DISTANCES] = {0};
    for (unsigned i = 0; i < GK_DISTANCE_SYMBOLS; i++) {
        gk_code code = block->distance_codes[i];
        distances[1 + i].bits = (uint32_t)code.bits;
        distances[1 + i].tail_factor = 1U << code.size;
        distances[1 + i].size = code.size + gk_distance_extra_bits(i);
    }
    gk_bits bits = *start; /* a local, which no byte that is written can alias */
    const gk_step *end = work->steps + work->step_count;
    for (const gk_step *step = work->steps; step < end; step++) {
        unsigned i = step->head / HEADS;
        gk_code distance = {distances[i].bits + step->tail * distances[i].tail_factor,
                            distances[i].size};
        gk_bits_put(&bits, gk_code_join(heads[step->head % HEADS], distance));
    }
    return bits;
}

const gk_strip_coder gk_color_coder = {add_row, count_symbols, write_steps};
