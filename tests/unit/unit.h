/* What every unit test includes: cmocka, seeded numbers, and a record of diagnostics. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "base/diag.h"

/* Defines a test for cmocka_unit_test. */
#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_ok(call) assert_int_equal(call, GK_OK)

#define assert_holds(text, part)                                                                   \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("\"%s\" does not hold \"%s\"", text, part);                                   \
    } while (0)

/* A number from `low` to `high`, the same on every machine (Knuth's MMIX generator). */
static inline int random_in(uint64_t *seed, int low, int high)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return low + (int)((*seed >> 33) % (uint64_t)(high - low + 1));
}

/* How many diagnostics came, and the last of them. */
typedef struct heard {
    int count, line, column;
    gk_severity severity;
    char code[64], message[1024];
} heard;

static inline void hear(void *user, const gk_diagnostic *diagnostic)
{
    heard *last = user;
    last->count++;
    last->line = diagnostic->line;
    last->column = diagnostic->column;
    last->severity = diagnostic->severity;
    snprintf(last->code, sizeof last->code, "%s", diagnostic->code);
    snprintf(last->message, sizeof last->message, "%s", diagnostic->message);
}

static inline gk_diag listen_with(heard *last)
{
    *last = (heard){0};
    return (gk_diag){.handler = hear, .user = last};
}
