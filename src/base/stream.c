/* Bytes that are passed on as they are made. */
#include "base/stream.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/os/os.h"

enum { SLOTS_FOR_A_THREAD = 2 };

static gk_status append(void *buffer, const void *bytes, size_t size)
{
    gk_buffer_add(buffer, bytes, size);
    return gk_buffer_status(buffer);
}

gk_sink gk_sink_of(gk_buffer *buffer)
{
    return (gk_sink){append, buffer};
}

typedef struct slot {
    gk_buffer piece;
    bool is_ready;
} slot;

/* Pieces wait in a ring of slots until those before them are sent. */
typedef struct ring {
    gk_piece_fn *make;
    void *context;
    gk_sink sink;
    slot *slots;
    size_t slot_count;
    gk_os_monitor *monitor; /* guards the rest, and each slot's `is_ready` */
    size_t sent;
    bool is_sending;
    gk_status status; /* the first failure */
} ring;

static gk_status wait_for_slot(ring *r, size_t index)
{
    gk_os_monitor_enter(r->monitor);
    while (r->status == GK_OK && index >= r->sent + r->slot_count)
        gk_os_monitor_wait(r->monitor);
    gk_status status = r->status;
    gk_os_monitor_leave(r->monitor);
    return status;
}

/* It is called inside the monitor, and leaves it while the sink works. */
static void send_ready_pieces(ring *r)
{
    r->is_sending = true;
    for (slot *next; r->status == GK_OK && (next = &r->slots[r->sent % r->slot_count])->is_ready;) {
        gk_os_monitor_leave(r->monitor);
        gk_status status = gk_sink_add(r->sink, next->piece.bytes, next->piece.size);
        gk_os_monitor_enter(r->monitor);
        r->status = r->status == GK_OK ? status : r->status;
        next->is_ready = false;
        r->sent++;
        gk_os_monitor_wake_all(r->monitor);
    }
    r->is_sending = false;
}

static gk_status make_and_send(void *context, size_t index, int worker)
{
    ring *r = context;
    GK_TRY(wait_for_slot(r, index));
    slot *own = &r->slots[index % r->slot_count];
    gk_buffer_resize(&own->piece, 0);
    gk_status status = r->make(r->context, index, worker, &own->piece);
    status = status == GK_OK ? gk_buffer_status(&own->piece) : status;

    gk_os_monitor_enter(r->monitor);
    own->is_ready = true;
    if (status != GK_OK && r->status == GK_OK) {
        r->status = status;
        gk_os_monitor_wake_all(r->monitor);
    }
    if (!r->is_sending)
        send_ready_pieces(r);
    status = r->status;
    gk_os_monitor_leave(r->monitor);
    return status;
}

gk_status gk_send_pieces(gk_pool *pool, size_t count, gk_piece_fn *make, void *context,
                         gk_sink sink)
{
    ring r = {make, context, sink, .slot_count = SLOTS_FOR_A_THREAD * (size_t)gk_pool_size(pool)};
    r.slots = gk_zeroed(r.slot_count, sizeof *r.slots);
    r.monitor = r.slots ? gk_os_monitor_new() : NULL;
    gk_status status = r.monitor ? gk_pool_run(pool, count, make_and_send, &r) : GK_NO_MEMORY;
    for (size_t i = 0; r.slots && i < r.slot_count; i++)
        gk_buffer_free(&r.slots[i].piece);
    free(r.slots);
    if (r.monitor)
        gk_os_monitor_free(r.monitor);
    return status;
}
