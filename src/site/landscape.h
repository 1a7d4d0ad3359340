/* A terrain, as a renderer is given it. */
#ifndef SITE_LANDSCAPE_H
#define SITE_LANDSCAPE_H

#include "flurry/frame.h"
#include "site/solids.h"

/* Start from {0}. */
typedef struct Landscape {
    Mesh ground;
    Mesh surroundings;
    flurry_terrain view;
    bool is_made;
    double mean_height; /* of the ground, from the domain's bottom */
} Landscape;

/* Makes none for a world without a terrain, and in 2D, where a terrain is cut as any solid. */
flurry_status landscape_make(Landscape *landscape, const Site *site, const GridShape *shape,
                             const Solids *solids, flurry_error *error);
void landscape_free(Landscape *landscape);

#endif
