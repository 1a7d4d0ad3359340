#include "monitors/probes.h"

enum { POINTS_AT_ONCE = 1024 };

double sampler_roughness(const Level *level) {
    const WindSettings *wind = &level->context.settings->wind;
    return wind->turbulence == TURBULENCE_NONE ? 0 : wind->roughness / level->plan.shape.cell;
}

void sampler_read(PointSampler *sampler, const Level *level, Buffer *const *velocity,
                  const Vec3 *points, size_t count, AirSample *samples) {
    const Grid *grid = &level->grid;
    float places[POINTS_AT_ONCE][4] = {{0}};
    float found[POINTS_AT_ONCE][4] = {{0}};
    if (!sampler->program) {
        *sampler = (PointSampler){grid_program(grid, "monitors/probes.cl", ""),
                                  buffer_create(grid->device, sizeof places),
                                  buffer_create(grid->device, sizeof found)};
    }
    for (size_t first = 0; first < count; first += POINTS_AT_ONCE) {
        const int taken = (int)fmin((double)(count - first), POINTS_AT_ONCE);
        for (int index = 0; index < taken; index++) {
            vec3_to_floats(grid_to_cells(&grid->shape, points[first + index]), places[index]);
        }
        buffer_write(sampler->points, 0, places, sizeof places);
        LAUNCH(sampler->program, "sample_air", range_line((size_t)taken), LAYOUT(&grid->layout),
               sampler->samples, sampler->points, taken, XYZ(velocity), XYZ(grid->open),
               sampler_roughness(level));
        buffer_read(sampler->samples, 0, found, sizeof found);
        grid_gather_bytes(grid, found, taken * sizeof *found);
        for (int index = 0; samples && index < taken; index++) {
            samples[first + index] =
                (AirSample){grid_direction_in_world(&grid->shape, vec3_from_floats(found[index])),
                            found[index][AXIS_COUNT]};
        }
    }
}

double probe_height_in_column(const Level *level, const Entity *probe, Vec3 point) {
    const Terrain *terrain = &level->context.site->terrain;
    const Transform to_world = grid_to_world(&level->plan.shape);
    const Vec3 cells = grid_to_cells(&level->plan.shape, point);
    const Vec3 centre = vec3(floor(cells.x) + 0.5, floor(cells.y) + 0.5, 0);
    const Vec3 middle = transform_point(&to_world, vec3_scale(centre, level->plan.shape.cell));
    const double rise = terrain_height(terrain, middle) - terrain_height(terrain, point);
    return cells.z + (probe->on_ground ? rise / level->plan.shape.cell : 0);
}
