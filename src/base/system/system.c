// NOLINTNEXTLINE(clang-diagnostic-reserved-*): the name is glibc's, for madvise
#define _DEFAULT_SOURCE

#include "base/system/system.h"

#include "base/text.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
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

char *system_cache_folder(void) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    return cache && *cache ? string_format("%s/flurry", cache)
           : home && *home ? string_format("%s/.cache/flurry", home)
                           : NULL;
}

bool system_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) != 0;
}

static atomic_int interruption; /* the signal's number */
static atomic_int interrupted_at;

/* `timeout` and batch systems may deliver one request twice over. */
static void note_interruption(int number) {
    const sig_atomic_t tenths = (sig_atomic_t)((int64_t)(10 * system_seconds()) % INT32_MAX);
    if (!interruption) {
        interrupted_at = tenths;
        interruption = number;
    } else if (tenths - interrupted_at > 5) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void system_catch_interruption(void) {
    const struct sigaction action = {.sa_handler = note_interruption, .sa_flags = SA_RESTART};
    struct sigaction on_hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &on_hangup) == 0 && on_hangup.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, NULL); /* but not under nohup */
    }
}

bool system_is_interrupted(void) {
    return interruption != 0;
}

void system_end_as_interrupted(void) {
    signal(interruption, SIG_DFL);
    raise(interruption);
}

void system_survive_size_limit(void) {
    signal(SIGXFSZ, SIG_IGN);
}
