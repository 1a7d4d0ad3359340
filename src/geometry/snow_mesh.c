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

typedef struct Weave {
    const Voxels *voxels;
    const float *depths;
    Run *bands;
    int *knees;
} Weave;

static double top_of(const Weave *weave, size_t floor) {
    return (double)weave->voxels->floors[floor].height + weave->depths[floor];
}

/* Whether the snow on two floors side by side is one body: on one surface, or drifted over a step.
 */
static bool runs_on(const Weave *weave, size_t floor, size_t other, int heading) {
    const Floor *floors = weave->voxels->floors;
    return floors[floor].beside[heading] == (int32_t)other ||
           (top_of(weave, other) > floors[floor].height &&
            top_of(weave, floor) > floors[other].height);
}

/* The floors of the column at (x, y) are those from *first up to *end; none outside the domain. */
static void floors_in(const Voxels *voxels, int x, int y, size_t *first, size_t *end) {
    const bool inside =
        x >= 0 && y >= 0 && x < voxels->shape.size[AXIS_X] && y < voxels->shape.size[AXIS_Y];
    *first = inside ? voxels->first_floor[voxels_column(voxels, x, y)] : 0;
    *end = inside ? voxels->first_floor[voxels_column(voxels, x, y) + 1] : 0;
}

/* A floor's top, or else its knee. Nothing is higher than that of a bare floor, or of none. */
static inline int level_on(const Weave *weave, int32_t floor, bool of_knees) {
    if (floor < 0 || !(weave->depths[floor] > 0)) {
        return INT32_MAX;
    }
    return of_knees ? weave->knees[floor] : weave->bands[floor].high;
}

/* The lowest of those on the same surface, in the nine columns round a floor. */
static inline int lowest_around(const Weave *weave, size_t floor, bool of_knees) {
    const Floor *floors = weave->voxels->floors;
    int level = level_on(weave, (int32_t)floor, of_knees);
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        const int32_t next = floors[floor].beside[heading];
        if (next >= 0) {
            const int32_t *across = floors[next].beside + (heading < SOUTH ? SOUTH : WEST);
            level = min_int(min_int(level, level_on(weave, next, of_knees)),
                            min_int(level_on(weave, across[0], of_knees),
                                    level_on(weave, across[1], of_knees)));
        }
    }
    return level;
}

/* The lowest level that keeps a band from touching other snow below it or beside it. */
static int clear_level(const Weave *weave, size_t floor) {
    const Voxels *voxels = weave->voxels;
    const Floor *own = &voxels->floors[floor];
    int level = INT32_MIN;
    for (int heading = 0; heading <= HEADING_COUNT; heading++) {
        const bool beneath = heading == HEADING_COUNT;
        size_t other = 0;
        size_t end = 0;
        floors_in(voxels, own->cell[AXIS_X] + (heading == EAST) - (heading == WEST),
                  own->cell[AXIS_Y] + (heading == NORTH) - (heading == SOUTH), &other, &end);
        for (; other < end && voxels->floors[other].height < own->height; other++) {
            if (weave->depths[other] > 0 && (beneath || !runs_on(weave, floor, other, heading))) {
                level = max_int(level, weave->bands[other].high + 1 + beneath);
            }
        }
    }
    return level;
}

static void find_tops(const Weave *weave, Floors floors) {
    int clear = INT32_MIN;
    for (size_t at = floors.first; at < floors.end; at++) {
        const int top = max_int((int)ceil(top_of(weave, at) * LEVELS_PER_CELL) - 1, clear);
        weave->bands[at] = (Run){.low = top + 1, .high = top};
        clear = weave->depths[at] > 0 ? top + 2 : clear;
    }
}

static void find_knees(const Weave *weave, Floors floors) {
    for (size_t at = floors.first; at < floors.end; at++) {
        weave->knees[at] = lowest_around(weave, at, false);
    }
}

