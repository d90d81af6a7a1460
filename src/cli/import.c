/* glyphkiln import: prints a BMFont configuration as a config. */
#include "tools/import.h"

#include "cli/cli.h"

static gk_status run(cli_call *call)
{
    gk_buffer config = {0};
    gk_status status =
        gk_import(call->operands.items[0], cli_text(call, "font"), cli_text(call, "font-dir"),
                  cli_text(call, "face"), &call->diag, &config);
    return cli_print_config(status, &config);
}

static const cli_flag flags[] = {
    {"font", 0, "FILE", "The font file to use", false},
    {"font-dir", 0, "DIR", "Search DIR for the font that the file's fontName names", false},
    {"face", 0, "FACE", "The face in a font collection, by index or name", false},
    {0},
};

const cli_command cli_import_command = {
    .name = "import",
    .summary = "Convert a BMFont configuration to a glyphkiln config",
    .usage = "FILE.bmfc [--font FILE | --font-dir DIR] [--face FACE] > font.yaml",
    .details = "Prints the config. Save it in the working folder, because its paths are relative\n"
               "to that folder. A setting that cannot be converted gives a warning, and a\n"
               "comment in the config.",
    .flags = flags,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
