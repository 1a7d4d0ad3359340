/* Where nested grids lie, as the host tells the kernels. */
#ifndef FRAME_PLACEMENT_H
#define FRAME_PLACEMENT_H

/* Where a grid lies in another. */
typedef struct GridPose {
    float corner[3];
    float cosine, sine; /* of its turn about z */
    float cell;
} GridPose;

/* A level among the nested grids. */
typedef struct LevelPlacement {
    GridPose own;        /* in the domain, in metres */
    GridPose child;      /* the next finer level, in this one's cells */
    float child_size[3]; /* in its own; 0 if there is none */
} LevelPlacement;

#endif
