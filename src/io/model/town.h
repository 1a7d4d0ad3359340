/* Many buildings on a map, put one by one on a site: reprojected, and stood on its ground. */
#ifndef IO_MODEL_TOWN_H
#define IO_MODEL_TOWN_H

#include "io/model/model.h"
#include "io/reprojection.h"

typedef struct Indices {
    size_t *at;
    size_t count, capacity;
} Indices;

/* Start from a request and a model, and close it whatever happens. */
typedef struct Town {
    const ModelRequest *request;
    Model *model;
    Reprojection reprojection;

    /* The building in hand. */
    Vec3 *points;
    size_t count, capacity;
    Indices rings;    /* where each ends, among the points */
    Indices polygons; /* where each ends, among the rings */
    bool failed;
    Bounds bases;   /* round those of the buildings that keep their altitude with no terrain */
    Bounds refused; /* round the buildings that are off the terrain */
} Town;

/* `system` is the file's own, or NULL if it is on the site's map. `sample` is a place in it. */
flurry_status town_open(Town *town, const char *system, Vec3 sample, flurry_error *error);

/* A building is given as polygons, each an outline and then its holes: x and y on the file's map,
 * and z in metres. */
void town_add_point(Town *town, Vec3 point);
void town_end_ring(Town *town);
void town_end_polygon(Town *town);

/* Each of these ends a building: one whose polygons are its plan, or one whose faces they are. */
flurry_status town_extrude(Town *town, const char *name, double height, flurry_error *error);
flurry_status town_build(Town *town, const char *name, flurry_error *error);

/* Passes `status` on, but fails if no building is on the terrain. */
flurry_status town_close(Town *town, flurry_status status, flurry_error *error);

#endif
