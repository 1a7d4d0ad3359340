/* Snowfall as its mean, for steps that are too long for flakes. */
#ifndef MODELS_SNOW_MEAN_SNOWFALL_H
#define MODELS_SNOW_MEAN_SNOWFALL_H

#include "models/snow/suspension.h"

typedef struct MeanSnowfall {
    const Suspension *suspension;
    Program *program; /* made on first use */
} MeanSnowfall;

/* Finds what overhangs keep off each surface, in a wind that has just been read. */
void mean_snowfall_find_shelter(MeanSnowfall *snowfall);

/* Lets so many kg/m2 fall into the surfaces' deposits, and books them in `counters`. */
void mean_snowfall_let_fall(MeanSnowfall *snowfall, double mass, Buffer *counters, uint32_t step);

#endif
