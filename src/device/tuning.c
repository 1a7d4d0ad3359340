#include "device/tuning.h"

#include "base/file.h"
#include "base/system/system.h"
#include "device/opencl.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Other work disturbs a trial, and its choice is kept. So another must take this share of the usual
 * one's time, each at its fastest. */
static const double clear_gain = 0.8;

/* Among so few, the core that some drivers keep for the caller is never worth giving up. In a trial
 * it seems so whenever other work has the rest. */
enum { FEW_CORES = 4 };

enum { ROUNDS = 6, LAUNCHES = 8, MOST_CHOICES = 4, LONGEST_RECORD = 64 };
enum { ROW = 128, PLANE = 64 * ROW, CPU_PLANES = 64, GPU_PLANES = 512 };

Tuning tuning_usual(const DeviceFacts *facts) {
    return (Tuning){facts->is_cpu ? LARGEST_GROUP : 256, .waits = facts->borrows_caller};
}

/* The first is the usual one. */
static size_t list_choices(const DeviceFacts *facts, Tuning *choices) {
    const Tuning usual = tuning_usual(facts);
    choices[0] = usual;
    choices[1] = (Tuning){usual.line_group / 4, .waits = usual.waits};
    if (facts->is_cpu) {
        choices[2] = (Tuning){usual.line_group, .waits = !usual.waits};
        return facts->borrows_caller && facts->compute_units <= FEW_CORES ? 2 : 3;
    }
    choices[2] = (Tuning){.line_group = usual.line_group / 2};
    choices[3] = (Tuning){.line_group = usual.line_group * 2};
    return 4;
}

/* It waits as a step does, on an event: some drivers work harder within clFinish. */
static double time_sweeps(Device *device, Program *program, Buffer *const fields[2], size_t count) {
    device_finish(device, NULL);
    const double start = system_seconds();
    for (int launch = 0; launch < LAUNCHES; launch++) {
        LAUNCH(program, "average_neighbours", range_line(count), fields[launch % 2],
               fields[1 - launch % 2], ROW, PLANE);
    }
    cl_event end = NULL;
    if (device_accept(device, clEnqueueMarkerWithWaitList(device->queue, 0, NULL, &end),
                      "marking its work")) {
        clWaitForEvents(1, &end);
        clReleaseEvent(end);
    }
    return system_seconds() - start;
}

static size_t run_trial(Device *owner, const Tuning *choices, size_t count) {
    Device *device = device_begin_temporary(owner);
    if (!device) {
        return 0;
    }
    const size_t cells = (size_t)PLANE * (device->facts.is_cpu ? CPU_PLANES : GPU_PLANES);
    const size_t bytes = (cells + (size_t)2 * PLANE) * sizeof(float);
    Buffer *const fields[] = {buffer_create(device, bytes), buffer_create(device, bytes)};
    Program *program = program_create(device, "grid/trials.cl", "");
    double seconds[MOST_CHOICES] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (size_t turn = 0; turn < ROUNDS * count && !device->status; turn++) {
        device->tuning = choices[turn % count];
        seconds[turn % count] =
            fmin(seconds[turn % count], time_sweeps(device, program, fields, cells));
    }
    device_end_temporary(device);
    seconds[0] *= clear_gain;
    size_t best = 0;
    for (size_t index = 1; index < count; index++) {
        best = seconds[index] < seconds[best] ? index : best;
    }
    return best;
}

static Label describe(Tuning tuning) {
    return label_format("groups of %zu, %s\n", tuning.line_group,
                        tuning.waits ? "waiting" : "queued");
}

/* `count` if the file names none of them. */
static size_t recall(const char *path, const Tuning *choices, size_t count) {
    char record[LONGEST_RECORD];
    file_peek(path, record, sizeof record);
    size_t index = 0;
    while (index < count && !string_equal(describe(choices[index]).text, record)) {
        index++;
    }
    return index;
}

static void remember(const char *folder, const char *path, Tuning tuning) {
    Text record = {0};
    text_append(&record, "%s", describe(tuning).text);
    if (folder_make(folder, NULL) == FLURRY_OK) {
        file_write(path, &record, NULL);
    }
    text_free(&record);
}

void device_tune(Device *device) {
    if (device->tuning.is_tried || device->status) {
        return;
    }
    Tuning choices[MOST_CHOICES];
    const size_t count = list_choices(&device->facts, choices);
    char *folder = system_cache_folder();
    char *path =
        folder ? string_format("%s/tuning-%08" PRIx32, folder, device->facts.fingerprint) : NULL;
    size_t chosen = path ? recall(path, choices, count) : count;
    if (chosen == count) {
        chosen = run_trial(device, choices, count);
        if (path && !device->status) {
            remember(folder, path, choices[chosen]);
        }
    }
    device->tuning = choices[chosen];
    device->tuning.is_tried = true;
    free(path);
    free(folder);
}
