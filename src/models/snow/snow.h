/* Snow: flakes in the air, the snowpack that they settle into, and what the wind blows along it.
 * docs/snow.md gives the model. */
#ifndef MODELS_SNOW_SNOW_H
#define MODELS_SNOW_SNOW_H

#include "flurry/sim.h"
#include "models/snow/state.h"

/* Which of them are switched on. */
typedef struct Processes {
    bool snowfall;
    bool erosion;
    bool suspension;
    bool avalanches;
    bool sublimation;
} Processes;

/* What lies on a surface. */
typedef struct SnowAmount {
    double mass;  /* kg/m2 */
    double depth; /* m */
} SnowAmount;

/* Device memory that snow_init takes. */
double snow_bytes(const Layout *layout, const Settings *settings, const TimeScaling *scaling);

/* Lays the starting depth. `weather` may be NULL. `snow`, `settings` and `scaling` must stay where
 * they are; an automatic acceleration in `scaling` is kept up to date. */
void snow_init(Snow *snow, Grid *grid, const SnowGround *ground, const Settings *settings,
               const Weather *weather, Mixing mixing, TimeScaling *scaling);

/* Once there is a wind: fills the air with flakes, if `snowing`. */
void snow_start(Snow *snow, bool snowing);

/* After a change to the snowfall or the acceleration in the settings. */
void snow_follow_settings(Snow *snow);

/* For a storm that goes on from a checkpoint. The flakes are to be written afterwards. */
void snow_take_time_scaling(Snow *snow, const TimeScaling *scaling);

/* Call before each step of a run whose weather sets the snowfall and the acceleration. The air is
 * kept as snowy as they would have made it. */
void snow_follow_weather(Snow *snow, double acceleration, bool snowing);

/* Changes an automatic acceleration, in a run with no weather. */
void snow_accelerate(Snow *snow, double acceleration);

/* Ends a frozen wind for good. The acceleration starts again from 1. */
void snow_go_live(Snow *snow);

/* The wind has started afresh, so an automatic acceleration waits for it again. */
void snow_spin_up(Snow *snow);

/* For solids that have changed. Snow whose support has gone falls. */
void snow_set_ground(Snow *snow, const SnowGround *ground);

/* A Gaussian heap or, for a negative depth, pit, which takes effect with the next snowpack_update.
 * All lengths are in cells. */
void snow_paint(Snow *snow, Vec3 centre, double radius, double depth);

/* Adds so many cells of depth to each surface, or takes them away. The land upwind is taken to gain
 * `upwind` metres with them. It waits for the device. */
void snow_change_depths(Snow *snow, const float *changes, double upwind);

/* Whether snow has been added or taken away by hand since the start. */
bool snow_is_painted(const Snow *snow);

/* In wind seconds, as is a step's length. Nested grids take each step in turn, the coarsest first.
 */
double snow_longest_step(const Snow *snow);

/* step.c. A frozen wind is read when it has been brought up to date; a live one, by each step. */
void snow_step(Snow *snow, double seconds, const Airflow *air, Processes on);
void snow_read_wind(Snow *snow, const Airflow *air);

/* weathering.c: what time and the weather do to the snow that lies. The first takes a step's new
 * snow into the layers. The second takes effect with the next snowpack_update. */
void snow_layer_snowfall(Snow *snow, double fallen);
void snow_weather(Snow *snow, const Spell *spell);

Thresholds snow_thresholds(const Snow *snow);

/* Of a grid and all that are nested in it. The settled and the airborne are counted afresh; the
 * rest was booked as it happened. It waits for the device. */
flurry_ledger snow_ledger(const Snow *coarsest);

/* One for each of the domain's floors, on every rank. It waits for the device. The caller frees
 * them; NULL if the device has failed. */
SnowAmount *snow_read_amounts(const Snow *snow);

/* The same for one of the SURFACE_ values. */
float *snow_read_values(const Snow *snow, int which);

#endif
