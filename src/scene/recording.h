/* The file of a recording: commands, each with the number of steps before it. docs/events.md gives
 * the format. */
#ifndef SCENE_RECORDING_H
#define SCENE_RECORDING_H

#include "base/text.h"
#include "scene/command.h"

enum { RECORDING_VERSION = 1 };

typedef struct Cue {
    uint64_t step;
    Command command;
} Cue;

typedef struct Recording {
    struct json_t *json; /* owns the strings */
    Cue *cues;           /* in order */
    size_t count;
    uint64_t steps;
    const char *scene;
    const char *state_hash; /* NULL if the run had none */
} Recording;

/* Free the recording even on failure. */
flurry_status recording_read(const char *path, Recording *recording, flurry_error *error);
flurry_status recording_parse(const char *source, const Text *text, Recording *recording,
                              flurry_error *error);
void recording_free(Recording *recording);

/* Appends one cue to those in `cues`. */
void recording_add(Text *cues, const Cue *cue);

/* The whole file, from those cues and the last three members of `about`. */
void recording_write(Text *file, const Text *cues, const Recording *about);

/* The whole file again, of one that was read; nothing of one that was not. */
void recording_append(Text *file, const Recording *recording);

#endif
