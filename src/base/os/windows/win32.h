/* What the source files for Windows 10 and later share. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "base/os/os.h"

/* Other programs may read, write, rename and remove a file that we have open. */
enum { GK_SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

static inline HANDLE gk_win_handle(gk_os_file file)
{
    return (HANDLE)file; /* NOLINT(performance-no-int-to-ptr): a handle is not an address */
}

/* ---- errors.c ---- */

/* The errno value for a Win32 error. EBUSY means that another program has the file open, and EILSEQ
 * that Windows does not allow the name. */
int gk_win_cause(DWORD error);
/* For a call that returns false and sets the last error when it fails. */
int gk_win_cause_unless(bool succeeded);

/* ---- names.c ---- */

enum { GK_LONGEST_WIDE_PATH = 32767 };

/* A path as Win32 takes it. It needs no allocation, so a lack of memory never hides a file. */
typedef struct gk_win_path {
    bool is_device; /* such as NUL, CON or a named pipe */
    DWORD stream;   /* for /dev/stdout and the like, the argument for GetStdHandle; or else 0 */
    wchar_t text[GK_LONGEST_WIDE_PATH + 1];
} gk_win_path;

/* The result is absolute. A file's starts with \\?\, which lifts the limit of 260 characters. */
int gk_win_path_from(const char *path, gk_win_path *out);
/* Appends UTF-16 text as UTF-8. */
void gk_win_add_text(gk_buffer *out, const wchar_t *text);

/* ---- info.c ---- */

gk_file_info gk_win_info(HANDLE file);
/* Opens a file or folder only to ask about it, which works even while another program holds it. */
HANDLE gk_win_open_to_ask(const wchar_t *path, DWORD flags);
/* Nanoseconds since 1970, from Windows' steps of 100 ns since 1601. */
int64_t gk_win_nanoseconds(FILETIME time);

/* ---- console.c ---- */

bool gk_win_is_console(HANDLE file);
/* These take and give UTF-8, whatever the console's code page. */
int gk_win_console_write(HANDLE console, const char *bytes, size_t size);
int gk_win_console_read(HANDLE console, char *bytes, size_t size, size_t *done);
