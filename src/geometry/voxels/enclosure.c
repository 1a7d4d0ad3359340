#include "geometry/voxels/enclosure.h"

#include "base/array.h"

/* A column beside a box's edge is not in it for the sake of a rounding error. */
static const double least_share = 1e-6;

/* A square, and a corner more for each of four cuts, with room for what rounding may add. */
enum { MOST_CORNERS = 24 };

typedef struct Polygon {
    Vec3 corners[MOST_CORNERS];
    int count;
} Polygon;

/* Between a corner's face and the face at the other end of an edge from it. */
static Stratum stratum_across(Vec3 corner, const Vec3 edges[AXIS_COUNT], int axis) {
    const Vec3 across = vec3_cross(edges[(axis + 1) % AXIS_COUNT], edges[(axis + 2) % AXIS_COUNT]);
    const Vec3 normal = vec3_unit(across);
    const double near = vec3_dot(normal, corner);
    const double far = near + vec3_dot(normal, edges[axis]);
    return (Stratum){normal, fmin(near, far), fmax(near, far)};
}

Enclosure enclosure_make(const Voxels *voxels, const Transform *placed, Vec3 size) {
    const double to_cells = 1 / voxels->shape.cell;
    Vec3 edges[AXIS_COUNT];
    Vec3 corners[1 << AXIS_COUNT] = {
        vec3_scale(transform_point(placed, vec3(-size.x / 2, -size.y / 2, 0)), to_cells)};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        edges[axis] = vec3_scale(placed->columns[axis], size.at[axis] * to_cells);
        for (int known = 0; known < 1 << axis; known++) {
            corners[known | 1 << axis] = vec3_add(corners[known], edges[axis]);
        }
    }
    Enclosure enclosure = {.columns = voxels_columns_under(voxels, corners, COUNT_OF(corners))};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const Stratum stratum = stratum_across(corners[0], edges, axis);
        const bool flatter =
            fabs(stratum.normal.z) > fabs(enclosure.strata[0].normal.z) || axis == 0;
        enclosure.strata[axis] = enclosure.strata[0];
        enclosure.strata[flatter ? 0 : axis] = stratum;
    }
    return enclosure;
}

/* Keeps the part where normal . point <= limit, as Sutherland and Hodgman do. */
static Polygon clip(const Polygon *polygon, Vec3 normal, double limit) {
    Polygon kept = {.count = 0};
    for (int index = 0; index < polygon->count; index++) {
        const Vec3 from = polygon->corners[index];
        const Vec3 to = polygon->corners[(index + 1) % polygon->count];
        const double start = vec3_dot(normal, from) - limit;
        const double end = vec3_dot(normal, to) - limit;
        if (start <= 0) {
            kept.corners[kept.count++] = from;
        }
        if (start * end < 0) {
            kept.corners[kept.count++] = vec3_lerp(from, to, start / (start - end));
        }
    }
    return kept;
}

static double plan_area(const Polygon *polygon) {
    double twice = 0;
    for (int index = 0; index < polygon->count; index++) {
        twice +=
            vec3_cross(polygon->corners[index], polygon->corners[(index + 1) % polygon->count]).z;
    }
    return twice / 2;
}

/* A floor's slope is not known, so the top and the bottom judge it by its centre, and only the
 * sides cut it. In 2D all of it counts as lying in the plane through that centre. */
double enclosure_share(const Enclosure *enclosure, const Voxels *voxels, const Floor *floor) {
    const Vec3 centre = vec3(floor->cell[AXIS_X] + 0.5, floor->cell[AXIS_Y] + 0.5, floor->height);
    const Stratum *level = &enclosure->strata[0];
    const double height = vec3_dot(level->normal, centre);
    if (height < level->low - FLOOR_TOLERANCE || height > level->high + FLOOR_TOLERANCE) {
        return 0;
    }
    Polygon square = {
        {vec3(-0.5, -0.5, 0), vec3(0.5, -0.5, 0), vec3(0.5, 0.5, 0), vec3(-0.5, 0.5, 0)}, 4};
    for (const Stratum *side = level + 1; side < level + AXIS_COUNT; side++) {
        const double middle = vec3_dot(side->normal, centre);
        const Vec3 outwards =
            vec3(side->normal.x, voxels->shape.size[AXIS_Y] > 1 ? side->normal.y : 0, 0);
        square = clip(&square, outwards, side->high - middle);
        square = clip(&square, vec3_scale(outwards, -1), middle - side->low);
    }
    const double share = plan_area(&square);
    return share > least_share ? share : 0;
}
