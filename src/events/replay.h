/* A world's recording, as it is made or played. */
#ifndef EVENTS_REPLAY_H
#define EVENTS_REPLAY_H

#include "scene/recording.h"

/* Start from {0}. */
typedef struct Tape {
    bool is_touched; /* a caller has changed the world */
    bool is_recording;
    Text cues;
    char *path; /* of what is being played; NULL when that is over */
    Recording played;
    size_t next;
} Tape;

struct flurry_sim;

void tape_free(Tape *tape);

flurry_status tape_record(struct flurry_sim *sim, flurry_error *error);
void tape_note(Tape *tape, const Cue *cue);
flurry_status tape_write(struct flurry_sim *sim, Text *file, flurry_error *error);

/* Each gives the commands that are due after the steps so far. */
flurry_status tape_load(struct flurry_sim *sim, const char *path, flurry_error *error);
flurry_status tape_play(struct flurry_sim *sim, flurry_error *error);

#endif
