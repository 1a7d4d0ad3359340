#include "frame/landscape.h"

#include "frame/display.h"
#include "geometry/surroundings.h"

flurry_status landscape_make(Landscape *landscape, const Site *site, const Plan *plan,
                             const Solids *solids, const flurry_terrain **view,
                             flurry_error *error) {
    const Terrain *terrain = &site->terrain;
    *view = NULL;
    if (!terrain->entity || plan->shape.dimensions == 2) {
        return FLURRY_OK;
    }
    const Plot plot = solids_terrain_plot(plan);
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
    landscape->view = (flurry_terrain){
        sim_view_mesh(ground), sim_view_mesh(&landscape->surroundings), solids->first_of_terrain};
    *view = &landscape->view;
    return FLURRY_OK;
}

void landscape_free(Landscape *landscape) {
    mesh_free(&landscape->ground);
    mesh_free(&landscape->surroundings);
}
