/* A lattice of samples, five to a cell's edge, whose links the triangles cut.
 *
 * Air is what the open sky can reach through uncut links, and all else is solid. So it does not
 * matter whether a mesh is closed, how it is wound, whether its parts overlap or how thin they are.
 * Only cells that a triangle comes near store their samples. */
#ifndef GEOMETRY_VOXELS_LATTICE_H
#define GEOMETRY_VOXELS_LATTICE_H

#include "geometry/cells.h"
#include "geometry/mesh.h"
#include "geometry/voxels/samples.h"
#include "geometry/voxels/slab.h"

enum { BELOW, ABOVE };

typedef struct CutCell {
    SampleSet cut[AXIS_COUNT];
    SampleSet air;
    /* From each sample to the nearest surface within one link below and above it: 0 for none, else
     * 1 to 255 over the link's length. So heights are exact, not rounded to samples. */
    uint8_t surface[2][CELL_SAMPLES];
} CutCell;

/* A cell's entry is one of these, or else the index of its CutCell. */
enum { PLAIN_SOLID = -1, PLAIN_AIR = -2 };

typedef struct Lattice {
    Slab slab;
    int size[AXIS_COUNT]; /* of that, in cells */
    int32_t *cells;       /* x fastest */
    bool *roofed;         /* a column: something lies on its centre line above the last sample */
    CutCell *cut_cells;
    size_t cut_count;
    size_t cut_capacity;
} Lattice;

/* Cuts the links with a mesh given in metres from the lowest corner. In 2D all samples lie in the
 * plane through the middle of the one cell along y. Every cell is then still solid. These return
 * false when memory runs out; the lattice can be freed either way. */
bool lattice_cut(Lattice *lattice, const int size[AXIS_COUNT], const Slab *slab, double cell,
                 const Mesh *mesh);

/* Marks the air: the largest region under open sky, or the largest of all if none is. */
bool lattice_flood(Lattice *lattice);

void lattice_free(Lattice *lattice);

/* NULL for a plain cell. */
static inline CutCell *lattice_cut_cell(const Lattice *lattice, size_t index) {
    return lattice->cells[index] >= 0 ? &lattice->cut_cells[lattice->cells[index]] : NULL;
}

/* Where the samples in the middle of a column stand, in cells: a hair off its centre. */
Vec3 lattice_centre_line(int x, int y);

SampleSet lattice_air(const Lattice *lattice, size_t index);

/* The samples of the next cell along an axis that uncut links join to `from`, in cell `index`. */
SampleSet lattice_cross(const Lattice *lattice, size_t index, SampleSet from, int axis,
                        int direction);

/* How far, in links, a sample's own stretch of its vertical line reaches: to a surface if there is
 * one, else half way to the next sample. `cut_cell` may be NULL. */
static inline double lattice_reach(const CutCell *cut_cell, int sample, int side) {
    const int code = cut_cell ? cut_cell->surface[side][sample] : 0;
    return code ? (code - 1) / 254.0 : 0.5;
}

#endif
