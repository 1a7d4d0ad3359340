/* What carries bytes between ranks. src/parallel/mpi/mpi.c is one, in a module that is loaded only
 * under a launcher, so that no other run needs MPI or waits for it to load. base/ranks.c is its
 * only user.
 *
 * Every rank makes each call. A fault in the network ends the job. */
#ifndef BASE_COMMUNICATOR_H
#define BASE_COMMUNICATOR_H

#include <stdbool.h>

typedef struct Membership {
    int index, count;
    int local_index, local_count; /* among the ranks on this machine */
} Membership;

/* What goes to one neighbour, and what comes from it. */
typedef struct SendReceive {
    int neighbour; /* or -1 */
    const void *sent;
    void *received;
    int sent_bytes, received_bytes;
} SendReceive;

typedef struct Communicator {
    /* `rest` is called again and again during a wait, with how often it has been already. */
    void (*start)(Membership *membership, void (*rest)(long times));
    void (*finish)(void);

    void (*broadcast)(void *data, int bytes, int from);
    void (*collect)(const void *own, int bytes, void *all);
    void (*concatenate)(const void *own, void *all, const int *bytes, const int *starts,
                        bool for_all);
    void (*merge)(void *data, int bytes);

    /* Other calls may come between these two. A neighbour that has not begun it is not waited for.
     */
    void (*begin_send_receive)(const SendReceive messages[2]);
    void (*end_send_receive)(const bool has_begun[2]);
} Communicator;

extern const Communicator flurry_communicator;

#endif
