/* Turns snapshots of the snow into surfaces, on a thread of its own, while steps go on. */
#ifndef FRAME_MESH_WORKER_H
#define FRAME_MESH_WORKER_H

#include "base/system/worker.h"
#include "device/readback.h"
#include "frame/nesting/floors.h"
#include "geometry/snow_mesh.h"

/* Where a level's snow comes from, and what it is meshed on. */
typedef struct SnowSource {
    Readback *readback;
    size_t readback_bytes;
    const Voxels *voxels; /* the level's own if it is alone, and otherwise those below */
    ShownFloors floors;
} SnowSource;

typedef struct SnowSurface {
    SnowMesh parts[MOST_LEVELS];
    Mesh joined; /* their vertices, in that order; unused with one level */
    bool is_made;
    uint64_t step; /* that it shows the end of */
} SnowSurface;

typedef struct Mesher {
    const GridPatch *patches;
    size_t count;
    SnowSource sources[MOST_LEVELS];
    Worker *worker; /* NULL in a world without snow, whose surface stays empty */
    SnowSurface shown;
    uint64_t revision; /* how many surfaces have been shown */
    bool started;      /* the rest is the worker's until it is seen idle */
    SnowSurface draft;
    double rested_at; /* when, by the system's clock, it is worth starting again */
} Mesher;

double mesher_bytes(const Layout *layout);

/* `mesher` must stay where it is, and be freed before the device. */
flurry_status mesher_init(Mesher *mesher, const GridPatch *patches, size_t count,
                          flurry_error *error);
void mesher_free(Mesher *mesher);

/* The surface shown, in the domain's frame. */
const Mesh *mesher_mesh(const Mesher *mesher);

/* Before any level's voxels change, and after. The mesh shown stays until the next is ready. */
flurry_status mesher_finish(Mesher *mesher, flurry_error *error);
flurry_status mesher_follow_floors(Mesher *mesher, flurry_error *error);

/* For snow that has changed between steps. */
void mesher_forget(Mesher *mesher);

/* Shows a surface that has been finished, and starts on the next. It never waits. */
flurry_status mesher_poll(Mesher *mesher, uint64_t step, flurry_error *error);

/* Waits until the surface shown is that of `step`, the last one queued. */
flurry_status mesher_catch_up(Mesher *mesher, uint64_t step, flurry_error *error);

#endif
