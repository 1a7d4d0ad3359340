/* The wind in a checkpoint. */
#ifndef WIND_KEEP_H
#define WIND_KEEP_H

#include "base/archive.h"
#include "wind/tracers.h"

/* To be read, it needs its settings and the grid's open fractions as they were. */
void wind_keep(Wind *wind, Archive *archive);

void tracers_keep(Tracers *tracers, Archive *archive);

#endif
