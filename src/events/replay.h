/* A world's recording, as it is made or played. */
#ifndef EVENTS_REPLAY_H
#define EVENTS_REPLAY_H

#include "scene/recording.h"

/* Start from {0}. */
typedef struct Replay {
    bool is_touched; /* a caller has changed the world */
    bool is_recording;
    Text commands;
    char *path; /* of what is being played; NULL when that is over */
    Recording played;
    size_t next;
} Replay;

struct flurry_sim;

void replay_free(Replay *replay);

flurry_status recording_start(struct flurry_sim *sim, flurry_error *error);
void recording_note(Replay *replay, const RecordedCommand *entry);
flurry_status recording_finish(struct flurry_sim *sim, Text *file, flurry_error *error);

/* Each gives the commands that are due after the steps so far. */
flurry_status replay_load(struct flurry_sim *sim, const char *path, flurry_error *error);
flurry_status replay_advance(struct flurry_sim *sim, flurry_error *error);

#endif
