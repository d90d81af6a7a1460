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
    {.name = "font", .value = "FILE", .help = "the font to use"},
    {.name = "font-dir", .value = "DIR", .help = "look for the file's fontName under this folder"},
    {.name = "face", .value = "FACE", .help = "the face of a collection, by index or name"},
    {0},
};

const cli_command cli_import_command = {
    .name = "import",
    .summary = "Print a BMFont configuration as a glyphkiln config",
    .usage = "FILE.bmfc [--font FILE | --font-dir DIR] [--face FACE]",
    .details = "Save the output in the working folder, since its paths start there:\n"
               "  glyphkiln import title.bmfc --font Title.ttf > title.yaml\n"
               "Each setting that has no counterpart gets a warning, and a comment in the config.",
    .flags = flags,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
