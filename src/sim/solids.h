/* The scene's solid entities, as one mesh. */
#ifndef SIM_SOLIDS_H
#define SIM_SOLIDS_H

#include "geometry/mesh.h"
#include "sim/plan.h"

/* What one entity added. */
typedef struct Part {
    size_t triangle_count;
    Bounds bounds;
} Part;

typedef struct Solids {
    Mesh mesh;              /* in metres from the domain's lowest corner */
    Part *parts;            /* an entity */
    size_t entity_vertices; /* drawn walls follow these */
    size_t entity_triangles;
} Solids;

/* Reads the meshes that the scene names, and warns of entities that the grid will miss. */
flurry_status solids_make(Solids *solids, const Scene *scene, const Plan *plan,
                          const Notifier *notifier, flurry_error *error);
void solids_free(Solids *solids);

#endif
