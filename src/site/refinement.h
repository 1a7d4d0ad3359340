/* Nested grids within a domain, down to what the scene asks about. */
#ifndef SITE_REFINEMENT_H
#define SITE_REFINEMENT_H

#include "site/focus.h"

/* From a level's sides and top to those of the level round it, in the cells of that. */
enum { OUTER_CLEARANCE = 2 };

typedef struct Refinement {
    int levels; /* with 1, the rest means nothing */
    int ratio;
    double cell;   /* of the finest */
    double growth; /* of the room round the focus, over the least */
    Focus focus;
} Refinement;

/* `single_cell` is the finest that one grid could have in those bounds. */
flurry_status refinement_choose(const Site *site, const BoundingBoxes *boxes, const Bounds *domain,
                                double single_cell, Refinement *refinement, flurry_error *error);

/* Of a level, from 0 for the coarsest. */
double refinement_cell(const Refinement *refinement, int level);

/* Lists the finer levels in the site, once its domain has a size and the coarsest cell. */
void refinement_lay(Site *site, const Refinement *refinement);

#endif
