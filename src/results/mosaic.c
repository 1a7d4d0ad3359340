#include "results/mosaic.h"

#include "base/bounds.h"

#include <string.h>

/* A raster that would have more gets larger pixels. */
static const double most_pixels = 4096.0 * 4096;

/* Along the longer side of a picture. */
enum { DRAWN_PIXELS = 720 };

static const CoveredLevel *finest_of(const Coverage *coverage) {
    return &coverage->at[coverage->count - 1];
}

static bool is_turned_in_plan(const CoveredLevel *covered) {
    const GridShape *shape = &covered->level->plan.shape;
    return shape->dimensions == 3 && shape->turn != 0;
}

static Bounds plan_of(const CoveredLevel *covered) {
    const int *size = covered->level->plan.shape.size;
    return bounds_moved(&(Bounds){.high = vec3(size[AXIS_X], size[AXIS_Y], 0)}, &covered->to_world,
                        0);
}

/* The same ground as the first level's or, if that is turned, the least that holds it. */
static GridShape north_up_shape(const Coverage *coverage) {
    GridShape shape = coverage->at->level->plan.shape;
    if (is_turned_in_plan(coverage->at)) {
        const Bounds bounds = plan_of(coverage->at);
        shape.turn = 0;
        shape.origin = bounds.low;
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            shape.size[axis] = (int)ceil(bounds_size(&bounds).at[axis] / shape.cell - 1e-6);
        }
    }
    return shape;
}

Footprint mosaic_footprint(const Coverage *coverage) {
    const Plan *plan = &coverage->at->level->plan;
    const GridShape north_up = north_up_shape(coverage);
    const GridShape *shape = &north_up;
    const double finest = finest_of(coverage)->level->plan.shape.cell;
    const double wanted = round(shape->cell / finest);
    const double allowed = floor(sqrt(most_pixels / shape->size[AXIS_X] / shape->size[AXIS_Y]));
    const int ratio = (int)clamp(allowed, 1, wanted);
    const Transform to_world = grid_to_world(shape);
    return (Footprint){ratio * shape->size[AXIS_X],
                       ratio * shape->size[AXIS_Y],
                       ratio == wanted ? finest : shape->cell / ratio,
                       vec3(to_world.offset.x, to_world.offset.y, 0),
                       to_world.columns[AXIS_X],
                       plan->coordinate_system};
}

Footprint mosaic_close_up(const Coverage *coverage) {
    const CoveredLevel *finest = finest_of(coverage);
    const GridShape *shape = &finest->level->plan.shape;
    const Bounds bounds = plan_of(finest);
    Footprint footprint = mosaic_footprint(coverage);
    footprint.width = (int)lround((bounds.high.x - bounds.low.x) / shape->cell);
    footprint.height = (int)lround((bounds.high.y - bounds.low.y) / shape->cell);
    footprint.cell = shape->cell;
    footprint.corner = vec3(bounds.low.x, bounds.low.y, 0);
    return footprint;
}

Footprint mosaic_refine(const Coverage *coverage, Footprint footprint) {
    const int ratio = DRAWN_PIXELS / max_int(footprint.width, footprint.height);
    if (ratio > 1 && is_turned_in_plan(finest_of(coverage))) {
        footprint.width *= ratio;
        footprint.height *= ratio;
        footprint.cell /= ratio;
    }
    return footprint;
}

/* One level's values. */
typedef struct Source {
    const Voxels *voxels;
    const float *values;
    Resampling resampling;
} Source;

/* The column that is one step on from another, or -1 if the two are not to be blended. */
static ptrdiff_t neighbour(const Source *source, ptrdiff_t column, int axis, int direction) {
    const Voxels *voxels = source->voxels;
    const int width = voxels->shape.size[AXIS_X];
    const ptrdiff_t reached = (axis == AXIS_X ? column % width : column / width) + direction;
    const ptrdiff_t next = column + (ptrdiff_t)direction * (axis == AXIS_X ? 1 : width);
    if (column < 0 || reached < 0 || reached >= voxels->shape.size[axis] ||
        isnan(source->values[next])) {
        return -1;
    }
    if (source->resampling == RESAMPLE_WIND) {
        return next;
    }
    const Floor *top = &voxels->floors[voxels_top_floor(voxels, column)];
    return top->beside[2 * axis + (direction > 0)] == voxels_top_floor(voxels, next) ? next : -1;
}

static double interpolate(const Source *source, ptrdiff_t column, const double offset[2]) {
    const float *values = source->values;
    const int towards[] = {offset[AXIS_X] < 0 ? -1 : 1, offset[AXIS_Y] < 0 ? -1 : 1};
    ptrdiff_t next[2];
    double value = values[column];
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        next[axis] = neighbour(source, column, axis, towards[axis]);
        if (next[axis] >= 0) {
            value += fabs(offset[axis]) * (values[next[axis]] - values[column]);
        } else if (source->resampling == RESAMPLE_SURFACE) {
            const ptrdiff_t behind = neighbour(source, column, axis, -towards[axis]);
            value += behind < 0 ? 0 : fabs(offset[axis]) * (values[column] - values[behind]);
        }
    }
    const ptrdiff_t corner = neighbour(source, next[AXIS_X], AXIS_Y, towards[AXIS_Y]);
    if (corner >= 0 && corner == neighbour(source, next[AXIS_Y], AXIS_X, towards[AXIS_X])) {
        value += fabs(offset[AXIS_X] * offset[AXIS_Y]) *
                 (values[corner] - values[next[AXIS_X]] - values[next[AXIS_Y]] + values[column]);
    }
    return value;
}

static float resample(const Coverage *coverage, const float *columns, Resampling resampling,
                      Vec3 point, double pixel) {
    const ColumnPlace place = coverage_column_at(coverage, point);
    const CoveredLevel *covered = &coverage->at[place.level];
    if (is_turned_in_plan(coverage->at) &&
        fmax(fabs(place.offset[AXIS_X]), fabs(place.offset[AXIS_Y])) > 0.5 + 1e-6) {
        return NAN;
    }
    const Source source = {&covered->level->voxels, columns + covered->first_column, resampling};
    const size_t column = voxels_column(source.voxels, place.column[AXIS_X], place.column[AXIS_Y]);
    const bool takes_nearest =
        resampling == RESAMPLE_SNOW && source.voxels->shape.cell < 1.001 * pixel;
    return takes_nearest || isnan(source.values[column])
               ? source.values[column]
               : (float)interpolate(&source, (ptrdiff_t)column, place.offset);
}

void mosaic_fill(const Coverage *coverage, const Footprint *footprint, const float *columns,
                 Resampling resampling, float *pixels) {
    if (coverage->count == 1 && !is_turned_in_plan(coverage->at)) {
        memcpy(pixels, columns, footprint_count(footprint) * sizeof *pixels);
        return;
    }
    for (int y = 0; y < footprint->height; y++) {
        for (int x = 0; x < footprint->width; x++) {
            const Vec3 centre = vec3_scale(vec3(x + 0.5, y + 0.5, 0), footprint->cell);
            *pixels++ = resample(coverage, columns, resampling, vec3_add(footprint->corner, centre),
                                 footprint->cell);
        }
    }
}
