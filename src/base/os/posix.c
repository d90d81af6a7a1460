/* The operating system: Linux, macOS and other POSIX systems. */
#include "base/os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/system.h"

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

/* The usual size on Linux. musl and macOS give a thread far less unless they are asked. */
enum { THREAD_STACK_BYTES = 8 << 20 };

/* For a call that returns a negative number and sets errno when it fails. */
static int cause_of(ssize_t result)
{
    return result < 0 ? errno : 0;
}

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

/* ---- Files ---- */

static gk_file_info info_of(const struct stat *found)
{
    return (gk_file_info){
        .kind = S_ISREG(found->st_mode)   ? GK_FILE_PLAIN
                : S_ISDIR(found->st_mode) ? GK_FILE_FOLDER
                                          : GK_FILE_OTHER,
        .device = (uint64_t)found->st_dev,
        .inode = found->st_ino,
        .size = (uint64_t)found->st_size,
        .changed_ns = nanoseconds(found->st_ctim),
    };
}

gk_file_info gk_os_stat(const char *path)
{
    struct stat found;
    if (lstat(path, &found) != 0)
        return (gk_file_info){.error = errno == ENOENT || errno == ENOTDIR ? 0 : errno};
    bool is_link = S_ISLNK(found.st_mode);
    gk_file_info info = !is_link || stat(path, &found) == 0 ? info_of(&found) : (gk_file_info){0};
    info.is_link = is_link;
    return info;
}

gk_file_info gk_os_stat_stream(FILE *stream)
{
    struct stat found;
    return fstat(fileno(stream), &found) == 0 ? info_of(&found) : (gk_file_info){0};
}

static int open_with(const char *path, int flags, gk_os_file *file)
{
    *file = open(path, flags | O_CLOEXEC, 0666);
    return cause_of(*file);
}

int gk_os_open_to_read(const char *path, gk_os_file *file, gk_file_info *info)
{
    int cause = open_with(path, O_RDONLY | O_NONBLOCK, file);
    if (cause)
        return cause;
    struct stat found;
    /* Reading does wait, which matters only for what is not a plain file. */
    if (fstat((int)*file, &found) == 0 &&
        (S_ISREG(found.st_mode) || fcntl((int)*file, F_SETFL, 0) == 0)) {
        *info = info_of(&found);
        return 0;
    }
    cause = errno;
    gk_os_close(*file);
    return cause;
}

int gk_os_open_new(const char *path, gk_os_file *file)
{
    return open_with(path, O_WRONLY | O_CREAT | O_EXCL, file);
}

int gk_os_open_to_overwrite(const char *path, gk_os_file *file)
{
    return open_with(path, O_WRONLY | O_CREAT | O_TRUNC, file);
}

gk_os_file gk_os_standard_input(void)
{
    return STDIN_FILENO;
}

int gk_os_close(gk_os_file file)
{
    return cause_of(close((int)file));
}

int gk_os_read(gk_os_file file, void *bytes, size_t size, size_t *done)
{
    ssize_t result;
    do
        result = read((int)file, bytes, size);
    while (cause_of(result) == EINTR);
    *done = (size_t)GK_MAX(result, 0);
    return cause_of(result);
}

int gk_os_write(gk_os_file file, const void *bytes, size_t size, size_t *done)
{
    ssize_t result;
    do
        result = write((int)file, bytes, GK_MIN(size, INT32_MAX)); /* macOS refuses more */
    while (cause_of(result) == EINTR);
    *done = (size_t)GK_MAX(result, 0);
    return cause_of(result);
}

int gk_os_map(gk_os_file file, size_t size, const void **bytes)
{
    *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, (int)file, 0);
    return *bytes == MAP_FAILED ? errno : 0;
}

void gk_os_unmap(const void *bytes, size_t size)
{
    munmap((void *)bytes, size);
}

int gk_os_rename(const char *from, const char *to)
{
    return cause_of(rename(from, to));
}

int gk_os_link(const char *path, const char *second_name)
{
    /* link() would follow a symbolic link on some systems. */
    return cause_of(linkat(AT_FDCWD, path, AT_FDCWD, second_name, 0));
}

