/* Snow: flakes in the air, and the cover that they settle into. docs/physics.md gives the model. */
#ifndef SNOW_SNOW_H
#define SNOW_SNOW_H

#include "flurry/controls.h"
#include "grid/state.h"
#include "snow/flakes.h"

typedef struct Snow {
    const Settings *settings;
    Cover cover;
    Flakes flakes;
    uint32_t layers_laid;
} Snow;

/* Device memory that snow_init takes. */
double snow_bytes(const Layout *layout, const Storm *storm);

/* Lays the starting depth. `ground` is a dense array of GROUND_ bits. `snow` and `settings` must
 * stay where they are. The air is filled later, by flakes_start, once there is a wind. */
void snow_init(Snow *snow, Grid *grid, const uint16_t *ground, const Settings *settings,
               const Storm *storm);

/* After a change to the snowfall or the acceleration in the settings. */
void snow_follow_settings(Snow *snow, Storm *storm);

/* A Gaussian heap or, for a negative depth, pit, which takes effect with the next cover_settle. All
 * lengths are in cells. */
void snow_paint(Snow *snow, Vec3 centre, double radius, double depth);

/* In seconds; infinite with no flakes. */
double snow_longest_step(const Snow *snow);

/* The settled and the airborne are counted afresh; the rest was booked as it happened. It waits for
 * the device. */
flurry_ledger snow_ledger(const Snow *snow);

void snow_list_state(const Snow *snow, FieldList *fields);

#endif
