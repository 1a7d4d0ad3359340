/* What a world hands over to be drawn. Nothing here changes its state. */
#ifndef SIM_DISPLAY_H
#define SIM_DISPLAY_H

#include "device/kernel.h"
#include "flurry/frame.h"
#include "geometry/mesh.h"
#include "sim/stream.h"

/* What frames and probes keep between calls. Start from {0}; resources are made on first use. */
typedef struct Display {
    Program *program;
    Buffer *points;
    Stream flakes;
    Stream arrows;
    bool slice_is_set;
    flurry_slice slice;
    flurry_mesh solids;
    flurry_mesh snow;
    flurry_frame frame;
} Display;

Program *sim_display_program(flurry_sim *sim);
flurry_mesh sim_view_mesh(const Mesh *mesh);
flurry_status sim_frame(flurry_sim *sim, bool exact, flurry_error *error);
bool sim_pick(const flurry_sim *sim, Vec3 origin, Vec3 direction, Vec3 *hit);

flurry_slice sim_slice(const flurry_sim *sim);
flurry_status sim_set_slice(flurry_sim *sim, flurry_slice slice, flurry_error *error);

#endif
