/* The wind in a checkpoint. */
#ifndef MODELS_WIND_SERIALISE_H
#define MODELS_WIND_SERIALISE_H

#include "base/archive/archive.h"
#include "models/wind/tracers.h"

/* To be read, it needs its settings and the grid's open fractions as they were. */
void wind_serialise(Wind *wind, Archive *archive);

void tracers_serialise(Tracers *tracers, Archive *archive);

#endif
