#include "geometry/blanket.h"

#include "base/array.h"
#include "geometry/marching_cubes.h"

#include <stdlib.h>

/* Nodes are closer in z than cells are, which keeps the snow on a low step apart from that below.
 */
enum { LEVELS_PER_CELL = 2 };

/* In cells: how far the underside lies inside the solid, and how much an edge is rounded. */
static const double burial = 0.002;
static const double shoulder = 0.08;

/* The levels that are inside for one floor; none if high < low. Level n is at n / 2 cells. */
typedef struct Band {
    int low;
    int high;
    int knee; /* at a rim, the levels from here up make the top edge, and the rest the foot */
} Band;

typedef struct Blanket {
    const Voxels *voxels;
    const float *depths;
    Band *bands;
    int lowest; /* the level of the first plane of nodes */
} Blanket;

static double top_of(const Blanket *blanket, size_t floor) {
    return (double)blanket->voxels->floors[floor].height + blanket->depths[floor];
}

/* Whether the snow on two floors side by side is one body: on one surface, or drifted over a step.
 */
static bool runs_on(const Blanket *blanket, size_t floor, size_t other, int heading) {
    const Floor *floors = blanket->voxels->floors;
    return floors[floor].beside[heading] == (int32_t)other ||
           (top_of(blanket, other) > floors[floor].height &&
            top_of(blanket, floor) > floors[other].height);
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
static int lowest_around(const Blanket *blanket, size_t floor, bool of_knees) {
    const Floor *floors = blanket->voxels->floors;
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
        if (around[index] >= 0 && blanket->depths[around[index]] > 0) {
            const Band *band = &blanket->bands[around[index]];
            level = min_int(level, of_knees ? band->knee : band->high);
        }
    }
    return level;
}

/* The lowest level that keeps a band from touching other snow below it or beside it. */
static int clear_level(const Blanket *blanket, size_t floor) {
    const Voxels *voxels = blanket->voxels;
    const Floor *own = &voxels->floors[floor];
    int level = INT32_MIN;
    for (int heading = 0; heading <= HEADING_COUNT; heading++) {
        const bool beneath = heading == HEADING_COUNT;
        size_t other = 0;
        size_t end = 0;
        floors_in(voxels, own->cell[AXIS_X] + (heading == EAST) - (heading == WEST),
                  own->cell[AXIS_Y] + (heading == NORTH) - (heading == SOUTH), &other, &end);
        for (; other < end && voxels->floors[other].height < own->height; other++) {
            if (blanket->depths[other] > 0 &&
                (beneath || !runs_on(blanket, floor, other, heading))) {
                level = max_int(level, blanket->bands[other].high + 1 + beneath);
            }
        }
    }
    return level;
}

static void find_tops(const Blanket *blanket) {
    const Voxels *voxels = blanket->voxels;
    for (size_t column = 0; column < cell_stride(voxels->shape.size, AXIS_Z); column++) {
        int clear = INT32_MIN;
        for (size_t at = voxels->first_floor[column]; at < voxels->first_floor[column + 1]; at++) {
            const int top = max_int((int)ceil(top_of(blanket, at) * LEVELS_PER_CELL) - 1, clear);
            blanket->bands[at] = (Band){.low = top + 1, .high = top};
            clear = blanket->depths[at] > 0 ? top + 2 : clear;
        }
    }
}

/* Returns the levels that any band covers. */
static Band find_bands(const Blanket *blanket) {
    const Voxels *voxels = blanket->voxels;
    find_tops(blanket);
    for (size_t at = 0; at < voxels->floor_count; at++) {
        blanket->bands[at].knee = lowest_around(blanket, at, false);
    }
    Band all = {.low = INT32_MAX, .high = INT32_MIN};
    for (size_t at = 0; at < voxels->floor_count; at++) {
        if (blanket->depths[at] > 0) {
            Band *band = &blanket->bands[at];
            const int at_floor = (int)ceilf(voxels->floors[at].height * LEVELS_PER_CELL) - 1;
            const int wanted = min_int(at_floor, lowest_around(blanket, at, true) - 1);
            band->low = min_int(max_int(wanted, clear_level(blanket, at)), band->high);
            all = (Band){.low = min_int(all.low, band->low), .high = max_int(all.high, band->high)};
        }
    }
    return all;
}

