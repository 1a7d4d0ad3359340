/* What a run records on its way. include/flurry/recorder.h describes the calls. */
#ifndef RESULTS_RECORDER_H
#define RESULTS_RECORDER_H

#include "flurry/recorder.h"
#include "world/world.h"

typedef struct flurry_recorder Recorder;

flurry_status recorder_create(World *world, const char *folder, Recorder **recorder,
                              flurry_error *error);
flurry_status recorder_resume(World *world, const char *folder, Recorder **recorder,
                              flurry_error *error);
flurry_status recorder_checkpoint(Recorder *recorder, flurry_error *error);
bool recorder_checkpoint_is_due(const Recorder *recorder);
flurry_status recorder_follow(Recorder *recorder, flurry_error *error);
flurry_status recorder_finish(Recorder *recorder, flurry_error *error);
void recorder_destroy(Recorder *recorder);

#endif
