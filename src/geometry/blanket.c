#include "geometry/blanket.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

/* Nodes are closer in z than cells are, which keeps the snow on a low step apart from that below.
 */
enum { LEVELS_PER_CELL = 2 };

/* In cells: how far the underside lies inside the solid, and how much an edge is rounded. */
static const double burial = 0.002;
static const double shoulder = 0.08;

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

/* The lowest top, or else knee, of the snow on the same surface in the nine columns round a floor.
 */
static int lowest_around(const Weave *weave, size_t floor, bool of_knees) {
    const Floor *floors = weave->voxels->floors;
    int32_t around[3 * HEADING_COUNT + 1] = {(int32_t)floor};
    size_t count = 1;
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        const int32_t next = floors[floor].beside[heading];
        if (next >= 0) {
            around[count++] = next;
            around[count++] = floors[next].beside[heading < SOUTH ? SOUTH : WEST];
            around[count++] = floors[next].beside[heading < SOUTH ? NORTH : EAST];
        }
    }
    int level = INT32_MAX;
    for (size_t index = 0; index < count; index++) {
        if (around[index] >= 0 && weave->depths[around[index]] > 0) {
            const int32_t other = around[index];
            level = min_int(level, of_knees ? weave->knees[other] : weave->bands[other].high);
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

static Vec3 over_anchor(const Weave *weave, size_t floor, double rise) {
    return vec3_add(vec3_from_floats(weave->voxels->floors[floor].anchor), vec3(0, 0, rise));
}

/* How far up the rim a level's vertex stands. No two levels share a place. */
static double share_of_rim(Run band, int knee, int level) {
    if (band.low == band.high) {
        return 0.5;
    }
    const double spread = 0.05 * (level - band.low) / (band.high - band.low);
    return level >= knee && level > band.low ? 0.95 + spread : spread;
}

static Vec3 place_sideways(const Weave *weave, size_t floor, int level, int axis, int direction) {
    const Floor *own = &weave->voxels->floors[floor];
    const Run band = weave->bands[floor];
    const double depth = weave->depths[floor];
    const int heading = 2 * axis + (direction > 0);
    const ptrdiff_t other = band_in(weave, own->cell[AXIS_X] + (axis == AXIS_X) * direction,
                                    own->cell[AXIS_Y] + (axis == AXIS_Y) * direction, band, level);
    if (other < 0 || !runs_on(weave, floor, other, heading)) {
        const double rise = lerp(-burial, depth - fmin(shoulder, depth / 5),
                                 share_of_rim(band, weave->knees[floor], level));
        return vec3_add(vec3_from_floats(own->rims[heading]), vec3(0, 0, rise));
    }
    const Run next = weave->bands[other];
    if (level < next.low) {
        return vec3_lerp(over_anchor(weave, floor, -burial), over_anchor(weave, other, -burial),
                         (level - band.low + 0.5) / (next.low - band.low));
    }
    const double top = top_of(weave, floor);
    const double share = (top - (double)level / LEVELS_PER_CELL) / (top - top_of(weave, other));
    return vec3_lerp(over_anchor(weave, floor, depth),
                     over_anchor(weave, other, weave->depths[other]), clamp(share, 0.02, 0.98));
}

static Vec3 place_vertex(const void *context, size_t floor, int level, int axis, int direction) {
    const Weave *weave = context;
    const Vec3 in_cells =
        axis == AXIS_Z ? over_anchor(weave, floor, direction > 0 ? weave->depths[floor] : -burial)
                       : place_sideways(weave, floor, level, axis, direction);
    return vec3_scale(in_cells, weave->voxels->shape.cell);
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
        {size[AXIS_X], size[AXIS_Y]}, voxels->first_floor, blanket->bands, place_vertex, &weave};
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
