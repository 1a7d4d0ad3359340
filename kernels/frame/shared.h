/* What the display's host code and kernels agree on. Lengths are in cells. */
#ifndef FRAME_SHARED_H
#define FRAME_SHARED_H

enum { QUANTITY_VORTICITY, QUANTITY_SCALAR, QUANTITY_SPEED };

/* Texels on a plane through a grid, whose first cell has its middle at (0, 0, 0). */
typedef struct TexelPlane {
    int width, height;
    float first[3];
    float across[3], up[3]; /* from one to the next */
} TexelPlane;

/* A quantity on a plane through the wind's cells. */
typedef struct Cut {
    int quantity;
    TexelPlane plane;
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

/* The levels take turns with the slots, so that any leading part of those has a share of each. */
typedef struct FlakeSample {
    int first, count; /* of the block's slots */
    int level, level_count;
    float at_edges; /* the share that is shown at a finer level's sides and top */
    float ramp;     /* from there to where all are */
    float size[3];  /* of the level */
} FlakeSample;

/* In the domain's cells. */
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
} Wisps;

#endif
