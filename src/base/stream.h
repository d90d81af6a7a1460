/* Bytes that are passed on as they are made, so that nobody holds them all. */
#pragma once

#include "base/buffer.h"
#include "base/pool.h"

/* Where bytes go. It is called by one thread at a time, and a failure ends the sending. */
typedef struct gk_sink {
    gk_status (*take)(void *context, const void *bytes, size_t size);
    void *context;
} gk_sink;

static inline gk_status gk_sink_add(gk_sink sink, const void *bytes, size_t size)
{
    return size ? sink.take(sink.context, bytes, size) : GK_OK;
}

/* One that appends to the buffer. */
gk_sink gk_sink_of(gk_buffer *buffer);

/* Where bytes come from. It sends the same ones each time. */
typedef struct gk_sender {
    gk_status (*send)(void *context, gk_sink sink);
    void *context;
} gk_sender;

/* Appends piece number `index` to an empty buffer. `worker` is as for a pool's task. */
typedef gk_status gk_piece_fn(void *context, size_t index, int worker, gk_buffer *piece);

/* Makes pieces on all threads, and gives them to the sink in order. It holds a few for each thread.
 */
gk_status gk_send_pieces(gk_pool *pool, size_t count, gk_piece_fn *make, void *context,
                         gk_sink sink);
