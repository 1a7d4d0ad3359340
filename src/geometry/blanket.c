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

static int top_level(const Blanket *blanket, size_t floor) {
    return (int)ceil(top_of(blanket, floor) * LEVELS_PER_CELL) - 1;
}

/* The lowest top among the snow on the same surface in the eight columns round a floor. */
static int lowest_top_around(const Blanket *blanket, const Floor *floor) {
    const Floor *floors = blanket->voxels->floors;
    int level = INT32_MAX;
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        const int32_t next = floor->beside[heading];
        if (next < 0) {
            continue;
        }
        const int32_t *turns = &floors[next].beside[heading < SOUTH ? SOUTH : WEST];
        const int32_t around[] = {next, turns[0], turns[1]};
        for (size_t index = 0; index < COUNT_OF(around); index++) {
            if (around[index] >= 0 && blanket->depths[around[index]] > 0) {
                level = min_int(level, top_level(blanket, (size_t)around[index]));
            }
        }
    }
    return level;
}

/* Returns the levels that any band covers. */
static Band find_bands(const Blanket *blanket) {
    const Voxels *voxels = blanket->voxels;
    Band all = {INT32_MAX, INT32_MIN};
    for (size_t column = 0; column < cell_stride(voxels->shape.size, AXIS_Z); column++) {
        int clear = INT32_MIN; /* the lowest level that leaves a gap above the band below */
        for (size_t at = voxels->first_floor[column]; at < voxels->first_floor[column + 1]; at++) {
            const Floor *floor = &voxels->floors[at];
            Band band = {1, 0};
            if (blanket->depths[at] > 0) {
                band.high = max_int(top_level(blanket, at), clear);
                band.low = min_int(band.high - 1, (int)ceilf(floor->height * LEVELS_PER_CELL) - 1);
                band.low = max_int(min_int(band.low, lowest_top_around(blanket, floor)), clear);
                clear = band.high + 2;
                all = (Band){min_int(all.low, band.low), max_int(all.high, band.high)};
            }
            blanket->bands[at] = band;
        }
    }
    return all;
}

/* The band of a column that shares a level with `levels` and is nearest to `level`, or -1. */
static ptrdiff_t band_in(const Blanket *blanket, int x, int y, Band levels, int level) {
    const Voxels *voxels = blanket->voxels;
    if (x < 0 || y < 0 || x >= voxels->shape.size[AXIS_X] || y >= voxels->shape.size[AXIS_Y]) {
        return -1;
    }
    const size_t column = voxels_column(voxels, x, y);
    ptrdiff_t found = -1;
    for (size_t at = voxels->first_floor[column]; at < voxels->first_floor[column + 1]; at++) {
        const Band band = blanket->bands[at];
        const bool shares = max_int(band.low, levels.low) <= min_int(band.high, levels.high);
        found = shares && (found < 0 || band.high < level) ? (ptrdiff_t)at : found;
    }
    return found;
}

static Vec3 over_anchor(const Blanket *blanket, size_t floor, double rise) {
    return vec3_add(vec3_from_floats(blanket->voxels->floors[floor].anchor), vec3(0, 0, rise));
}

/* Whether the snow on two floors side by side is one body: on one surface, or drifted over a step.
 */
static bool runs_on(const Blanket *blanket, size_t floor, size_t other, int heading) {
    const Floor *floors = blanket->voxels->floors;
    return floors[floor].beside[heading] == (int32_t)other ||
           (top_of(blanket, other) > floors[floor].height &&
            top_of(blanket, floor) > floors[other].height);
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
        const double share =
            band.high > band.low ? (double)(level - band.low) / (band.high - band.low) : 0.5;
        const double rise = lerp(-burial, depth - fmin(shoulder, depth / 5), share);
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
    const size_t floor =
        (size_t)band_in(blanket, node[AXIS_X] - 1, node[AXIS_Y] - 1, (Band){level, level}, level);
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
    mesh_clear(mesh);
    Blanket blanket = {voxels, depths, array_new(voxels->floor_count, sizeof(Band)), 0};
    mesh->failed = !blanket.bands;
    const Band levels = blanket.bands ? find_bands(&blanket) : (Band){1, 0};
    if (levels.low <= levels.high) {
        contour(&blanket, levels, mesh);
    }
    mesh_find_normals(mesh);
    free(blanket.bands);
}
