/* The scene's solid entities, as one mesh. */
#ifndef SITE_SOLIDS_H
#define SITE_SOLIDS_H

#include "grid/shape.h"
#include "site/fence_mesh.h"
#include "site/site.h"

/* What one entity added. */
typedef struct Part {
    size_t triangle_count; /* that stand still */
    Bounds bounds;
    size_t first_moving, moving_count; /* its triangles in `moving` */
    bool is_outside;                   /* the domain, wholly */
} Part;

typedef struct Solids {
    Mesh mesh;              /* in metres from the domain's lowest corner */
    Part *parts;            /* for each of the entities that they were made of */
    size_t entity_vertices; /* drawn walls follow these, and then a copy of the boards */
    size_t entity_triangles;
    size_t first_of_terrain; /* among those */
    Panels panels;           /* of porous fences */
    Mesh boards;             /* which show them, and stop nothing */
    Mesh moving;             /* those that move, at rest; they are not in `mesh` */
} Solids;

/* No fewer than solids_make would give them. */
double solids_count_triangles(const Site *site, EntityList entities);

/* They are to be freed either way. */
flurry_status solids_make(Solids *solids, const Site *site, EntityList entities,
                          const GridShape *shape, flurry_error *error);

/* Adds an entity's box, sphere, cylinder and model. `placed` leads from its frame to the mesh's. */
void solids_add_shapes(Mesh *mesh, const Entity *entity, const MeshCache *meshes,
                       const Transform *placed);

/* The lattice on which the terrain is among the solids. It has a point over each column, as the
 * snow does, and ends with the domain. */
Plot solids_terrain_plot(const GridShape *shape);

/* Ends the mesh with the boards, once all that is solid is in it. */
void solids_add_boards(Solids *solids);

/* The mesh without them. It owns no memory. */
Mesh solids_without_boards(const Solids *solids);

void solids_free(Solids *solids);

#endif
