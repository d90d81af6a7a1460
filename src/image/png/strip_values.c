/* Deflating rows of one-byte values, without expanding them to the file's wider texels.
 *
 * White RGBA is `FF FF FF a FF FF FF a ...`. Counted from its first alpha byte, a run of n equal
 * texels is one byte and then a match of 4n - 1 bytes at the distance 4. So every span is a byte, a
 * match, or both. The row's first three bytes and its last alpha are written separately. Gray with
 * alpha works in the same way. */
#include "image/png/strip_coders.h"

/* A step's head is a byte to write; a head of NO_HEAD or more writes nothing. Its tail says what
 * follows. Up to GK_MAX_MATCH, it is a number of bytes that repeat the last texel, except that 1
 * means one color byte. From COPY on, it is COPY plus a number of bytes from the row above. */
enum { NO_HEAD = 256, HEADS = 2 * NO_HEAD, COPY = GK_MAX_MATCH + 1, TAILS = 2 * COPY };

/* How many color bytes stand before each value without being equal to it. */
static size_t filler_bytes(const gk_raster *raster)
{
    return raster->storage.premultiply ? 0 : raster->texel_bytes - 1;
}

/* The value of those color bytes after filtering. A filter subtracts white from white, which gives
 * 0. */
static uint8_t filler(const gk_strip_scratch *work)
{
    return work->filter == GK_FILTER_NONE ? 255 : 0;
}

/* The checksum's sums are linear in the bytes, so the sums of the file's row can be computed from
 * the sums of the values. */
static gk_checksum row_checksum(const gk_strip_scratch *work, const uint8_t *row)
{
    uint64_t width = work->raster->width, bytes = work->raster->texel_bytes;
    gk_checksum values = gk_checksum_of(row, width);
    gk_checksum fillers = {filler(work) * width, filler(work) * width * (width + 1) / 2, width};
    gk_checksum line = {work->filter, work->filter * (width * bytes + 1), width * bytes + 1};
    for (uint64_t offset = 0; offset < bytes; offset++) {
        gk_checksum part = offset < filler_bytes(work->raster) ? fillers : values;
        line.sum += part.sum;
        line.weighted +=
            bytes * part.weighted + offset * (GK_ADLER_BASE - part.sum % GK_ADLER_BASE);
    }
    return line;
}

static gk_step *add_long_span(gk_step *step, unsigned head, size_t bytes, unsigned kind)
{
    for (size_t piece; bytes; bytes -= piece, head = NO_HEAD) {
        piece = gk_match_piece(bytes);
        *step++ = (gk_step){(uint16_t)head, (uint16_t)(kind + piece)};
    }
    return step;
}

static gk_step *add_spans(gk_step *step, const gk_spans *spans, const uint8_t *row, size_t width,
                          size_t texel_bytes)
{
    size_t start = 0;
    size_t copies = spans->copied[0] & 1;
    for (size_t word = 0; word <= width / 64; word++) {
        uint64_t starts = spans->starts[word] & (word ? UINT64_MAX : UINT64_MAX - 1);
        for (uint64_t copied = spans->copied[word]; starts; starts &= starts - 1) {
            int bit = gk_lowest_bit(starts);
            size_t end = word * 64 + (size_t)bit;
            size_t bytes = (end - start) * texel_bytes - 1 + copies;
            unsigned head = row[start] + (unsigned)copies * NO_HEAD, kind = (unsigned)copies * COPY;
            if (bytes <= GK_MAX_MATCH)
                *step++ = (gk_step){(uint16_t)head, (uint16_t)(kind + bytes)};
            else
                step = add_long_span(step, head, bytes, kind);
            start = end;
            copies = copied >> bit & 1;
        }
    }
    return step;
}

static void add_row(gk_strip_scratch *work, const uint8_t *row, const uint8_t *above)
{
    const gk_raster *raster = work->raster;
    size_t fillers = filler_bytes(raster), width = raster->width - (fillers > 0);
    for (size_t x = 0; x <= width; x += 64) {
        work->spans.as_left[x / 64] = gk_equal_bytes(row + x, row + x - 1);
        work->spans.as_above[x / 64] = above ? gk_equal_bytes(row + x, above + x) : 0;
    }
    gk_spans_cut(&work->spans, width, raster->texel_bytes == 1);

    gk_step *step = work->steps + work->step_count;
    *step++ = (gk_step){work->filter, 0};
    for (size_t i = 0; i < fillers; i++)
        *step++ = (gk_step){filler(work), 0};
    step = add_spans(step, &work->spans, row, width, raster->texel_bytes);
    if (fillers)
        *step++ = (gk_step){row[width], 0};
    work->step_count = (size_t)(step - work->steps);
    gk_checksum_append(&work->checksum, row_checksum(work, row));
}

static unsigned tail_distance(const gk_raster *raster, size_t tail)
{
    return (unsigned)(tail >= COPY ? gk_raster_stride(raster) : filler_bytes(raster) + 1);
}

static void count_symbols(gk_strip_scratch *work)
{
    uint32_t heads[HEADS] = {0}, tails[TAILS] = {0}, tails_in_turn[TAILS][GK_COUNT_TURNS] = {0};
    for (size_t i = 0; i < work->step_count; i++) {
        heads[work->steps[i].head]++;
        tails_in_turn[work->steps[i].tail][i % GK_COUNT_TURNS]++;
    }
    for (size_t tail = 0; tail < TAILS; tail++)
        for (size_t turn = 0; turn < GK_COUNT_TURNS; turn++)
            tails[tail] += tails_in_turn[tail][turn];
    gk_block *block = &work->block;
    memcpy(block->counts, heads, NO_HEAD * sizeof *heads);
    block->counts[filler(work)] += tails[1];
    for (size_t tail = GK_MIN_MATCH; tail < TAILS; tail++) {
        if (!tails[tail])
            continue;
        block->counts[gk_length_symbol(tail % COPY).number] += tails[tail];
        block->distance_counts[gk_distance_symbol(tail_distance(work->raster, tail)).number] +=
            tails[tail];
    }
}

/* There are two distances at most, of one bit each, so a step takes at most 15 + 20 + 14 bits. */
static gk_bits write_steps(const gk_strip_scratch *work, const gk_bits *start)
{
    const gk_block *block = &work->block;
    gk_code heads[HEADS] = {0}, tails[TAILS] = {0};
    memcpy(heads, block->codes, NO_HEAD * sizeof *heads);
    tails[1] = block->codes[filler(work)];
    for (size_t tail = 0; tail < TAILS; tail++) {
        unsigned distance = tail_distance(work->raster, tail);
        if (tail % COPY >= GK_MIN_MATCH && distance <= GK_MAX_DISTANCE)
            tails[tail] = gk_code_join(gk_block_length(block, tail % COPY),
                                       gk_block_distance(block, distance));
    }
    gk_bits bits = *start; /* a local, which no byte that is written can alias */
    const gk_step *end = work->steps + work->step_count;
    for (const gk_step *step = work->steps; step < end; step++)
        gk_bits_put(&bits, gk_code_join(heads[step->head], tails[step->tail]));
    return bits;
}

const gk_strip_coder gk_value_coder = {add_row, count_symbols, write_steps};
