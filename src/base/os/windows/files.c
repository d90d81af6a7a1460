/* Opening, reading, writing, renaming and removing files on Windows. */
#include <errno.h>
#include <wchar.h>

#include "base/os/windows/win32.h"

/* Virus scanners, indexers and engines hold a file for a moment after it changes. */
enum { RETRY_STEP_MS = 50, OPEN_PATIENCE_MS = 500, CHANGE_PATIENCE_MS = 2000 };

/* A larger read or write can fail on a network drive. */
enum { LARGEST_TRANSFER_BYTES = 16 << 20 };

/* Sleeps before another try, unless the time is used up. */
static bool wait_to_retry(int *left_ms)
{
    if (*left_ms <= 0)
        return false;
    Sleep(RETRY_STEP_MS);
    *left_ms -= RETRY_STEP_MS;
    return true;
}

static bool has_attribute(const wchar_t *path, DWORD attribute)
{
    DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute);
}

/* ---- Opening ---- */

static int open_once(const wchar_t *path, DWORD access, DWORD how, DWORD flags, HANDLE *file)
{
    *file = CreateFileW(path, access, GK_SHARE_ALL, NULL, how, flags, NULL);
    int cause = gk_win_cause_unless(*file != INVALID_HANDLE_VALUE);
    return cause == EACCES && has_attribute(path, FILE_ATTRIBUTE_DIRECTORY) ? EISDIR : cause;
}

static int open_device(const gk_win_path *path, DWORD access, HANDLE *file)
{
    HANDLE process = GetCurrentProcess();
    if (path->stream)
        return gk_win_cause_unless(DuplicateHandle(process, GetStdHandle(path->stream), process,
                                                   file, 0, FALSE, DUPLICATE_SAME_ACCESS));
    if (_wcsicmp(path->text, L"\\\\.\\CON") != 0)
        return open_once(path->text, access, OPEN_EXISTING, 0, file);
    /* A console tells its mode only to a handle that may read. */
    return open_once(access == GENERIC_READ ? L"CONIN$" : L"CONOUT$", GENERIC_READ | GENERIC_WRITE,
                     OPEN_EXISTING, 0, file);
}

static int open_with(const char *path, DWORD access, DWORD how, DWORD flags, gk_os_file *file)
{
    gk_win_path wide;
    HANDLE handle = INVALID_HANDLE_VALUE;
    int cause = gk_win_path_from(path, &wide), left_ms = OPEN_PATIENCE_MS;
    if (!cause && wide.is_device)
        cause = how == CREATE_NEW ? EILSEQ : open_device(&wide, access, &handle);
    else if (!cause)
        do
            cause = open_once(wide.text, access, how, flags, &handle);
        while (cause == EBUSY && wait_to_retry(&left_ms));
    *file = (gk_os_file)handle;
    return cause;
}

int gk_os_open_to_read(const char *path, gk_os_file *file, gk_file_info *info)
{
    int cause = open_with(path, GENERIC_READ, OPEN_EXISTING, 0, file);
    if (!cause)
        *info = gk_win_info(gk_win_handle(*file));
    return cause == EILSEQ ? ENOENT : cause;
}

int gk_os_open_new(const char *path, gk_os_file *file)
{
    return open_with(path, GENERIC_WRITE, CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT, file);
}

int gk_os_open_to_overwrite(const char *path, gk_os_file *file)
{
    return open_with(path, GENERIC_WRITE, CREATE_ALWAYS, 0, file);
}

gk_os_file gk_os_standard_input(void)
{
    return (gk_os_file)GetStdHandle(STD_INPUT_HANDLE);
}

int gk_os_close(gk_os_file file)
{
    return gk_win_cause_unless(CloseHandle(gk_win_handle(file)));
}

/* ---- Content ---- */

int gk_os_read(gk_os_file file, void *bytes, size_t size, size_t *done)
{
    HANDLE handle = gk_win_handle(file);
    if (gk_win_is_console(handle))
        return gk_win_console_read(handle, bytes, size, done);
    DWORD count = 0;
    BOOL succeeded;
    /* A Windows pipe gives no bytes when its writer wrote none, and its end comes as an error.
     * GetFileType would also take in the pipes that Wine passes on, which end with no bytes. */
    do
        succeeded =
            ReadFile(handle, bytes, (DWORD)GK_MIN(size, LARGEST_TRANSFER_BYTES), &count, NULL);
    while (succeeded && size && !count && GetNamedPipeInfo(handle, NULL, NULL, NULL, NULL));
    *done = count;
    DWORD error = succeeded ? ERROR_SUCCESS : GetLastError();
    bool is_end = error == ERROR_BROKEN_PIPE || error == ERROR_HANDLE_EOF;
    return succeeded || is_end ? 0 : gk_win_cause(error);
}

