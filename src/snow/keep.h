/* The snow in a checkpoint. */
#ifndef SNOW_KEEP_H
#define SNOW_KEEP_H

#include "base/archive.h"
#include "snow/snow.h"

/* To be read, it needs its settings and its ground as they were. */
void snow_keep(Snow *snow, Archive *archive);

#endif
