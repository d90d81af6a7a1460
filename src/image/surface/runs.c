/* TGA's run-length coding. */
#include "image/surface/runs.h"

#include <string.h>

enum { REPEATS = 0x80, LONGEST = 128 };

/* How many of at most `most` texels equal the first. */
static size_t run_length(const uint8_t *texels, size_t most, size_t texel_bytes)
{
    size_t at = texel_bytes;
    while (at < most * texel_bytes && texels[at] == texels[at - texel_bytes])
        at++;
    return at / texel_bytes;
}

void gk_runs_add_row(gk_buffer *file, const uint8_t *row, size_t width, size_t texel_bytes)
{
    size_t shortest_run = texel_bytes == 1 ? 3 : 2; /* that saves a byte */
    for (size_t count; width; width -= count, row += count * texel_bytes) {
        size_t most = GK_MIN(width, LONGEST);
        count = run_length(row, most, texel_bytes);
        bool repeats = count >= shortest_run;
        while (!repeats && count < most &&
               run_length(row + count * texel_bytes, GK_MIN(width - count, shortest_run),
                          texel_bytes) < shortest_run)
            count++;
        gk_buffer_add_byte(file, (int)(count - 1) | (repeats ? REPEATS : 0));
        gk_buffer_add(file, row, repeats ? texel_bytes : count * texel_bytes);
    }
}

bool gk_runs_expand(const uint8_t *packets, const uint8_t *end, size_t texel_bytes, uint8_t *out,
                    size_t size)
{
    for (size_t done = 0; done < size;) {
        if (packets == end)
            return false;
        size_t bytes = (*packets % LONGEST + 1U) * texel_bytes;
        size_t given = *packets++ & REPEATS ? texel_bytes : bytes;
        if (given > (size_t)(end - packets) || bytes > size - done)
            return false;
        for (size_t at = 0; out && at < bytes; at += given)
            memcpy(out + done + at, packets, given);
        packets += given;
        done += bytes;
    }
    return true;
}
