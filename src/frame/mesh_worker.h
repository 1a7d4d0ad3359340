/* Turns snapshots of the snow into surfaces, on a thread of its own, while steps go on. */
#ifndef FRAME_MESH_WORKER_H
#define FRAME_MESH_WORKER_H

#include "base/system/worker.h"
#include "device/readback.h"
#include "geometry/snow_mesh.h"
#include "models/snow/snowpack.h"

typedef struct Mesher {
    const Voxels *voxels;
    const Snowpack *snowpack; /* NULL in a world without snow, whose surface stays empty */
    Readback *readback;
    size_t readback_bytes;
    Worker *worker;
    SnowMesh shown;
    uint64_t shown_step; /* the step that it shows the end of */
    uint64_t revision;   /* how many surfaces have been shown */
    bool started;        /* the rest is the worker's until it is seen idle */
    SnowMesh draft;
    uint64_t draft_step;
    double rested_at; /* when, by the system's clock, it is worth starting again */
} Mesher;

double mesher_bytes(const Layout *layout);

/* `mesher` must stay where it is, and be freed before the device. */
flurry_status mesher_init(Mesher *mesher, const Voxels *voxels, const Snowpack *snowpack,
                          flurry_error *error);
void mesher_free(Mesher *mesher);

/* Before the voxels change, and after. The mesh shown stays until the next is ready. */
flurry_status mesher_finish(Mesher *mesher, flurry_error *error);
flurry_status mesher_follow_floors(Mesher *mesher, flurry_error *error);

/* For snow that has changed between steps. */
void mesher_forget(Mesher *mesher);

/* Shows a surface that has been finished, and starts on the next. It never waits. */
flurry_status mesher_poll(Mesher *mesher, uint64_t step, flurry_error *error);

/* Waits until the surface shown is that of `step`, the last one queued. */
flurry_status mesher_catch_up(Mesher *mesher, uint64_t step, flurry_error *error);

#endif
