/* The grid that a domain with a size comes to, in cells of some length. */
#ifndef SITE_DOMAIN_SHAPE_H
#define SITE_DOMAIN_SHAPE_H

#include "grid/shape.h"
#include "scene/settings.h"

/* Along each axis. They may be too many for an int. */
Vec3 domain_cells(const DomainSettings *domain, double cell);

/* It is not split among the ranks. */
GridShape domain_shape(const DomainSettings *domain, double cell);

#endif
