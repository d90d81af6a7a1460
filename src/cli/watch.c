/* Building again whenever an input changes. It polls, which works on every file system. */
#include <stdlib.h>

#include "base/hash.h"
#include "base/system.h"
#include "cli/batch.h"

static const double poll_seconds = 0.15;

/* Files' times come from a coarser clock than ours. */
static const int64_t clock_slack_ns = 20000000;

typedef struct watched {
    gk_arena arena;
    gk_paths files, folders;
} watched;

static void watched_free(watched *inputs)
{
    free(inputs->files.items);
    free(inputs->folders.items);
    gk_arena_free(&inputs->arena);
}

static gk_status copy_all(gk_arena *arena, gk_paths *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        if (!(paths->items[i] = gk_arena_text(arena, paths->items[i])))
            return GK_NO_MEMORY;
    return GK_OK;
}

/* The file that made a build fail is one of the inputs recorded so far. */
static gk_status note_inputs(const cli_batch *batch, watched *inputs)
{
    for (size_t i = 0; i < batch->call->operands.count; i++)
        GK_TRY(GK_PUSH(&inputs->files, batch->call->operands.items[i]));
    GK_TRY(gk_build_list_inputs(batch->build, batch->atlases.items, batch->atlases.count,
                                &inputs->files, &inputs->folders));
    GK_TRY(copy_all(&inputs->arena, &inputs->files));
    return copy_all(&inputs->arena, &inputs->folders);
}

static uint64_t fingerprint(const watched *inputs)
{
    uint64_t hash = 0;
    const gk_paths *lists[] = {&inputs->files, &inputs->folders};
    for (size_t list = 0; list < GK_COUNT(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            gk_file_info info = gk_file_stat(lists[list]->items[i]);
            uint64_t facts[] = {hash, info.kind, info.inode, info.size, (uint64_t)info.changed_ns};
            hash = gk_hash(facts, sizeof facts);
        }
    }
    return hash;
}

static bool any_changed_since(const gk_paths *paths, int64_t start_ns)
{
    int64_t now_ns = gk_wall_clock_ns();
    for (size_t i = 0; i < paths->count; i++) {
        int64_t changed_ns = gk_file_stat(paths->items[i]).changed_ns;
        if (changed_ns >= start_ns - clock_slack_ns && changed_ns <= now_ns)
            return true;
    }
    return false;
}

/* Returns when something has changed and then stopped changing, so that a save is complete.
 *
 * What changed during the build counts too. But the build itself may change a folder. So such a
 * change to a folder starts one more build, and never two in a row. */
static void wait_for_a_change(cli_call *call, const watched *inputs, int64_t build_start_ns,
                              bool *followed_a_folder)
{
    uint64_t seen = fingerprint(inputs);
    *followed_a_folder = !*followed_a_folder && any_changed_since(&inputs->folders, build_start_ns);
    bool has_changed = *followed_a_folder || any_changed_since(&inputs->files, build_start_ns);
    if (!has_changed && !cli_has(call, "quiet"))
        gk_note(&call->diag, GK_NOWHERE, "watching", "watching %zu file%s; press Ctrl-C to stop",
                inputs->files.count, gk_plural(inputs->files.count));
    fflush(stdout);
    for (;;) {
        gk_sleep(poll_seconds);
        uint64_t now = fingerprint(inputs);
        if (has_changed && now == seen)
            return;
        has_changed |= now != seen;
        seen = now;
    }
}

gk_status cli_watch(cli_call *call)
{
    for (bool followed_a_folder = false;;) {
        int64_t start_ns = gk_wall_clock_ns();
        cli_batch batch;
        watched inputs = {0};
        gk_status built = cli_batch_run(&batch, call, gk_build_write);
        gk_status status =
            built == GK_NO_MEMORY || batch.is_misused ? built : note_inputs(&batch, &inputs);
        cli_batch_close(&batch);
        if (status == GK_OK && !inputs.files.count)
            status = built;
        if (status == GK_OK)
            wait_for_a_change(call, &inputs, start_ns, &followed_a_folder);
        watched_free(&inputs);
        GK_TRY(status);
    }
}
