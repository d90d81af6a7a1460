/* The clock, the processors, the terminal and the environment. Defined in base/os. */
#pragma once

#include <stdio.h>

#include "base/arena.h"

/* Seconds since some fixed moment. */
double gk_now(void);
/* The time of day, as gk_file_info has it. */
int64_t gk_wall_clock_ns(void);
void gk_sleep(double seconds);

/* The cores that this process may use, at least 1. */
int gk_core_count(void);

/* Whether the stream is a terminal that can show colors and move its cursor. */
bool gk_is_terminal(FILE *stream);

/* As fwrite and fprintf, for UTF-8 text that may go to a terminal. The first returns 0 or an errno
 * value. */
int gk_stream_write(FILE *stream, const void *bytes, size_t size);
void gk_stream_printf(FILE *stream, const char *format, ...) GK_PRINTF(2, 3);

/* Whether a shell may damage output that is not ASCII when it sends it to a file. PowerShell reads
 * it in an old code page. */
static inline bool gk_shell_may_recode_output(void)
{
    return GK_ON_WINDOWS;
}

/* Takes the arguments of main, and gives them as UTF-8. NULL when memory runs out. */
char **gk_utf8_arguments(gk_arena *arena, int *count, char **arguments);

/* A variable of the environment as UTF-8, in the arena. NULL when it is unset or empty. */
const char *gk_environment(gk_arena *arena, const char *name);

/* Describes an errno value. */
const char *gk_error_text(int cause);

/* Gives a diagnostic as data to the program that hosts the command. Only WebAssembly has one. */
#ifdef __wasi__
void gk_tell_host(const gk_diagnostic *diagnostic);
#else
#define gk_tell_host(diagnostic) ((void)(diagnostic))
#endif

/* For a command, never for the library. After it, a write past the limit on file size fails, and
 * does not kill the process; and a mapped file that is cut short ends the process with a message
 * and exit status 3. */
void gk_prepare_process(void);
