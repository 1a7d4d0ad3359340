#include "render/view.h"

#include "flurry/features.h"

/* A stretched world is still this many times as long as it is tall, and so fits any usual screen.
 */
static const double least_aspect = 2.4;

enum { MOST_STRETCH = 5 };

static bool is_on(const flurry_sim *sim, const char *name) {
    return flurry_sim_feature(sim, name)->on;
}

int view_stretch(const flurry_sim *sim) {
    const flurry_sim_info *info = flurry_sim_get_info(sim);
    if (info->dimensions == 3 || !info->has_snow || is_on(sim, "true_scale")) {
        return 1;
    }
    const double aspect = (double)info->cells[AXIS_X] / info->cells[AXIS_Z];
    return clamp_int((int)(aspect / least_aspect), 1, MOST_STRETCH);
}

void view_follow(View *view, const flurry_sim *sim) {
    view->camera.stretch = view_stretch(sim);
    view->layers = (Layers){
        .snow_cover = is_on(sim, "snow_cover"),
        .obstacles = is_on(sim, "obstacles"),
        .wireframe = is_on(sim, "wireframe"),
    };
}
