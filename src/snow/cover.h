/* The snow that has settled: an amount and two marks in each voxel. */
#ifndef SNOW_COVER_H
#define SNOW_COVER_H

#include "grid/grid.h"
#include "scene/settings.h"
#include "snow/shared.h"

typedef struct Cover {
    Grid *grid;
    Program *program;
    Buffer *ground;   /* GROUND_ bits */
    Buffer *amounts;  /* units of FULL_VOXEL */
    Buffer *deposits; /* on their way into `amounts`; zero between steps */
    Buffer *stirred;  /* a column: it has deposits */
    Buffer *fullness; /* COVER_ bytes */
    Buffer *beds;     /* see kernels/snow/bed.cl */
    Buffer *marks;    /* MARK_ bits */
    Buffer *counters; /* the ledger, and the flakes' pool */
    bool blocks_wind; /* as the grid's open fractions have it */
} Cover;

double cover_bytes(const Layout *layout);

/* `ground` is a dense array of GROUND_ bits. The cover starts bare. */
void cover_init(Cover *cover, Grid *grid, const uint16_t *ground, Neighbours neighbours);

/* For solids that have changed. The snow is stacked anew on what is there now. */
void cover_set_ground(const Cover *cover, const uint16_t *ground);

/* Takes effect with the next cover_settle. */
void cover_lay(const Cover *cover, const Layer *layer);

/* Takes in the deposits, then marks obstacles and active voxels anew. */
void cover_settle(const Cover *cover);

/* Sets the grid's open fractions from the solids and, if `blocks`, the snow. */
void cover_shape_wind(Cover *cover, bool blocks);

#endif
