/* glyphkiln build: bake atlases and write their files. */
#include "cli/batch.h"

static gk_status run(cli_call *call)
{
    if (cli_has(call, "watch"))
        return cli_watch(call);
    cli_batch batch;
    gk_status status = cli_batch_run(&batch, call, gk_build_write);
    cli_batch_close(&batch);
    return status;
}

static const cli_flag flags[] = {
    CLI_BAKE_FLAGS,
    {"watch", 0, NULL, "Build again each time an input file changes", false},
    {0},
};

const cli_command cli_build_command = {
    .name = "build",
    .summary = "Bake atlases and write their pages and descriptors",
    .usage = "CONFIG... [FLAG...]\n"
             "--font FILE --size N [--chars SPEC] [--name NAME] [-o DIR]",
    .details = "If an atlas has an error, none of its files change. A file that is already up to\n"
               "date is not written again. `glyphkiln init FONT` prints a config to start from.\n"
               "\n"
               "SPEC is ranges (A-Z,U+00E9), a named set (latin-1), a file, or text that has a\n"
               "non-ASCII character.",
    .flags = flags,
    .max_operands = SIZE_MAX,
    .run = run,
};
