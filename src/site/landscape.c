#include "site/landscape.h"

#include "geometry/surroundings.h"

flurry_status landscape_make(Landscape *landscape, const Site *site, const GridShape *shape,
                             const Solids *solids, flurry_error *error) {
    const Terrain *terrain = &site->terrain;
    if (!terrain->entity || shape->dimensions == 2) {
        return FLURRY_OK;
    }
    const Plot plot = solids_terrain_plot(shape);
    Mesh *ground = &landscape->ground;
    height_field_add_plot(&terrain->field, &plot, ground);
    surroundings_add(&terrain->field, &plot, &landscape->surroundings);
    mesh_find_normals(ground);
    mesh_find_normals(&landscape->surroundings);
    if (ground->failed || landscape->surroundings.failed) {
        return FAIL_MEMORY(error);
    }
    for (size_t vertex = 0; vertex < ground->vertex_count; vertex++) {
        landscape->mean_height += ground->positions[vertex][AXIS_Z] / (double)ground->vertex_count;
    }
    landscape->view = (flurry_terrain){mesh_view(ground), mesh_view(&landscape->surroundings),
                                       solids->first_of_terrain};
    landscape->is_made = true;
    return FLURRY_OK;
}

void landscape_free(Landscape *landscape) {
    mesh_free(&landscape->ground);
    mesh_free(&landscape->surroundings);
}
