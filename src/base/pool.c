/* A pool of threads that runs numbered tasks. */
#include "base/pool.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/os/os.h"

typedef struct job {
    gk_task_fn *task;
    void *context;
    size_t count;
    atomic_size_t next;
    size_t failed_index; /* this and the rest are guarded by the pool's monitor */
    gk_status status;
    int helpers; /* threads inside the job, besides the caller */
} job;

typedef struct helper {
    gk_pool *pool;
    gk_os_thread *thread;
    int number;
} helper;

struct gk_pool {
    gk_os_monitor *monitor; /* woken when a job is posted, and when its last helper leaves */
    job *current;
    uint64_t jobs_posted;
    bool closing;
    gk_progress_fn *progress;
    void *progress_user;
    const char *stage;
    int size;
    helper helpers[];
};

static void work(gk_pool *pool, job *j, int worker)
{
    for (size_t index; (index = atomic_fetch_add(&j->next, 1)) < j->count;) {
        if (worker == 0 && pool->progress)
            pool->progress(pool->progress_user, pool->stage, index, j->count);
        gk_status status = j->task(j->context, index, worker);
        if (status == GK_OK)
            continue;
        atomic_store(&j->next, j->count);
        gk_os_monitor_enter(pool->monitor);
        if (j->status == GK_OK || index < j->failed_index) {
            j->failed_index = index;
            j->status = status;
        }
        gk_os_monitor_leave(pool->monitor);
    }
}

static void serve(void *argument)
{
    const helper *self = argument;
    gk_pool *pool = self->pool;
    uint64_t jobs_seen = 0;
    gk_os_monitor_enter(pool->monitor);
    while (!pool->closing) {
        job *j = pool->current;
        if (!j || jobs_seen == pool->jobs_posted) {
            gk_os_monitor_wait(pool->monitor);
            continue;
        }
        jobs_seen = pool->jobs_posted;
        j->helpers++;
        gk_os_monitor_leave(pool->monitor);
        work(pool, j, self->number);
        gk_os_monitor_enter(pool->monitor);
        if (--j->helpers == 0)
            gk_os_monitor_wake_all(pool->monitor);
    }
    gk_os_monitor_leave(pool->monitor);
}

gk_pool *gk_pool_new(int threads)
{
    gk_pool *pool = calloc(1, sizeof *pool + (size_t)threads * sizeof(helper));
    if (!pool || !(pool->monitor = gk_os_monitor_new())) {
        free(pool);
        return NULL;
    }
    for (pool->size = 1; pool->size < threads; pool->size++) {
        helper *next = &pool->helpers[pool->size];
        *next = (helper){.pool = pool, .number = pool->size};
        next->thread = gk_os_thread_start(serve, next);
        if (!next->thread)
            break;
    }
    return pool;
}

void gk_pool_free(gk_pool *pool)
{
    if (!pool)
        return;
    gk_os_monitor_enter(pool->monitor);
    pool->closing = true;
    gk_os_monitor_wake_all(pool->monitor);
    gk_os_monitor_leave(pool->monitor);
    for (int i = 1; i < pool->size; i++)
        gk_os_thread_join(pool->helpers[i].thread);
    gk_os_monitor_free(pool->monitor);
    free(pool);
}

int gk_pool_size(const gk_pool *pool)
{
    return pool ? pool->size : 1;
}

gk_status gk_pool_run(gk_pool *pool, size_t count, gk_task_fn *task, void *context)
{
    if (!pool || count < 2) {
        for (size_t i = 0; i < count; i++)
            GK_TRY(task(context, i, 0));
        return GK_OK;
    }
    job j = {.task = task, .context = context, .count = count};
    gk_os_monitor_enter(pool->monitor);
    pool->current = &j;
    pool->jobs_posted++;
    gk_os_monitor_wake_all(pool->monitor);
    gk_os_monitor_leave(pool->monitor);

    work(pool, &j, 0);

    gk_os_monitor_enter(pool->monitor);
    pool->current = NULL;
    while (j.helpers)
        gk_os_monitor_wait(pool->monitor);
    gk_os_monitor_leave(pool->monitor);
    return j.status;
}

void gk_pool_watch(gk_pool *pool, gk_progress_fn *handler, void *user)
{
    pool->progress = handler;
    pool->progress_user = user;
}

gk_pool *gk_pool_in_stage(gk_pool *pool, const char *stage)
{
    pool->stage = stage;
    return pool;
}
