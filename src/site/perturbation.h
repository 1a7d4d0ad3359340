/* domain.perturbation: grids that have been laid are shifted, turned or refined, while the site and
 * its wind stay where they are. Moving the site instead would show little, as fitted grids follow
 * it. */
#ifndef SITE_PERTURBATION_H
#define SITE_PERTURBATION_H

#include "site/refinement.h"

/* Refuses one that would change the problem and not only its grids, as by moving a wall. The error
 * has the cause alone. The site's levels are still as they were laid. */
flurry_status perturbation_check(const Site *site, const BoundingBoxes *boxes,
                                 const PerturbationSettings *perturbation, flurry_error *error);

/* Gives the levels the scene's own, if it has one. */
flurry_status perturbation_apply(Site *site, const BoundingBoxes *boxes,
                                 const Refinement *refinement, flurry_error *error);

#endif
