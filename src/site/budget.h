/* How many cells a domain may have, and the sizes that they come in. */
#ifndef SITE_BUDGET_H
#define SITE_BUDGET_H

#include "scene/settings.h"

/* Cells finer than these add little: over the lowest obstacle, and over a bare terrain's pixel. */
enum { MOST_CELLS_UP = 12, MOST_CELLS_A_PIXEL = 2 };

/* For one grid, or for all the levels of nested ones. */
double budget_of(const Settings *settings, bool is_nested);

/* For each margin. It is the same whatever is run within them. */
double budget_of_margin(const DomainSettings *domain);

/* The least of 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6 and 7.5, times a power of ten, that is no less than
 * a length; and the least that is more. */
double round_cell(double length);
double next_round_cell(double length);

/* Of a domain with a size and a cell. */
double cells_of_domain(const DomainSettings *domain);

#endif
