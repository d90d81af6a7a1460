/* The glyphkiln command: picks a subcommand, and turns its status into the exit status. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/suggest.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/cli.h"
#include "tools/libraries.h"

extern const cli_command cli_build_command, cli_check_command, cli_chars_command, cli_pack_command,
    cli_preview_command, cli_diff_command, cli_inspect_command, cli_init_command,
    cli_import_command;

static const cli_command *const commands[] = {
    &cli_build_command,   &cli_check_command,
    &cli_chars_command,   &cli_pack_command,
    &cli_preview_command, &cli_diff_command,
    &cli_inspect_command, &cli_init_command,
    &cli_import_command,  NULL,
};

static void print_overview(FILE *stream)
{
    fputs("Bake fonts into texture atlases with a BMFont descriptor.\n\n"
          "Usage: glyphkiln COMMAND [ARGUMENT...]\n"
          "       glyphkiln --version\n\nCommands:\n",
          stream);
    for (size_t i = 0; commands[i]; i++)
        fprintf(stream, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nRun `glyphkiln COMMAND --help` to see the flags of a command.\n"
          "\nExit status:\n"
          "  0  Success\n"
          "  1  check or diff found a difference\n"
          "  2  The command line or an input file is wrong\n"
          "  3  Reading or writing failed, or memory ran out\n",
          stream);
}

static void print_versions(void)
{
    gk_libraries libraries = gk_list_libraries();
    for (size_t i = 0; i < GK_COUNT(libraries.items); i++)
        printf("%s %s\n", libraries.items[i].name, libraries.items[i].number);
}

static gk_status find_command(cli_call *call, const char *name)
{
    gk_suggestion suggestion = {.word = name};
    for (size_t i = 0; commands[i]; i++) {
        call->command = commands[i];
        if (gk_equal(commands[i]->name, name))
            return GK_OK;
        gk_suggest(&suggestion, commands[i]->name);
    }
    if (name[0] == '-' && !suggestion.nearest)
        return cli_usage_error(call,
                               "expected a command, but found the flag %s; write flags after the "
                               "command, as in `glyphkiln build ui.yaml --quiet`",
                               name);
    if (suggestion.nearest)
        return cli_usage_error(call, "unknown command \"%s\"; did you mean %s?", name,
                               suggestion.nearest);
    return cli_usage_error(call, "unknown command \"%s\"; see `glyphkiln --help`", name);
}

static gk_status run(cli_call *call, int count, char **arguments)
{
    if (count == 0) {
        print_overview(stderr);
        return GK_BAD_INPUT;
    }
    const char *first = arguments[0];
    if (gk_equal(first, "--version")) {
        print_versions();
        return GK_OK;
    }
    bool asks_help = gk_equal(first, "--help") || gk_equal(first, "-h") || gk_equal(first, "help");
    if (asks_help && count == 1) {
        print_overview(stdout);
        return GK_OK;
    }
    GK_TRY(find_command(call, arguments[asks_help]));
    if (!asks_help)
        GK_TRY(cli_parse(call, count - 1, arguments + 1));
    if (!asks_help && !cli_has(call, "help"))
        return call->command->run(call);
    cli_print_help(call->command);
    return GK_OK;
}

int main(int count, char **arguments)
{
    gk_prepare_process();
    cli_call call = {.diag = {.handler = cli_print_diagnostic}};
    arguments = gk_utf8_arguments(&call.arena, &count, arguments);
    gk_status status = arguments ? run(&call, count - 1, arguments + 1) : GK_NO_MEMORY;
    if (status == GK_NO_MEMORY) {
        const gk_diagnostic no_memory = {
            .severity = GK_ERROR, .code = "out-of-memory", .message = "out of memory"};
        gk_tell_host(&no_memory);
        fprintf(stderr, "glyphkiln: error: %s\n", no_memory.message);
        status = GK_SYSTEM_ERROR;
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        status = gk_system_error(&call.diag, GK_NOWHERE, "unwritable",
                                 "cannot write to standard output: %s", gk_error_text(errno));
    free(call.flags.items);
    free(call.operands.items);
    gk_arena_free(&call.arena);
    return (int)status;
}
