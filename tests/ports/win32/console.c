/* Runs the command line in COMMAND on a new console with code page 437. TYPED, if it is set, is
 * typed there as the command's input.
 *
 * It prints UTF-16: a line with the console's code page and mode before the command, another with
 * those after it, and then the screen. */
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

enum { ROWS = 25, LONGEST_TEXT = 4096 };

static DWORD run(wchar_t *command, DWORD flags, HANDLE input, HANDLE output)
{
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = input,
                          .hStdOutput = output,
                          .hStdError = output};
    PROCESS_INFORMATION process;
    DWORD status = 100;
    if (CreateProcessW(NULL, command, NULL, NULL, TRUE, flags, NULL, NULL, &start, &process)) {
        WaitForSingleObject(process.hProcess, INFINITE);
        GetExitCodeProcess(process.hProcess, &status);
    }
    return status;
}

static HANDLE open_console(const wchar_t *name)
{
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return CreateFileW(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                       &inherited, OPEN_EXISTING, 0, NULL);
}

static void print_line(const wchar_t *text, size_t length)
{
    DWORD written;
    WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), text, length * sizeof *text, &written, NULL);
    WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), L"\n", sizeof *text, &written, NULL);
}

static void print_state(HANDLE screen)
{
    DWORD mode = 0;
    wchar_t line[32];
    GetConsoleMode(screen, &mode);
    print_line(line, swprintf(line, ARRAYSIZE(line), L"%u %lu", GetConsoleOutputCP(), mode));
}

static HANDLE type_in(const wchar_t *text)
{
    HANDLE keyboard = open_console(L"CONIN$");
    for (DWORD written; *text; text++) {
        INPUT_RECORD key = {KEY_EVENT, {.KeyEvent = {TRUE, 1, .uChar.UnicodeChar = *text}}};
        key.Event.KeyEvent.wVirtualKeyCode = *text == L'\r' ? VK_RETURN : 0;
        WriteConsoleInputW(keyboard, &key, 1, &written);
    }
    return keyboard;
}

int main(void)
{
    wchar_t text[LONGEST_TEXT];
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    /* A console with no window needs no display, but only a new process can have one. */
    if (!GetEnvironmentVariableW(L"HAS_CONSOLE", text, LONGEST_TEXT)) {
        SetEnvironmentVariableW(L"HAS_CONSOLE", L"1");
        return (int)run(GetCommandLineW(), CREATE_NO_WINDOW, input,
                        GetStdHandle(STD_OUTPUT_HANDLE));
    }
    HANDLE screen = open_console(L"CONOUT$");
    CONSOLE_SCREEN_BUFFER_INFO info;
    if (!GetConsoleScreenBufferInfo(screen, &info))
        return 100;
    SetConsoleOutputCP(437);
    if (GetEnvironmentVariableW(L"TYPED", text, LONGEST_TEXT))
        input = type_in(text);
    print_state(screen);
    GetEnvironmentVariableW(L"COMMAND", text, LONGEST_TEXT);
    DWORD status = run(text, 0, input, screen), length;
    print_state(screen);
    for (int row = 0; row < ROWS; row++)
        if (ReadConsoleOutputCharacterW(screen, text, info.dwSize.X, (COORD){0, (SHORT)row},
                                        &length))
            print_line(text, length);
    return (int)status;
}
