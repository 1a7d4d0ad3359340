/* Movers in a checkpoint. */
#ifndef MOVERS_KEEP_H
#define MOVERS_KEEP_H

#include "base/archive.h"
#include "movers/coupling.h"

/* To be read, they must have been enlisted as they were. */
void movers_keep(Movers *movers, Coupling *coupling, Archive *archive);

#endif
