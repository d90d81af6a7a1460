/* Runs a command, and writes its wall time, processor time and peak memory to a file.
 *
 * A child's peak starts at its parent's size, so the parent must be a small program like this. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/system.h"

enum { NOT_MEASURED = 127 };

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int count, char **arguments)
{
    if (count < 3) {
        fprintf(stderr, "usage: %s FILE COMMAND...\n", arguments[0]);
        return NOT_MEASURED;
    }
    double start = gk_now();
    pid_t child = fork();
    if (child == 0) {
        execvp(arguments[2], arguments + 2);
        perror(arguments[2]);
        _exit(NOT_MEASURED);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child)
        return NOT_MEASURED;
    double wall = gk_now() - start;

    FILE *file = fopen(arguments[1], "w");
    if (!file)
        return NOT_MEASURED;
    fprintf(file, "%f %f %f\n", wall, seconds(usage.ru_utime) + seconds(usage.ru_stime),
            (double)usage.ru_maxrss / 1024);
    return fclose(file) == 0 && WIFEXITED(status) ? WEXITSTATUS(status) : NOT_MEASURED;
}
