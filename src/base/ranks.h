/* The processes that a launcher such as mpirun has started together. Only the command joins them;
 * until then, and in any other program, a process is rank 0 of 1 and every call here is trivial.
 *
 * All ranks make the same calls in the same order, and each call begins with a handshake. A rank
 * that has failed answers it from ranks_agree, whatever the others were about to do. They all get
 * its status and its message, from that call and from every later one, so none is left waiting. */
#ifndef BASE_RANKS_H
#define BASE_RANKS_H

#include "base/communicator.h"
#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* What a launcher's environment says of this process: {0, 1} without one. */
typedef struct Launch {
    int index, count;
} Launch;

Launch ranks_launch(void);

/* Loads the module that holds the communicator. */
flurry_status ranks_join(flurry_error *error);
void ranks_leave(void);

int ranks_index(void);
int ranks_count(void);

/* Among the ranks on this machine, which share its devices and its memory. */
int ranks_local_index(void);
int ranks_local_count(void);

/* While it does, this process is rank 0 of 1, except among those on its machine. */
void ranks_work_alone(bool alone);

/* Waits for all, and returns the failure of the first rank that has one, with its message. */
flurry_status ranks_agree(flurry_status status, flurry_error *error);

/* Gives all ranks the first one's bytes. */
flurry_status ranks_share(void *data, size_t bytes, flurry_error *error);

/* The same for a string, or NULL. The other ranks' is replaced by one that they must free. */
flurry_status ranks_share_string(char **string, flurry_error *error);

/* These fold in the order of the ranks, so all get the same bits. NaN is the largest. */
flurry_status ranks_sum(double *value, flurry_error *error);
flurry_status ranks_largest(double *value, flurry_error *error);

/* The sum of the counts of the ranks before this one, and of all. Either may be NULL. */
flurry_status ranks_count_up(uint64_t count, uint64_t *before, uint64_t *total,
                             flurry_error *error);

/* Each byte becomes the bitwise or of all ranks': for arrays that each has filled a part of. */
flurry_status ranks_merge(void *data, size_t bytes, flurry_error *error);

typedef enum Audience { FOR_FIRST_RANK, FOR_ALL_RANKS } Audience;

/* Puts the ranks' bytes one after another in `all`, which only the audience needs. */
flurry_status ranks_concatenate(const void *own, size_t bytes, void *all, Audience audience,
                                flurry_error *error);

/* With the neighbour before this rank, and the one after it. Only for several ranks. */
flurry_status ranks_send_receive(const SendReceive messages[2], flurry_error *error);

#endif
