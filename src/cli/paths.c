/* The arguments that name files: their separators and their wildcards. */
#include <stdlib.h>

#include "base/glob.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/cli.h"

/* Appends the files that an argument names. */
static gk_status expand(cli_call *call, const char *argument, gk_paths *files)
{
    const char *path = gk_path_accept(&call->arena, argument);
    if (!path || !gk_shell_left_wildcard(path))
        return path ? GK_PUSH(files, path) : GK_NO_MEMORY;
    gk_inputs inputs = {0};
    gk_finder finder = {.inputs = &inputs, .diag = &call->diag};
    size_t first = files->count;
    gk_status status = gk_glob(&finder, "", path, GK_NOWHERE, files);
    for (size_t i = first; i < files->count && status == GK_OK; i++)
        if (!(files->items[i] = gk_arena_text(&call->arena, files->items[i])))
            status = GK_NO_MEMORY;
    gk_inputs_free(&inputs);
    return status;
}

static gk_status expand_to_one(cli_call *call, cli_given *given)
{
    gk_paths files = {0};
    gk_status status = expand(call, given->value, &files);
    if (status == GK_OK && files.count == 1)
        given->value = files.items[0];
    else if (status == GK_OK)
        status = cli_usage_error(call, "--%s takes one file, but %s matches %zu", given->flag->name,
                                 given->value, files.count);
    free(files.items);
    return status;
}

/* Of the flags that take a file, only --font names an input. */
static gk_status accept_flag(cli_call *call, cli_given *given)
{
    const char *takes = given->flag->value;
    if (!takes || !(gk_equal(takes, "FILE") || gk_equal(takes, "DIR")))
        return GK_OK;
    /* This is common in a script whose variable is not set. An empty DIR is the working folder. */
    if (gk_equal(takes, "FILE") && !*given->value)
        return cli_usage_error(call, "--%s needs a file name, but its value is empty",
                               given->flag->name);
    if (gk_equal(given->flag->name, "font"))
        return expand_to_one(call, given);
    given->value = gk_path_accept(&call->arena, given->value);
    return given->value ? GK_OK : GK_NO_MEMORY;
}

gk_status cli_accept_paths(cli_call *call)
{
    for (size_t i = 0; i < call->flags.count; i++)
        GK_TRY(accept_flag(call, &call->flags.items[i]));
    gk_paths given = call->operands;
    call->operands = (gk_paths){0};
    gk_status status = GK_OK;
    for (size_t i = 0; i < given.count && status == GK_OK; i++)
        status = expand(call, given.items[i], &call->operands);
    free(given.items);
    return status;
}
