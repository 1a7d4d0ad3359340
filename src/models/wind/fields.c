#include "models/wind/fields.h"

#include "base/constants.h"
#include "geometry/cells.h"
#include "models/field_values.h"
#include "models/wind/state.h"

#include <stdlib.h>

static bool is_laminar(const Settings *settings) {
    return settings->wind.turbulence == TURBULENCE_NONE;
}

static bool is_turbulent(const Settings *settings) {
    return !is_laminar(settings);
}

static bool is_rans(const Settings *settings) {
    return settings->wind.turbulence == TURBULENCE_RANS;
}

static bool has_lateral_viscosity(const Settings *settings) {
    return is_rans(settings) && settings->domain.size.dimensions == 3;
}

static bool is_les(const Settings *settings) {
    return is_turbulent(settings) && !is_rans(settings);
}

static Buffer *const *velocity_of(const void *wind) {
    return ((const Wind *)wind)->grid->velocity;
}

/* Each open face gets the mean change of its two cells, so writing what was read changes nothing.
 * Returns the greatest change. */
static double change_faces(const Grid *grid, int axis, const float *changes, float *faces,
                           uint8_t *open) {
    const int *size = grid->shape.size;
    const int length = size[axis];
    const int sites[] = {size[AXIS_X] + (axis == AXIS_X), size[AXIS_Y] + (axis == AXIS_Y),
                         size[AXIS_Z] + (axis == AXIS_Z)};
    grid_gather(grid, grid->velocity[axis], axis, faces);
    grid_gather(grid, grid->open[axis], axis, open);
    double greatest = 0;
    for (int face[AXIS_COUNT] = {0}; face[AXIS_Z] < sites[AXIS_Z]; cell_next(sites, face)) {
        double change = 0;
        for (int side = -1; side <= 0; side++) {
            int cell[] = {XYZ(face)};
            cell[axis] = grid->shape.periodic[axis] ? (face[axis] + side + length) % length
                                                    : clamp_int(face[axis] + side, 0, length - 1);
            change += changes[cell_index(size, cell) * AXIS_COUNT + axis] / 2;
        }
        faces[cell_index(sites, face)] += open[cell_index(sites, face)] ? change : 0;
        greatest = fmax(greatest, fabs(change));
    }
    grid_scatter(grid, grid->velocity[axis], axis, faces);
    return greatest;
}

static void write_velocity(void *model, const float *values) {
    Wind *wind = model;
    const Grid *grid = wind->grid;
    const size_t cells = cell_count(grid->shape.size);
    float *changes = device_new_array(grid->device, AXIS_COUNT * cells, sizeof *changes);
    float *faces = device_new_array(grid->device, 2 * cells, sizeof *faces);
    uint8_t *open = device_new_array(grid->device, 2 * cells, sizeof *open);
    if (changes && faces && open) {
        field_read(fields_find(&wind->fields, "velocity"), changes);
        for (size_t index = 0; index < AXIS_COUNT * cells; index++) {
            changes[index] = values[index] - changes[index];
        }
        double pushed = 0;
        FOR_EACH_AXIS(axis, &grid->layout) {
            pushed += change_faces(grid, axis, changes, faces, open);
        }
        wind_note_push(wind, pushed);
        wind_request_reprojection(wind);
    }
    free(open);
    free(faces);
    free(changes);
}

// clang-format off
static const FieldSpec rows[] = {
    {"velocity", "m/s", AT_FACES, FIELD_STATE, .view = velocity_of,
     .records = {"wind.u", "wind.v", "wind.w"},
     .write = write_velocity, .minimum = -200, .maximum = 200},
    {"pressure", "Pa", AT_CELLS, FIELD_STATE, FIELD_MEMBER(Wind, projection.pressure),
     .scale = AIR_DENSITY, .is_signed = true},
    {"fences", NULL, IN_ARRAY, FIELD_STATE, FIELD_MEMBER(Wind, fences.faces)},

    {"k", "m2/s2", AT_CELLS, FIELD_STATE, FIELD_MEMBER(Wind, turbulence.energy), .exists = is_rans},
    {"epsilon", "m2/s3", AT_CELLS, FIELD_STATE, FIELD_MEMBER(Wind, turbulence.dissipation),
     .exists = is_rans},
    {"eddy_viscosity", "m2/s", AT_CELLS, FIELD_STATE, FIELD_MEMBER(Wind, turbulence.viscosity),
     .exists = is_turbulent, .is_over_cell = true},
    {"lateral_viscosity", NULL, AT_CELLS, FIELD_STATE, FIELD_MEMBER(Wind, turbulence.lateral),
     .exists = has_lateral_viscosity},
    {"eddy_force", NULL, AT_FACES, FIELD_STATE, FIELD_MEMBER(Wind, turbulence.force),
     .exists = is_turbulent,
     .records = {"wind.eddy_force_x", "wind.eddy_force_y", "wind.eddy_force_z"}},

    /* These follow the snow only every so many steps. */
    {"band.distances", NULL, AT_CELLS, FIELD_CACHE, VALUE_U8,
     FIELD_MEMBER(Wind, turbulence.walls.distances), .exists = is_turbulent},
    {"band.parts", NULL, AT_CELLS, FIELD_CACHE, VALUE_U8,
     FIELD_MEMBER(Wind, turbulence.walls.band), .exists = is_turbulent},
    {"band.first_tilts", NULL, AT_CELLS, FIELD_CACHE, VALUE_U8,
     FIELD_MEMBER(Wind, turbulence.walls.tilts[0]), .exists = is_turbulent},
    {"band.second_tilts", NULL, AT_CELLS, FIELD_CACHE, VALUE_U8,
     FIELD_MEMBER(Wind, turbulence.walls.tilts[1]), .exists = is_turbulent},
    {"ground_mixing", NULL, AT_CELLS, FIELD_CACHE, FIELD_MEMBER(Wind, turbulence.ground_mixing),
     .exists = is_les},
    {"clearance", NULL, AT_FACES, FIELD_CACHE, VALUE_U8, FIELD_MEMBER(Wind, clearance),
     .exists = is_laminar},
    {0},
};
// clang-format on

const FieldTable wind_fields = {"wind", rows};
