#include "api/needs.h"
#include "base/plain_locale.h"
#include "device/sharing.h"
#include "world/world.h"

flurry_status flurry_sim_frame(flurry_sim *sim, flurry_frame_mode mode, const flurry_frame **frame,
                               flurry_error *error) {
    CLEAR(frame);
    NEEDS(sim, frame);
    *frame = &sim->display.frame;
    return IN_PLAIN_LOCALE(display_frame(&sim->display, mode == FLURRY_FRAME_EXACT, error));
}

const flurry_mesh *flurry_sim_solids(const flurry_sim *sim) {
    Level *level = sim_level(sim->sim);
    level->is_view_lent = true;
    return &level->solids_view;
}

const flurry_level *flurry_sim_level_at(const flurry_sim *sim, size_t index) {
    return index < sim->display.level_count ? &sim->display.views[index].box : NULL;
}

const flurry_mesh *flurry_sim_ground(const flurry_sim *sim) {
    return sim->info->terrain ? &sim->display.ground : NULL;
}

bool flurry_sim_pick(const flurry_sim *sim, const float origin[3], const float direction[3],
                     float hit[3]) {
    Vec3 found;
    const bool hits =
        display_pick(&sim->display, vec3_from_floats(origin), vec3_from_floats(direction), &found);
    if (hits) {
        vec3_to_floats(found, hit);
    }
    return hits;
}

flurry_status flurry_sim_set_slice(flurry_sim *sim, int axis, double share, flurry_error *error) {
    NEEDS(sim);
    return display_set_slice(&sim->display, (flurry_slice){axis, share}, error);
}

flurry_slice flurry_sim_slice(const flurry_sim *sim) {
    return display_slice_of(&sim->display);
}

flurry_display_path flurry_sim_display_path(const flurry_sim *sim) {
    return sharing_path(sim_device(sim->sim));
}

const flurry_viewpoint *flurry_sim_viewpoint(flurry_sim *sim, size_t index) {
    return display_viewpoint(&sim->display, index);
}
