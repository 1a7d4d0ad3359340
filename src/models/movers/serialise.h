/* Movers in a checkpoint. */
#ifndef MODELS_MOVERS_SERIALISE_H
#define MODELS_MOVERS_SERIALISE_H

#include "base/archive/archive.h"
#include "models/movers/movers.h"

/* To be read, they must have been assembled as they were. */
void movers_serialise(Movers *movers, Archive *archive);

#endif
