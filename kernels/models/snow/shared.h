/* What the snow's host code and kernels agree on. Lengths are in cells, and snow is counted in
 * whole units of mass, so that sums do not depend on their order. */
#ifndef MODELS_SNOW_SHARED_H
#define MODELS_SNOW_SHARED_H

#include "grid/shared.h"
#include "weather/snow_layers.h"

#ifdef __OPENCL_VERSION__
typedef long int64_t;
#endif

/* The units of volume in a voxel, and of mass in one that is full of nominal snow. */
#define FULL_VOXEL (1 << 24)

/* What the solids make of a voxel, in 16 bits. The host gives a floor's height in the low ones.
 * Once the surfaces have been listed, those say which of its column's segments the voxel is in. */
enum {
    GROUND_LEVELS = 1 << 11, /* the low bits are less than this */
    GROUND_FLOOR = 1 << 11,  /* snow can lie here */
    GROUND_SOLID = 1 << 12,
    GROUND_WALL_X = 1 << 13, /* no flake passes the low x face */
    GROUND_WALL_Y = 1 << 14,
    GROUND_TOUCHED = 1 << 15 /* a floor or a wall borders on it, however thin */
};

/* A column is divided into segments: a floor and the voxels above it, up to the next floor or
 * solid. A segment is named by the index of its Surface, or by one of these. */
enum { SEGMENT_SOLID = -1, SEGMENT_BOTTOMLESS = -2, SEGMENT_OUTSIDE = -3 };

enum { MOST_FLOORS = GROUND_LEVELS + SEGMENT_BOTTOMLESS }; /* in a column */

/* They are laid out as layout_of_columns has it. */
typedef struct SnowColumn {
    int first;     /* its lowest surface, or SEGMENT_SOLID if the block keeps none of it */
    int solid_top; /* the level from which no voxel is solid or touched */
    int snow_top;  /* and from which none is full of snow */
    int open_air;  /* and from which none is active; see snowpack_find_open_air */
} SnowColumn;

/* The ways out of a column, numbered 2 axis + end as the domain's sides are. */
enum { WAY_COUNT = 4 };

/* A floor and the snow on it. They are listed by column, x fastest, and upwards within one. */
typedef struct Surface {
    int64_t mass; /* with its water */
    int64_t volume;
    int64_t gain;          /* since it was last updated, from its own work item */
    uint32_t deposits;     /* and from others, by atomics */
    uint32_t moved_volume; /* of those, if they have come from another surface */
    int cell[3];           /* of the floor */
    int ceiling;           /* the first level above the segment */
    float floor;
    float height;          /* of the top of the snow */
    float sampled_height;  /* that height at the last reading */
    int beside[WAY_COUNT]; /* the segments that the snow surface leads into */
} Surface;

/* What stands round a floor. */
typedef struct FloorGeometry {
    float pitches[WAY_COUNT]; /* these two are as Floor has them */
    float crests[WAY_COUNT];
    float fence_offset[2]; /* on the map, from the nearest porous fence */
    float fence_bottom;    /* of its slats */
    float fence_top;
    float fence_porosity;
    float jet_excess;   /* the speed of its jets over that of the wind through it, less 1 */
    float roughness;    /* these three are in metres, and 0 on a roof */
    float stand_height; /* of vegetation that adds to that roughness */
    float plant_height; /* of all that holds snow */
    float frontal_area; /* of the plants, for a unit of ground */
} FloorGeometry;

/* The wind at a surface, as it was last read. Speeds are friction velocities, in m/s. */
typedef struct SurfaceWind {
    float mean[3];   /* of the mean wind along the snow surface */
    float turbulent; /* of the turbulence's energy */
    float height;    /* that the snow had then */
    float shelter;   /* the share of the snowfall that an overhang keeps off it */
} SurfaceWind;

/* The snow that blows over a surface. The first three members are there to be shown. */
typedef struct SaltationFlux {
    float friction_ratio; /* the friction velocity over its threshold */
    float growth;     /* m of depth a storm second that it has lately left; negative if it erodes */
    float flux[3];    /* kg/m/s, along the snow surface */
    uint32_t arrived; /* in the last step */
    int held;    /* what has arrived and not been sent on; it is negative if more has been sent */
    float loose; /* snow that has only just landed */
    uint32_t sublimated; /* and not yet booked */
    uint32_t over_edge;  /* that has run off an edge, and is about to be suspended */
    uint32_t crossed;    /* suspended snow that left the column for another grid in the last step */
    float due;           /* kg/m/s that the last step's wind could send on */
    float saturation;    /* the share of that which came, when it was last enough to tell */
    float settling_path; /* metres over which the flux has been dropping snow, as it leaves */
    float next_path;     /* the same in this step, which neighbours must not yet see */
    float entering_path; /* and of what comes from another grid */
} SaltationFlux;

/* What the snow's units of mass stand for. */
typedef struct MassScale {
    float unit;     /* kg/m2 */
    float density;  /* the nominal one */
    int is_uniform; /* all snow has that */
} MassScale;

