#include "viewer/brush.h"

#include "base/error.h"

static const double radius_in_screens = 0.07;
static const double least_radius_in_cells = 1.5;

/* A still button blows with the strength of this many strokes a second. */
static const double blowing_rate = 4;

/* The blowing dies away as the cursor gets up to this speed, in brush radii a second. */
static const double moving_speed = 2;

Brush brush_for(Button button, const flurry_sim_info *info) {
    if (button == BUTTON_RIGHT && info->has_snow) {
        return (Brush){.snow = 0.6};
    }
    /* In still air, fast enough to cross the domain's height in two seconds, up to a breeze. */
    const double stirring = fmin(info->cells[AXIS_Z] * info->cell / 2, 10);
    return (Brush){.push = info->wind_speed > 0 ? 1.5 * info->wind_speed : stirring};
}

double brush_radius(const Camera *camera, const flurry_sim_info *info) {
    return fmax(radius_in_screens * camera_span(camera), least_radius_in_cells * info->cell);
}

static double radius_on_screen(const Camera *camera, const flurry_sim_info *info) {
    return brush_radius(camera, info) / camera_span(camera);
}

/* In units of the brush's strength. */
static Vec3 push_of(const Dab *dab, const Camera *camera, double screen_radius) {
    const double radii = hypot(dab->movement.x, dab->movement.y) / screen_radius;
    const double still_seconds = fmax(dab->seconds - radii / moving_speed, 0);
    const Vec3 away = camera_heading(camera, (ScreenPoint){0, 1});
    const Vec3 blowing = vec3_scale(away, blowing_rate * still_seconds);
    if (radii == 0) {
        return blowing;
    }
    /* Gaussians along a line add up to sqrt(pi) times their number per radius. */
    return vec3_add(blowing, vec3_scale(camera_heading(camera, dab->movement), radii / sqrt(PI)));
}

flurry_splat brush_splat(Brush brush, const Dab *dab, Vec3 surface, const Camera *camera,
                         const flurry_sim_info *info) {
    flurry_splat splat = FLURRY_SPLAT_INIT;
    splat.radius = brush_radius(camera, info);
    splat.snow = brush.snow * splat.radius * dab->seconds;
    if (!camera->is_flat) {
        /* Centred on the surface, half of the splat would be lost inside it. */
        surface.z += splat.radius / 2;
    }
    const Vec3 push = push_of(dab, camera, radius_on_screen(camera, info));
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        splat.position[axis] = info->origin[axis] + surface.at[axis];
        splat.push[axis] = brush.push * push.at[axis];
    }
    return splat;
}

static bool pick(const flurry_sim *sim, const Camera *camera, ScreenPoint point, Vec3 *surface) {
    const Ray ray = camera_ray(camera, point);
    float origin[3];
    float direction[3];
    float hit[3];
    vec3_to_floats(ray.origin, origin);
    vec3_to_floats(ray.direction, direction);
    if (!flurry_sim_pick(sim, origin, direction, hit)) {
        return false;
    }
    *surface = vec3_from_floats(hit);
    return true;
}

flurry_status brushes_apply(flurry_sim *sim, const Camera *camera, const Input *input,
                            double seconds, flurry_error *error) {
    const flurry_sim_info *info = flurry_sim_get_info(sim);
    const double spacing = radius_on_screen(camera, info) / 2;
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        const Brush brush = brush_for(button, info);
        Dab dabs[MOST_DABS];
        const int count = stroke_divide(&input->strokes[button], spacing, seconds, dabs);
        for (const Dab *dab = dabs; dab < dabs + count; dab++) {
            Vec3 surface;
            if (pick(sim, camera, dab->at, &surface)) {
                const flurry_splat splat = brush_splat(brush, dab, surface, camera, info);
                TRY(flurry_sim_splat(sim, &splat, error));
            }
        }
    }
    return FLURRY_OK;
}

Ring brushes_ring(const flurry_sim *sim, const Camera *camera, const Input *input) {
    Ring ring = {
        .is_pressed = input->strokes[BUTTON_LEFT].count || input->strokes[BUTTON_RIGHT].count,
    };
    if (input->has_cursor && pick(sim, camera, input->cursor, &ring.centre)) {
        ring.radius = brush_radius(camera, flurry_sim_get_info(sim));
    }
    return ring;
}
