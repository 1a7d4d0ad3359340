/* The snow that has settled: a mass on each surface, and an amount and two marks in each voxel. */
#ifndef MODELS_SNOW_SNOWPACK_H
#define MODELS_SNOW_SNOWPACK_H

#include "grid/grid.h"
#include "models/snow/shared.h"
#include "scene/settings.h"

/* What the snow lies on. */
typedef struct Substrate {
    uint16_t *cells;             /* GROUND_ bits, as grid_scatter takes them */
    float (*pitches)[WAY_COUNT]; /* of each of the domain's floors, as Floor has them */
} Substrate;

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
    Buffer *firsts;   /* the lowest surface of each column of the block and its ghosts; see
                         cover_set_ground */
    Buffer *counters; /* the ledger, and the births of a step */
    Buffer
        *surfaces; /* Surface: the block's, in the order of the voxels' floors; then its aprons' */
    Buffer *numbers;    /* of each of those among the domain's floors */
    Buffer *pitches;    /* of each of the block's own */
    Buffer *overflow;   /* a float: 1 once snow has been lost at the top of the domain */
    Buffer *depths;     /* room for a float on each of the domain's */
    int surface_count;  /* the block's own */
    size_t floor_count; /* the domain's */
    Strips strips;
    double pace;      /* the most cells that the bed has lately moved in a step */
    double unshaped;  /* and may have moved since the wind was last shaped */
    bool blocks_wind; /* as the grid's open fractions have it */
} Cover;

/* For a copy of the counters. */
static inline uint64_t account_get(const uint32_t *counters, int account) {
    return (uint64_t)counters[account + 1] << 32 | counters[account];
}

static inline void account_set(uint32_t *counters, int account, uint64_t amount) {
    counters[account] = (uint32_t)amount;
    counters[account + 1] = (uint32_t)(amount >> 32);
}

/* Of two floors' cells: by column, x fastest, and upwards within one. */
static inline bool floor_comes_before(const int *a, const int *b) {
    return a[AXIS_Y] != b[AXIS_Y]   ? a[AXIS_Y] < b[AXIS_Y]
           : a[AXIS_X] != b[AXIS_X] ? a[AXIS_X] < b[AXIS_X]
                                    : a[AXIS_Z] < b[AXIS_Z];
}

/* How many surfaces to plan for, before the solids are known. */
size_t cover_likely_surfaces(const Layout *layout);

double cover_bytes(const Layout *layout);
double cover_depths_bytes(const Layout *layout); /* its part of that */

/* The cover starts bare. */
void cover_init(Cover *cover, Grid *grid, const Substrate *ground, Neighbours neighbours);

/* For solids that have changed. The snow is stacked anew on what is there now.
 *
 * A block keeps copies of the surfaces in its aprons, so that snow can be sent across a seam. The
 * columns beyond count as solid, which ends every path. */
void cover_set_ground(Cover *cover, const Substrate *ground);

/* surfaces.c: counts the surfaces, and fills `firsts`, `numbers`, `pitches` and `strips`. */
void cover_number_surfaces(Cover *cover, const Substrate *ground);

/* For amounts that have been written from outside: the surfaces take them up. */
void cover_restack(const Cover *cover);

/* `buffer` if it holds an element for each surface, and else a new one that does. */
Buffer *cover_fit_buffer(const Cover *cover, Buffer *buffer, size_t element_bytes);

/* With those of the aprons. */
static inline size_t cover_held_surfaces(const Cover *cover) {
    return (size_t)cover->surface_count + cover->strips.aprons[0] + cover->strips.aprons[1];
}

/* The columns that `firsts` has. */
static inline Layout cover_columns(const Cover *cover) {
    return layout_widen(&cover->grid->layout, APRON + 1);
}

static inline Range cover_range(const Cover *cover) {
    return range_list((size_t)cover->surface_count);
}

/* Takes effect with the next cover_settle. */
void cover_lay(Cover *cover, const Layer *layer);

/* Adds so many cells of depth to each surface, or takes them away, and books that as brushes do.
 * It waits for the device. */
void cover_change_depths(Cover *cover, const float *changes);

/* Fills `depths`, in cells. */
void cover_list_depths(const Cover *cover);

/* Hands what has been deposited on the aprons to their owners. Settling does so too. */
void cover_pass_deposits(const Cover *cover);

/* Takes in what the surfaces have gained and lost. */
void cover_settle(const Cover *cover);

/* Lets settled snow slide towards its angle of repose, in degrees. `blanket` is the depth in metres
 * that lies on open land. */
void cover_slide(const Cover *cover, double repose, double blanket);

/* Whether any has been lost at the top of the domain. It waits for the device. */
bool cover_has_overflowed(const Cover *cover);

/* Marks obstacles and active voxels anew. */
void cover_mark(const Cover *cover);

/* Call once a step. It keeps the grid's open fractions those of the solids and, if `blocks`, the
 * snow. */
void cover_shape_wind(Cover *cover, bool blocks);

#endif