/* The band of a column that shares a level with `levels` and is nearest to `level`, or -1. */
static ptrdiff_t band_in(const Blanket *blanket, int x, int y, Band levels, int level) {
    size_t at = 0;
    size_t end = 0;
    ptrdiff_t found = -1;
    for (floors_in(blanket->voxels, x, y, &at, &end); at < end; at++) {
        const Band band = blanket->bands[at];
        const bool shares = max_int(band.low, levels.low) <= min_int(band.high, levels.high);
        found = shares && (found < 0 || band.high < level) ? (ptrdiff_t)at : found;
    }
    return found;
}

static Vec3 over_anchor(const Blanket *blanket, size_t floor, double rise) {
    return vec3_add(vec3_from_floats(blanket->voxels->floors[floor].anchor), vec3(0, 0, rise));
}

/* How far up the rim a level's vertex stands. No two levels share a place. */
static double share_of_rim(Band band, int level) {
    if (band.low == band.high) {
        return 0.5;
    }
    const double spread = 0.05 * (level - band.low) / (band.high - band.low);
    return level >= band.knee && level > band.low ? 0.95 + spread : spread;
}

static Vec3 place_sideways(const Blanket *blanket, size_t floor, int level, int axis,
                           int direction) {
    const Floor *own = &blanket->voxels->floors[floor];
    const Band band = blanket->bands[floor];
    const double depth = blanket->depths[floor];
    const int heading = 2 * axis + (direction > 0);
    const ptrdiff_t other = band_in(blanket, own->cell[AXIS_X] + (axis == AXIS_X) * direction,
                                    own->cell[AXIS_Y] + (axis == AXIS_Y) * direction, band, level);
    if (other < 0 || !runs_on(blanket, floor, other, heading)) {
        const double rise =
            lerp(-burial, depth - fmin(shoulder, depth / 5), share_of_rim(band, level));
        return vec3_add(vec3_from_floats(own->rims[heading]), vec3(0, 0, rise));
    }
    const Band next = blanket->bands[other];
    if (level < next.low) {
        return vec3_lerp(over_anchor(blanket, floor, -burial), over_anchor(blanket, other, -burial),
                         (level - band.low + 0.5) / (next.low - band.low));
    }
    const double top = top_of(blanket, floor);
    const double share = (top - (double)level / LEVELS_PER_CELL) / (top - top_of(blanket, other));
    return vec3_lerp(over_anchor(blanket, floor, depth),
                     over_anchor(blanket, other, blanket->depths[other]), clamp(share, 0.02, 0.98));
}

/* There is a border of outside nodes all round. */
static Vec3 place_vertex(const void *context, const int node[AXIS_COUNT], int axis, int direction) {
    const Blanket *blanket = context;
    const int level = blanket->lowest + node[AXIS_Z];
    const size_t floor = (size_t)band_in(blanket, node[AXIS_X] - 1, node[AXIS_Y] - 1,
                                         (Band){.low = level, .high = level}, level);
    const Vec3 in_cells =
        axis == AXIS_Z
            ? over_anchor(blanket, floor, direction > 0 ? blanket->depths[floor] : -burial)
            : place_sideways(blanket, floor, level, axis, direction);
    return vec3_scale(in_cells, blanket->voxels->shape.cell);
}

static void contour(Blanket *blanket, Band levels, Mesh *mesh) {
    const Voxels *voxels = blanket->voxels;
    const int size[] = {voxels->shape.size[AXIS_X] + 2, voxels->shape.size[AXIS_Y] + 2,
                        levels.high - levels.low + 3};
    uint8_t *inside = array_new(cell_count(size), 1);
    if (!inside) {
        mesh->failed = true;
        return;
    }
    blanket->lowest = levels.low - 1;
    for (size_t at = 0; at < voxels->floor_count; at++) {
        const int *cell = voxels->floors[at].cell;
        for (int level = blanket->bands[at].low; level <= blanket->bands[at].high; level++) {
            const int node[] = {cell[AXIS_X] + 1, cell[AXIS_Y] + 1, level - blanket->lowest};
            inside[cell_index(size, node)] = 1;
        }
    }
    marching_cubes(inside, size, place_vertex, blanket, mesh);
    free(inside);
}

void blanket_make(const Voxels *voxels, const float *depths, Mesh *mesh) {
    mesh_truncate(mesh, 0, 0);
    Blanket blanket = {voxels, depths, array_new(voxels->floor_count, sizeof(Band)), 0};
    mesh->failed = !blanket.bands;
    const Band levels = blanket.bands ? find_bands(&blanket) : (Band){.low = 1};
    if (levels.low <= levels.high) {
        contour(&blanket, levels, mesh);
    }
    mesh_find_normals(mesh);
    free(blanket.bands);
}
