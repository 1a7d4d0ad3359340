#include "models/snow/nesting/overlap.h"

/* The Fibonacci number before COVER_WHOLE. The two make a lattice of points in a column, no two of
 * which share an x or a y. */
enum { LATTICE_STEP = 610 };

static Transform cells_to_cells(const GridShape *from, const GridShape *to) {
    const double scale = from->cell / to->cell;
    return transform_from_pose(grid_to_cells(to, from->origin), vec3(0, 0, from->turn - to->turn),
                               vec3(scale, scale, scale));
}

GridMapping overlap_mapping(const GridShape *from, const GridShape *to, bool is_finer) {
    const Transform transform = cells_to_cells(from, to);
    const Vec3 axis = transform.columns[AXIS_X];
    GridMapping mapping = {.x_axis = {(float)axis.x, (float)axis.y},
                           .scale = (float)(from->cell / to->cell),
                           .size = {XYZ(to->size)},
                           .is_finer = is_finer};
    vec3_to_floats(transform.offset, mapping.offset);
    return mapping;
}

/* In the finer grid's cells, from its nearest side; negative outside it. */
static double distance_inside(const GridShape *finer, const Transform *to_finer, double x,
                              double y) {
    const Vec3 place = transform_point(to_finer, vec3(x, y, 0));
    return fmin(fmin(place.x, finer->size[AXIS_X] - place.x),
                fmin(place.y, finer->size[AXIS_Y] - place.y));
}

static int cover_of(const GridShape *finer, const Transform *to_finer, int x, int y) {
    const double centre = distance_inside(finer, to_finer, x + 0.5, y + 0.5);
    if (fabs(centre) > vec3_length(to_finer->columns[AXIS_X])) {
        return centre > 0 ? COVER_VOID | COVER_WHOLE : 0;
    }
    int share = 0;
    for (int point = 0; point < COVER_WHOLE; point++) {
        share += distance_inside(finer, to_finer, x + (point + 0.5) / COVER_WHOLE,
                                 y + (point * LATTICE_STEP % COVER_WHOLE + 0.5) / COVER_WHOLE) > 0;
    }
    return centre > -1e-6 ? COVER_VOID | share : share;
}

void overlap_list_covers(const GridShape *coarser, const GridShape *finer, uint16_t *covers) {
    const Transform to_finer = cells_to_cells(coarser, finer);
    for (int y = 0; y < coarser->size[AXIS_Y]; y++) {
        for (int x = 0; x < coarser->size[AXIS_X]; x++) {
            *covers++ = (uint16_t)cover_of(finer, &to_finer, x, y);
        }
    }
}
