#include "base/array.h"
#include "device/sharing.h"
#include "sim/coupling/moving.h"

Program *sim_display_program(Sim *sim) {
    if (!sim->display.program) {
        sim->display.program = grid_program(&sim->grid, "frame/display.cl", "");
    }
    return sim->display.program;
}

double display_round_figure(double value) {
    static const double figures[] = {1, 1.5, 2, 3, 4, 5, 6, 8};
    const double power = pow(10, floor(log10(value)));
    for (size_t index = 0; index < COUNT_OF(figures); index++) {
        if (figures[index] * power >= value * (1 - 1e-9)) {
            return figures[index] * power;
        }
    }
    return 10 * power;
}

/* Wind speeds up by nearly a half round a building; the floor keeps rounding errors in still air
 * from filling the scale. Air that is stirred far harder sets the scale itself. Each way back has a
 * lower threshold than the way there, so that the colours do not flicker. */
static double choose_fast_speed(const Sim *sim) {
    const double blown = display_round_figure(fmax(1.4 * sim->info.wind_speed, 0.01));
    const double stirred = 0.6 * sim->wind.step_control.speed;
    const double present = sim->display.fast_speed;
    if (!isfinite(stirred) || stirred <= (present > blown ? blown : 2 * blown)) {
        return blown;
    }
    return stirred > present || stirred < 0.4 * present ? display_round_figure(stirred) : present;
}

flurry_status display_from_device(Sim *sim, bool exact, flurry_error *error) {
    display_glyphs(sim, exact);
    display_slice(sim, exact);
    planar_display(sim, exact);
    display_bed(sim, exact);
    display_wisps(sim, exact);
    return device_check(sim->device, error);
}

Portion display_portion(const Sim *sim, Buffer *items, int count) {
    const Split split = sim->plan.shape.split;
    const int first = (int)((int64_t)count * split.block / (split.cuts + 1));
    buffer_clear(split.cuts ? items : NULL);
    return (Portion){first, (int)((int64_t)count * (split.block + 1) / (split.cuts + 1)) - first};
}

void display_gather(const Sim *sim, Buffer *items) {
    grid_gather_items(&sim->grid, items, buffer_bytes(items));
}

flurry_status sim_frame(Sim *sim, bool exact, flurry_error *error) {
    Display *display = &sim->display;
    TRY((exact ? mesher_catch_up : mesher_poll)(&sim->mesher, sim->info.steps, error));
    display->snow = mesh_view(&sim->mesher.shown.contour.mesh);
    display->solids = mesh_view(&sim->solids.mesh);
    display->fast_speed = choose_fast_speed(sim);
    display->frame = (flurry_frame){.snow = &display->snow,
                                    .snow_revision = sim->mesher.revision,
                                    .solids = &display->solids,
                                    .solids_revision = sim->info.solids_revision,
                                    .fast_speed = display->fast_speed};
    if (sim->info.has_snow) {
        display->frame.open_snow = sim->snow.lying / sim->settings.snow.density;
    }
    display_movers(sim);
    display_lights(sim);
    TRY(ON_ALL_RANKS(COLLECTIVE_DISPLAY, &display->fast_speed, sizeof display->fast_speed,
                     display_from_device(sim, exact, error), error));
    display_snow_depths(sim);
    sharing_hand_back(sim->device);
    return device_check(sim->device, error);
}

flurry_display_path sim_display_path(const Sim *sim) {
    return sharing_path(sim->device);
}

bool sim_pick(const Sim *sim, Vec3 origin, Vec3 direction, Vec3 *hit) {
    const GridShape *shape = &sim->plan.shape;
    double near = 0;
    double far = INFINITY;
    double to_bottom = INFINITY;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const double to_low = -origin.at[axis] / direction.at[axis];
        const double to_high =
            (shape->size[axis] * shape->cell - origin.at[axis]) / direction.at[axis];
        near = fmax(near, fmin(to_low, to_high));
        far = fmin(far, fmax(to_low, to_high));
        to_bottom = axis == AXIS_Z && direction.z < 0 ? to_low : to_bottom;
    }
    if (!(near <= far) || !isfinite(far)) {
        return false;
    }
    double distance = (near + far) / 2;
    if (shape->dimensions == 3) {
        distance = mesh_cast_ray(&sim->solids.mesh, origin, direction, near, far);
        distance =
            mesh_cast_ray(&sim->mesher.shown.contour.mesh, origin, direction, near, distance);
        distance = moving_cast_ray(sim, origin, direction, near, distance);
    }
    *hit = vec3_add(origin, vec3_scale(direction, distance));
    return shape->dimensions == 2 || distance < far || far == to_bottom;
}
