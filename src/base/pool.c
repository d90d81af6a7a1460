/* A pool of threads that runs numbered tasks, on pthreads. */
#include "base/pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct job {
    gk_task_fn *task;
    void *context;
    size_t count;
    atomic_size_t next;
    size_t failed_index; /* this and the rest are under the pool's mutex */
    gk_status status;
    int helpers; /* threads inside the job, besides the caller */
} job;

typedef struct helper {
    gk_pool *pool;
    pthread_t thread;
    int number;
} helper;

struct gk_pool {
    pthread_mutex_t mutex;
    pthread_cond_t posted, left;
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
        pthread_mutex_lock(&pool->mutex);
        if (j->status == GK_OK || index < j->failed_index) {
            j->failed_index = index;
            j->status = status;
        }
        pthread_mutex_unlock(&pool->mutex);
    }
}

static void *serve(void *argument)
{
    const helper *self = argument;
    gk_pool *pool = self->pool;
    uint64_t jobs_seen = 0;
    pthread_mutex_lock(&pool->mutex);
    while (!pool->closing) {
        job *j = pool->current;
        if (!j || jobs_seen == pool->jobs_posted) {
            pthread_cond_wait(&pool->posted, &pool->mutex);
            continue;
        }
        jobs_seen = pool->jobs_posted;
        j->helpers++;
        pthread_mutex_unlock(&pool->mutex);
        work(pool, j, self->number);
        pthread_mutex_lock(&pool->mutex);
        if (--j->helpers == 0)
            pthread_cond_signal(&pool->left);
    }
    pthread_mutex_unlock(&pool->mutex);
    return NULL;
}

gk_pool *gk_pool_new(int threads)
{
    gk_pool *pool = calloc(1, sizeof *pool + (size_t)threads * sizeof(helper));
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->posted, NULL);
    pthread_cond_init(&pool->left, NULL);
    for (pool->size = 1; pool->size < threads; pool->size++) {
        helper *next = &pool->helpers[pool->size];
        *next = (helper){.pool = pool, .number = pool->size};
        if (pthread_create(&next->thread, NULL, serve, next) != 0)
            break;
    }
    return pool;
}

void gk_pool_free(gk_pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->mutex);
    pool->closing = true;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->mutex);
    for (int i = 1; i < pool->size; i++)
        pthread_join(pool->helpers[i].thread, NULL);
    pthread_cond_destroy(&pool->left);
    pthread_cond_destroy(&pool->posted);
    pthread_mutex_destroy(&pool->mutex);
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
    pthread_mutex_lock(&pool->mutex);
    pool->current = &j;
    pool->jobs_posted++;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->mutex);

    work(pool, &j, 0);

    pthread_mutex_lock(&pool->mutex);
    pool->current = NULL;
    while (j.helpers)
        pthread_cond_wait(&pool->left, &pool->mutex);
    pthread_mutex_unlock(&pool->mutex);
    return j.status;
}

void gk_pool_watch(gk_pool *pool, gk_progress_fn *handler, void *user, const char *stage)
{
    pool->progress = handler;
    pool->progress_user = user;
    pool->stage = stage;
}
