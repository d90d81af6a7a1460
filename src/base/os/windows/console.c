/* Text on a Windows console. The console belongs to the user's shell, so its code page is never
 * changed, and its mode only during a write. */
#include <errno.h>
#include <io.h>
#include <string.h>

#include "base/os/windows/win32.h"
#include "base/system.h"

enum {
    STEP_UNITS = 4096,
    CONTROL_Z = 0x1A,
    ESCAPES_MODE = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING,
};

static HANDLE handle_of(FILE *stream)
{
    return gk_win_handle(_get_osfhandle(_fileno(stream)));
}

bool gk_win_is_console(HANDLE file)
{
    DWORD mode;
    return GetFileType(file) == FILE_TYPE_CHAR && GetConsoleMode(file, &mode);
}

/* Makes the console obey escape sequences, if it can. Then the caller restores *old_mode. */
static bool allow_escapes(HANDLE console, DWORD *old_mode)
{
    return GetConsoleMode(console, old_mode) && SetConsoleMode(console, *old_mode | ESCAPES_MODE);
}

bool gk_is_terminal(FILE *stream)
{
    HANDLE console = handle_of(stream);
    wchar_t kind[sizeof "dumb"] = L"";
    DWORD mode;
    GetEnvironmentVariableW(L"TERM", kind, GK_COUNT(kind));
    if (memcmp(kind, L"dumb", sizeof kind) == 0 || !allow_escapes(console, &mode))
        return false;
    SetConsoleMode(console, mode);
    return true;
}

/* How much of the text to convert at once, so that no character is cut. */
static size_t step_bytes(const char *bytes, size_t size)
{
    size_t step = GK_MIN(size, STEP_UNITS);
    while (step < size && step > STEP_UNITS - 3 && (bytes[step] & 0xC0) == 0x80)
        step--;
    return step;
}

static int write_units(HANDLE console, const wchar_t *units, DWORD count)
{
    for (DWORD at = 0, written; at < count; at += written) {
        if (!WriteConsoleW(console, units + at, count - at, &written, NULL))
            return gk_win_cause(GetLastError());
        if (!written)
            return EIO;
    }
    return 0;
}

int gk_win_console_write(HANDLE console, const char *bytes, size_t size)
{
    DWORD mode;
    bool is_mode_changed = memchr(bytes, '\033', size) && allow_escapes(console, &mode);
    int cause = 0;
    for (size_t at = 0, step; at < size && !cause; at += step) {
        wchar_t units[STEP_UNITS];
        step = step_bytes(bytes + at, size - at);
        int count = MultiByteToWideChar(CP_UTF8, 0, bytes + at, (int)step, units, STEP_UNITS);
        cause = write_units(console, units, (DWORD)count);
    }
    if (is_mode_changed)
        SetConsoleMode(console, mode);
    return cause;
}

int gk_win_console_read(HANDLE console, char *bytes, size_t size, size_t *done)
{
    wchar_t units[STEP_UNITS];
    DWORD count;
    *done = 0;
    if (!ReadConsoleW(console, units, (DWORD)GK_MIN(size / 3, STEP_UNITS), &count, NULL))
        return gk_win_cause(GetLastError());
    /* Ctrl-Z at the start of a line ends the input. */
    if (count && units[0] != CONTROL_Z)
        *done = (size_t)WideCharToMultiByte(CP_UTF8, 0, units, (int)count, bytes, (int)count * 3,
                                            NULL, NULL);
    return 0;
}

int gk_stream_write(FILE *stream, const void *bytes, size_t size)
{
    if (!gk_win_is_console(handle_of(stream)))
        return fwrite(bytes, 1, size, stream) == size ? 0 : errno;
    fflush(stream);
    return gk_win_console_write(handle_of(stream), bytes, size);
}

void gk_stream_printf(FILE *stream, const char *format, ...)
{
    gk_buffer text = {0};
    va_list values, again;
    va_start(values, format);
    va_copy(again, values);
    gk_buffer_vprintf(&text, format, values);
    /* With no memory, a message in the wrong code page is better than none. */
    if (text.failed)
        vfprintf(stream, format, again);
    else
        gk_stream_write(stream, gk_buffer_text(&text), text.size);
    va_end(again);
    va_end(values);
    gk_buffer_free(&text);
}
