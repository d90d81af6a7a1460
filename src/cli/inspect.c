/* glyphkiln inspect: describe a font or a descriptor. */
#include "tools/inspect.h"
#include "cli/cli.h"

static gk_status run(cli_call *call)
{
    gk_buffer text = {0};
    gk_status status = gk_inspect(call->operands.items[0], cli_text(call, "face"),
                                  cli_has(call, "json"), &call->diag, &text);
    return cli_print_result(status, &text);
}

static const cli_flag flags[] = {
    {"face", 0, "FACE", "The face of a collection, by index or name (default: 0)", false},
    {"json", 0, NULL, "Print JSON", false},
    {0},
};

const cli_command cli_inspect_command = {
    .name = "inspect",
    .summary = "Show what a font or a descriptor holds",
    .usage = "FILE [--face FACE] [--json]",
    .details = "For a font: its faces, axes, instances, features, bitmap sizes, kerning, and how\n"
               "much of each named set it covers.",
    .flags = flags,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
