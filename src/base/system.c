/* The clock, the processors and the terminal, on POSIX. */
#include "base/system.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"

double gk_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int64_t gk_wall_clock_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void gk_sleep(double seconds)
{
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

int gk_core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

bool gk_is_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && gk_equal(kind, "dumb"));
}

bool gk_wants_color(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    return gk_is_terminal(stream) && !(refusal && *refusal);
}

static void leave_for_a_cut_file(int signal_number)
{
    static const char message[] = "glyphkiln: error: a file changed while it was being read\n";
    (void)signal_number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(GK_SYSTEM_ERROR);
}

void gk_handle_file_signals(void)
{
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGBUS, leave_for_a_cut_file);
}

gk_library_version gk_library(const char *name, const char *number)
{
    gk_library_version version = {.name = name};
    snprintf(version.number, sizeof version.number, "%s", number);
    return version;
}