int gk_os_remove(const char *path)
{
    return cause_of(unlink(path));
}

int gk_os_wait_until_free(const char *path)
{
    (void)path;
    return 0;
}

/* ---- Folders ---- */

int gk_os_make_folder(const char *path)
{
    return cause_of(mkdir(path, 0777));
}

int gk_os_list_folder(const char *path, gk_buffer *names)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry)
            break;
        gk_buffer_add(names, entry->d_name, strlen(entry->d_name) + 1);
    }
    int cause = errno;
    closedir(folder);
    return cause;
}

int gk_os_real_path(const char *path, gk_buffer *real)
{
    char *found = realpath(path, NULL);
    if (!found)
        return errno;
    gk_buffer_add_text(real, found);
    free(found);
    return 0;
}

int gk_os_lock_folder(const char *path, bool exclusive, gk_os_file *lock)
{
    int cause = open_with(path, O_RDONLY | O_DIRECTORY, lock);
    if (cause)
        return cause;
    do
        cause = cause_of(flock((int)*lock, exclusive ? LOCK_EX : LOCK_SH));
    while (cause == EINTR);
    if (cause)
        gk_os_close(*lock);
    return cause;
}

void gk_os_unlock_folder(gk_os_file lock)
{
    gk_os_close(lock);
}

/* ---- Threads ---- */

struct gk_os_thread {
    pthread_t id;
    void (*run)(void *argument);
    void *argument;
};

static void *run_thread(void *context)
{
    const gk_os_thread *thread = context;
    thread->run(thread->argument);
    return NULL;
}

gk_os_thread *gk_os_thread_start(void (*run)(void *argument), void *argument)
{
    gk_os_thread *thread = malloc(sizeof *thread);
    pthread_attr_t attributes;
    bool started = false;
    if (thread && pthread_attr_init(&attributes) == 0) {
        *thread = (gk_os_thread){.run = run, .argument = argument};
        pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
        started = pthread_create(&thread->id, &attributes, run_thread, thread) == 0;
        pthread_attr_destroy(&attributes);
    }
    if (started)
        return thread;
    free(thread);
    return NULL;
}

void gk_os_thread_join(gk_os_thread *thread)
{
    pthread_join(thread->id, NULL);
    free(thread);
}

struct gk_os_monitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

gk_os_monitor *gk_os_monitor_new(void)
{
    gk_os_monitor *monitor = malloc(sizeof *monitor);
    if (monitor) {
        pthread_mutex_init(&monitor->mutex, NULL);
        pthread_cond_init(&monitor->condition, NULL);
    }
    return monitor;
}

void gk_os_monitor_free(gk_os_monitor *monitor)
{
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->mutex);
    free(monitor);
}

void gk_os_monitor_enter(gk_os_monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
}

void gk_os_monitor_leave(gk_os_monitor *monitor)
{
    pthread_mutex_unlock(&monitor->mutex);
}

void gk_os_monitor_wait(gk_os_monitor *monitor)
{
    pthread_cond_wait(&monitor->condition, &monitor->mutex);
}

void gk_os_monitor_wake_all(gk_os_monitor *monitor)
{
    pthread_cond_broadcast(&monitor->condition);
}

/* ---- The process ---- */

long gk_os_process_id(void)
{
    return (long)getpid();
}

double gk_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)nanoseconds(now) / 1e9;
}

int64_t gk_wall_clock_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

void gk_sleep(double seconds)
{
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

int gk_core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

bool gk_is_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

const char *gk_environment(gk_arena *arena, const char *name)
{
    const char *value = getenv(name);
    return value && *value ? gk_arena_text(arena, value) : NULL;
}

const char *gk_error_text(int cause)
{
    return strerror(cause);
}

static void exit_for_a_cut_file(int signal_number)
{
    static const char message[] = "glyphkiln: error: a file changed while it was being read\n";
    (void)signal_number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(GK_SYSTEM_ERROR);
}

void gk_prepare_process(void)
{
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGBUS, exit_for_a_cut_file);
}
