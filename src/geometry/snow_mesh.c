#include "geometry/snow_mesh.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

/* Nodes are closer in z than cells are, which keeps the snow on a low step apart from that below.
 */
enum { LEVELS_PER_CELL = 2 };

/* In cells: how far the underside lies inside the solid, and how much an edge is rounded. */
static const double burial = 0.002;
static const double shoulder = 0.08;

/* The share of a rim's height over which its vertices are spread. */
static const double rim_spread = 0.05;

/* How many columns away a depth can change a band: through the knees round it. */
enum { REACH = 2 };

typedef struct MeshBuilder {
    const Voxels *voxels;
    const float *depths;
    Run *bands;
    int *knees;
} MeshBuilder;

static double top_of(const MeshBuilder *builder, size_t floor) {
    return (double)builder->voxels->floors[floor].height + builder->depths[floor];
}

/* Whether the snow on two floors side by side is one body: on one surface, or drifted over a step.
 */
static bool runs_on(const MeshBuilder *builder, size_t floor, size_t other, int heading) {
    const Floor *floors = builder->voxels->floors;
    return floors[floor].beside[heading] == (int32_t)other ||
           (top_of(builder, other) > floors[floor].height &&
            top_of(builder, floor) > floors[other].height);
}

/* The floors of the column at (x, y) are those from *first up to *end; none outside the domain. */
static void floors_in(const Voxels *voxels, int x, int y, size_t *first, size_t *end) {
    const bool inside =
        x >= 0 && y >= 0 && x < voxels->shape.size[AXIS_X] && y < voxels->shape.size[AXIS_Y];
    *first = inside ? voxels->first_floor[voxels_column(voxels, x, y)] : 0;
    *end = inside ? voxels->first_floor[voxels_column(voxels, x, y) + 1] : 0;
}

/* A floor's top, or else its knee. Nothing is higher than that of a bare floor, or of none. */
static inline int level_on(const MeshBuilder *builder, int32_t floor, bool of_knees) {
    if (floor < 0 || !(builder->depths[floor] > 0)) {
        return INT32_MAX;
    }
    return of_knees ? builder->knees[floor] : builder->bands[floor].high;
}

/* The lowest of those on the same surface, in the nine columns round a floor. */
static inline int lowest_around(const MeshBuilder *builder, size_t floor, bool of_knees) {
    const Floor *floors = builder->voxels->floors;
    int level = level_on(builder, (int32_t)floor, of_knees);
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        const int32_t next = floors[floor].beside[heading];
        if (next >= 0) {
            const int32_t *across = floors[next].beside + (heading < SOUTH ? SOUTH : WEST);
            level = min_int(min_int(level, level_on(builder, next, of_knees)),
                            min_int(level_on(builder, across[0], of_knees),
                                    level_on(builder, across[1], of_knees)));
        }
    }
    return level;
}

/* The lowest level that keeps a band from touching other snow below it or beside it. */
static int clear_level(const MeshBuilder *builder, size_t floor) {
    const Voxels *voxels = builder->voxels;
    const Floor *own = &voxels->floors[floor];
    int level = INT32_MIN;
    for (int heading = 0; heading <= HEADING_COUNT; heading++) {
        const bool beneath = heading == HEADING_COUNT;
        size_t other = 0;
        size_t end = 0;
        floors_in(voxels, own->cell[AXIS_X] + (heading == EAST) - (heading == WEST),
                  own->cell[AXIS_Y] + (heading == NORTH) - (heading == SOUTH), &other, &end);
        for (; other < end && voxels->floors[other].height < own->height; other++) {
            if (builder->depths[other] > 0 &&
                (beneath || !runs_on(builder, floor, other, heading))) {
                level = max_int(level, builder->bands[other].high + 1 + beneath);
            }
        }
    }
    return level;
}

static void find_tops(const MeshBuilder *builder, Floors floors) {
    int clear = INT32_MIN;
    for (size_t at = floors.first; at < floors.end; at++) {
        const int top = max_int((int)ceil(top_of(builder, at) * LEVELS_PER_CELL) - 1, clear);
        builder->bands[at] = (Run){.low = top + 1, .high = top};
        clear = builder->depths[at] > 0 ? top + 2 : clear;
    }
}

