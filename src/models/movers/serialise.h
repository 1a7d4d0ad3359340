/* Movers in a checkpoint. */
#ifndef MODELS_MOVERS_SERIALISE_H
#define MODELS_MOVERS_SERIALISE_H

#include "base/archive/archive.h"
#include "sim/coupling/immersed_boundary.h"

/* To be read, they must have been enlisted as they were. */
void movers_serialise(Movers *movers, Coupling *coupling, Archive *archive);

#endif
