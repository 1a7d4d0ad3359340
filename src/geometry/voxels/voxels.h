/* Solids as the models need them: how open each face is to the wind, and where snow can lie. */
#ifndef GEOMETRY_VOXELS_VOXELS_H
#define GEOMETRY_VOXELS_VOXELS_H

#include "geometry/voxels/lattice.h"

typedef struct VoxelShape {
    int size[AXIS_COUNT];
    int periodic[AXIS_COUNT];
    double cell;        /* m */
    bool has_ground;    /* the bottom of the domain is a floor */
    int narrowest_face; /* faces less open than this, out of 255, are closed */
    Slab slab;          /* whose cells this rank holds */
} VoxelShape;

enum { WEST, EAST, SOUTH, NORTH, HEADING_COUNT };

/* A place where the centre line of a column meets a surface that faces up into the air. Lengths
 * are in cells from the domain's lowest corner. */
typedef struct Floor {
    int cell[AXIS_COUNT];
    float height;

    /* For drawing: the point of this surface that stands for the column, which is on the centre
     * line unless a ridge passes by; and where the surface, or else the column, ends from there. */
    float anchor[3];
    float rims[HEADING_COUNT][3];
    int32_t beside[HEADING_COUNT]; /* the floor that the surface goes on to, or -1 */
    /* Where the surface ends or steps down before the next column: how steeply it falls that way
     * itself. Infinite where it slopes on to there. */
    float pitches[HEADING_COUNT];
    /* The top of a wall or a step, however thin, that stands before the next column's centre; 0 if
     * there is none. */
    float crests[HEADING_COUNT];
} Floor;

/* In `beside`, for drawing: the surface goes on, but on another grid. */
enum { FLOOR_CUT = -2 };

/* A floor's height is that of its surface to within this many cells. */
#define FLOOR_TOLERANCE 0.01

/* How snow sees a cell, by its centre line. */
enum {
    VOXEL_SOLID = 1,
    VOXEL_WALL_X = 2, /* no flake passes its low x face */
    VOXEL_WALL_Y = 4
};

typedef struct Voxels {
    VoxelShape shape;
    double solid_volume; /* m3, with the sealed air inside solids */

    int held[AXIS_COUNT];        /* the size of the slab, which `open` and `marks` cover */
    uint8_t *open[AXIS_COUNT];   /* 0 to 255; an axis has one more face than cells */
    bool reaches[AXIS_COUNT][2]; /* the air touches that side of the domain */
    uint8_t *marks;              /* VOXEL_SOLID and so on */

    Floor *floors; /* the whole domain's, by column, x fastest, and upwards within one */
    size_t floor_count;
    size_t floor_capacity;
    size_t *first_floor; /* of each column, and one more entry for the end */
} Voxels;

/* The mesh is in metres from the lowest corner. False when memory runs out. */
bool voxels_make(Voxels *voxels, const VoxelShape *shape, const Mesh *mesh);

/* How much of each cell of the slab is solid, from 0 to 1. The caller frees them; NULL without
 * memory. */
float *voxels_solid_shares(const VoxelShape *shape, const Mesh *mesh);

/* Once the device has the arrays of cells and faces, only the floors are needed. */
void voxels_keep_only_floors(Voxels *voxels);
void voxels_free(Voxels *voxels);

static inline size_t voxels_column(const Voxels *voxels, int x, int y) {
    return x + (size_t)voxels->shape.size[AXIS_X] * y;
}

/* Whether the slab reaches that end of the domain. */
static inline bool voxels_has_side(const Voxels *voxels, int axis, int end) {
    return axis != voxels->shape.slab.axis || voxels->shape.slab.margins[end] == 0;
}

/* A rectangle of columns, along x and y. The ends are not in it. */
typedef struct Columns {
    int first[2];
    int end[2];
} Columns;

/* The least that holds as much as the domain has of what lies between some points, in cells. */
Columns voxels_columns_under(const Voxels *voxels, const Vec3 *points, size_t count);

/* A run of indices into `floors`. The end is not in it. */
typedef struct Floors {
    size_t first, end;
} Floors;

static inline Floors voxels_floors_in_row(const Voxels *voxels, const Columns *columns, int y) {
    return (Floors){voxels->first_floor[voxels_column(voxels, columns->first[AXIS_X], y)],
                    voxels->first_floor[voxels_column(voxels, columns->end[AXIS_X], y)]};
}

/* The index in open[axis] of the face on the low side of a cell. */
static inline size_t voxels_face(const Voxels *voxels, int axis, const int cell[AXIS_COUNT]) {
    const int *size = voxels->held;
    const int faces[] = {size[0] + (axis == 0), size[1] + (axis == 1), size[2] + (axis == 2)};
    return cell_index(faces, cell);
}

/* The highest of a column, or -1 if it has none. */
static inline ptrdiff_t voxels_top_floor(const Voxels *voxels, size_t column) {
    const size_t end = voxels->first_floor[column + 1];
    return end > voxels->first_floor[column] ? (ptrdiff_t)end - 1 : -1;
}

#endif