static void find_knees(const MeshBuilder *builder, Floors floors) {
    for (size_t at = floors.first; at < floors.end; at++) {
        builder->knees[at] = lowest_around(builder, at, false);
    }
}

static void find_bottoms(const MeshBuilder *builder, Floors floors) {
    for (size_t at = floors.first; at < floors.end; at++) {
        if (builder->depths[at] > 0) {
            Run *band = &builder->bands[at];
            const int at_floor =
                (int)ceilf(builder->voxels->floors[at].height * LEVELS_PER_CELL) - 1;
            const int wanted = min_int(at_floor, lowest_around(builder, at, true) - 1);
            band->low = min_int(max_int(wanted, clear_level(builder, at)), band->high);
        }
    }
}

static inline void in_marked_columns(const MeshBuilder *builder, const uint8_t *marks,
                                     void find(const MeshBuilder *, Floors)) {
    const Voxels *voxels = builder->voxels;
    const size_t count = cell_stride(voxels->shape.size, AXIS_Z);
    for (size_t column = 0; column < count; column++) {
        if (marks[column]) {
            find(builder, (Floors){voxels->first_floor[column], voxels->first_floor[column + 1]});
        }
    }
}

/* The band of a column that shares a level with `levels` and is nearest to `level`, or -1. */
static ptrdiff_t band_in(const MeshBuilder *builder, int x, int y, Run levels, int level) {
    size_t at = 0;
    size_t end = 0;
    ptrdiff_t found = -1;
    for (floors_in(builder->voxels, x, y, &at, &end); at < end; at++) {
        const Run band = builder->bands[at];
        const bool shares = max_int(band.low, levels.low) <= min_int(band.high, levels.high);
        found = shares && (found < 0 || band.high < level) ? (ptrdiff_t)at : found;
    }
    return found;
}

/* In metres. */
static inline Vec3 point_over(const MeshBuilder *builder, const float place[3], double rise) {
    return vec3_scale(vec3_add(vec3_from_floats(place), vec3(0, 0, rise)),
                      builder->voxels->shape.cell);
}

static inline Vec3 over_anchor(const MeshBuilder *builder, size_t floor, double rise) {
    return point_over(builder, builder->voxels->floors[floor].anchor, rise);
}

/* Vertices gather at a rim's foot and at its top edge. No two levels share a place. */
static void place_on_rim(const MeshBuilder *builder, const Edges *edges, int heading,
                         float (*positions)[3]) {
    const Run band = builder->bands[edges->run];
    const double depth = builder->depths[edges->run];
    const Floor *floor = &builder->voxels->floors[edges->run];
    const float *rim = floor->rims[heading];
    const double rounding = floor->beside[heading] == FLOOR_CUT ? 0 : fmin(shoulder, depth / 5);
    const Vec3 foot = point_over(builder, rim, -burial);
    const Vec3 top = point_over(builder, rim, depth - rounding);
    const int knee = max_int(builder->knees[edges->run], band.low + 1);
    const double start = band.low == band.high ? 0.5 : 0;
    const double spacing = rim_spread / max_int(band.high - band.low, 1);
    for (int level = edges->levels.low; level <= edges->levels.high; level++) {
        const double share = (level < knee ? start : 1 - rim_spread) + spacing * (level - band.low);
        vec3_to_floats(vec3(foot.x, foot.y, lerp(foot.z, top.z, share)), *positions++);
    }
}

/* Towards the snow on another floor, along the underside or along the top. */
static void place_on_slope(const MeshBuilder *builder, const Edges *edges, size_t other,
                           float (*positions)[3]) {
    const size_t floor = edges->run;
    const int low = builder->bands[floor].low;
    const int other_low = builder->bands[other].low;
    const bool is_under = edges->levels.low < other_low;
    const Vec3 from = over_anchor(builder, floor, is_under ? -burial : builder->depths[floor]);
    const Vec3 to = over_anchor(builder, other, is_under ? -burial : builder->depths[other]);
    const double top = top_of(builder, floor);
    const double fall = top - top_of(builder, other);
    for (int level = edges->levels.low; level <= edges->levels.high; level++) {
        const double share =
            is_under ? (level - low + 0.5) / (other_low - low)
                     : clamp((top - (double)level / LEVELS_PER_CELL) / fall, 0.02, 0.98);
        vec3_to_floats(vec3_lerp(from, to, share), *positions++);
    }
}

