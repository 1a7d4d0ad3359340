/* Every call to MPI. None blocks, as MPI would spin on a core that the device may need. */
#include "base/communicator.h"

#include <mpi.h>
#include <stddef.h>
#include <stdlib.h>

static void (*take_rest)(long times);
static int own_index;
static MPI_Request sends[2], receives[2]; /* of the exchange in hand */

static void wait_for(MPI_Request *request) {
    int is_done = 0;
    MPI_Status status;
    for (long times = 0; MPI_Test(request, &is_done, &status), !is_done; times++) {
        take_rest(times);
    }
}

static void start(Membership *membership, void (*rest)(long times)) {
    /* Open MPI would give up the rest of its time slice at each test, on a machine that is busy. */
    setenv("OMPI_MCA_mpi_yield_when_idle", "0", 0);
    int threading = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &membership->index);
    MPI_Comm_size(MPI_COMM_WORLD, &membership->count);
    MPI_Comm machine;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &membership->local_index);
    MPI_Comm_size(machine, &membership->local_count);
    MPI_Comm_free(&machine);
    take_rest = rest;
    own_index = membership->index;
}

static void finish(void) {
    MPI_Finalize();
}

static void broadcast(void *data, int bytes, int from) {
    MPI_Request request;
    MPI_Ibcast(data, bytes, MPI_BYTE, from, MPI_COMM_WORLD, &request);
    wait_for(&request);
}

static void collect(const void *own, int bytes, void *all) {
    MPI_Request request;
    MPI_Iallgather(own, bytes, MPI_BYTE, all, bytes, MPI_BYTE, MPI_COMM_WORLD, &request);
    wait_for(&request);
}

static void concatenate(const void *own, void *all, const int *bytes, const int *starts,
                        bool for_all) {
    MPI_Request request;
    if (for_all) {
        MPI_Iallgatherv(own, bytes[own_index], MPI_BYTE, all, bytes, starts, MPI_BYTE,
                        MPI_COMM_WORLD, &request);
    } else {
        MPI_Igatherv(own, bytes[own_index], MPI_BYTE, all, bytes, starts, MPI_BYTE, 0,
                     MPI_COMM_WORLD, &request);
    }
    wait_for(&request);
}

static void merge(void *data, int bytes) {
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, data, bytes, MPI_BYTE, MPI_BOR, MPI_COMM_WORLD, &request);
    wait_for(&request);
}

/* A message is tagged with the end that it leaves by. */
static void begin_send_receive(const SendReceive messages[2]) {
    for (int end = 0; end < 2; end++) {
        const SendReceive *with = &messages[end];
        const int rank = with->neighbour < 0 ? MPI_PROC_NULL : with->neighbour;
        MPI_Irecv(with->received, with->received_bytes, MPI_BYTE, rank, 1 - end, MPI_COMM_WORLD,
                  &receives[end]);
        MPI_Isend(with->sent, with->sent_bytes, MPI_BYTE, rank, end, MPI_COMM_WORLD, &sends[end]);
    }
}

static void end_send_receive(const bool has_begun[2]) {
    for (int end = 0; end < 2; end++) {
        if (has_begun[end]) {
            wait_for(&sends[end]);
        } else {
            MPI_Request_free(&sends[end]);
            MPI_Cancel(&receives[end]);
        }
        wait_for(&receives[end]);
    }
}

const Communicator flurry_communicator = {
    start, finish, broadcast, collect, concatenate, merge, begin_send_receive, end_send_receive};
