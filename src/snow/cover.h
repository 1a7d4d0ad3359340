/* The snow that has settled: a mass on each surface, and an amount and two marks in each voxel. */
#ifndef SNOW_COVER_H
#define SNOW_COVER_H

#include "grid/grid.h"
#include "scene/settings.h"
#include "snow/shared.h"

typedef struct Cover {
    Grid *grid;
    Program *program;
    Program *faces_program;
    Program *slide_program;
    Buffer *ground;   /* GROUND_ bits */
    Buffer *shafts;   /* a voxel's surface, or SHAFT_SOLID or SHAFT_BOTTOMLESS */
    Buffer *amounts;  /* units of FULL_VOXEL */
    Buffer *filled;   /* bytes: 1 if solid or full */
    Buffer *marks;    /* MARK_ bits */
    Buffer *firsts;   /* a column's lowest surface */
    Buffer *counters; /* the ledger, and the births of a step */
    Buffer *surfaces; /* Surface, in the order of the voxels' floors */
    Buffer *depths;   /* room for a float on each */
    int surface_count;
    double pace;      /* the most cells that the bed has lately moved in a step */
    double unshaped;  /* and may have moved since the wind was last shaped */
    bool blocks_wind; /* as the grid's open fractions have it */
} Cover;

/* How many surfaces to plan for, before the solids are known. */
size_t cover_likely_surfaces(const Layout *layout);

double cover_bytes(const Layout *layout);

/* `ground` is a dense array of GROUND_ bits. The cover starts bare. */
void cover_init(Cover *cover, Grid *grid, const uint16_t *ground, Neighbours neighbours);

/* For solids that have changed. The snow is stacked anew on what is there now. */
void cover_set_ground(Cover *cover, const uint16_t *ground);

/* For amounts that have been written from outside: the surfaces take them up. */
void cover_restack(const Cover *cover);

/* `buffer` if it holds an element for each surface, and else a new one that does. */
Buffer *cover_fit_buffer(const Cover *cover, Buffer *buffer, size_t element_bytes);

static inline Range cover_range(const Cover *cover) {
    return range_line((size_t)cover->surface_count);
}

/* Takes effect with the next cover_settle. */
void cover_lay(Cover *cover, const Layer *layer);

/* Adds so many cells of depth to each surface, or takes them away, and books that as brushes do.
 * It waits for the device. */
void cover_change_depths(Cover *cover, const float *changes);

/* Fills `depths` with the depth on each surface, in cells. */
void cover_list_depths(const Cover *cover);

/* Takes in what the surfaces have gained and lost. */
void cover_settle(const Cover *cover);

/* Lets settled snow slide towards its angle of repose, in degrees. */
void cover_slide(const Cover *cover, double repose);

/* Marks obstacles and active voxels anew. */
void cover_mark(const Cover *cover);

/* Call once a step. It keeps the grid's open fractions those of the solids and, if `blocks`, the
 * snow. */
void cover_shape_wind(Cover *cover, bool blocks);

#endif
