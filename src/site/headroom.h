/* The room that a domain needs for its snow. */
#ifndef SITE_HEADROOM_H
#define SITE_HEADROOM_H

#include "site/bounding_boxes.h"

/* Metres of snow that are still to fall in a run after that storm time, at the rate of `settings`
 * or by the scene's weather. */
double headroom_snow_after(const Scene *scene, const Settings *settings, double storm_seconds);

/* Metres that lie on open land at the end of a run, at the most. */
double headroom_open_land_depth(const Scene *scene);

/* Refuses a domain with a size and a cell that cannot hold the snow which is certain to come. */
flurry_status headroom_check(const Site *site, const BoundingBoxes *boxes,
                             const DomainSettings *domain, double highest_ground,
                             flurry_error *error);

#endif
