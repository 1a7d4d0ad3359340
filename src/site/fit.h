/* Fitting the domain to a site. */
#ifndef SITE_FIT_H
#define SITE_FIT_H

#include "site/site.h"

/* Fills in whatever `domain` leaves out of its origin, size, cell and turn. One that is given whole
 * is only held against the terrain. A domain that is fitted takes the shape `kept`, a checkpoint's,
 * unless that is NULL. */
flurry_status fit_domain(Site *site, const KeptGrids *kept, const Notifier *notifier,
                         flurry_error *error);

#endif
