/* Laying material: a brush's discs, and a scene's fills. */
#include "models/grains/grains.h"

/* In cells. A box this thick is an unbroken line at any angle, and a disc always holds a centre. */
static const double least_half_side = 0.5;
static const double least_radius = 0.71;

/* Edges often run right through the centres of cells, where rounding must not decide. A box is
 * shifted by a hair, in cells, so that it keeps its size; an ellipse grows by one, so that it keeps
 * its symmetry. */
static const double box_shift = 1e-3;
static const double ellipse_growth = 1e-5;

/* Poured sand goes from dark to light and back in this many seconds, which shows as strata. */
static const double shade_period = 5;

/* A parallelogram, or the ellipse in it, in cells. */
typedef struct Patch {
    Vec3 centre;
    Vec3 half[2]; /* from there to the middles of two sides; y is 0 */
} Patch;

static double area_of(Vec3 a, Vec3 b) {
    return a.x * b.z - a.z * b.x;
}

static int trait_of(flurry_material material) {
    return material == FLURRY_MATERIAL_SAND    ? SAND
           : material == FLURRY_MATERIAL_WATER ? WATER
           : material == FLURRY_MATERIAL_WALL  ? WALL
                                               : -1;
}

static void bound(const Patch *patch, int axis, int length, int *first, int *count) {
    const double reach = fabs(patch->half[0].at[axis]) + fabs(patch->half[1].at[axis]);
    *first = (int)clamp(floor(patch->centre.at[axis] - reach), 0, length);
    *count = (int)clamp(ceil(patch->centre.at[axis] + reach), 0, length) - *first;
}

/* Whole numbers, so that every device covers the same cells. Their limits keep the sums within 64
 * bits, and touch only patches that are all but flat, or far away. */
static int64_t in_units(double value, double limit) {
    return llround(clamp(value, -limit, limit) * STAMP_UNIT);
}

static void lay(Grains *grains, const Patch *patch, GrainStamp stamp) {
    const double area = area_of(patch->half[0], patch->half[1]);
    bound(patch, AXIS_X, grains->board.width, &stamp.x, &stamp.width);
    bound(patch, AXIS_Z, grains->board.height, &stamp.z, &stamp.height);
    if (stamp.width == 0 || stamp.height == 0 || !isnormal(area)) {
        return;
    }
    const double middle = stamp.is_round ? 0.5 : 0.5 + box_shift;
    const double scale = (stamp.is_round ? 1 - ellipse_growth : 1) / area;
    const Vec3 first = vec3_subtract(vec3(stamp.x + middle, 0, stamp.z + middle), patch->centre);
    for (int side = 0; side < 2; side++) {
        const Vec3 dual = vec3_scale(patch->half[1 - side], side ? -scale : scale);
        stamp.start[side] = in_units(area_of(first, dual), 1e9);
        stamp.per_x[side] = in_units(dual.z, 1e4);
        stamp.per_z[side] = in_units(-dual.x, 1e4);
    }
    const Plane *plane = grains->plane;
    const uint64_t key = tick_key((uint32_t)plane->settings->seed, (uint32_t)plane->info->steps);
    stamp.key = roll(key + (uint64_t)stamp.trait, stamp.z, stamp.x);
    LAUNCH(grains_program(grains, &grains->stamp_program, "models/grains/stamp.cl"), "stamp_grains",
           range_sparse((size_t)stamp.height), BOARD(grains), grains->cells, grains->stirred,
           BY_VALUE(GrainStamp, &stamp));
    grains_rouse(grains);
}

static GrainStamp stamp_of(flurry_material material, double gaps, double shade) {
    return (GrainStamp){.trait = trait_of(material),
                        .gaps = (int)in_units(gaps, 1),
                        .shade = (int)lround(shade * SHADE_COUNT / 2)};
}

void grains_splat(void *self, PlaneSpot spot, const flurry_splat *splat) {
    Grains *grains = self;
    if (splat->material != FLURRY_MATERIAL_NONE && splat->gaps < 1) {
        const double radius = fmax(spot.radius, least_radius);
        const Patch disc = {vec3(spot.x, 0, spot.z), {vec3(radius, 0, 0), vec3(0, 0, radius)}};
        const double phase = fmod(grains->plane->info->wind_seconds / shade_period + 0.25, 1);
        GrainStamp stamp = stamp_of(splat->material, splat->gaps, fabs(2 * phase - 1));
        stamp.is_round = true;
        lay(grains, &disc, stamp);
    }
}

/* The face of a box that shows most of itself in the plane. */
static Patch broadest_face(const Transform *to_cells, Vec3 size) {
    Vec3 halves[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const Vec3 edge = vec3(to_cells->columns[axis].x, 0, to_cells->columns[axis].z);
        const double half = vec3_length(edge) * size.at[axis] / 2;
        halves[axis] = vec3_scale(vec3_unit(edge), half > 0 ? fmax(half, least_half_side) : 0);
    }
    Patch patch = {.centre = transform_point(to_cells, vec3(0, 0, size.z / 2))};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const Vec3 a = halves[axis == AXIS_X ? AXIS_Y : AXIS_X];
        const Vec3 b = halves[axis == AXIS_Z ? AXIS_Y : AXIS_Z];
        if (fabs(area_of(a, b)) > fabs(area_of(patch.half[0], patch.half[1]))) {
            patch.half[0] = a;
            patch.half[1] = b;
        }
    }
    return patch;
}

void grains_place(void *self, const Entity *entity, const Transform *to_cells) {
    const FillComponent *fill = &entity->fill;
    if (fill->present && fill->material != FLURRY_MATERIAL_NONE) {
        const Patch patch = broadest_face(to_cells, fill->size.length);
        GrainStamp stamp = stamp_of(fill->material, fill->gaps, fill->shade);
        stamp.is_round = fill->round;
        stamp.replaces = true;
        lay(self, &patch, stamp);
    }
}
