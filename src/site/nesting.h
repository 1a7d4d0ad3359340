/* The grids round a domain's own, and within it. Each takes the wind at its sides and top from the
 * one before it: margins, the domain's, and then the finer ones. */
#ifndef SITE_NESTING_H
#define SITE_NESTING_H

#include "base/bounds.h"
#include "base/limits.h"
#include "grid/shape.h"
#include "scene/settings.h"

enum { MOST_MARGINS = 10 };

/* Beyond the land that shapes a site's wind, the ground of its margins fades to level. */
typedef struct Fade {
    Bounds land;   /* in plan, in a frame that is turned as the domain is */
    double length; /* m from there to where it is level */
    double height; /* of that level ground */
} Fade;

typedef struct Nesting {
    /* Grids for the wind alone, which no result shows; the outermost first. */
    DomainSettings margins[MOST_MARGINS];
    size_t margin_count;
    Fade fade;

    /* The levels after the domain's own; the coarsest first. */
    DomainSettings finer[MOST_LEVELS - 1];
    size_t finer_count;
} Nesting;

/* The grids of a checkpoint that is to be resumed. */
typedef struct KeptGrids {
    GridShape levels[MOST_LEVELS];
    size_t count;
    bool has_margins;
} KeptGrids;

/* Gives the sides and the top of a domain to the grid round it. */
static inline void nest_boundaries(BoundarySettings *boundaries) {
    for (int side = 0; side < AXIS_COUNT * END_COUNT; side++) {
        if (side != END_COUNT * AXIS_Z + END_LOW) {
            boundaries->at[side / END_COUNT][side % END_COUNT] =
                (Boundary){.kind = BOUNDARY_NESTED};
        }
    }
}

#endif
