#include "render/view.h"

#include "flurry/features.h"

static bool is_on(const flurry_sim *sim, const char *name) {
    return flurry_sim_feature(sim, name)->on;
}

void view_follow(View *view, flurry_sim *sim) {
    camera_set_true_scale(&view->camera, is_on(sim, "true_scale"));
    const flurry_viewpoint *viewpoint =
        view->is_mounted ? flurry_sim_viewpoint(sim, view->viewpoint) : NULL;
    if (viewpoint) {
        camera_take_viewpoint(&view->camera, viewpoint);
    }
    view->layers = (Layers){
        .snow_cover = is_on(sim, "snow_cover"),
        .obstacles = is_on(sim, "obstacles"),
        .wireframe = is_on(sim, "wireframe"),
    };
}
