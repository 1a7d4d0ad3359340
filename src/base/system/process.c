#include "base/system/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

struct Process {
    pid_t id;
    int input;
};

/* A request to stop goes to a whole group of processes, and it is for us to end this one. */
static int spawn_deaf(const char *const *words, const posix_spawn_file_actions_t *actions,
                      pid_t *id) {
    posix_spawnattr_t attributes;
    int cause = posix_spawnattr_init(&attributes);
    if (cause) {
        return cause;
    }
    sigset_t requests;
    sigemptyset(&requests);
    sigaddset(&requests, SIGINT);
    sigaddset(&requests, SIGTERM);
    sigaddset(&requests, SIGHUP);
    posix_spawnattr_setsigmask(&attributes, &requests);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    cause = posix_spawnp(id, words[0], actions, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

/* Returns 0 or an errno. */
static int spawn(const char *const *words, int input, pid_t *id) {
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause) {
        return cause;
    }
    cause = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    cause =
        cause ? cause
              : posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    cause = cause ? cause : spawn_deaf(words, &actions, id);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/* The pipe is a pair of sockets, which can be written to without the risk of SIGPIPE. */
static int connect_to(const char *const *words, Process *process) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return errno;
    }
    const int cause = spawn(words, ends[1], &process->id);
    close(ends[1]);
    if (cause) {
        close(ends[0]);
    }
    process->input = ends[0];
    return cause;
}

flurry_status process_start(const char *const *words, Process **process, flurry_error *error) {
    *process = calloc(1, sizeof **process);
    const int cause = *process ? connect_to(words, *process) : ENOMEM;
    if (cause) {
        free(*process);
        *process = NULL;
        return FAIL(error, FLURRY_NO_RESOURCES, "%s cannot be started: %s", words[0],
                    strerror(cause));
    }
    return FLURRY_OK;
}

bool process_feed(Process *process, const void *data, size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        const ssize_t sent =
            send(process->input, (const char *)data + done, bytes - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool process_finish(Process *process) {
    close(process->input);
    int status = 0;
    pid_t ended;
    do {
        ended = waitpid(process->id, &status, 0);
    } while (ended < 0 && errno == EINTR);
    free(process);
    return ended > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

flurry_status process_start_filter(const char *const *words, const void *input, size_t bytes,
                                   Process **process, flurry_error *error) {
    TRY(process_start(words, process, error));
    process_feed(*process, input, bytes);
    shutdown((*process)->input, SHUT_WR);
    return FLURRY_OK;
}

bool process_read(Process *process, void *data, size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        const ssize_t count = read(process->input, (char *)data + done, bytes - done);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

void process_abandon(Process *process) {
    kill(process->id, SIGKILL);
    process_finish(process);
}
