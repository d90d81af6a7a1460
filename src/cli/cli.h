/* What the commands share: their table, their flags, and how they print. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/diag.h"
#include "base/file.h"

typedef struct cli_flag {
    const char *name;  /* without the dashes; NULL ends a list */
    char letter;       /* its short form, or 0 */
    const char *value; /* what help calls its value, or NULL for a switch */
    const char *help;
    bool repeats;
} cli_flag;

typedef struct cli_given {
    const cli_flag *flag;
    const char *value;
} cli_given;

/* One run of a command. */
typedef struct cli_call {
    const struct cli_command *command;
    GK_ARRAY(cli_given) flags;
    gk_paths operands;
    gk_arena arena; /* owns the arguments that had to be rewritten */
    gk_diag diag;   /* prints to standard error */
} cli_call;

typedef struct cli_command {
    const char *name;
    const char *summary; /* one line, for the list of commands */
    const char *usage;   /* what follows the name; one line for each form */
    const char *details; /* the paragraphs under it, or NULL */
    const cli_flag *flags;
    size_t min_operands, max_operands;
    gk_status (*run)(cli_call *call);
} cli_command;

/* ---- flags.c ---- */

/* Sorts the arguments after the command's name into flags and operands. */
gk_status cli_parse(cli_call *call, int count, char **arguments);
void cli_print_help(const cli_command *command);

bool cli_has(const cli_call *call, const char *flag);
/* The value of a flag's nth use, or NULL. */
const char *cli_nth(const cli_call *call, const char *flag, size_t n);
const char *cli_text(const cli_call *call, const char *flag);

/* Each leaves *value alone when the flag is absent, and reports one that is wrong. */
gk_status cli_int(cli_call *call, const char *flag, int least, int most, int *value);
gk_status cli_decimal(cli_call *call, const char *flag, int above, int most, double *value);
gk_status cli_choice(cli_call *call, const char *flag, const char *const *names, int *value);

#define cli_usage_error(call, ...) gk_error(&(call)->diag, GK_NOWHERE, "usage", __VA_ARGS__)

/* ---- paths.c ---- */

/* Puts the operands, and the flags that take a FILE or a DIR, in the program's own spelling. It
 * expands wildcards in the names of inputs, where the shell does not. */
gk_status cli_accept_paths(cli_call *call);

/* ---- console.c ---- */

/* Prints `file:line:column: error: message` to standard error. A gk_diagnostic_fn. */
void cli_print_diagnostic(void *unused, const gk_diagnostic *diagnostic);
/* The same as a GitHub Actions workflow command. */
void cli_print_annotation(void *unused, const gk_diagnostic *diagnostic);
/* Writes the buffer to standard output and frees it. */
gk_status cli_print(gk_buffer *text);
/* The same if `status` is GK_OK. Otherwise it frees the buffer and returns `status`. */
gk_status cli_print_result(gk_status status, gk_buffer *text);
/* The same for a config, which it prints in ASCII where a shell may damage anything else. */
gk_status cli_print_config(gk_status status, gk_buffer *config);

/* ---- progress.c ---- */

typedef struct cli_progress {
    const char *atlas;
    double started, drawn; /* by gk_now */
    bool is_shown;
} cli_progress;

/* A gk_progress_fn. */
void cli_progress_show(void *progress, const char *stage, size_t done, size_t total);
void cli_progress_clear(cli_progress *bar);