static void find_bottoms(const Weave *weave, Floors floors) {
    for (size_t at = floors.first; at < floors.end; at++) {
        if (weave->depths[at] > 0) {
            Run *band = &weave->bands[at];
            const int at_floor = (int)ceilf(weave->voxels->floors[at].height * LEVELS_PER_CELL) - 1;
            const int wanted = min_int(at_floor, lowest_around(weave, at, true) - 1);
            band->low = min_int(max_int(wanted, clear_level(weave, at)), band->high);
        }
    }
}

static inline void in_marked_columns(const Weave *weave, const uint8_t *marks,
                                     void find(const Weave *, Floors)) {
    const Voxels *voxels = weave->voxels;
    const size_t count = cell_stride(voxels->shape.size, AXIS_Z);
    for (size_t column = 0; column < count; column++) {
        if (marks[column]) {
            find(weave, (Floors){voxels->first_floor[column], voxels->first_floor[column + 1]});
        }
    }
}

/* The band of a column that shares a level with `levels` and is nearest to `level`, or -1. */
static ptrdiff_t band_in(const Weave *weave, int x, int y, Run levels, int level) {
    size_t at = 0;
    size_t end = 0;
    ptrdiff_t found = -1;
    for (floors_in(weave->voxels, x, y, &at, &end); at < end; at++) {
        const Run band = weave->bands[at];
        const bool shares = max_int(band.low, levels.low) <= min_int(band.high, levels.high);
        found = shares && (found < 0 || band.high < level) ? (ptrdiff_t)at : found;
    }
    return found;
}

/* In metres. */
static inline Vec3 point_over(const Weave *weave, const float place[3], double rise) {
    return vec3_scale(vec3_add(vec3_from_floats(place), vec3(0, 0, rise)),
                      weave->voxels->shape.cell);
}

static inline Vec3 over_anchor(const Weave *weave, size_t floor, double rise) {
    return point_over(weave, weave->voxels->floors[floor].anchor, rise);
}

/* Vertices gather at a rim's foot and at its top edge. No two levels share a place. */
static void place_on_rim(const Weave *weave, const Edges *edges, int heading,
                         float (*positions)[3]) {
    const Run band = weave->bands[edges->run];
    const double depth = weave->depths[edges->run];
    const float *rim = weave->voxels->floors[edges->run].rims[heading];
    const Vec3 foot = point_over(weave, rim, -burial);
    const Vec3 top = point_over(weave, rim, depth - fmin(shoulder, depth / 5));
    const int knee = max_int(weave->knees[edges->run], band.low + 1);
    const double start = band.low == band.high ? 0.5 : 0;
    const double spacing = rim_spread / max_int(band.high - band.low, 1);
    for (int level = edges->levels.low; level <= edges->levels.high; level++) {
        const double share = (level < knee ? start : 1 - rim_spread) + spacing * (level - band.low);
        vec3_to_floats(vec3(foot.x, foot.y, lerp(foot.z, top.z, share)), *positions++);
    }
}

/* Towards the snow on another floor, along the underside or along the top. */
static void place_on_slope(const Weave *weave, const Edges *edges, size_t other,
                           float (*positions)[3]) {
    const size_t floor = edges->run;
    const int low = weave->bands[floor].low;
    const int other_low = weave->bands[other].low;
    const bool is_under = edges->levels.low < other_low;
    const Vec3 from = over_anchor(weave, floor, is_under ? -burial : weave->depths[floor]);
    const Vec3 to = over_anchor(weave, other, is_under ? -burial : weave->depths[other]);
    const double top = top_of(weave, floor);
    const double fall = top - top_of(weave, other);
    for (int level = edges->levels.low; level <= edges->levels.high; level++) {
        const double share =
            is_under ? (level - low + 0.5) / (other_low - low)
                     : clamp((top - (double)level / LEVELS_PER_CELL) / fall, 0.02, 0.98);
        vec3_to_floats(vec3_lerp(from, to, share), *positions++);
    }
}

