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
    {"face", 0, "FACE", "The face in a font collection, by index or name (default: 0)", false},
    {"json", 0, NULL, "Print the result as JSON", false},
    {0},
};

const cli_command cli_inspect_command = {
    .name = "inspect",
    .summary = "Show what is in a font or a descriptor",
    .usage = "FILE [--face FACE] [--json]",
    .details = "For a font, it shows the faces, axes, instances, features, bitmap sizes and\n"
               "kerning, and how much of each named set of characters the font has.",
    .flags = flags,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
