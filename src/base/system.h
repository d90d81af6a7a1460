/* The clock, the processors, the terminal and the libraries. */
#pragma once

#include <stdio.h>

#include "base/common.h"

/* Seconds since some fixed moment. */
double gk_now(void);
/* The time of day, as gk_file_info has it. */
int64_t gk_wall_clock_ns(void);
void gk_sleep(double seconds);

/* The cores that this process may use, at least 1. */
int gk_core_count(void);

/* Whether the stream is a terminal that can move its cursor, and whether it may be colored. */
bool gk_is_terminal(FILE *stream);
bool gk_wants_color(FILE *stream);

/* For a command. A write past the process's limit on file size then fails, where it would kill; and
 * a mapped file that is cut short ends the process with a message and exit status 3. */
void gk_handle_file_signals(void);

typedef struct gk_library_version {
    const char *name;
    char number[24];
} gk_library_version;

gk_library_version gk_library(const char *name, const char *number);
