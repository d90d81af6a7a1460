/* Holds a file open, or a folder's lock, until standard input ends.
 *
 *     hold read|all|none FILE    what other programs may still do with the file
 *     hold lock FOLDER
 */
#include <stdio.h>
#include <string.h>
#include <windows.h>

static BOOL lock(const char *path)
{
    HANDLE folder = CreateFileA(path, 0, 0, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    BY_HANDLE_FILE_INFORMATION info;
    if (!GetFileInformationByHandle(folder, &info))
        return FALSE;
    CloseHandle(folder);
    char name[64];
    snprintf(name, sizeof name, "Global\\glyphkiln-%lx-%llx", info.dwVolumeSerialNumber,
             (unsigned long long)info.nFileIndexHigh << 32 | info.nFileIndexLow);
    return WaitForSingleObject(CreateMutexA(NULL, FALSE, name), 0) == WAIT_OBJECT_0;
}

static BOOL hold(const char *how, const char *path)
{
    DWORD all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    DWORD share = strcmp(how, "all") == 0 ? all : strcmp(how, "read") == 0 ? FILE_SHARE_READ : 0;
    return CreateFileA(path, GENERIC_READ, share, NULL, OPEN_EXISTING, 0, NULL) !=
           INVALID_HANDLE_VALUE;
}

int main(int count, char **arguments)
{
    if (count != 3)
        return 2;
    if (!(strcmp(arguments[1], "lock") == 0 ? lock(arguments[2])
                                            : hold(arguments[1], arguments[2])))
        return 1;
    puts("held");
    fflush(stdout);
    while (getchar() != EOF)
        continue;
    return 0;
}
