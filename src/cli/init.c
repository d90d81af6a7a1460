/* glyphkiln init: print a config to start from. */
#include "cli/cli.h"
#include "tools/starter.h"

static gk_status run(cli_call *call)
{
    gk_buffer text = {0};
    gk_status status =
        gk_starter_write(call->operands.items[0], cli_text(call, "face"), &call->diag, &text);
    return cli_print_config(status, &text);
}

static const cli_flag flags[] = {
    {"face", 0, "FACE", "The face in a font collection, by index or name (default: 0)", false},
    {0},
};

const cli_command cli_init_command = {
    .name = "init",
    .summary = "Print a config for a font, to start from",
    .usage = "FONT [--face FACE] > font.yaml",
    .details = "Save the config in the working folder, because it has the font's path exactly\n"
               "as you typed it.",
    .flags = flags,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
