/* What joins a grid's snow to that of the grids round it and within it. */
#ifndef MODELS_SNOW_NESTING_STATE_H
#define MODELS_SNOW_NESTING_STATE_H

#include "device/kernel.h"
#include "models/snow/nesting/shared.h"

typedef struct Snow Snow;

/* One grid's end of a pair. */
typedef struct SnowLink {
    Snow *other;         /* NULL if there is no such grid */
    GridMapping mapping; /* to that */
    Buffer *transit;     /* TRANSIT_ floats, which the two share */
} SnowLink;

enum { LINK_COARSER, LINK_FINER, LINK_COUNT };

/* All zero for a grid on its own. Its buffers are made anew each step, so none of it is state. */
typedef struct SnowExchange {
    SnowLink links[LINK_COUNT];
    Program *program;
    Buffer *reports; /* ColumnReport, for each column of the domain */
    Buffer *tallies; /* TALLY_ sums of the block */
} SnowExchange;

#endif
