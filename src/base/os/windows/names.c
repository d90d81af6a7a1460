/* Paths and other text, between our UTF-8 and Windows' UTF-16. */
#include <errno.h>
#include <string.h>
#include <wchar.h>

#include "base/os/windows/win32.h"
#include "base/text.h"

static const wchar_t long_prefix[] = L"\\\\?\\", long_share_prefix[] = L"\\\\?\\UNC\\";

/* These names work as on other systems, so that one build script serves them all. */
static DWORD standard_stream(const char *path)
{
    return gk_equal(path, "/dev/stdin")    ? STD_INPUT_HANDLE
           : gk_equal(path, "/dev/stdout") ? STD_OUTPUT_HANDLE
           : gk_equal(path, "/dev/stderr") ? STD_ERROR_HANDLE
                                           : 0;
}

/* \\.\ starts a device, but also a file that is named by its drive or its volume. */
static bool is_device(const wchar_t *after_prefix)
{
    return !wcschr(after_prefix, L'\\') || _wcsnicmp(after_prefix, L"pipe\\", 5) == 0;
}

/* Puts `prefix` in the place of the first `count` characters. */
static void replace_start(wchar_t *text, size_t count, const wchar_t *prefix)
{
    size_t length = wcslen(prefix);
    wmemmove(text + length, text + count, wcslen(text + count) + 1);
    wmemcpy(text, prefix, length);
}

int gk_win_path_from(const char *path, gk_win_path *out)
{
    out->stream = standard_stream(path);
    out->is_device = out->stream != 0;
    out->text[0] = L'\0';
    if (out->stream)
        return 0;
    wchar_t given[GK_COUNT(out->text)];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS,
                             gk_equal(path, "/dev/null") ? "NUL" : path, -1, given,
                             GK_COUNT(given)))
        return gk_win_cause(GetLastError());
    /* After the prefix, Windows no longer reads `/`, `.` or `..`, so this resolves them first. */
    DWORD room = GK_COUNT(out->text) - GK_COUNT(long_share_prefix);
    DWORD length = GetFullPathNameW(given, room, out->text, NULL);
    if (!length || length >= room)
        return length ? ENAMETOOLONG : EILSEQ;

    wchar_t *text = out->text;
    if (wcsncmp(text, L"\\\\.\\", 4) == 0 || wcsncmp(text, long_prefix, 4) == 0) {
        out->is_device = is_device(text + 4);
        text[2] = out->is_device ? L'.' : L'?';
    } else if (text[0] == L'\\') {
        replace_start(text, 2, long_share_prefix);
    } else {
        replace_start(text, 0, long_prefix);
    }
    /* A colon after the drive would name a hidden stream inside another file. */
    const wchar_t *after_drive = wcschr(text + 4, L'\\');
    return !out->is_device && after_drive && wcspbrk(after_drive, L":*?\"<>|") ? EILSEQ : 0;
}

void gk_win_add_text(gk_buffer *out, const wchar_t *text)
{
    /* One unit of UTF-16 takes at most three bytes. */
    int length = (int)wcslen(text);
    char *room = length ? gk_buffer_room(out, 3 * (size_t)length) : NULL;
    if (room) {
        int size = WideCharToMultiByte(CP_UTF8, 0, text, length, room, 3 * length, NULL, NULL);
        gk_buffer_resize(out, out->size + (size_t)size);
    }
}
