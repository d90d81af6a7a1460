/* Threads and monitors on Windows. */
#include <process.h>
#include <stdlib.h>

#include "base/os/windows/win32.h"
#include "base/system.h"

/* The usual size on Linux. Otherwise a thread gets the program's size, which is often 1 MiB. */
enum { THREAD_STACK_BYTES = 8 << 20 };

struct gk_os_thread {
    HANDLE handle;
    void (*run)(void *argument);
    void *argument;
};

static unsigned __stdcall run_thread(void *context)
{
    const gk_os_thread *thread = context;
    thread->run(thread->argument);
    return 0;
}

gk_os_thread *gk_os_thread_start(void (*run)(void *argument), void *argument)
{
    gk_os_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (gk_os_thread){.run = run, .argument = argument};
    thread->handle = gk_win_handle((gk_os_file)_beginthreadex(
        NULL, THREAD_STACK_BYTES, run_thread, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL));
    if (thread->handle)
        return thread;
    free(thread);
    return NULL;
}

void gk_os_thread_join(gk_os_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

struct gk_os_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

gk_os_monitor *gk_os_monitor_new(void)
{
    gk_os_monitor *monitor = malloc(sizeof *monitor);
    if (monitor)
        *monitor = (gk_os_monitor){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
    return monitor;
}

void gk_os_monitor_free(gk_os_monitor *monitor)
{
    free(monitor);
}

void gk_os_monitor_enter(gk_os_monitor *monitor)
{
    AcquireSRWLockExclusive(&monitor->lock);
}

void gk_os_monitor_leave(gk_os_monitor *monitor)
{
    ReleaseSRWLockExclusive(&monitor->lock);
}

void gk_os_monitor_wait(gk_os_monitor *monitor)
{
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void gk_os_monitor_wake_all(gk_os_monitor *monitor)
{
    WakeAllConditionVariable(&monitor->condition);
}

int gk_core_count(void)
{
    /* The mask is empty for a process that has threads in several groups of 64 cores. */
    DWORD_PTR allowed, present;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed)
        return gk_count_bits(allowed);
    DWORD active = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return active ? (int)active : 1;
}
