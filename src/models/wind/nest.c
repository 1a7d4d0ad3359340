#include "models/wind/nest.h"

Program *nest_program(const Grid *fine) {
    return grid_program(fine, "models/wind/nest.cl", "");
}

size_t nest_boundary_bytes(const Layout *fine) {
    const size_t x = (size_t)fine->whole[AXIS_X];
    const size_t y = (size_t)fine->whole[AXIS_Y];
    return (2 * (x + y) * (size_t)fine->whole[AXIS_Z] + x * y) * sizeof(NestedValue);
}

static NestParameters parameters_of(const CoarseFlow *coarse, const GridShape *fine) {
    const GridShape *shape = &coarse->grid->shape;
    const double turn = fine->turn - shape->turn;
    NestParameters parameters = {.along = {(float)cos_degrees(turn), (float)sin_degrees(turn)},
                                 .scale = (float)(fine->cell / shape->cell),
                                 .gain = (float)coarse->gain,
                                 .roughness = (float)(coarse->roughness / fine->cell)};
    vec3_to_floats(grid_to_cells(shape, fine->origin), parameters.corner);
    return parameters;
}

#define COARSE_FLOW(coarse, parameters)                                               \
    LAYOUT(&(coarse)->grid->layout), XYZ((coarse)->grid->velocity), (coarse)->energy, \
        (coarse)->dissipation, XYZ((coarse)->grid->open), BY_VALUE(NestParameters, parameters)

void nest_sample_boundary(Program *program, const CoarseFlow *coarse, const Grid *fine,
                          const Buffer *edge_ground, Buffer *values) {
    const NestParameters parameters = parameters_of(coarse, &fine->shape);
    const int *size = fine->shape.size;
    FOR_EACH_AXIS(axis, &fine->layout) {
        const Range faces = {
            {size[axis == AXIS_X ? AXIS_Y : AXIS_X], size[axis == AXIS_Z ? AXIS_Y : AXIS_Z], 1},
            GROUP_XY,
            0};
        for (int end = axis == AXIS_Z; end < 2; end++) {
            LAUNCH(program, "sample_boundary", faces, COARSE_FLOW(coarse, &parameters),
                   LAYOUT(&fine->layout), values, edge_ground, 2 * axis + end);
        }
    }
    grid_gather_items(coarse->grid, values, nest_boundary_bytes(&fine->layout));
}

void nest_sample_interior(Program *program, const CoarseFlow *coarse, const Grid *fine,
                          Buffer *const free[AXIS_COUNT], Buffer *energy, Buffer *dissipation) {
    const NestParameters parameters = parameters_of(coarse, &fine->shape);
    LAUNCH(program, "sample_interior", range_side(&fine->layout, AXIS_Z),
           COARSE_FLOW(coarse, &parameters), LAYOUT(&fine->layout), XYZ(fine->velocity), energy,
           dissipation, XYZ(free), fine->open[AXIS_X]);
}

void nest_sample_pressure(Program *program, const CoarseFlow *coarse, const Buffer *pressure,
                          const Buffer *air, const Grid *fine, Buffer *fine_pressure,
                          const Buffer *fine_air) {
    const NestParameters parameters = parameters_of(coarse, &fine->shape);
    LAUNCH(program, "sample_pressure", range_block(&fine->layout, 0), LAYOUT(&coarse->grid->layout),
           pressure, air, BY_VALUE(NestParameters, &parameters), LAYOUT(&fine->layout),
           fine_pressure, fine_air);
    grid_exchange(fine, &fine->layout, fine_pressure);
}

void nest_coarsen_openings(Program *program, const Grid *fine, const Grid *coarse) {
    FOR_EACH_AXIS(axis, &fine->layout) {
        LAUNCH(program, "coarsen_openings", range_block(&coarse->layout, 1),
               LAYOUT(&coarse->layout), LAYOUT(&fine->layout), coarse->open[axis], fine->open[axis],
               axis);
        grid_exchange(coarse, &coarse->layout, coarse->open[axis]);
    }
}
