/* The snow in a checkpoint. */
#ifndef MODELS_SNOW_SERIALISE_H
#define MODELS_SNOW_SERIALISE_H

#include "base/archive/archive.h"
#include "models/snow/snow.h"

/* To be read, it needs its settings and its ground as they were. */
void snow_serialise(Snow *snow, Archive *archive);

#endif