static void place_vertices(const void *context, const Edges *edges, float (*positions)[3]) {
    const MeshBuilder *builder = context;
    const size_t floor = edges->run;
    if (edges->axis == AXIS_Z) {
        const double rise = edges->direction > 0 ? builder->depths[floor] : -burial;
        vec3_to_floats(over_anchor(builder, floor, rise), *positions);
        return;
    }
    const int *cell = builder->voxels->floors[floor].cell;
    const int heading = 2 * edges->axis + (edges->direction > 0);
    const ptrdiff_t other =
        band_in(builder, cell[AXIS_X] + (edges->axis == AXIS_X) * edges->direction,
                cell[AXIS_Y] + (edges->axis == AXIS_Y) * edges->direction, builder->bands[floor],
                edges->levels.low);
    if (other >= 0 && runs_on(builder, floor, other, heading)) {
        place_on_slope(builder, edges, other, positions);
    } else {
        place_on_rim(builder, edges, heading, positions);
    }
}

/* Takes over the earlier bands, and marks the columns where they no longer hold. */
static void mark_changes(SnowMesh *snow, const Voxels *voxels, const SnowMesh *earlier,
                         uint8_t *changed) {
    memcpy(snow->bands, earlier->bands, voxels->floor_count * sizeof *snow->bands);
    memcpy(snow->knees, earlier->knees, voxels->floor_count * sizeof *snow->knees);
    for (size_t at = 0; at < voxels->floor_count; at++) {
        if (snow->depths[at] != earlier->depths[at]) {
            const int *cell = voxels->floors[at].cell;
            changed[voxels_column(voxels, cell[AXIS_X], cell[AXIS_Y])] = 1;
        }
    }
    const int *size = voxels->shape.size;
    for (int step = 0; step < REACH; step++) {
        marks_spread(changed, (size_t)size[AXIS_X], cell_stride(size, AXIS_Z));
    }
}

void snow_mesh_make(SnowMesh *snow, const Voxels *voxels, const SnowMesh *earlier) {
    const int *size = voxels->shape.size;
    const bool has_earlier = earlier && earlier->is_made;
    uint8_t *changed = array_new(cell_stride(size, AXIS_Z), 1);
    if (!changed) {
        snow->contour.mesh.failed = true;
        snow->is_made = false;
        return;
    }
    if (has_earlier) {
        mark_changes(snow, voxels, earlier, changed);
    } else {
        memset(changed, 1, cell_stride(size, AXIS_Z));
    }
    const MeshBuilder builder = {voxels, snow->depths, snow->bands, snow->knees};
    in_marked_columns(&builder, changed, find_tops);
    in_marked_columns(&builder, changed, find_knees);
    in_marked_columns(&builder, changed, find_bottoms);
    const Nodes nodes = {
        {size[AXIS_X], size[AXIS_Y]}, voxels->first_floor, snow->bands, place_vertices, &builder};
    marching_cubes(&snow->contour, &nodes, has_earlier ? &earlier->contour : NULL, changed);
    snow->is_made = !snow->contour.mesh.failed;
    free(changed);
}

bool snow_mesh_fit(SnowMesh *snow, size_t floor_count) {
    SnowMesh fitted = {.depths = array_new(floor_count, sizeof *fitted.depths),
                       .bands = array_new(floor_count, sizeof *fitted.bands),
                       .knees = array_new(floor_count, sizeof *fitted.knees)};
    SnowMesh spare = fitted;
    const bool has_room = fitted.depths && fitted.bands && fitted.knees;
    if (has_room) {
        fitted.contour = snow->contour;
        spare = *snow;
        spare.contour = (Contour){0};
        *snow = fitted;
    }
    snow_mesh_free(&spare);
    return has_room;
}

void snow_mesh_free(SnowMesh *snow) {
    contour_free(&snow->contour);
    free(snow->depths);
    free(snow->bands);
    free(snow->knees);
    *snow = (SnowMesh){0};
}
