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
    {"tolerance", 0, "N", "Compare glyphs as drawn, and let texels differ by N of 255", false},
    {"coverage", 0, NULL, "Ask only whether every required character is there", false},
    CLI_BAKE_FLAGS,
    {0},
};

const cli_command cli_check_command = {
    .name = "check",
    .summary = "Say whether the baked files are up to date",
    .usage = "CONFIG... [FLAG...]",
    .details =
        "Bakes in memory and changes no atlas. Exits with 1, and says why, when any file is\n"
        "absent, stale or left over.",
    .flags = flags,
    .max_operands = SIZE_MAX,
    .run = run,
};
