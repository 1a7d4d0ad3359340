#include "base/system/isolation.h"

#include "base/text.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* It is a socket, and goes both ways. */
enum { CHANNEL = STDIN_FILENO };

void isolation_begin(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const rlim_t memory = (rlim_t)sysconf(_SC_PHYS_PAGES) * (rlim_t)sysconf(_SC_PAGESIZE);
    setrlimit(RLIMIT_DATA, &(struct rlimit){memory, memory});
    dup2(STDOUT_FILENO, STDERR_FILENO);
}

char *isolation_receive(size_t *bytes) {
    static Text input;
    char chunk[1 << 16];
    text_append_bytes(&input, "", 0);
    for (ssize_t count; (count = read(CHANNEL, chunk, sizeof chunk)) > 0;) {
        text_append_bytes(&input, chunk, (size_t)count);
    }
    *bytes = input.length;
    return input.failed ? NULL : (char *)text_string(&input);
}

void isolation_send(const void *data, size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        const ssize_t sent = write(CHANNEL, (const char *)data + done, bytes - done);
        if (sent < 0 && errno != EINTR) {
            _exit(EXIT_FAILURE);
        }
        done += sent > 0 ? (size_t)sent : 0;
    }
}

void isolation_limit_time(double seconds) {
    const long long microseconds = (long long)(1e6 * seconds);
    setitimer(ITIMER_PROF,
              &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}},
              NULL);
}

void *isolation_map(size_t bytes) {
    /* Far from where Linux puts programs, heaps and libraries. */
    static char *next = (char *)0x100000000000;
    void *memory = mmap(next, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        return NULL;
    }
    next += bytes;
    return memory;
}

Outcome isolation_run(IsolatedJob *job, void *context, size_t *index, size_t end) {
    volatile size_t *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        _exit(EXIT_FAILURE);
    }
    *shared = *index;
    signal(SIGCHLD, SIG_DFL);
    const pid_t copy = fork();
    if (copy == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        for (; *shared < end; ++*shared) {
            job(context, *shared);
        }
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    if (copy < 0 || waitpid(copy, &status, 0) < 0) {
        _exit(EXIT_FAILURE);
    }
    *index = *shared;
    munmap((void *)shared, sizeof *shared);
    return *index == end                                        ? OUTCOME_DONE
           : WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF ? OUTCOME_TOO_SLOW
                                                                : OUTCOME_CRASHED;
}