int gk_os_write(gk_os_file file, const void *bytes, size_t size, size_t *done)
{
    HANDLE handle = gk_win_handle(file);
    *done = size;
    if (gk_win_is_console(handle))
        return gk_win_console_write(handle, bytes, size);
    DWORD count = 0;
    BOOL succeeded =
        WriteFile(handle, bytes, (DWORD)GK_MIN(size, LARGEST_TRANSFER_BYTES), &count, NULL);
    *done = count;
    return gk_win_cause_unless(succeeded);
}

int gk_os_map(gk_os_file file, size_t size, const void **bytes)
{
    HANDLE mapping = CreateFileMappingW(gk_win_handle(file), NULL, PAGE_READONLY, 0, 0, NULL);
    if (!mapping)
        return gk_win_cause(GetLastError());
    *bytes = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
    int cause = gk_win_cause_unless(*bytes != NULL);
    CloseHandle(mapping);
    return cause;
}

void gk_os_unmap(const void *bytes, size_t size)
{
    (void)size;
    UnmapViewOfFile(bytes);
}

/* ---- Names ---- */

/* Whether the file could be renamed or removed now. */
static int ask_to_remove(const wchar_t *path)
{
    HANDLE file;
    int cause = open_once(path, DELETE, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT, &file);
    if (!cause)
        CloseHandle(file);
    return cause;
}

int gk_os_wait_until_free(const char *path)
{
    gk_win_path wide;
    int left_ms = CHANGE_PATIENCE_MS;
    if (gk_win_path_from(path, &wide) != 0 || wide.is_device)
        return 0;
    while (ask_to_remove(wide.text) == EBUSY)
        if (!wait_to_retry(&left_ms))
            return EBUSY;
    return 0;
}

/* Renames `from` over `path`. With no `from`, it removes `path`. */
static int displace_once(const wchar_t *path, const wchar_t *from)
{
    return gk_win_cause_unless(from ? MoveFileExW(from, path, MOVEFILE_REPLACE_EXISTING)
                                    : DeleteFileW(path));
}

/* As on other systems, a file that is only marked read-only can be replaced and removed. */
static int displace_even_if_read_only(const wchar_t *path, const wchar_t *from)
{
    int cause = displace_once(path, from);
    DWORD attributes = cause == EACCES ? GetFileAttributesW(path) : INVALID_FILE_ATTRIBUTES;
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return cause;
    if (attributes & FILE_ATTRIBUTE_DIRECTORY)
        return EISDIR;
    DWORD writable = (attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY) | FILE_ATTRIBUTE_NORMAL;
    if ((attributes & FILE_ATTRIBUTE_READONLY) && SetFileAttributesW(path, writable)) {
        cause = displace_once(path, from);
        if (cause)
            SetFileAttributesW(path, attributes);
    }
    /* Windows also says "access denied" for a file that is open, though we may remove it. */
    return cause == EACCES && ask_to_remove(path) != EACCES ? EBUSY : cause;
}

static int displace(const char *path, const wchar_t *from)
{
    gk_win_path wide;
    int cause = gk_win_path_from(path, &wide), left_ms = CHANGE_PATIENCE_MS;
    if (cause || wide.is_device)
        return cause ? cause : EILSEQ;
    /* A file that is removed but still open denies all access until it is closed. */
    do
        cause = displace_even_if_read_only(wide.text, from);
    while ((cause == EBUSY || cause == EACCES) && wait_to_retry(&left_ms));
    return cause;
}

int gk_os_rename(const char *from, const char *to)
{
    gk_win_path wide;
    int cause = gk_win_path_from(from, &wide);
    return cause ? cause : displace(to, wide.text);
}

int gk_os_remove(const char *path)
{
    return displace(path, NULL);
}

/* While a program holds a file open, its second name could not be removed again. */
int gk_os_link(const char *path, const char *second_name)
{
    (void)path;
    (void)second_name;
    return ENOTSUP;
}
