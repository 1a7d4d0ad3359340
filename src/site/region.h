/* The part of a site that a fitted domain covers. */
#ifndef SITE_REGION_H
#define SITE_REGION_H

#include "site/bounding_boxes.h"

/* `margins` is the share of the usual ones to leave. */
flurry_status region_choose(const Site *site, const BoundingBoxes *boxes, double margins,
                            Region *region, flurry_error *error);

/* That of a domain with a size. */
Region region_of_domain(const DomainSettings *domain);

/* In the world, round a 3D domain with a size. */
Bounds bounds_of_domain(const DomainSettings *domain);

/* The world heights of the lowest and the highest terrain in it: as cells of that spacing would
 * find them, or as they are. */
void region_sample_ground(const Terrain *terrain, const Region *region, double spacing, double *low,
                          double *high);
void region_measure_ground(const Terrain *terrain, const Region *region, double *low, double *high);

/* Where a level wind blows to, in the world. */
Vec3 region_downwind(const WindSettings *wind);

/* Says that something misses the terrain, and where that is. */
flurry_status region_refuse_off_terrain(const Terrain *terrain, const char *what,
                                        flurry_error *error);

#endif
