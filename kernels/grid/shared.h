/* Where a block of cells lies in a padded array. Shared by host and device. */
#ifndef GRID_SHARED_H
#define GRID_SHARED_H

#ifdef __OPENCL_VERSION__
typedef uint uint32_t;
enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT };
#else
#include <stdint.h>
#endif

/* The face on a cell's low side has the cell's index, so an axis has one more face than cells, and
 * the last lies in the halo. */
typedef struct Layout {
    int size[3];
    int stride[3]; /* that of x is 1 */
    int low[3];    /* ghost layers before the first cell */
    int high[3];   /* and after the last */
    int first;     /* the index of cell (0, 0, 0) */
    int offset[3]; /* the global coordinates of that cell */
    int whole[3];  /* the cells of the domain */
    int periodic[3];
} Layout;

/* Whether another rank's block lies beyond the low end (0) or the high end (1) of an axis. */
#define HAS_NEIGHBOUR(layout, axis, end)                                        \
    ((end) ? (layout).offset[axis] + (layout).size[axis] < (layout).whole[axis] \
           : (layout).offset[axis] > 0)

/* The cells beyond a block boundary in which a block can follow a path. One more layer of ghosts
 * ends them.
 */
#define HALO 4

/* Layers of cells at a block's two ends, and where each end's lie in a message. */
typedef struct Crossing {
    int first[2];
    int layers[2];
    int place[2];
} Crossing;

/* Rows have room for this many cells, however few there are: the width of a tile. */
#define SHORTEST_ROW 32

/* A wholly open face. Open fractions are bytes, which keeps the pressure sweeps narrow. */
#define FACE_OPEN 255

/* Faces less open than about 5 % are closed. */
#define FACE_NARROWEST 13

/* Elements of an array that one team takes; see grid/lanes.cl. */
#define RUN_LENGTH 2048
#define MOST_LANES 16

#endif
