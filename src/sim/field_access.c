#include "base/array.h"
#include "sim/fields.h"
#include "sim/quantities.h"

#include <stdlib.h>
#include <string.h>

flurry_status field_read_quantity(Sim *sim, const flurry_field_info *field, float *values,
                                  flurry_error *error) {
    Quantity quantity;
    quantity_find(sim, field->name, &quantity);
    return quantity_gather(sim, &quantity, values, error);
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

flurry_status field_write_velocity(Sim *sim, const flurry_field_info *field, const float *values,
                                   flurry_error *error) {
    const size_t most_faces = 2 * cell_count(field->cells);
    float *changes = array_new(field->count, sizeof *changes);
    float *faces = array_new(most_faces, sizeof *faces);
    uint8_t *open = array_new(most_faces, sizeof *open);
    const flurry_status status = changes && faces && open
                                     ? field_read_quantity(sim, field, changes, error)
                                     : FAIL_MEMORY(error);
    if (!status) {
        for (size_t index = 0; index < field->count; index++) {
            changes[index] = values[index] - changes[index];
        }
        double pushed = 0;
        FOR_EACH_AXIS(axis, &sim->grid.layout) {
            pushed += change_faces(&sim->grid, axis, changes, faces, open);
        }
        wind_note_push(&sim->wind, pushed);
        wind_request_reprojection(&sim->wind);
    }
    free(open);
    free(faces);
    free(changes);
    return status;
}

enum { HEAT_CHANNEL = 3, TRACER_CHANNELS };

/* Zeroes until there has been any dye or heat. NULL without memory. */
static float *gather_tracers(const Tracers *tracers) {
    float *all = array_new(cell_count(tracers->size), TRACER_CHANNELS * sizeof *all);
    if (all && tracers->values) {
        buffer_read(tracers->values, 0, all, buffer_bytes(tracers->values));
    }
    return all;
}

/* Dye has three components, and heat one. */
static size_t tracer_index(const flurry_field_info *field, size_t index) {
    return field->components == 1 ? index * TRACER_CHANNELS + HEAT_CHANNEL
                                  : index / 3 * TRACER_CHANNELS + index % 3;
}

flurry_status field_read_tracer(Sim *sim, const flurry_field_info *field, float *values,
                                flurry_error *error) {
    float *all = gather_tracers(&sim->tracers);
    if (!all) {
        return FAIL_MEMORY(error);
    }
    for (size_t index = 0; index < field->count; index++) {
        values[index] = all[tracer_index(field, index)];
    }
    free(all);
    return FLURRY_OK;
}

flurry_status field_write_tracer(Sim *sim, const flurry_field_info *field, const float *values,
                                 flurry_error *error) {
    float *all = gather_tracers(&sim->tracers);
    if (!all) {
        return FAIL_MEMORY(error);
    }
    double greatest = 0;
    for (size_t index = 0; index < field->count; index++) {
        greatest = fmax(greatest, fabsf(values[index] - all[tracer_index(field, index)]));
        all[tracer_index(field, index)] = values[index];
    }
    tracers_replace(&sim->tracers, all, field->components == 1 ? greatest : 0);
    free(all);
    return FLURRY_OK;
}

/* Of a column, or -1. */
static ptrdiff_t top_floor(const Voxels *voxels, size_t column) {
    const size_t end = voxels->first_floor[column + 1];
    return end > voxels->first_floor[column] ? (ptrdiff_t)end - 1 : -1;
}

flurry_status field_read_depths(Sim *sim, const flurry_field_info *field, float *values,
                                flurry_error *error) {
    const float *depths = NULL;
    TRY(mesher_measure(&sim->mesher, &depths, error));
    for (size_t column = 0; column < field->count; column++) {
        const ptrdiff_t floor = top_floor(&sim->voxels, column);
        values[column] = floor < 0 ? 0 : depths[floor] * sim->info.cell;
    }
    return FLURRY_OK;
}

flurry_status field_read_surface(Sim *sim, const flurry_field_info *field, float *values,
                                 flurry_error *error) {
    (void)error;
    for (size_t column = 0; column < field->count; column++) {
        const ptrdiff_t floor = top_floor(&sim->voxels, column);
        values[column] = floor < 0 ? NAN
                                   : sim->plan.shape.origin.z +
                                         sim->voxels.floors[floor].height * sim->info.cell;
    }
    return FLURRY_OK;
}

static flurry_status check_headroom(const Sim *sim, const flurry_field_info *field,
                                    const float *values, flurry_error *error) {
    const double cell = sim->info.cell;
    double top = 0;
    for (size_t column = 0; column < field->count; column++) {
        const ptrdiff_t floor = top_floor(&sim->voxels, column);
        if (floor >= 0 && values[column] > 0) {
            top = fmax(top, sim->voxels.floors[floor].height * cell + values[column]);
        }
    }
    const double height = sim->info.cells[AXIS_Z] * cell;
    return top + cell <= height + 1e-4 * cell
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "snow_depth: the domain is %g m tall, and needs at least %g m to hold this",
                      height, cell * ceil(top / cell + 1));
}

/* The median change along the domain's sides, in cells, which a heap that is cut by one of them
 * does not move. `sides` has room for one of each column. */
static double change_at_sides(const Voxels *voxels, const float *changes, float *sides) {
    const int *size = voxels->shape.size;
    size_t count = 0;
    for (int y = 0; y < size[AXIS_Y]; y++) {
        const bool is_side = size[AXIS_Y] > 1 && (y == 0 || y + 1 == size[AXIS_Y]);
        for (int x = 0; x < size[AXIS_X]; x += is_side ? 1 : size[AXIS_X] - 1) {
            const ptrdiff_t floor = top_floor(voxels, voxels_column(voxels, x, y));
            sides[count++] = floor < 0 ? 0 : changes[floor];
        }
    }
    floats_sort(sides, count);
    return (sides[(count - 1) / 2] + sides[count / 2]) / 2;
}

flurry_status field_write_depths(Sim *sim, const flurry_field_info *field, const float *values,
                                 flurry_error *error) {
    const float *depths = NULL;
    TRY(check_headroom(sim, field, values, error));
    TRY(mesher_measure(&sim->mesher, &depths, error));
    float *changes = array_new(sim->voxels.floor_count, sizeof *changes);
    float *sides = array_new(field->count, sizeof *sides);
    if (!changes || !sides) {
        free(sides);
        free(changes);
        return FAIL_MEMORY(error);
    }
    for (size_t column = 0; column < field->count; column++) {
        const ptrdiff_t floor = top_floor(&sim->voxels, column);
        if (floor >= 0) {
            changes[floor] =
                (values[column] - (float)(depths[floor] * sim->info.cell)) / sim->info.cell;
        }
    }
    snow_change_depths(&sim->snow, changes,
                       change_at_sides(&sim->voxels, changes, sides) * sim->info.cell);
    peaks_track(&sim->peaks, sim->info.storm_seconds);
    free(sides);
    free(changes);
    mesher_forget(&sim->mesher);
    wind_request_reprojection(&sim->wind);
    return FLURRY_OK;
}
