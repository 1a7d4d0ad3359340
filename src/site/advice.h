/* Warnings about a scene that will run, but not as its author meant. */
#ifndef SITE_ADVICE_H
#define SITE_ADVICE_H

#include "site/solids.h"

/* Entities that the grid will miss, and models of an unlikely size. */
void advise_on_entities(const Site *site, const GridShape *shape, const Solids *solids,
                        const Notifier *notifier);

/* Too few cells across an obstacle, and too much blockage. */
void advise_on_grid(const Site *site, const GridShape *shape, const Notifier *notifier);

/* Warns of a 2D world that the wind blows mostly across. */
void advise_on_section(const Scene *scene, const GridShape *shape, const Notifier *notifier);

#endif
