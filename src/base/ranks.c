#include "base/ranks.h"

#include "base/array.h"
#include "base/system/library.h"
#include "base/system/system.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A wait spins for this many seconds; or only briefly, where ranks share cores. Then it sleeps for
 * this share of its length so far, up to the longest nap. */
static const double usual_spin = 5e-3;
static const double brief_spin = 100e-6;
static const double nap_share = 1.0 / 16;
static const double longest_nap = 5e-3;

/* In bytes. MPI keeps copies of its own of what it merges. */
enum { MERGED_AT_ONCE = 1 << 24 };

typedef enum CallKind {
    AGREE,
    SHARE,
    SUM,
    LARGEST,
    COUNT,
    MERGE,
    CONCATENATE,
    SEND_RECEIVE
} CallKind;

/* A rank's answer in a handshake. */
typedef struct Answer {
    int32_t status;
    int32_t kind;
    union {
        double real;
        uint64_t whole;
    };
} Answer;

/* MPI is the whole process's, and so is this. */
static struct {
    const Communicator *communicator;
    Membership membership;
    bool is_alone;
    Answer *answers;
    int *sizes, *starts;
    double spinning_seconds;
    double waiting_since;
    flurry_status status; /* the failure that all have agreed on */
    flurry_error error;
} ranks = {.membership = {0, 1, 0, 1}};

static long number_in(const char *variable) {
    const char *text = getenv(variable);
    return text ? strtol(text, NULL, 10) : -1;
}

/* The variables of `srun --pty bash` reach all that is typed into that shell, whose session it is.
 * A step that is started from there inherits them too, but has tasks in sessions of their own. */
static bool is_typed_in_slurm_shell(void) {
    const long task = number_in("SLURM_TASK_PID");
    return getenv("SLURM_PTY_PORT") && task != getpid() && (task < 0 || task == getsid(0));
}

/* Slurm describes its step to every process in it. One is a rank if it is a task itself, or if a
 * task such as a script has passed on its way to join MPI. */
