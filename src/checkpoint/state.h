/* A run in a checkpoint. include/flurry/checkpoint.h describes what that promises. */
#ifndef CHECKPOINT_STATE_H
#define CHECKPOINT_STATE_H

#include "checkpoint/resumption.h"
#include "monitors/monitors.h"

typedef struct RunState {
    Sim *sim;
    Events *events;
    Monitors *monitors;
    Resumption *resumption;
} RunState;

/* To an archive that is being written. */
flurry_status checkpoint_add(const RunState *run, Archive *archive, flurry_error *error);

/* From one that is being read, into a run whose events have not been started. Every rank makes it.
 */
flurry_status checkpoint_take(const RunState *run, Archive *archive, flurry_error *error);

#endif
