/* Making, listing and locking folders on Windows. */
#include <errno.h>
#include <wchar.h>

#include "base/os/windows/win32.h"

int gk_os_make_folder(const char *path)
{
    gk_win_path wide;
    int cause = gk_win_path_from(path, &wide);
    if (cause || wide.is_device)
        return cause ? cause : EILSEQ;
    return gk_win_cause_unless(CreateDirectoryW(wide.text, NULL));
}

int gk_os_list_folder(const char *path, gk_buffer *names)
{
    gk_file_kind kind = gk_os_stat(path).kind;
    if (kind != GK_FILE_FOLDER)
        return kind == GK_FILE_ABSENT ? ENOENT : ENOTDIR;
    gk_win_path wide;
    int cause = gk_win_path_from(path, &wide);
    if (cause)
        return cause;
    size_t length = wcslen(wide.text);
    length -= wide.text[length - 1] == L'\\';
    if (length + 2 > GK_LONGEST_WIDE_PATH)
        return ENAMETOOLONG;
    wmemcpy(wide.text + length, L"\\*", 3);

    WIN32_FIND_DATAW found;
    HANDLE search =
        FindFirstFileExW(wide.text, FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0);
    /* An empty drive does not even have "." and "..". */
    if (search == INVALID_HANDLE_VALUE)
        return gk_win_cause_unless(GetLastError() == ERROR_FILE_NOT_FOUND);
    do {
        gk_win_add_text(names, found.cFileName);
        gk_buffer_add_byte(names, '\0');
    } while (FindNextFileW(search, &found));
    cause = gk_win_cause_unless(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return cause;
}

/* Windows cannot lock a folder, so the lock is a mutex that is named after the folder's identity.
 * It holds for all users of this computer. Readers take turns too. */
int gk_os_lock_folder(const char *path, bool exclusive, gk_os_file *lock)
{
    (void)exclusive;
    gk_file_info folder = gk_os_stat(path);
    if (folder.kind != GK_FILE_FOLDER)
        return ENOENT;
    char name[64];
    snprintf(name, sizeof name, "Global\\glyphkiln-%llx-%llx", (unsigned long long)folder.device,
             (unsigned long long)folder.inode);
    /* An access list that is present but NULL lets in every user. */
    SECURITY_DESCRIPTOR for_all = {.Revision = SECURITY_DESCRIPTOR_REVISION,
                                   .Control = SE_DACL_PRESENT};
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security, .lpSecurityDescriptor = &for_all};
    HANDLE mutex = CreateMutexExA(&security, name, 0, SYNCHRONIZE | MUTEX_MODIFY_STATE);
    if (!mutex)
        return gk_win_cause(GetLastError());
    /* WAIT_ABANDONED means that the last holder died, and gives us the mutex too. */
    int cause = gk_win_cause_unless(WaitForSingleObject(mutex, INFINITE) != WAIT_FAILED);
    if (cause)
        CloseHandle(mutex);
    *lock = (gk_os_file)mutex;
    return cause;
}

void gk_os_unlock_folder(gk_os_file lock)
{
    ReleaseMutex(gk_win_handle(lock));
    CloseHandle(gk_win_handle(lock));
}