Launch ranks_launch(void) {
    const bool is_typed = is_typed_in_slurm_shell();
    const struct {
        bool counts;
        const char *index, *count;
    } launchers[] = {{true, "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                     {!is_typed || getenv("MPI_LOCALNRANKS"), "PMI_RANK", "PMI_SIZE"},
                     {number_in("SLURM_TASK_PID") == getpid() || (getenv("PMIX_RANK") && !is_typed),
                      "SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
    for (size_t at = 0; at < COUNT_OF(launchers); at++) {
        const Launch launch = {(int)number_in(launchers[at].index),
                               (int)number_in(launchers[at].count)};
        if (launchers[at].counts && launch.index >= 0 && launch.count > 0) {
            return launch;
        }
    }
    return (Launch){0, 1};
}

static void rest(long times) {
    const double now = system_seconds();
    ranks.waiting_since = times == 0 ? now : ranks.waiting_since;
    const double waited = now - ranks.waiting_since;
    system_sleep(waited < ranks.spinning_seconds ? 0 : fmin(nap_share * waited, longest_nap));
}

flurry_status ranks_join(flurry_error *error) {
    const Launch launch = ranks_launch();
    const void *exported = NULL;
    TRY(module_load("flurry_mpi", "flurry_communicator", &exported, error));
    const Communicator *communicator = exported;
    ranks.answers = array_new((size_t)launch.count, sizeof *ranks.answers);
    ranks.sizes = array_new((size_t)launch.count, sizeof *ranks.sizes);
    ranks.starts = array_new((size_t)launch.count, sizeof *ranks.starts);
    TRY(ranks.answers && ranks.sizes && ranks.starts ? FLURRY_OK : FAIL_MEMORY(error));
    Membership membership;
    communicator->start(&membership, rest);
    ranks.communicator = communicator;
    if (membership.count != launch.count) {
        return FAIL(error, FLURRY_NO_RESOURCES,
                    "%d ranks were started, but MPI has joined %d. Use the mpirun of the MPI that "
                    "Flurry was built with, or srun --mpi=pmix",
                    launch.count, membership.count);
    }
    ranks.membership = membership;
    ranks.spinning_seconds = membership.local_count > system_cores() ? brief_spin : usual_spin;
    return FLURRY_OK;
}

void ranks_leave(void) {
    if (ranks.communicator) {
        ranks.communicator->finish();
    }
    free(ranks.answers);
    free(ranks.sizes);
    free(ranks.starts);
    memset(&ranks, 0, sizeof ranks);
    ranks.membership = (Membership){0, 1, 0, 1};
}

int ranks_index(void) {
    return ranks.is_alone ? 0 : ranks.membership.index;
}

int ranks_count(void) {
    return ranks.is_alone ? 1 : ranks.membership.count;
}

int ranks_local_index(void) {
    return ranks.membership.local_index;
}

int ranks_local_count(void) {
    return ranks.membership.local_count;
}

void ranks_work_alone(bool alone) {
    ranks.is_alone = alone;
}

static void hear_failure(int rank, const flurry_error *own) {
    if (rank == ranks_index()) {
        error_set(&ranks.error, "%s", own ? own->message : "it failed");
    }
    ranks.communicator->broadcast(&ranks.error, sizeof ranks.error, rank);
    ranks.status = (flurry_status)ranks.answers[rank].status;
    if (rank > 0) {
        error_prefix(&ranks.error, "rank %d", rank);
    }
}

/* Leaves everybody's answers in ranks.answers. `error` explains a failure in `own`. */
static flurry_status handshake(Answer own, flurry_error *error) {
    if (!ranks.status) {
        ranks.communicator->collect(&own, sizeof own, ranks.answers);
    }
    for (int rank = 0; !ranks.status && rank < ranks_count(); rank++) {
        if (ranks.answers[rank].status) {
            hear_failure(rank, error);
        }
    }
    for (int rank = 0; !ranks.status && rank < ranks_count(); rank++) {
        if (ranks.answers[rank].kind != ranks.answers[0].kind) {
            ranks.status = FAIL(&ranks.error, FLURRY_BAD_INPUT,
                                "rank %d is out of step with rank 0. All ranks need the same "
                                "program, arguments and files",
                                rank);
        }
    }
    return ranks.status ? FAIL(error, ranks.status, "%s", ranks.error.message) : FLURRY_OK;
}

flurry_status ranks_agree(flurry_status status, flurry_error *error) {
    return ranks_count() > 1 ? handshake((Answer){.status = status, AGREE}, error) : status;
}

/* MPI counts in ints. Every rank comes to the same verdict. */
static flurry_status check_size(uint64_t bytes, flurry_error *error) {
    return bytes <= INT_MAX
               ? FLURRY_OK
               : FAIL(error, FLURRY_NO_RESOURCES, "%llu bytes are too many to pass between ranks",
                      (unsigned long long)bytes);
}

/* For calls in which all have the same number of bytes. */
static flurry_status handshake_alike(CallKind kind, size_t bytes, flurry_error *error) {
    TRY(handshake((Answer){.kind = kind, .whole = bytes}, error));
    for (int rank = 1; rank < ranks_count(); rank++) {
        if (ranks.answers[rank].whole != ranks.answers[0].whole) {
            return FAIL(error, FLURRY_BAD_INPUT,
                        "rank %d has another world than rank 0. All ranks need the same program, "
                        "arguments and files",
                        rank);
        }
    }
    return FLURRY_OK;
}

flurry_status ranks_share(void *data, size_t bytes, flurry_error *error) {
    if (ranks_count() > 1) {
        TRY(handshake_alike(SHARE, bytes, error));
        TRY(check_size(bytes, error));
        ranks.communicator->broadcast(data, (int)bytes, 0);
    }
    return FLURRY_OK;
}

flurry_status ranks_share_string(char **string, flurry_error *error) {
    const bool is_first = ranks_index() == 0;
    uint64_t bytes = is_first && *string ? strlen(*string) + 1 : 0;
    TRY(ranks_share(&bytes, sizeof bytes, error));
    if (!is_first) {
        *string = bytes ? array_new(bytes, 1) : NULL;
        TRY(*string || !bytes ? FLURRY_OK : ranks_agree(FAIL_MEMORY(error), error));
    }
    return bytes ? ranks_share(*string, bytes, error) : FLURRY_OK;
}

static flurry_status fold(CallKind kind, double *value, flurry_error *error) {
    if (ranks_count() == 1) {
        return FLURRY_OK;
    }
    TRY(handshake((Answer){.kind = kind, .real = *value}, error));
    *value = ranks.answers[0].real;
    for (int rank = 1; rank < ranks_count(); rank++) {
        const double next = ranks.answers[rank].real;
        *value = kind == SUM ? *value + next : next > *value || isnan(next) ? next : *value;
    }
    return FLURRY_OK;
}

flurry_status ranks_sum(double *value, flurry_error *error) {
    return fold(SUM, value, error);
}

flurry_status ranks_largest(double *value, flurry_error *error) {
    return fold(LARGEST, value, error);
}

static uint64_t sum_before(int end) {
    uint64_t sum = 0;
    for (int rank = 0; rank < end; rank++) {
        sum += ranks.answers[rank].whole;
    }
    return sum;
}

flurry_status ranks_count_up(uint64_t count, uint64_t *before, uint64_t *total,
                             flurry_error *error) {
    const bool is_shared = ranks_count() > 1;
    TRY(is_shared ? handshake((Answer){.kind = COUNT, .whole = count}, error) : FLURRY_OK);
    if (before) {
        *before = sum_before(ranks_index());
    }
    if (total) {
        *total = is_shared ? sum_before(ranks_count()) : count;
    }
    return FLURRY_OK;
}

flurry_status ranks_merge(void *data, size_t bytes, flurry_error *error) {
    if (ranks_count() > 1) {
        TRY(handshake_alike(MERGE, bytes, error));
        for (size_t done = 0; done < bytes; done += MERGED_AT_ONCE) {
            ranks.communicator->merge(
                (char *)data + done,
                (int)(bytes - done < MERGED_AT_ONCE ? bytes - done : MERGED_AT_ONCE));
        }
    }
    return FLURRY_OK;
}

flurry_status ranks_concatenate(const void *own, size_t bytes, void *all, Audience audience,
                                flurry_error *error) {
    if (ranks_count() == 1) {
        memmove(all, own, bytes);
        return FLURRY_OK;
    }
    TRY(handshake((Answer){.kind = CONCATENATE, .whole = bytes}, error));
    TRY(check_size(sum_before(ranks_count()), error));
    for (int rank = 0, start = 0; rank < ranks_count(); start += ranks.sizes[rank++]) {
        ranks.sizes[rank] = (int)ranks.answers[rank].whole;
        ranks.starts[rank] = start;
    }
    ranks.communicator->concatenate(own, all, ranks.sizes, ranks.starts, audience == FOR_ALL_RANKS);
    return FLURRY_OK;
}

/* Exchanges with neighbours are by far the most frequent call, so their bytes travel during the
 * handshake. */
flurry_status ranks_send_receive(const SendReceive messages[2], flurry_error *error) {
    TRY(ranks.status ? ranks_agree(FLURRY_OK, error) : FLURRY_OK);
    ranks.communicator->begin_send_receive(messages);
    const flurry_status status = handshake((Answer){.kind = SEND_RECEIVE}, error);
    bool has_begun[2];
    for (int end = 0; end < 2; end++) {
        has_begun[end] = messages[end].neighbour < 0 ||
                         ranks.answers[messages[end].neighbour].kind == SEND_RECEIVE;
    }
    ranks.communicator->end_send_receive(has_begun);
    return status;
}
