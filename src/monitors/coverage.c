#include "monitors/coverage.h"

#include "geometry/cells.h"

Coverage coverage_of(Sim *sim) {
    Coverage coverage = {.count = sim_level_count(sim),
                         .floor_count = sim_first_floor(sim, sim_level_count(sim))};
    for (size_t index = 0; index < coverage.count; index++) {
        const Level *level = sim_level_at(sim, index);
        const GridShape *shape = &level->plan.shape;
        const Transform to_world = transform_from_pose(shape->origin, vec3(0, 0, shape->turn),
                                                       vec3(shape->cell, shape->cell, shape->cell));
        coverage.at[index] =
            (CoveredLevel){level, sim_first_floor(sim, index), coverage.column_count, to_world,
                           transform_invert(&to_world)};
        coverage.column_count += cell_stride(shape->size, AXIS_Z);
    }
    return coverage;
}

size_t coverage_level_at(const Coverage *coverage, Vec3 point) {
    size_t level = coverage->count - 1;
    while (level > 0 && !level_holds(coverage->at[level].level, point)) {
        level--;
    }
    return level;
}

static bool is_in_plan(const CoveredLevel *covered, Vec3 point) {
    const int *size = covered->level->plan.shape.size;
    const Vec3 cells = transform_point(&covered->from_world, point);
    return cells.x >= 0 && cells.x < size[AXIS_X] && cells.y >= 0 && cells.y < size[AXIS_Y];
}

bool coverage_hides(const Coverage *coverage, size_t level, int x, int y) {
    return level + 1 < coverage->count &&
           is_in_plan(&coverage->at[level + 1],
                      transform_point(&coverage->at[level].to_world, vec3(x + 0.5, y + 0.5, 0)));
}

static ColumnPlace place_on(const Coverage *coverage, size_t level, Vec3 point) {
    const GridShape *shape = &coverage->at[level].level->plan.shape;
    const Vec3 cells = transform_point(&coverage->at[level].from_world, point);
    ColumnPlace place = {.level = level};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        place.column[axis] = (int)clamp(cells.at[axis], 0, shape->size[axis] - 1);
        place.offset[axis] = cells.at[axis] - place.column[axis] - 0.5;
    }
    return place;
}

ColumnPlace coverage_column_at(const Coverage *coverage, Vec3 point) {
    size_t level = 0;
    while (level + 1 < coverage->count && is_in_plan(&coverage->at[level + 1], point)) {
        level++;
    }
    return place_on(coverage, level, point);
}

ColumnPlace coverage_snow_at(const Coverage *coverage, Vec3 point) {
    ColumnPlace place = coverage_column_at(coverage, point);
    while (coverage_hides(coverage, place.level, place.column[AXIS_X], place.column[AXIS_Y])) {
        place = place_on(coverage, place.level + 1, point);
    }
    return place;
}
