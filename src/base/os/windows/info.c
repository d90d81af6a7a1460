/* What Windows says about a file: its kind, identity, size, time and real path. */
#include <errno.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

#include "base/hash.h"
#include "base/os/windows/win32.h"

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

int64_t gk_win_nanoseconds(FILETIME time)
{
    const uint64_t steps_before_1970 = 116444736000000000;
    return (int64_t)((join_halves(time.dwHighDateTime, time.dwLowDateTime) - steps_before_1970) *
                     100);
}

HANDLE gk_win_open_to_ask(const wchar_t *path, DWORD flags)
{
    return CreateFileW(path, FILE_READ_ATTRIBUTES, GK_SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
}

static gk_file_kind kind_of(DWORD attributes)
{
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? GK_FILE_FOLDER : GK_FILE_PLAIN;
}

static int find_real_path(HANDLE file, wchar_t real[GK_LONGEST_WIDE_PATH + 1], DWORD flags)
{
    DWORD length = GetFinalPathNameByHandleW(file, real, GK_LONGEST_WIDE_PATH + 1, flags);
    return length > GK_LONGEST_WIDE_PATH ? ENAMETOOLONG : gk_win_cause_unless(length);
}

/* Stands in for the number of a file that has none. It changes the path's letter case. */
static uint64_t number_from_path(wchar_t *path)
{
    _wcslwr(path);
    return gk_hash(path, wcslen(path) * sizeof *path);
}

/* ReFS needs 128 bits to tell files apart, and some network drives give every file one number. */
static uint64_t number_of(HANDLE file, uint64_t index)
{
    FILE_ID_INFO id;
    uint64_t halves[2] = {index, 0};
    if (GetFileInformationByHandleEx(file, FileIdInfo, &id, sizeof id))
        memcpy(halves, &id.FileId, sizeof halves);
    if (halves[1] && halves[1] != UINT64_MAX)
        return gk_hash(halves, sizeof halves);
    if (index && index != UINT64_MAX)
        return index;
    wchar_t real[GK_LONGEST_WIDE_PATH + 1];
    return find_real_path(file, real, VOLUME_NAME_NT) == 0 ? number_from_path(real) : index;
}

gk_file_info gk_win_info(HANDLE file)
{
    DWORD type = GetFileType(file);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE)
        return (gk_file_info){.kind = GK_FILE_OTHER, .inode = (uintptr_t)file};
    BY_HANDLE_FILE_INFORMATION found;
    if (!GetFileInformationByHandle(file, &found))
        return (gk_file_info){.error = EIO};
    /* A copy keeps its time of writing, but not its time of change. FAT has only the first. */
    FILETIME changed = found.ftLastWriteTime;
    FILE_BASIC_INFO times;
    if (GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times) &&
        times.ChangeTime.QuadPart)
        changed = (FILETIME){times.ChangeTime.LowPart, (DWORD)times.ChangeTime.HighPart};
    return (gk_file_info){
        .kind = kind_of(found.dwFileAttributes),
        .device = found.dwVolumeSerialNumber,
        .inode = number_of(file, join_halves(found.nFileIndexHigh, found.nFileIndexLow)),
        .size = join_halves(found.nFileSizeHigh, found.nFileSizeLow),
        .changed_ns = gk_win_nanoseconds(changed),
    };
}

/* A standard stream may be open for writing only, and then Windows does not describe it. */
static gk_file_info info_of_stream(HANDLE stream)
{
    gk_file_info info = gk_win_info(stream);
    return info.error ? (gk_file_info){.kind = GK_FILE_OTHER, .inode = (uintptr_t)stream} : info;
}

static gk_file_info info_and_close(HANDLE file)
{
    if (file == INVALID_HANDLE_VALUE)
        return (gk_file_info){0};
    gk_file_info info = gk_win_info(file);
    CloseHandle(file);
    return info;
}

/* A file that we may not open is still there, and its folder can describe it. */
static gk_file_info info_from_folder(wchar_t *path)
{
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(path, &found);
    if (search == INVALID_HANDLE_VALUE) {
        int cause = gk_win_cause(GetLastError());
        return (gk_file_info){
            .error = cause == ENOENT || cause == ENOTDIR || cause == EILSEQ ? 0 : cause};
    }
    FindClose(search);
    return (gk_file_info){
        .kind = kind_of(found.dwFileAttributes),
        .inode = number_from_path(path),
        .size = join_halves(found.nFileSizeHigh, found.nFileSizeLow),
        .changed_ns = gk_win_nanoseconds(found.ftLastWriteTime),
    };
}

gk_file_info gk_os_stat(const char *path)
{
    gk_win_path wide;
    if (gk_win_path_from(path, &wide) != 0)
        return (gk_file_info){0};
    /* A device is not opened, since that would use up a pipe's one connection. */
    if (wide.is_device) {
        gk_file_info info = wide.stream ? info_of_stream(GetStdHandle(wide.stream))
                                        : (gk_file_info){.kind = GK_FILE_OTHER};
        info.is_link = wide.stream != 0;
        return info;
    }
    HANDLE file = gk_win_open_to_ask(wide.text, FILE_FLAG_OPEN_REPARSE_POINT);
    if (file == INVALID_HANDLE_VALUE)
        return gk_win_cause(GetLastError()) == ENOENT ? (gk_file_info){0}
                                                      : info_from_folder(wide.text);
    /* Symbolic links and junctions stand for another name. OneDrive's reparse points do not. */
    FILE_ATTRIBUTE_TAG_INFO tag;
    if (!GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) ||
        !(tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) ||
        !IsReparseTagNameSurrogate(tag.ReparseTag))
        return info_and_close(file);
    CloseHandle(file);
    gk_file_info target = info_and_close(gk_win_open_to_ask(wide.text, 0));
    target.is_link = true;
    return target;
}

gk_file_info gk_os_stat_stream(FILE *stream)
{
    return info_of_stream(gk_win_handle(_get_osfhandle(_fileno(stream))));
}

int gk_os_real_path(const char *path, gk_buffer *real)
{
    gk_win_path wide;
    int cause = gk_win_path_from(path, &wide);
    if (cause || wide.is_device)
        return cause ? cause : ENOENT;
    HANDLE file = gk_win_open_to_ask(wide.text, 0);
    if (file == INVALID_HANDLE_VALUE)
        return gk_win_cause(GetLastError());
    /* Some RAM disks and virtual drives cannot tell, and there the absolute path has to do. */
    wchar_t found[GK_COUNT(wide.text)];
    gk_win_add_text(real, find_real_path(file, found, VOLUME_NAME_DOS) == 0 ? found : wide.text);
    CloseHandle(file);
    return 0;
}
