/* What the display's host code and kernels agree on. Lengths are in cells. */
#ifndef FRAME_SHARED_H
#define FRAME_SHARED_H

enum { QUANTITY_VORTICITY, QUANTITY_SCALAR, QUANTITY_SPEED };

/* A quantity on a plane through the wind's cells. */
typedef struct Cut {
    int quantity;
    int axis;
    float place; /* along the axis */
    int width, height;
    float gain, bias; /* from the grid's own units to a share of the scale */
} Cut;

/* A layer of the tracers' cells. */
typedef struct DyeLayer {
    int width, height;
    int first;      /* the index of its first cell */
    int across, up; /* strides */
    int block;      /* cells along the edge of one of the glow's */
    int glow_width, glow_height;
} DyeLayer;

typedef struct Streamlines {
    int count;
    int length;                 /* points in each: an even number */
    float corner[3], extent[3]; /* of the box that they start in */
    float stride;               /* between points */
    float slowest;              /* m/s: a line ends in stiller air */
} Streamlines;

/* A wisp's life takes it this many strides, of a cell at most. */
enum { WISP_STRIDES = 14 };

typedef struct Wisps {
    int first, count; /* of the block's */
    int lives;        /* the time, in whole lives */
    float phase;      /* and the rest of it */
    float dense_flux; /* kg/m/s that show every wisp */
    float cell;       /* m */
} Wisps;

#endif
