#include "models/wind/boundary_conditions.h"

/* An open side that the wind meets at less than about 3 degrees is left as an outlet: as an inlet
 * it would be a wall in all but name. */
static const double least_inlet_sine = 0.05;

/* A mover sets the turbulence of the first cell beyond a block boundary, from the faces on both
 * sides of it.
 */
enum { MOVERS_DEPTH = 2 };

static bool faces_the_wind(const GridShape *shape, const WindSettings *wind, int axis, int end) {
    const double along = wind_direction(shape, wind).at[axis];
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
        [BOUNDARY_SKY] = SIDE_MOVING_TOP,    [BOUNDARY_SLIP] = SIDE_SLIP,
        [BOUNDARY_PERIODIC] = SIDE_PERIODIC, [BOUNDARY_NESTED] = SIDE_INLET,
    };
    const int kind = kinds[boundaries->at[axis][end].kind];
    if (kind == SIDE_MOVING_TOP && wind->turbulence == TURBULENCE_RANS &&
        can_leave(shape, boundaries, wind)) {
        return SIDE_OPEN_TOP;
    }
    const bool enters = kind == SIDE_OUTLET && faces_the_wind(shape, wind, axis, end) &&
                        can_leave(shape, boundaries, wind);
    return enters ? SIDE_INLET : kind;
}

/* The wind beyond a side that lies along it yields to pressure, but less than a free jet does. So
 * such a side is given the condition of a slotted wind tunnel's wall, under which a body in the
 * middle feels no blockage. */
static double reach_of(const GridShape *shape, const WindSettings *wind, int kind, int axis) {
    const bool lies_along = wind->turbulence == TURBULENCE_RANS && axis != AXIS_Z &&
                            shape->dimensions == 3 &&
                            fabs(wind_direction(shape, wind).at[axis]) <= least_inlet_sine;
    return kind == SIDE_OPEN_TOP               ? shape->size[AXIS_Z]
           : kind == SIDE_OUTLET && lies_along ? fmax(shape->size[axis] / 2.0, 1)
                                               : 1;
}

void boundary_init(BoundaryConditions *conditions, const Inflow *inflow,
                   const BoundarySettings *boundaries) {
    *conditions = (BoundaryConditions){
        .grid = inflow->grid,
        .inflow = inflow,
        .program = grid_program(inflow->grid, "models/wind/boundary_conditions.cl", "")};
    boundary_update(conditions, boundaries);
}

void boundary_update(BoundaryConditions *conditions, const BoundarySettings *boundaries) {
    const WindSettings *wind = conditions->inflow->settings;
    conditions->has_outlet = false;
    conditions->open_sides = open_sides_of(boundaries);
    FOR_EACH_AXIS(axis, &conditions->grid->layout) {
        for (int end = 0; end < END_COUNT; end++) {
            Side *side = &conditions->pairs[axis].at[end];
            const Vec3 sliding = boundaries->at[axis][end].velocity;
            const int kind = side_kind(&conditions->grid->shape, boundaries, wind, axis, end);
            /* Under a turbulence model it is the wall function that holds the air back. */
            side->kind =
                kind == SIDE_WALL && wind->turbulence != TURBULENCE_NONE ? SIDE_SLIP : kind;
            side->reach = (float)reach_of(&conditions->grid->shape, wind, kind, axis);
            vec3_to_floats(sliding, side->velocity);
            conditions->fastest_wall =
                fmax(conditions->fastest_wall, fabs(sliding.x) + fabs(sliding.y) + fabs(sliding.z));
            conditions->has_outlet = conditions->has_outlet || kind == SIDE_OUTLET;
        }
    }
    boundary_take_inflow(conditions, false);
}

void boundary_take_inflow(const BoundaryConditions *conditions, bool only_inlets) {
    const Inflow *inflow = conditions->inflow;
    inflow_find_ground(inflow);
    if (!only_inlets) {
        inflow_sample_parent(inflow);
    }
    FOR_EACH_AXIS(axis, &conditions->grid->layout) {
        int inlets = 0;
        int others = 0;
        for (int end = 0; end < END_COUNT; end++) {
            const int kind = conditions->pairs[axis].at[end].kind;
            const bool is_upwind =
                !inflow->nest.parent ||
                faces_the_wind(&conditions->grid->shape, inflow->settings, axis, end);
            inlets |= (kind == SIDE_INLET && is_upwind) << end;
            others |= (!only_inlets && (kind == SIDE_INLET || kind == SIDE_OUTLET ||
                                        kind == SIDE_MOVING_TOP || kind == SIDE_OPEN_TOP))
                      << end;
        }
        if (inlets | others) {
            inflow_find_values(inflow, axis, inlets | others, inlets);
        }
    }
}

double boundary_fastest_speed(const BoundaryConditions *conditions) {
    return fmax(conditions->fastest_wall, conditions->inflow->gust * conditions->inflow->fastest);
}

