/* The same wind on a grid with cells twice as large. Its steady flow is a cheap start for the fine
 * one's: an iteration costs an eighth, and goes twice as far. */
#ifndef MODELS_WIND_COARSE_WIND_H
#define MODELS_WIND_COARSE_WIND_H

#include "models/wind/state.h"

/* It must stay where it is. */
typedef struct CoarseWind {
    Grid grid;
    Wind wind;
    Program *program;
} CoarseWind;

/* Whether enough of a grid would be left. */
bool coarse_wind_is_possible(const GridShape *fine);

/* On `device`, which may be a temporary one. */
void coarse_wind_init(CoarseWind *coarse, const Wind *fine, Device *device);

/* Replaces the fine flow with its own, which has then to be projected. */
void coarse_wind_prolong(const CoarseWind *coarse, Wind *fine);

#endif
