#include "base/system/forked_call.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* It follows the output and the state, so that it is missing if the process died on the way. */
typedef struct Outcome {
    size_t output_bytes;
    flurry_status status;
    flurry_error error;
} Outcome;

static void send_bytes(int descriptor, const void *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        const ssize_t sent = write(descriptor, (const char *)bytes + done, count - done);
        if (sent < 0 && errno != EINTR) {
            _exit(1);
        }
        done += sent > 0 ? (size_t)sent : 0;
    }
}

static _Noreturn void serve(ForkedWork *work, void *state, size_t state_bytes, int seconds,
                            int descriptor) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    Text output = {0};
    Outcome outcome = {0};
    outcome.status = work(state, &output, &outcome.error);
    outcome.status = output.failed ? FAIL_MEMORY(&outcome.error) : outcome.status;
    outcome.output_bytes = outcome.status ? 0 : output.length;
    send_bytes(descriptor, output.data, outcome.output_bytes);
    send_bytes(descriptor, state, state_bytes);
    send_bytes(descriptor, &outcome, sizeof outcome);
    _exit(0);
}

static void receive(int descriptor, Text *bytes) {
    char block[16384];
    for (ssize_t count = 1; count > 0 || (count < 0 && errno == EINTR);) {
        count = read(descriptor, block, sizeof block);
        text_append_bytes(bytes, block, count > 0 ? (size_t)count : 0);
    }
}

static flurry_status take_outcome(const Text *bytes, void *state, size_t state_bytes, int seconds,
                                  Text *output, flurry_error *error) {
    Outcome outcome = {0};
    if (bytes->length >= sizeof outcome) {
        memcpy(&outcome, bytes->data + bytes->length - sizeof outcome, sizeof outcome);
    }
    if (bytes->length < state_bytes + sizeof outcome ||
        bytes->length - state_bytes - sizeof outcome != outcome.output_bytes) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "the file is damaged or too large: its reader crashed, or took over %d s",
                    seconds);
    }
    memcpy(state, bytes->data + outcome.output_bytes, state_bytes);
    text_append_bytes(output, bytes->data, outcome.output_bytes);
    return outcome.status   ? FAIL(error, outcome.status, "%s", outcome.error.message)
           : output->failed ? FAIL_MEMORY(error)
                            : FLURRY_OK;
}

flurry_status forked_call(ForkedWork *work, void *state, size_t state_bytes, int seconds,
                          Text *output, flurry_error *error) {
    int ends[2] = {-1, -1};
    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    const int cause = errno;
    if (child == 0) {
        close(ends[0]);
        serve(work, state, state_bytes, seconds, ends[1]);
    }
    close(ends[1]);
    Text bytes = {0};
    if (child > 0) {
        receive(ends[0], &bytes);
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR) {
        }
    }
    close(ends[0]);
    const flurry_status status =
        child < 0 ? FAIL(error, FLURRY_NO_RESOURCES, "no process can be started to read it: %s",
                         strerror(cause))
        : bytes.failed ? FAIL_MEMORY(error)
                       : take_outcome(&bytes, state, state_bytes, seconds, output, error);
    text_free(&bytes);
    return status;
}