static void place_vertices(const void *context, const Edges *edges, float (*positions)[3]) {
    const Weave *weave = context;
    const size_t floor = edges->run;
    if (edges->axis == AXIS_Z) {
        const double rise = edges->direction > 0 ? weave->depths[floor] : -burial;
        vec3_to_floats(over_anchor(weave, floor, rise), *positions);
        return;
    }
    const int *cell = weave->voxels->floors[floor].cell;
    const int heading = 2 * edges->axis + (edges->direction > 0);
    const ptrdiff_t other =
        band_in(weave, cell[AXIS_X] + (edges->axis == AXIS_X) * edges->direction,
                cell[AXIS_Y] + (edges->axis == AXIS_Y) * edges->direction, weave->bands[floor],
                edges->levels.low);
    if (other >= 0 && runs_on(weave, floor, other, heading)) {
        place_on_slope(weave, edges, other, positions);
    } else {
        place_on_rim(weave, edges, heading, positions);
    }
}

/* Takes over the earlier bands, and marks the columns where they no longer hold. */
static void mark_changes(Blanket *blanket, const Voxels *voxels, const Blanket *earlier,
                         uint8_t *changed) {
    memcpy(blanket->bands, earlier->bands, voxels->floor_count * sizeof *blanket->bands);
    memcpy(blanket->knees, earlier->knees, voxels->floor_count * sizeof *blanket->knees);
    for (size_t at = 0; at < voxels->floor_count; at++) {
        if (blanket->depths[at] != earlier->depths[at]) {
            const int *cell = voxels->floors[at].cell;
            changed[voxels_column(voxels, cell[AXIS_X], cell[AXIS_Y])] = 1;
        }
    }
    const int *size = voxels->shape.size;
    for (int step = 0; step < REACH; step++) {
        marks_spread(changed, (size_t)size[AXIS_X], cell_stride(size, AXIS_Z));
    }
}

void blanket_make(Blanket *blanket, const Voxels *voxels, const Blanket *earlier) {
    const int *size = voxels->shape.size;
    const bool has_earlier = earlier && earlier->is_made;
    uint8_t *changed = array_new(cell_stride(size, AXIS_Z), 1);
    if (!changed) {
        blanket->contour.mesh.failed = true;
        blanket->is_made = false;
        return;
    }
    if (has_earlier) {
        mark_changes(blanket, voxels, earlier, changed);
    } else {
        memset(changed, 1, cell_stride(size, AXIS_Z));
    }
    const Weave weave = {voxels, blanket->depths, blanket->bands, blanket->knees};
    in_marked_columns(&weave, changed, find_tops);
    in_marked_columns(&weave, changed, find_knees);
    in_marked_columns(&weave, changed, find_bottoms);
    const Nodes nodes = {
        {size[AXIS_X], size[AXIS_Y]}, voxels->first_floor, blanket->bands, place_vertices, &weave};
    marching_cubes(&blanket->contour, &nodes, has_earlier ? &earlier->contour : NULL, changed);
    blanket->is_made = !blanket->contour.mesh.failed;
    free(changed);
}

bool blanket_fit(Blanket *blanket, size_t floor_count) {
    Blanket fitted = {.depths = array_new(floor_count, sizeof *fitted.depths),
                      .bands = array_new(floor_count, sizeof *fitted.bands),
                      .knees = array_new(floor_count, sizeof *fitted.knees)};
    Blanket spare = fitted;
    const bool has_room = fitted.depths && fitted.bands && fitted.knees;
    if (has_room) {
        fitted.contour = blanket->contour;
        spare = *blanket;
        spare.contour = (Contour){0};
        *blanket = fitted;
    }
    blanket_free(&spare);
    return has_room;
}

void blanket_free(Blanket *blanket) {
    contour_free(&blanket->contour);
    free(blanket->depths);
    free(blanket->bands);
    free(blanket->knees);
    *blanket = (Blanket){0};
}
