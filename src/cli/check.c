/* glyphkiln check: say whether the files on disk are what a build would write. */
#include "cli/batch.h"

static gk_status run(cli_call *call)
{
    cli_batch batch;
    gk_status status = cli_batch_run(&batch, call, gk_build_check);
    cli_batch_close(&batch);
    return status;
}

static const cli_flag flags[] = {
    {"tolerance", 0, "N", "Compare drawn glyphs; a channel (0 to 255) may differ by N", false},
    {"coverage", 0, NULL, "Check only that the files have every required character", false},
    CLI_BAKE_FLAGS,
    {0},
};

const cli_command cli_check_command = {
    .name = "check",
    .summary = "Check that the baked files are up to date",
    .usage = "CONFIG... [FLAG...]",
    .details = "Bakes in memory and changes no atlas. If a file is missing, out of date or no\n"
               "longer needed, it says which one and exits with status 1.",
    .flags = flags,
    .max_operands = SIZE_MAX,
    .run = run,
};
