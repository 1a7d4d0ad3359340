/* The file of a recording: commands, each with the number of steps before it. docs/events.md gives
 * the format. */
#ifndef SCENE_RECORDING_H
#define SCENE_RECORDING_H

#include "base/text.h"
#include "scene/command.h"

enum { RECORDING_VERSION = 1 };

typedef struct RecordedCommand {
    uint64_t step;
    Command command;
} RecordedCommand;

typedef struct Recording {
    struct json_t *json;       /* owns the strings */
    RecordedCommand *commands; /* in order */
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

/* Appends one command to those in `commands`. */
void recording_add(Text *commands, const RecordedCommand *entry);

/* The whole file, from those commands and the last three members of `about`. */
void recording_write(Text *file, const Text *commands, const Recording *about);

/* The whole file again, of one that was read; nothing of one that was not. */
void recording_append(Text *file, const Recording *recording);

#endif
