/* The snow that has settled: a mass and its layers on each surface. */
#ifndef MODELS_SNOW_SNOWPACK_H
#define MODELS_SNOW_SNOWPACK_H

#include "grid/grid.h"
#include "models/snow/shared.h"
#include "scene/settings.h"

/* What the snow lies on. */
typedef struct SnowGround {
    uint16_t *cells;             /* GROUND_ bits, as grid_scatter takes them */
    FloorGeometry *surroundings; /* of each of the domain's floors */
    float *depths; /* in cells at the start, on each of those; NULL for `snow.depth` on all */
} SnowGround;

typedef struct Snowpack {
    Grid *grid;
    const SnowSettings *settings;
    Program *program;
    Program *faces_program;
    Program *slide_program;
    Buffer *ground;   /* GROUND_ bits */
    Buffer *columns;  /* SnowColumn, of the block and its ghosts; see snowpack_set_ground */
    Buffer *counters; /* the ledger, and the flakes injected in a step */
    Buffer
        *surfaces;   /* Surface: the block's, in the order of the voxels' floors; then its halos' */
    Buffer *numbers; /* of each of those among the domain's floors */
    Buffer *surroundings; /* these two of each of the block's own */
    Buffer *layers;
    Buffer *overflow; /* a float: 1 once snow has been lost at the top of the domain */
    Buffer *depths;   /* room for a float on each of the domain's */
    Buffer *covers;   /* COVER_ bits of each column of the domain; NULL with no finer grid */
    const uint16_t *covers_on_host;
    int surface_count;  /* the block's own */
    size_t floor_count; /* the domain's */
    bool has_overhangs; /* some column has more than one */
    HaloLists halo_lists;
    double movement;  /* the most cells that the snow surface has lately moved in a step */
    double unshaped;  /* and may have moved since the wind was last shaped */
    bool blocks_wind; /* as the grid's open fractions have it */
} Snowpack;

/* The arguments of SEGMENTS in kernels/models/snow/surface.cl. */
#define SEGMENTS(snowpack) (snowpack)->ground, (snowpack)->columns

static inline int snowpack_cover_of(const Snowpack *snowpack, const int *cell) {
    const size_t column = cell[AXIS_X] + (size_t)snowpack->grid->shape.size[AXIS_X] * cell[AXIS_Y];
    return snowpack->covers_on_host ? snowpack->covers_on_host[column] : 0;
}

/* Of two floors' cells: by column, x fastest, and upwards within one. */
static inline bool floor_comes_before(const int *a, const int *b) {
    return a[AXIS_Y] != b[AXIS_Y]   ? a[AXIS_Y] < b[AXIS_Y]
           : a[AXIS_X] != b[AXIS_X] ? a[AXIS_X] < b[AXIS_X]
                                    : a[AXIS_Z] < b[AXIS_Z];
}

/* How many surfaces to plan for, before the solids are known. */
size_t snowpack_likely_surfaces(const Layout *layout);

double snowpack_bytes(const Layout *layout);
double snowpack_depths_bytes(const Layout *layout); /* its part of that */

/* surfaces.c: the snowpack starts bare, in fields that have been allocated. */
void snowpack_init(Snowpack *snowpack, Grid *grid, const SnowGround *ground,
                   const SnowSettings *settings, const SnowLayers *bare);

/* surfaces.c: for solids that have changed. The snow is stacked anew on what is there now, and a
 * floor in a column that had none gets the layers of `bare`.
 *
 * A block keeps copies of the surfaces in its halos, so that snow can be sent across a block
 * boundary. The columns beyond count as solid, which ends every path. */
void snowpack_set_ground(Snowpack *snowpack, const SnowGround *ground, const SnowLayers *bare);

MassScale snowpack_scale(const Snowpack *snowpack);

/* These two fill the first scratch array, in units of FULL_VOXEL: with the volume of snow in each
 * voxel of those layers, and with the mass in every voxel. */
Buffer *const *snowpack_find_volumes(const Snowpack *snowpack, const Layout *layers);
Buffer *const *snowpack_spread_masses(const Snowpack *snowpack);

/* The surfaces take up the masses in that array. Once they have been given
 * their layers, the second stacks them anew. */
void snowpack_take_masses(const Snowpack *snowpack);
void snowpack_restack(const Snowpack *snowpack);

/* Of the whole domain, in units. It waits for the device. */
uint64_t snowpack_mass(const Snowpack *snowpack);

/* A copy of an element for each of the block's own surfaces, which the caller frees; NULL if the
 * device has failed. */
void *snowpack_read(const Snowpack *snowpack, const Buffer *buffer, size_t element_bytes);

/* surfaces.c: `buffer` if it holds an element for each surface, and else a new one that does. */
Buffer *snowpack_fit_buffer(const Snowpack *snowpack, Buffer *buffer, size_t element_bytes);

/* With those of the halos. */
static inline size_t snowpack_held_surfaces(const Snowpack *snowpack) {
    return (size_t)snowpack->surface_count + snowpack->halo_lists.halos[0] +
           snowpack->halo_lists.halos[1];
}

/* The columns that a block knows of. */
static inline Layout snowpack_columns(const Snowpack *snowpack) {
    return layout_widen(&snowpack->grid->layout, HALO + 1);
}

static inline Range range_columns(const Layout *layout) {
    return (Range){{layout->size[AXIS_X], layout->size[AXIS_Y], 1}, GROUP_XY, 0};
}

/* An item for each SURFACES_PER_READER. */
static inline Range snowpack_readers(const Snowpack *snowpack) {
    return range_sparse((size_t)snowpack->surface_count / SURFACES_PER_READER + 1);
}

static inline Range snowpack_range(const Snowpack *snowpack) {
    return range_list((size_t)snowpack->surface_count);
}

/* Takes effect with the next snowpack_update. */
void snowpack_lay(Snowpack *snowpack, const Deposit *laid);

/* Adds so many cells of depth to each floor, and books them in that account; or takes them away. */
void snowpack_change_depths(Snowpack *snowpack, const float *changes, int account);

/* Fills `depths`, in cells. */
void snowpack_list_depths(const Snowpack *snowpack);

/* The same with any of the SURFACE_ values. */
void snowpack_list(const Snowpack *snowpack, int which, Thresholds thresholds);

/* Hands what has been deposited on the halos to their owners. snowpack_update does so too. */
void snowpack_pass_deposits(const Snowpack *snowpack);

/* Takes in what the surfaces have gained and lost. */
void snowpack_update(const Snowpack *snowpack);

/* Lets settled snow slide towards its angle of repose, in degrees. `open_land_depth` is the depth
 * in metres that lies on open land. */
void snowpack_slide(const Snowpack *snowpack, double repose, double open_land_depth);

/* Whether any has been lost at the top of the domain. It waits for the device. */
bool snowpack_has_overflowed(const Snowpack *snowpack);

/* Finds the height in each column above which no voxel is active. */
void snowpack_find_open_air(const Snowpack *snowpack);

/* Call once a step. It keeps the grid's open fractions those of the solids and, if `blocks`, the
 * snow, to within a small part of a cell. */
void snowpack_update_openings(Snowpack *snowpack, bool blocks);

/* The same at once, however little the snow has moved. */
void snowpack_set_openings(Snowpack *snowpack, bool blocks);

#endif