/* What drives blown snow for one step. */
typedef struct TransportParameters {
    float cell;                /* m */
    float air_over_gravity;    /* kg s2/m4 */
    float gain;                /* from the wind as it was read to the friction on the snow now */
    float speed_over_friction; /* a cell above open snow */
    float crosswind;           /* the friction velocity of the wind that a section leaves out */
    Thresholds thresholds;
    MassScale scale;
    float drift_density;    /* of what is laid down */
    float sublimation_rate; /* the share of the blown snow that a metre of its way costs */
    int predicts; /* 1 if the weather has changed everywhere at once since the last step, else 0 */
    float repose; /* as a slope */
    float units_per_flux; /* that 1 kg/m/s takes through a column's side in this step */
    float speed_per_unit; /* m of depth a storm second, from one unit in this step */
    float storm_seconds;
    float step_ratio;    /* those over the last step's */
    float settled_share; /* of what a column holds, in each step */
    float loose_kept;    /* the share of the loose snow that has not bonded by the step's end */
    float supply;
    float supply_change;    /* of the fetch's share of a saturated flux, since the last step */
    float most_supply;      /* kg/m/s that the fetch can give */
    float suspended_supply; /* the share of the suspension that it keeps up */
    uint32_t seed;
    int suspends; /* 1 if the air carries snow, else 0 */
    int open_sides;
    int ground_goes_on;  /* beyond the sides, at the slope that it has there */
    int outflow_account; /* for what crosses them */
} TransportParameters;

/* A cell's part in the suspension, as bits. The copies in a block's ghosts have only the first. */
enum { AIR_CARRIES = 1, AIR_IS_OWN = 2 };

/* The largest values over all surfaces, as the bits of floats. */
enum {
    READING_MOVE,
    READING_GROWTH,
    READING_FLUX,
    READING_DEPTH,
    READING_SHIFT,
    READING_OVERFLOW,
    READING_COUNT
};

/* Surfaces, or faces, that one work item reads. */
enum { SURFACES_PER_READER = 256 };

typedef struct Flake {
    float x, y, z;
    uint32_t amount; /* 0 for an empty slot */
} Flake;

/* That flakes are sorted into. */
enum { FLAKE_BINS = 2048 };

/* A face through which flakes enter: on the top, or on an open side. */
typedef struct InjectionFace {
    int cell[3];       /* just inside it */
    int side;          /* 2 axis + end */
    float owed;        /* the part of a flake that has flowed in since the last was injected */
    uint32_t serial;   /* flakes injected so far */
    uint32_t injected; /* in this step */
    uint32_t queued;   /* flakes injected before its own, among the top's or among the sides' */
} InjectionFace;

/* The ledger's accounts are 64-bit, as a low and a high word: OpenCL 1.2 has no wider atomics.
 * The last three are net sums, of frost and sublimation and between nested grids, and wrap round
 * when they are negative. */
enum {
    ACCOUNT_INITIAL = 0,
    ACCOUNT_FALLEN = 2,
    ACCOUNT_BLOWN_IN = 4,
    ACCOUNT_PAINTED = 6,
    ACCOUNT_LEFT = 8,
    ACCOUNT_RAIN = 10,
    ACCOUNT_MELTED = 12,
    ACCOUNT_SUBLIMATED = 14,
    ACCOUNT_TO_COARSER = 16,
    ACCOUNT_TO_FINER = 18,
    ACCOUNTS_END = 20,
    COUNTER_TOP_INJECTED = ACCOUNTS_END,
    COUNTER_SIDE_INJECTED,
    COUNTER_COUNT
};

typedef struct Snowfall {
    float flakes_per_cell;
    float fall_speed; /* m/s */
    uint32_t amount;  /* of a flake injected now */
    uint32_t seed;
    uint32_t capacity; /* slots for flakes */
    int open_sides;    /* bit 2 axis + end: flakes leave there */
    int is_nested;     /* its sides and top stand in the wind of another grid */
    int has_open_top;  /* air crosses it */
    int is_moore;      /* an obstacle has 26 active neighbours, and else 6 */
} Snowfall;

/* How a finer grid lies over a column: the share of its area, in the low bits, and whether that
 * includes its centre. Such a column is void: it only shows the wind the finer grid's snow. */
enum { COVER_WHOLE = 987, COVER_VOID = 1 << 10 };

/* Of some snow on a column, the part that the finer grid accounts for. */
#define COVERED_PART(mass, cover) ((mass) * ((cover) % COVER_VOID) / COVER_WHOLE)

/* What is told of a surface: cells of depth, those that its mass would fill as nominal snow, kg/m3,
 * and the threshold in m/s. All are 0 where there is no snow. */
enum { SURFACE_DEPTH, SURFACE_MASS, SURFACE_DENSITY, SURFACE_THRESHOLD };

/* Snow laid by hand, or at the start. */
typedef struct Deposit {
    float centre[3];
    float radius; /* infinite for an even layer */
    float depth;  /* negative digs */
    int account;
    uint32_t seed;
} Deposit;

#endif
