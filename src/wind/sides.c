#include "wind/sides.h"

#include "base/array.h"
#include "wind/profile.h"

#include <stdlib.h>

/* An open side that the wind meets at less than about 3 degrees is left as an outlet: as an inlet
 * it would be a wall in all but name. */
static const double least_inlet_sine = 0.05;

static Vec3 direction_of(const GridShape *shape, const WindSettings *wind) {
    return vec3(-sin_degrees(wind->from), shape->dimensions == 3 ? -cos_degrees(wind->from) : 0, 0);
}

static bool faces_the_wind(const GridShape *shape, const WindSettings *wind, int axis, int end) {
    const double along = direction_of(shape, wind).at[axis];
    return wind->speed > 0 && (end == END_LOW ? along : -along) > least_inlet_sine;
}

static bool can_leave(const GridShape *shape, const BoundarySettings *boundaries,
                      const WindSettings *wind) {
    for (int axis = 0; axis < AXIS_COUNT; axis += shape->dimensions == 3 ? 1 : 2) {
        for (int end = 0; end < END_COUNT; end++) {
            if (boundaries->at[axis][end].kind == BOUNDARY_OPEN &&
                !faces_the_wind(shape, wind, axis, end)) {
                return true;
            }
        }
    }
    return false;
}

int side_kind(const GridShape *shape, const BoundarySettings *boundaries, const WindSettings *wind,
              int axis, int end) {
    static const int kinds[] = {
        [BOUNDARY_OPEN] = SIDE_OUTLET,       [BOUNDARY_WALL] = SIDE_WALL,
        [BOUNDARY_SKY] = SIDE_SKY,           [BOUNDARY_SLIP] = SIDE_SLIP,
        [BOUNDARY_PERIODIC] = SIDE_PERIODIC,
    };
    const int kind = kinds[boundaries->at[axis][end].kind];
    const bool enters = kind == SIDE_OUTLET && faces_the_wind(shape, wind, axis, end) &&
                        can_leave(shape, boundaries, wind);
    return enters ? SIDE_INLET : kind;
}

static double sum_of_magnitudes(Vec3 velocity) {
    return fabs(velocity.x) + fabs(velocity.y) + fabs(velocity.z);
}

static void upload_profile(Sides *sides, const WindSettings *wind) {
    const Grid *grid = sides->grid;
    const int low = grid->layout.low[AXIS_Z];
    const int count = low + grid->layout.size[AXIS_Z] + grid->layout.high[AXIS_Z];
    float *speeds = array_new((size_t)count, sizeof *speeds);
    if (!speeds) {
        device_fail(grid->device, FLURRY_NO_RESOURCES, "out of memory");
        return;
    }
    for (int layer = 0; layer < count; layer++) {
        const int z = grid->layout.offset[AXIS_Z] + layer - low;
        speeds[layer] = (float)profile_speed(wind, (z + 0.5) * grid->shape.cell);
    }
    if (!sides->profile) {
        sides->profile = buffer_create(grid->device, count * sizeof *speeds);
    }
    buffer_write(sides->profile, 0, speeds, count * sizeof *speeds);
    free(speeds);
}

void sides_init(Sides *sides, const Grid *grid, const BoundarySettings *boundaries,
                const WindSettings *wind) {
    *sides = (Sides){.grid = grid, .program = grid_program(grid, "wind/boundary.cl", "")};
    sides_update(sides, boundaries, wind);
}

void sides_update(Sides *sides, const BoundarySettings *boundaries, const WindSettings *wind) {
    const Grid *grid = sides->grid;
    const GridShape *shape = &grid->shape;
    sides->direction = direction_of(shape, wind);
    sides->has_outlet = false;
    sides->open_sides = open_sides_of(boundaries);
    sides->fastest = fmax(wind->profile.count ? wind->speed : 0,
                          profile_speed(wind, shape->size[AXIS_Z] * shape->cell)) *
                     sum_of_magnitudes(sides->direction);
    FOR_EACH_AXIS(axis, &grid->layout) {
        for (int end = 0; end < END_COUNT; end++) {
            Side *side = &sides->pairs[axis].at[end];
            const Vec3 wall_velocity = boundaries->at[axis][end].velocity;
            side->kind = side_kind(shape, boundaries, wind, axis, end);
            vec3_to_floats(side->kind == SIDE_WALL ? wall_velocity : sides->direction,
                           side->velocity);
            sides->fastest = fmax(sides->fastest, sum_of_magnitudes(wall_velocity));
            sides->has_outlet = sides->has_outlet || side->kind == SIDE_OUTLET;
        }
    }
    upload_profile(sides, wind);
}

/* An axis at a time, each over the ghosts of those before it, which fills the corners. */
void sides_fill(const Sides *sides, Buffer *const velocity[AXIS_COUNT], int layers) {
    static const char *const kernels[] = {"fill_sides_x", "fill_sides_y", "fill_sides_z"};
    const Grid *grid = sides->grid;
    const Layout *layout = &grid->layout;
    FOR_EACH_AXIS(axis, layout) {
        FOR_EACH_AXIS(component, layout) {
            grid_exchange_along(grid, layout, velocity[component], axis);
        }
        if (!layout->periodic[axis]) {
            LAUNCH(sides->program, kernels[axis], range_side(layout, axis), LAYOUT(layout),
                   XYZ(velocity), grid->open[axis], sides->profile,
                   BY_VALUE(SidePair, &sides->pairs[axis]), layers);
        }
    }
}

void sides_find_conductance(const Sides *sides, Buffer *const conductance[AXIS_COUNT]) {
    const Layout *layout = &sides->grid->layout;
    FOR_EACH_AXIS(axis, layout) {
        buffer_copy(conductance[axis], sides->grid->open[axis], buffer_bytes(conductance[axis]));
        if (!layout->periodic[axis]) {
            LAUNCH(sides->program, "fix_sides", range_side(layout, axis), LAYOUT(layout),
                   conductance[axis], axis, BY_VALUE(SidePair, &sides->pairs[axis]));
        }
    }
}

void sides_blow_through(const Sides *sides, Buffer *const conductance[AXIS_COUNT]) {
    const Grid *grid = sides->grid;
    FOR_EACH_AXIS(axis, &grid->layout) {
        LAUNCH(sides->program, "fill_with_profile", range_block(&grid->layout, 1),
               LAYOUT(&grid->layout), grid->velocity[axis], conductance[axis], sides->profile,
               sides->direction.at[axis]);
    }
    sides_fill(sides, grid->velocity, 1);
}
