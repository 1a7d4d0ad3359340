#include "frame/frame.h"
#include "base/array.h"
#include "device/sharing.h"
#include "frame/pick.h"
#include "sim/collective.h"
#include "sim/level/moving.h"

#include <stdlib.h>

static double fastest_wind(const Display *display) {
    double fastest = 0;
    for (size_t index = 0; index < display->level_count; index++) {
        fastest = fmax(fastest, display->views[index].level->wind.step_control.speed);
    }
    return fastest;
}

/* Wind speeds up by nearly a half round a building; the floor keeps rounding errors in still air
 * from filling the scale. Air that is stirred far harder sets the scale itself. Each way back has a
 * lower threshold than the way there, so that the colours do not flicker. */
static double choose_fast_speed(const Display *display) {
    const double blown = display_round_figure(fmax(1.4 * display->info->wind_speed, 0.01));
    const double stirred = 0.6 * fastest_wind(display);
    const double present = display->fast_speed;
    if (!isfinite(stirred) || stirred <= (present > blown ? blown : 2 * blown)) {
        return blown;
    }
    return stirred > present || stirred < 0.4 * present ? display_round_figure(stirred) : present;
}

static void display_plane(Display *display, bool exact) {
    const Planar *planar = &display->level->planar;
    if (!planar->model) {
        return;
    }
    const PlaneShape *shape = &planar->plane.shape;
    DisplayBuffer *picture = &display->picture;
    display_buffer_update(picture, display->device, plane_cells(shape) * TEXEL_BYTES,
                          exact || !display_buffer_is_ready(picture), planar->model->paint,
                          planar->self);
    if (display_buffer_is_ready(picture)) {
        display->frame.picture =
            (flurry_picture){picture->shown.copy, picture->shown.gl_name, shape->width,
                             shape->height, planar->model->is_crisp};
    }
}

flurry_status display_from_device(Display *display, bool exact, flurry_error *error) {
    FOR_EACH_VIEW(view, display) {
        view->inset = (flurry_inset){0};
    }
    display_glyphs(display, exact);
    display_slice(display, exact);
    display_plane(display, exact);
    display_bed(display, exact);
    display_wisps(display, exact);
    return device_check(display->device, error);
}

flurry_status display_frame(Display *display, bool exact, flurry_error *error) {
    sim_level(display->sim);
    TRY((exact ? mesher_catch_up : mesher_poll)(&display->mesher, display->info->steps, error));
    display->snow = mesh_view(mesher_mesh(&display->mesher));
    display->fast_speed = choose_fast_speed(display);
    display->frame = (flurry_frame){.snow = &display->snow,
                                    .snow_revision = display->mesher.revision,
                                    .solids = &display->level->solids_view,
                                    .solids_revision = display->info->solids_revision,
                                    .fast_speed = display->fast_speed,
                                    .insets = display->insets,
                                    .inset_count = display->level_count - 1};
    if (display->info->has_snow) {
        display->frame.open_snow = open_land_depth(&display->level->snow.fetch.open);
    }
    TRY(display_movers(display, error));
    TRY(display_lights(display, error));
    TRY(ON_ALL_RANKS(COLLECTIVE_DISPLAY, &display->fast_speed, sizeof display->fast_speed,
                     display_from_device(display, exact, error), error));
    display_snow_depths(display);
    sharing_hand_back(display->device);
    return device_check(display->device, error);
}

flurry_status display_preview(Display *display, flurry_error *error) {
    display->frame = (flurry_frame){
        .snow = &display->snow,
        .solids = &display->level->solids_view,
        .open_snow = display->info->has_snow ? sim_settings(display->sim)->snow.depth : 0};
    TRY(display_movers_at_rest(display, error));
    return display_lights(display, error);
}

bool display_pick(const Display *display, Vec3 origin, Vec3 direction, Vec3 *hit) {
    const Level *level = sim_level(display->sim);
    const flurry_mesh snow = mesh_view(mesher_mesh(&display->mesher));
    const StillSurfaces still = {display->info, &level->solids_view, &display->ground, &snow};
    const Pick pick = pick_still(&still, origin, direction);
    if (!(pick.near <= pick.distance)) {
        return false;
    }
    const double distance =
        display->info->dimensions == 3
            ? moving_cast_ray(level, origin, direction, pick.near, pick.distance)
            : pick.distance;
    *hit = vec3_add(origin, vec3_scale(direction, distance));
    return pick.surface != SURFACE_NONE || distance < pick.distance;
}

flurry_status display_init(Display *display, Sim *sim, flurry_error *error) {
    const Level *level = sim_level(sim);
    *display = (Display){sim,
                         level,
                         sim_device(sim),
                         sim_info(sim),
                         .features = sim_features(sim),
                         .most_flakes = MOST_FLAKES_FOLLOWED};
    TRY(display_init_levels(display, error));
    return mesher_init(&display->mesher, display->patches, display->level_count, error);
}

void display_free(Display *display) {
    mesher_free(&display->mesher);
    display_free_levels(display);
    selection_free(&display->lights.entities);
    selection_free(&display->cameras);
    free(display->movers.shown);
    free((void *)display->movers.listed);
}

flurry_status display_snow_mesh(Display *display, const Mesh **mesh, flurry_error *error) {
    sim_level(display->sim);
    *mesh = mesher_mesh(&display->mesher);
    return mesher_catch_up(&display->mesher, display->info->steps, error);
}
