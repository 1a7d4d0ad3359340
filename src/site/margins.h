/* The margins round a domain on a terrain: ever coarser grids, out to the edge of the land that
 * shapes its wind, and to level ground beyond. */
#ifndef SITE_MARGINS_H
#define SITE_MARGINS_H

#include "site/site.h"

/* Whether a scene's sides and top are those that margins take over. */
bool margins_are_wanted(const Site *site);

/* Once the domain has a size and a cell. It becomes nested. */
void margins_lay(Site *site);

/* The ground that a margin has: the terrain's mean over each column, faded. The caller frees its
 * heights. False without memory. */
bool margins_make_ground(const Site *site, const DomainSettings *margin, HeightField *ground);

#endif
