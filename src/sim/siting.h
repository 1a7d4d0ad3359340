/* A scene on its site: with its files read, its entities set on the ground and its domain fitted.
 */
#ifndef SIM_SITING_H
#define SIM_SITING_H

#include "scene/scene.h"
#include "sim/models.h"
#include "sim/terrain.h"

typedef struct Siting {
    const Scene *given;
    Scene scene; /* a copy, which owns only its entities and the points of those on the ground */
    Terrain terrain;
    Models models;
} Siting;

/* `scene` must outlive it. It is to be freed either way. */
flurry_status siting_make(Siting *siting, const Scene *scene, const Notifier *notifier,
                          flurry_error *error);
void siting_free(Siting *siting);

#endif
