#include "sim/prolongation.h"

#include "models/field_values.h"
#include "sim/private.h"

#include <stdlib.h>

static Field depths_of(const Level *level) {
    return level_find_field(level, "snow_depth");
}

static float *read_depths(const Level *level) {
    const Field field = depths_of(level);
    float *depths = device_new_array(level->grid.device, field_value_count(field), sizeof *depths);
    if (depths) {
        field_read(field, depths);
    }
    return depths;
}

/* What is added is spread evenly, and what is taken away goes in proportion. So a drift that is
 * finer than the first level keeps its shape, and a depth of 0 leaves nothing. */
static float follow(float depth, float before, float after) {
    return after >= before ? depth + (after - before) : depth * (after / before);
}

/* Each of the level's columns follows the one of the first level that holds its centre. */
static void prolong(const Level *level, const Level *first, const float *before, const float *after,
                    float *depths) {
    const GridShape *shape = &level->plan.shape;
    const Transform to_world = grid_to_world(shape);
    for (int y = 0; y < shape->size[AXIS_Y]; y++) {
        for (int x = 0; x < shape->size[AXIS_X]; x++, depths++) {
            const Vec3 centre =
                transform_point(&to_world, vec3_scale(vec3(x + 0.5, y + 0.5, 0), shape->cell));
            const Vec3 cells = grid_to_cells(&first->plan.shape, centre);
            const size_t column = voxels_column(&first->voxels, (int)cells.x, (int)cells.y);
            *depths = follow(*depths, before[column], after[column]);
        }
    }
}

/* `present` has each level's depths, and the finer ones' become the new. */
static flurry_status write_all(Sim *sim, const float *depths, float *const *present,
                               flurry_error *error) {
    const FieldSpec *spec = depths_of(sim->levels).spec;
    TRY(spec->check(sim->levels, depths, error));
    for (size_t index = 1; index < MOST_LEVELS && present[index]; index++) {
        const Level *level = &sim->levels[index];
        prolong(level, sim->levels, present[0], depths, present[index]);
        if (spec->check(level, present[index], error)) {
            error_prefix(error, "on the nested grid of %g m cells", level->plan.shape.cell);
            return FLURRY_BAD_INPUT;
        }
    }
    for (size_t index = 0; index < sim->level_count; index++) {
        spec->write(&sim->levels[index], index ? present[index] : depths);
    }
    return FLURRY_OK;
}

flurry_status prolongation_write_depths(Sim *sim, const float *depths, flurry_error *error) {
    float *present[MOST_LEVELS] = {0};
    bool is_read = true;
    for (size_t index = 0; index < sim->level_count; index++) {
        present[index] = read_depths(&sim->levels[index]);
        is_read = is_read && present[index];
    }
    const flurry_status status = is_read ? write_all(sim, depths, present, error) : FLURRY_OK;
    for (size_t index = 0; index < sim->level_count; index++) {
        free(present[index]);
    }
    return status ? status : sim_check(sim, error);
}