#define SIDES(conditions, axis)                                                \
    (conditions)->grid->open[axis], (conditions)->inflow->inflow_values[axis], \
        BY_VALUE(SidePair, &(conditions)->pairs[axis])

/* An axis at a time, each over the ghosts of those before it, which fills the corners. One launch
 * does for x and y, unless something must come between them. */
static void fill(const BoundaryConditions *conditions, Buffer *const velocity[AXIS_COUNT],
                 int layers, int depth) {

    Buffer *const components[] = {
        velocity[AXIS_X],
        layout_has_axis(&conditions->grid->layout, AXIS_Y) ? velocity[AXIS_Y] : NULL,
        velocity[AXIS_Z]};
    const Grid *grid = conditions->grid;
    const Layout *layout = &grid->layout;
    const bool follows_outflow = layers == 0 && conditions->inflow->nest.parent;
    const bool joins = layout_has_axis(layout, AXIS_Y) && !layout->periodic[AXIS_Y] &&
                       !layout_is_cut(layout, AXIS_Y) && !follows_outflow;
    int axes = 0;
    FOR_EACH_AXIS(axis, layout) {
        grid_exchange_all_along(grid, layout, components, AXIS_COUNT, axis, depth);
        if (follows_outflow && axis != AXIS_Z) {
            inflow_follow_outflow(conditions->inflow, axis);
        }
        axes |= !layout->periodic[axis] << axis;
        if (!axes || (axis == AXIS_X && joins)) {
            continue;
        }
        if (axis == AXIS_Z) {
            LAUNCH(conditions->program, "fill_level_sides", range_side_rows(layout, axis),
                   LAYOUT(layout), XYZ(velocity), SIDES(conditions, AXIS_Z),
                   conditions->inflow->gust, layers);
        } else {
            LAUNCH(conditions->program, "fill_upright_sides", range_side_rows(layout, axis),
                   LAYOUT(layout), XYZ(velocity), SIDES(conditions, AXIS_X),
                   SIDES(conditions, AXIS_Y), conditions->inflow->gust, layers, axes);
        }
        axes = 0;
    }
}

void boundary_fill(const BoundaryConditions *conditions, Buffer *const velocity[AXIS_COUNT],
                   int layers) {
    fill(conditions, velocity, layers,
         layers > 0 || conditions->inflow->nest.parent ? ALL_GHOSTS : MOVERS_DEPTH);
}

void boundary_fill_stage(const BoundaryConditions *conditions, Buffer *const velocity[AXIS_COUNT],
                         int layers) {
    fill(conditions, velocity, layers, layers);
}

void boundary_fill_turbulence(const BoundaryConditions *conditions, Buffer *energy,
                              Buffer *dissipation, Buffer *viscosity, Buffer *lateral) {
    const Grid *grid = conditions->grid;
    const Layout *layout = &grid->layout;
    FOR_EACH_AXIS(axis, layout) {
        grid_exchange_all_along(grid, layout, (Buffer *[]){energy, dissipation, viscosity, lateral},
                                4, axis, ALL_GHOSTS);
        if (!layout->periodic[axis]) {
            LAUNCH(conditions->program, "fill_turbulent_sides", range_side_rows(layout, axis),
                   LAYOUT(layout), energy, dissipation, viscosity, lateral, grid->velocity[axis],
                   conditions->inflow->inflow_values[axis], conditions->inflow->gust,
                   grid->shape.cell, BY_VALUE(SidePair, &conditions->pairs[axis]), axis);
        }
    }
}

void boundary_find_conductance(const BoundaryConditions *conditions,
                               Buffer *const conductance[AXIS_COUNT]) {
    const Layout *layout = &conditions->grid->layout;
    FOR_EACH_AXIS(axis, layout) {
        buffer_copy(conductance[axis], conditions->grid->open[axis],
                    buffer_bytes(conductance[axis]));
        if (!layout->periodic[axis]) {
            LAUNCH(conditions->program, "fix_sides", range_side(layout, axis), LAYOUT(layout),
                   conductance[axis], axis, BY_VALUE(SidePair, &conditions->pairs[axis]));
        }
    }
}

void boundary_extend_pressure(const BoundaryConditions *conditions, Buffer *pressure,
                              Buffer *const conductance[AXIS_COUNT], bool everywhere) {
    const Grid *grid = conditions->grid;
    FOR_EACH_AXIS(axis, &grid->layout) {
        const Side *sides = conditions->pairs[axis].at;
        if (everywhere || sides[END_LOW].reach > 1 || sides[END_HIGH].reach > 1) {
            LAUNCH(conditions->program, "extend_pressure", range_side(&grid->layout, axis),
                   LAYOUT(&grid->layout), pressure, conductance[axis], grid->open[axis], axis);
        }
    }
}
