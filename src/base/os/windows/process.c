/* The process on Windows: its start, arguments, environment and clocks. */
#include <corecrt_startup.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#include "base/os/windows/win32.h"
#include "base/system.h"

enum { LONGEST_VARIABLE_NAME = 63, LONGEST_VARIABLE = 32767 };

long gk_os_process_id(void)
{
    return (long)GetCurrentProcessId();
}

double gk_now(void)
{
    LARGE_INTEGER ticks, ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}

int64_t gk_wall_clock_ns(void)
{
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return gk_win_nanoseconds(now);
}

void gk_sleep(double seconds)
{
    Sleep((DWORD)(seconds * 1000));
}

static char *as_utf8(gk_arena *arena, const wchar_t *text)
{
    gk_buffer utf8 = {0};
    gk_win_add_text(&utf8, text);
    char *copy = utf8.failed ? NULL : gk_arena_text(arena, gk_buffer_text(&utf8));
    gk_buffer_free(&utf8);
    return copy;
}

const char *gk_environment(gk_arena *arena, const char *name)
{
    wchar_t wide_name[LONGEST_VARIABLE_NAME + 1], value[LONGEST_VARIABLE + 1];
    if (!MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, GK_COUNT(wide_name)))
        return NULL;
    DWORD length = GetEnvironmentVariableW(wide_name, value, GK_COUNT(value));
    return length && length < GK_COUNT(value) ? as_utf8(arena, value) : NULL;
}

/* The arguments of main have lost every character that the user's code page lacks. */
char **gk_utf8_arguments(gk_arena *arena, int *count, char **arguments)
{
    if (_configure_wide_argv(_crt_argv_unexpanded_arguments) != 0)
        return NULL;
    *count = __argc;
    arguments = gk_arena_alloc(arena, (size_t)*count + 1, sizeof *arguments);
    for (int i = 0; arguments && i < *count; i++)
        if (!(arguments[i] = as_utf8(arena, __wargv[i])))
            return NULL;
    return arguments;
}

/* A mapped file cannot be cut short here, but its drive can go away. */
static LONG WINAPI exit_for_a_lost_file(EXCEPTION_POINTERS *exception)
{
    static const char message[] = "glyphkiln: error: a file changed while it was being read\n";
    if (exception->ExceptionRecord->ExceptionCode == EXCEPTION_IN_PAGE_ERROR) {
        DWORD written;
        WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, sizeof message - 1, &written, NULL);
        TerminateProcess(GetCurrentProcess(), GK_SYSTEM_ERROR);
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

void gk_prepare_process(void)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
    /* A drive with no disk gives an error, and opens no dialog. */
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
    AddVectoredExceptionHandler(0, exit_for_a_lost_file);
}
