#include "sim/sim.h"

enum { MOST_FLAKES_SHOWN = 100000, FLAKE_FLOATS = 4, ARROW_FLOATS = 8 };

/* About as many as can be told apart. */
static const double arrows_wanted = 2000;

typedef struct ArrowLattice {
    int spacing;
    int count[AXIS_COUNT];
} ArrowLattice;

Program *sim_display_program(Sim *sim) {
    if (!sim->display.program) {
        sim->display.program = grid_program(&sim->grid, "display/display.cl", "");
    }
    return sim->display.program;
}

flurry_mesh sim_view_mesh(const Mesh *mesh) {
    return (flurry_mesh){(const float *)mesh->positions,
                         (const float *)mesh->normals,
                         (const uint32_t *)mesh->triangles,
                         (const uint8_t *)mesh->colours,
                         mesh->vertex_count,
                         mesh->triangle_count};
}

static int flakes_shown(const Sim *sim) {
    return min_int((int)sim->snow.flakes.fall.capacity, MOST_FLAKES_SHOWN);
}

static void write_flakes(void *context, Buffer *buffer) {
    Sim *sim = context;
    const int count = flakes_shown(sim);
    LAUNCH(sim_display_program(sim), "show_flakes", range_line((size_t)count), buffer, count,
           sim->snow.flakes.slots, sim->snow.flakes.fall.capacity, sim->plan.shape.cell);
}

static ArrowLattice arrow_lattice(const Sim *sim) {
    const double share = (double)layout_cells(&sim->grid.layout) / arrows_wanted;
    ArrowLattice lattice = {.spacing = (int)ceil(pow(share, 1.0 / sim->info.dimensions))};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        lattice.count[axis] = max_int(sim->info.cells[axis] / lattice.spacing, 1);
    }
    return lattice;
}

static void write_arrows(void *context, Buffer *buffer) {
    Sim *sim = context;
    const Grid *grid = &sim->grid;
    const ArrowLattice lattice = arrow_lattice(sim);
    LAUNCH(sim_display_program(sim), "show_arrows", range_box(&grid->layout, lattice.count),
           LAYOUT(&grid->layout), buffer, XYZ(lattice.count), lattice.spacing, XYZ(grid->velocity),
           grid->open[AXIS_X], grid->open[AXIS_Z], grid->shape.cell);
}

/* Returns how many of the items there are to show. */
static size_t update(Sim *sim, Stream *stream, FeatureId feature, size_t count, size_t floats,
                     bool exact, StreamWriter *write) {
    if (sim->features[feature].on && count > 0) {
        stream_update(stream, sim->device, count * floats * sizeof(float), exact, write, sim);
    } else {
        stream_pause(stream);
    }
    return stream->shown ? count : 0;
}

flurry_status sim_frame(Sim *sim, bool exact, flurry_error *error) {
    Display *display = &sim->display;
    const size_t flakes = update(sim, &display->flakes, FEATURE_FLAKES, (size_t)flakes_shown(sim),
                                 FLAKE_FLOATS, exact, write_flakes);
    const size_t arrows =
        update(sim, &display->arrows, FEATURE_VELOCITY_ARROWS, cell_count(arrow_lattice(sim).count),
               ARROW_FLOATS, exact, write_arrows);
    TRY((exact ? mesher_catch_up : mesher_poll)(&sim->mesher, sim->info.steps, error));
    display->snow = sim_view_mesh(&sim->mesher.shown.mesh);
    display->frame = (flurry_frame){.flakes = display->flakes.shown,
                                    .flake_count = flakes,
                                    .arrows = display->arrows.shown,
                                    .arrow_count = arrows,
                                    .snow = &display->snow,
                                    .snow_revision = sim->mesher.revision,
                                    .fast_speed = fmax(1.5 * sim->info.wind_speed, 1)};
    return device_check(sim->device, error);
}

flurry_slice sim_slice(const Sim *sim) {
    static const flurry_slice whole_plane = {AXIS_Y, 0.5};
    static const flurry_slice near_ground = {AXIS_Z, 0.12};
    if (sim->info.dimensions == 2) {
        return whole_plane;
    }
    return sim->display.slice_is_set ? sim->display.slice : near_ground;
}

flurry_status sim_set_slice(Sim *sim, flurry_slice slice, flurry_error *error) {
    if (slice.axis < 0 || slice.axis >= AXIS_COUNT || isnan(slice.share)) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "a slice needs an axis from 0 to 2 and a share from 0 to 1, not %d and %g",
                    slice.axis, slice.share);
    }
    sim->display.slice = (flurry_slice){slice.axis, clamp(slice.share, 0, 1)};
    sim->display.slice_is_set = true;
    return FLURRY_OK;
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
        distance = mesh_cast_ray(&sim->mesher.shown.mesh, origin, direction, near, distance);
    }
    *hit = vec3_add(origin, vec3_scale(direction, distance));
    return shape->dimensions == 2 || distance < far || far == to_bottom;
}
