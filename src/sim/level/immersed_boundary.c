#include "sim/level/coupling.h"

#include <stdlib.h>

/* In cells. A body with a smaller radius would stir far more air than it does. */
static const double least_felt_radius = 0.75;

/* How far from its mesh a solid may be felt, in spacings of its lattice. */
static const double felt_within = 3;

static bool is_felt_by_air(const Mover *mover, double cell) {
    const Vec3 size = vec3_subtract(mover->bounds.high, mover->bounds.low);
    return mover->mesh.triangle_count &&
           fmax(fmax(size.x, size.y), size.z) >= 2 * least_felt_radius * cell;
}

bool coupling_take_movers(Coupling *coupling, Movers *movers) {
    const GridShape *shape = &coupling->grid->shape;
    for (Mover *mover = movers->at; mover < movers->at + movers->count; mover++) {
        if (mover->distances || !is_felt_by_air(mover, shape->cell)) {
            continue;
        }
        Distances *lattice = &mover->lattice;
        const bool done =
            distances_make(lattice, &mover->mesh, shape->cell, shape->dimensions == 2);
        if (done) {
            const size_t bytes = cell_count(lattice->size) * sizeof *lattice->at;
            mover->distances = buffer_create(coupling->grid->device, bytes);
            buffer_write(mover->distances, 0, lattice->at, bytes);
        }
        free(lattice->at);
        lattice->at = NULL;
        if (!done) {
            return false;
        }
    }
    coupling_sample_now(coupling, movers);
    return true;
}

static Program *push_program(Coupling *coupling) {
    if (!coupling->push_program) {
        coupling->push_program = grid_program(coupling->grid, "sim/immersed_boundary.cl", "");
    }
    return coupling->push_program;
}

/* The map that starts from cells, not from metres. */
static void to_floats(const Transform *map, double cell, float floats[AFFINE_FLOATS]) {
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        vec3_to_floats(vec3_scale(map->columns[axis], cell), floats + AXIS_COUNT * axis);
    }
    vec3_to_floats(map->offset, floats + AFFINE_FLOATS - AXIS_COUNT);
}

/* False if it has no part in the domain. */
static bool find_placement(const Grid *grid, const Mover *mover, double seconds,
                           Placement *placement) {
    const double cell = grid->shape.cell;
    const Distances *lattice = &mover->lattice;
    const Transform nodes = transform_from_pose(
        lattice->origin, vec3(0, 0, 0), vec3(lattice->spacing, lattice->spacing, lattice->spacing));
    const Transform placed = transform_compose(&mover->shift, &nodes);
    const Transform to_nodes = transform_invert(&placed);
    const Transform velocity = mover_velocity(mover, seconds);
    const Bounds solid = bounds_moved(&mover->bounds, &mover->shift, 0);
    *placement = (Placement){
        .nodes = {XYZ(lattice->size)}, .size = {1, 1, 1}, .bottom = (float)(solid.low.z / cell)};
    to_floats(&to_nodes, cell, placement->to_nodes);
    to_floats(&velocity, cell, placement->velocity);
    vec3_to_floats(vec3_scale(vec3_add(solid.low, solid.high), 0.5 / cell), placement->centre);

    const double margin = felt_within * lattice->spacing;
    bool is_inside = true;
    FOR_EACH_AXIS(axis, &grid->layout) {
        const double size = grid->shape.size[axis];
        placement->corner[axis] = (int)clamp((solid.low.at[axis] - margin) / cell, 0, size);
        placement->size[axis] = (int)clamp(ceil((solid.high.at[axis] + margin) / cell), 0, size) -
                                placement->corner[axis];
        is_inside = is_inside && placement->size[axis] > 0;
    }
    return is_inside;
}

static void force_air(Coupling *coupling, const Mover *mover, const Placement *placement) {
    const Grid *grid = coupling->grid;
    const Wind *wind = coupling->wind;
    const TurbulenceModel *eddies = &wind->turbulence;
    const Range box = range_box(&grid->layout, placement->size);
    LAUNCH(push_program(coupling), "carry_air", box, LAYOUT(&grid->wide), XYZ(grid->velocity),
           XYZ(projection_conductance(&wind->projection)), mover->distances,
           BY_VALUE(Placement, placement));
    if (eddies->energy) {
        LAUNCH(push_program(coupling), "bound_turbulence", box, LAYOUT(&grid->wide), eddies->energy,
               eddies->dissipation, eddies->viscosity, XYZ(grid->velocity), mover->distances,
               BY_VALUE(Placement, placement), wind->settings->roughness / grid->shape.cell,
               grid->shape.cell);
    }
}

/* The wind is told by how much a solid's gain in speed, or its arrival, may speed it up. */
void coupling_push_air(Coupling *coupling, Movers *movers, double seconds) {
    const Grid *grid = coupling->grid;
    const double wind_speed = coupling->wind->step_control.least_speed;
    double gain = 0;
    for (Mover *mover = movers->at; mover < movers->at + movers->count; mover++) {
        Placement placement;
        if (mover->distances && find_placement(grid, mover, seconds, &placement)) {
            const double speed =
                mover_greatest_move(mover, &mover->before, &mover->shift) / seconds;
            gain = fmax(gain, mover->speed < 0 ? speed + wind_speed : speed - mover->speed);
            mover->speed = speed;
            force_air(coupling, mover, &placement);
        }
    }
    wind_note_forcing(coupling->wind, gain);
}

void coupling_push_snow(Coupling *coupling, const Movers *movers, double seconds, uint32_t seed,
                        int open_sides) {
    const Grid *grid = coupling->grid;
    const Snowpack *snowpack = coupling->snowpack;
    bool pushed = false;
    for (const Mover *mover = movers->at; mover < movers->at + movers->count; mover++) {
        Placement placement;
        if (mover->distances && !mover->is_body &&
            find_placement(grid, mover, seconds, &placement)) {
            const Range columns = {
                {placement.size[AXIS_X], placement.size[AXIS_Y], 1}, GROUP_XY, 0};
            LAUNCH(push_program(coupling), "push_snow", columns, LAYOUT(&grid->layout),
                   snowpack->surfaces, snowpack->numbers, SEGMENTS(snowpack), snowpack->counters,
                   mover->distances, BY_VALUE(Placement, &placement), seed, open_sides);
            pushed = true;
        }
    }
    if (pushed) {
        snowpack_update(snowpack);
    }
}
