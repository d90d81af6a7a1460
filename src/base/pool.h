/* A pool of threads that runs numbered tasks. */
#pragma once

#include "base/common.h"

typedef struct gk_pool gk_pool;

/* `worker` is below gk_pool_size, and no two tasks run with the same one at once, so it can index
 * scratch memory. The calling thread is worker 0. */
typedef gk_status gk_task_fn(void *context, size_t index, int worker);

/* `threads` counts the caller. Returns NULL when memory runs out; if the system grants fewer
 * threads, the pool is smaller. */
gk_pool *gk_pool_new(int threads);
void gk_pool_free(gk_pool *pool);

/* In these, a NULL pool is the calling thread alone. */
int gk_pool_size(const gk_pool *pool);

/* Runs tasks 0 to count - 1, starting them in order, and waits for them. After a failure no more
 * start, and the result is that of the lowest failed index. A task must not call this again on
 * the same pool. */
gk_status gk_pool_run(gk_pool *pool, size_t count, gk_task_fn *task, void *context);

/* From now on, tells `handler` how far each run has come. */
void gk_pool_watch(gk_pool *pool, gk_progress_fn *handler, void *user);
/* Names the work that follows, for that handler, and returns the pool. */
gk_pool *gk_pool_in_stage(gk_pool *pool, const char *stage);
