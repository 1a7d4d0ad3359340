// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is glibc's, for madvise
#define _DEFAULT_SOURCE

#include "base/system.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void system_sleep(double seconds) {
    if (seconds > 0) {
        const struct timespec span = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
        nanosleep(&span, NULL);
    }
}

int system_cores(void) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (int)cores : 1;
}

double system_memory_bytes(void) {
    return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
}

double system_peak_bytes(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? 1024.0 * (double)usage.ru_maxrss : 0;
}

void *system_map(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

void system_unmap(void *memory, size_t bytes) {
    if (memory) {
        munmap(memory, bytes);
    }
}

char *system_program_path(void) {
    return realpath("/proc/self/exe", NULL);
}

bool system_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) != 0;
}

static volatile sig_atomic_t is_interrupted;

static void note_interruption(int number) {
    (void)number;
    is_interrupted = 1;
}

void system_catch_interruption(void) {
    const struct sigaction action = {.sa_handler = note_interruption,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

bool system_is_interrupted(void) {
    return is_interrupted;
}
