/* A command's flags: parsing them, reading their values, and listing them as help. */
#include <stdio.h>
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "cli/cli.h"

enum { HELP_COLUMN = 27 };

static const cli_flag help_flag = {"help", 'h', NULL, "Show this help", true};

static gk_status refuse_flag(cli_call *call, const char *argument, size_t length)
{
    char word[64];
    size_t dashes = strspn(argument, "-");
    snprintf(word, sizeof word, "%.*s", (int)(length - GK_MIN(dashes, length)), argument + dashes);
    gk_suggestion suggestion = {.word = word};
    for (const cli_flag *flag = call->command->flags; flag && flag->name; flag++)
        gk_suggest(&suggestion, flag->name);
    if (suggestion.nearest)
        return cli_usage_error(call, "unknown flag %.*s; did you mean --%s?", (int)length, argument,
                               suggestion.nearest);
    return cli_usage_error(call, "unknown flag %.*s; see `glyphkiln %s --help`", (int)length,
                           argument, call->command->name);
}

static bool names_flag(const char *argument, size_t length, const cli_flag *flag)
{
    if (argument[1] != '-')
        return argument[1] == flag->letter;
    return strlen(flag->name) == length - 2 && strncmp(argument + 2, flag->name, length - 2) == 0;
}

/* Takes `--name`, `--name=value`, `-n` or `-nvalue`, and the next argument if that is its value. */
static gk_status take_flag(cli_call *call, int count, char **arguments, int *at)
{
    const char *argument = arguments[*at];
    bool is_long = argument[1] == '-';
    size_t length = is_long ? strcspn(argument, "=") : 2;
    const cli_flag *found = names_flag(argument, length, &help_flag) ? &help_flag : NULL;
    for (const cli_flag *flag = call->command->flags; flag && flag->name; flag++)
        if (names_flag(argument, length, flag))
            found = flag;
    const char *value = argument[length] ? argument + length + is_long : NULL;
    if (!found || (value && !found->value && !is_long))
        return refuse_flag(call, argument, is_long ? length : strlen(argument));
    if (value && !found->value)
        return cli_usage_error(call, "--%s takes no value", found->name);
    if (!value && found->value) {
        if (++*at == count)
            return cli_usage_error(call, "%s needs a value: %s", argument, found->value);
        value = arguments[*at];
    }
    if (found->value && !found->repeats && cli_has(call, found->name))
        return cli_usage_error(call, "--%s is given twice; give it only once", found->name);
    return GK_PUSH(&call->flags, (cli_given){found, value ? value : ""});
}

gk_status cli_parse(cli_call *call, int count, char **arguments)
{
    const cli_command *command = call->command;
    bool flags_ended = false;
    for (int at = 0; at < count; at++) {
        const char *argument = arguments[at];
        if (flags_ended || argument[0] != '-' || !argument[1])
            GK_TRY(GK_PUSH(&call->operands, argument));
        else if (gk_equal(argument, "--"))
            flags_ended = true;
        else
            GK_TRY(take_flag(call, count, arguments, &at));
    }
    if (!cli_has(call, "help"))
        GK_TRY(cli_accept_paths(call));
    bool too_few = call->operands.count < command->min_operands;
    if (cli_has(call, "help") || (!too_few && call->operands.count <= command->max_operands))
        return GK_OK;
    return cli_usage_error(call, "too %s arguments; the usage is: glyphkiln %s %.*s",
                           too_few ? "few" : "many", command->name,
                           (int)strcspn(command->usage, "\n"), command->usage);
}

static void print_flag(const cli_flag *flag)
{
    int width = flag->letter ? printf("  -%c, ", flag->letter) : printf("      ");
    width += printf("--%s %s", flag->name, flag->value ? flag->value : "");
    printf("%*s%s\n", GK_MAX(HELP_COLUMN - width, 2), "", flag->help);
}

void cli_print_help(const cli_command *command)
{
    printf("%s.\n\n", command->summary);
    for (const char *form = command->usage; *form;) {
        int length = (int)strcspn(form, "\n");
        printf("%-6s glyphkiln %s %.*s\n", form == command->usage ? "Usage:" : "", command->name,
               length, form);
        form += length + (form[length] != '\0');
    }
    if (command->details)
        printf("\n%s\n", command->details);
    printf("\nFlags:\n");
    for (const cli_flag *flag = command->flags; flag && flag->name; flag++)
        print_flag(flag);
    print_flag(&help_flag);
}

const char *cli_nth(const cli_call *call, const char *flag, size_t n)
{
    for (size_t i = 0; i < call->flags.count; i++)
        if (gk_equal(call->flags.items[i].flag->name, flag) && n-- == 0)
            return call->flags.items[i].value;
    return NULL;
}

const char *cli_text(const cli_call *call, const char *flag)
{
    return cli_nth(call, flag, 0);
}

bool cli_has(const cli_call *call, const char *flag)
{
    return cli_text(call, flag) != NULL;
}

gk_status cli_int(cli_call *call, const char *flag, int least, int most, int *value)
{
    const char *text = cli_text(call, flag);
    int64_t number;
    if (!text)
        return GK_OK;
    if (!gk_parse_int(text, &number) || number < least || number > most)
        return cli_usage_error(call, "--%s takes a whole number from %d to %d, not \"%s\"", flag,
                               least, most, text);
    *value = (int)number;
    return GK_OK;
}

gk_status cli_decimal(cli_call *call, const char *flag, int above, int most, double *value)
{
    const char *text = cli_text(call, flag);
    double number;
    if (!text)
        return GK_OK;
    if (!gk_parse_decimal(text, &number) || number <= above || number > most)
        return cli_usage_error(call, "--%s takes a number above %d and up to %d, not \"%s\"", flag,
                               above, most, text);
    *value = number;
    return GK_OK;
}

gk_status cli_choice(cli_call *call, const char *flag, const char *const *names, int *value)
{
    const char *text = cli_text(call, flag);
    if (!text)
        return GK_OK;
    int index = gk_name_index(names, text);
    if (index >= 0) {
        *value = index;
        return GK_OK;
    }
    gk_buffer known = {0};
    gk_list_names(&known, names);
    gk_status status = cli_usage_error(call, "--%s takes one of %s, not \"%s\"", flag,
                                       gk_buffer_text(&known), text);
    gk_buffer_free(&known);
    return status;
}
